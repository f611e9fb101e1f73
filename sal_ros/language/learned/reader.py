"""From the network's scores for a line to its clauses."""

from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby
from typing import TYPE_CHECKING

from sal_ros.language.learned.labels import ACTS, RELATIONS, ROLES, Clause
from sal_ros.language.words import Words, unpunctuated

if TYPE_CHECKING:
    from sal_ros.language.learned.network import Network

LEAST_CONFIDENCE = 0.5
SURE = 0.9
"""The confidence from which a guess may dispute the grammar's reading."""


@dataclass(frozen=True)
class Guess:
    clauses: tuple[Clause, ...]
    confidence: float
    """That of its least certain act or relation."""

    @property
    def side(self) -> str:
        """`left-of` or `right-of`, if it is sure that the line has one thing put there."""
        [first, *others] = self.clauses
        sure = self.confidence >= SURE and first.act == "put" and not others
        sure &= not (first.phrases["source"] or first.phrases["thing"][1:])
        return first.relation if sure and first.relation in ("left-of", "right-of") else ""

    def english(self) -> str:
        said = [clause.english() for clause in self.clauses]
        return ", then ".join(said) if all(said) else ""


@cache
def network() -> "Network":
    """It is loaded when it is first needed, so that no start waits for it."""
    from sal_ros.language.learned.network import Network

    return Network()


@lru_cache(maxsize=4096)
def guess(words: Words) -> Guess | None:
    """None if the line seems to be no order, rule or question about the scene."""
    if not words or not (scores := network().scores(words)):
        return None
    tags, owners = (scores[head].argmax(axis=1) for head in ("tag", "clause"))
    clauses: dict[int, Clause] = {0: Clause()}
    voters: dict[int, list[int]] = {0: [0]}
    for role, phrase in _phrases(list(tags)):
        owner = int(owners[phrase[0]])
        said = unpunctuated(tuple(words[at - 1] for at in phrase))
        if set(said) - {"the", "a", "an"}:
            bare = (*said[:-1], said[-1].removesuffix("'s"))
            clauses.setdefault(owner, Clause()).phrases[role].append(bare)
            voters.setdefault(owner, []).append(phrase[0])
    confidence = 1.0
    for owner, clause in clauses.items():
        acts, relations = (scores[head][voters[owner]].mean(axis=0) for head in ("act", "relation"))
        clause.act, clause.relation = list(ACTS)[acts.argmax()], list(RELATIONS)[relations.argmax()]
        confidence = min(confidence, float(acts.max()), float(relations.max()))
        del clause.phrases["mark"][2 if clause.relation == "between" else 1 :]
        del clause.phrases["source"][1:]
    found = Guess(tuple(clauses[owner] for owner in sorted(clauses)), confidence)
    ordered = scores["act"][0, 0] < LEAST_CONFIDENCE <= confidence
    return found if ordered and found.english() else None


def _phrases(tags: list[int]) -> list[tuple[str, list[int]]]:
    """Each with its role, and its words' places. Place 0 is the start of the line."""
    phrases: list[tuple[str, list[int]]] = []
    for role, run in groupby(range(1, len(tags)), lambda at: (tags[at] + 1) // 2):
        for count, at in enumerate(run if role else ()):
            if tags[at] % 2 or not count:
                phrases.append((ROLES[role - 1], []))
            phrases[-1][1].append(at)
    return phrases
