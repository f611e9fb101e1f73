"""Whose looks these are: one ARAM for heads and one for clothes."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from sal_ros.art import ARAM
from sal_ros.humanoid.people.features import CLOTHES, HEAD
from sal_ros.memory.album import Looks, erase_looks, load_looks, save_looks
from sal_ros.memory.names import words_in

SURE, SURE_HEAD = 0.975, 0.96
"""To be given a name: the mean of the head's match and the clothes', and the head's alone."""
LIKELY, LIKELY_HEAD = 0.965, 0.978
"""To be asked about: either that mean, or the head alone, as after a change of clothes."""
MARGIN = 0.005
"""By how much a sure match must beat another person's, and any that has been denied."""
VIGILANCE = 0.99
"""For learning. It keeps a node to views that are nearly alike, so that no stranger fits in it."""
MOST_VIEWS = 60


@dataclass(frozen=True)
class Opinion:
    person: str = ""
    """Empty for a stranger."""
    sure: bool = False
    match: float = 0.0
    """The mean of the head's and the clothes'."""


class Acquaintance:
    """The networks are built from the stored views at every start, and never saved."""

    def __init__(self, home: Path | None) -> None:
        """With no home, nothing is stored. Raises AlbumError."""
        self._home = home
        stored = load_looks(home, HEAD + CLOTHES) if home else []
        self._looks = {looks.person: looks for looks in stored}
        self._build()

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(sorted(self._looks))

    def opinion(self, views: Sequence[np.ndarray]) -> Opinion:
        """From several views of one person. It is sure only if head and clothes both match."""
        features = np.median(views, axis=0)
        heads, clothes = (
            self._heads.matches(features[:HEAD]),
            self._clothes.matches(features[HEAD:]),
        )
        both = {person: (heads[person] + clothes[person]) / 2 for person in heads}
        person, *rivals = sorted(both, key=both.__getitem__, reverse=True) or [""]
        if person and both[person] >= LIKELY:
            bar = max([self._looks[person].denied, *map(both.__getitem__, rivals)]) + MARGIN
            sure = both[person] >= max(SURE, bar) and heads[person] >= SURE_HEAD
            return Opinion(person, sure, both[person])
        person = next((person for person in heads if heads[person] >= LIKELY_HEAD), "")
        return Opinion(person, False, both.get(person, 0.0))

    def learn(self, person: str, views: Sequence[np.ndarray]) -> None:
        """Raises SalError, and has learned nothing, if it cannot be stored."""
        known = self._looks.get(person)
        new = tuple(np.median(views, axis=0).astype(float).round(4).tolist())
        kept = (*(known.views if known else ()), new)[-MOST_VIEWS:]
        self._keep(Looks(person=person, views=kept, denied=known.denied if known else 0.0))

    def deny(self, mistake: Opinion) -> None:
        """Match tracking that lasts: no match as poor as this one names that person again.

        It takes nothing of the looks of whoever was mistaken. Raises SalError.
        """
        known = self._looks.get(mistake.person)
        if known and mistake.match > known.denied:
            self._keep(known.model_copy(update={"denied": round(min(mistake.match, 1.0), 4)}))

    def forget(self, person: str) -> None:
        """Raises AlbumError."""
        self._looks = {p: it for p, it in self._looks.items() if words_in(p) != words_in(person)}
        self._build()
        if self._home:
            erase_looks(self._home, person)

    def _keep(self, looks: Looks) -> None:
        if self._home:
            save_looks(self._home, looks)
        self._looks[looks.person] = looks
        self._build()

    def _build(self) -> None:
        self._heads, self._clothes = ARAM(HEAD, VIGILANCE), ARAM(CLOTHES, VIGILANCE)
        for person, looks in self._looks.items():
            for view in looks.views:
                self._heads.learn(view[:HEAD], person)
                self._clothes.learn(view[HEAD:], person)
