"""Whose looks these are: an ARAM for faces and, failing a face, one each for heads and clothes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from sal_ros.art import ARAM
from sal_ros.humanoid.people.faces import Face
from sal_ros.humanoid.people.features import CLOTHES, HEAD
from sal_ros.humanoid.people.real_faces import CODE
from sal_ros.memory.album import Looks, Rows, erase_looks, load_looks, save_looks
from sal_ros.memory.names import words_in

SURE_FACE, LIKELY_FACE = 0.97, 0.965
"""The match of a face that is given a name, and of one that is asked about."""
FACE_MARGIN = 0.002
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
    """The face's, or else the mean of the head's and the clothes'."""
    by_face: bool = False


class Acquaintance:
    """The networks are built from the stored views at every start, and never saved."""

    def __init__(self, home: Path | None) -> None:
        """With no home, nothing is stored. Raises AlbumError."""
        self._home = home
        stored = load_looks(home, HEAD + CLOTHES, CODE) if home else []
        self._looks = {looks.person: looks for looks in stored}
        self._build()

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(sorted(self._looks))

    def by_colouring(self, person: str) -> bool:
        """Whether they are known, but by no face."""
        return person in self._looks and not self._looks[person].faces

    def opinion(self, views: Sequence[Face]) -> Opinion:
        """From several views of one person. Whoever's face is known is named by nothing else."""
        code, features = _typical(views)
        by_face = self._by_face(code) if code is not None else Opinion()
        if by_face.person or features is None:
            return by_face
        opinion = self._by_colouring(features)
        if not opinion.person or self.by_colouring(opinion.person):
            return opinion
        return Opinion() if code is not None else replace(opinion, sure=False)

    def _by_face(self, code: np.ndarray) -> Opinion:
        (person, match), *rivals = self._faces.matches(code).items() or [("", 0.0)]
        if match < LIKELY_FACE:
            return Opinion()
        bar = max([self._looks[person].face_denied, *(other for _, other in rivals)]) + FACE_MARGIN
        return Opinion(person, match >= max(SURE_FACE, bar), match, by_face=True)

    def _by_colouring(self, features: np.ndarray) -> Opinion:
        """It is sure only if head and clothes both match."""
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

    def learn(self, person: str, views: Sequence[Face]) -> None:
        """Raises SalError, and has learned nothing, if it cannot be stored."""
        known = self._looks.get(person) or Looks(person=person)
        code, features = _typical(views)
        more = {"faces": _added(known.faces, code), "views": _added(known.views, features)}
        self._keep(known.model_copy(update=more))

    def deny(self, mistake: Opinion) -> None:
        """Match tracking that lasts: no match as poor as this one names that person again.

        It takes nothing of the looks of whoever was mistaken. Raises SalError.
        """
        known = self._looks.get(mistake.person)
        bar = "face_denied" if mistake.by_face else "denied"
        if known and mistake.match > getattr(known, bar):
            self._keep(known.model_copy(update={bar: round(min(mistake.match, 1.0), 4)}))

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
        self._faces = ARAM(CODE, VIGILANCE)
        for person, looks in self._looks.items():
            for code in looks.faces:
                self._faces.learn(code, person)
            for view in looks.views:
                self._heads.learn(view[:HEAD], person)
                self._clothes.learn(view[HEAD:], person)


def _typical(views: Sequence[Face]) -> tuple[np.ndarray | None, np.ndarray | None]:
    """The median code and colouring, where most of the views have one."""

    def median(rows: list[np.ndarray | None]) -> np.ndarray | None:
        given = [row for row in rows if row is not None]
        return np.median(given, axis=0) if 2 * len(given) > len(rows) else None

    return median([view.code for view in views]), median([view.features for view in views])


def _added(rows: Rows, new: np.ndarray | None) -> Rows:
    if new is None:
        return rows
    return (*rows, tuple(new.astype(float).round(4).tolist()))[-MOST_VIEWS:]
