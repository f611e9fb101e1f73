"""The relations between things. A new one is one entry of RELATIONS, and nothing else.

Directions are the robot's own: it looks along +x, so left is +y.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from sal_ros.innerese import Expr
from sal_ros.world.geometry import Footprint, Lengths

ELBOW_ROOM = 0.02
"""Metres that fingers need round a spot which is kept free."""

BESIDE = 0.06
"""The widest gap between things that are beside each other, in metres."""
NEAR = 0.15
"""Metres between the centres of things that people may still call neighbours."""
MARGIN = 0.01
"""Metres by which the senses or the hands may be off."""

Slack = Callable[..., Lengths]
"""From the Footprints of a thing and of its marks: by how many metres a relation holds."""


@dataclass(frozen=True)
class Relation:
    name: str
    english: str
    """Its wordings, with commas between them. The robot says the first."""
    slack: Slack | None = None
    """Positive where an order is met. None for a relation in which a thing rests on its mark."""
    loosely: Slack | None = None
    """Positive wherever a person might say that it holds: for descriptions, questions and rules."""
    marks: int = 1
    """How many other things it speaks of."""
    converse: str = ""
    """The relation in which the mark then stands to the thing."""

    @property
    def words(self) -> str:
        return self.english.partition(",")[0]

    def region(self, thing: Footprint, marks: Sequence[Footprint]) -> Lengths:
        """How good a spot each of the thing's centres is; minus infinity if it might not hold."""
        assert self.slack
        slack = self.slack(thing, *marks)
        distance = sum(abs(thing.centre - mark.centre) for mark in marks)
        return np.where(slack > MARGIN, slack / 2 - distance, -np.inf)

    def risks(self, *footprints: Footprint) -> Lengths:
        """Whether anyone might say that it holds, were a thing set down a little off."""
        assert self.slack and self.loosely
        return np.maximum(self.slack(*footprints), self.loosely(*footprints)) > -MARGIN


def _towards(name: str, english: str, direction: complex, converse: str) -> Relation:
    """It holds within 45 degrees of the direction, and loosely anywhere on that side."""

    def slack(thing: Footprint, mark: Footprint) -> Lengths:
        offset = (thing.centre - mark.centre) / direction
        return offset.real - abs(offset.imag) - MARGIN

    def loosely(thing: Footprint, mark: Footprint) -> Lengths:
        return ((thing.centre - mark.centre) / direction).real - MARGIN

    return Relation(name, english, slack, loosely, converse=converse)


def _beside(thing: Footprint, mark: Footprint) -> Lengths:
    return BESIDE - thing.gap(mark)


def _near(thing: Footprint, mark: Footprint) -> Lengths:
    return NEAR - abs(thing.centre - mark.centre)


def _between(thing: Footprint, one: Footprint, other: Footprint) -> Lengths:
    span = other.centre - one.centre
    offset = (thing.centre - one.centre) * np.exp(-1j * np.angle(span))
    inside = np.minimum(offset.real, abs(span) - offset.real) - MARGIN
    return np.minimum(inside, abs(span) / 8 + 2 * MARGIN - abs(offset.imag))


def _on_the_way(thing: Footprint, one: Footprint, other: Footprint) -> Lengths:
    detour = abs(thing.centre - one.centre) + abs(thing.centre - other.centre)
    return 1.2 * abs(other.centre - one.centre) - detour


def _sharing(thing: Footprint, mark: Footprint) -> Lengths:
    return np.full(np.shape(thing.centre - mark.centre), 1.0 if thing.floor == mark.floor else -1.0)


_SIDE = "to the {0} of, to {0} of, on the {0} of, at the {0} of, to the {0} side of"

RELATIONS = {
    relation.name: relation
    for relation in (
        Relation("on", "on, upon, atop, on top of, on the top of, ontop of, ontop"),
        Relation("in", "in, inside, inside of, within, in the inside of"),
        Relation(
            "beside",
            "beside, besides, next to, near, near to, nearby, by, close to, alongside, along, "
            "adjacent to, against, touching, to the side of, around, anywhere near",
            _beside,
            _near,
            converse="beside",
        ),
        _towards("left-of", _SIDE.format("left"), 1j, "right-of"),
        _towards("right-of", _SIDE.format("right"), -1j, "left-of"),
        _towards("front-of", "in front of, infront of, in the front of", -1, "behind"),
        _towards("behind", "behind, in back of", 1, "front-of"),
        Relation("between", "between, in between, inbetween", _between, _on_the_way, marks=2),
        Relation(
            "sharing",
            "on the same surface as, on the same table as, in the same place as",
            _sharing,
            _sharing,
            converse="sharing",
        ),
    )
}


DIRECTIONS = tuple(name for name, it in RELATIONS.items() if it.converse not in ("", name))


def is_placement(fact: Expr) -> bool:
    """Whether it has the form `(RELATION THING MARK...)`."""
    relation = RELATIONS.get(fact[0]) if fact and isinstance(fact[0], str) else None
    return bool(relation and isinstance(fact, tuple) and len(fact) == 2 + relation.marks)


def is_lateral(fact: Expr) -> bool:
    """Whether it is a placement of a thing by others rather than on or in one."""
    return is_placement(fact) and relation_of(fact).slack is not None


def relation_of(fact: Expr) -> Relation:
    return RELATIONS[str(fact[0])]


def converse_of(fact: Expr) -> Expr:
    """The same said of its mark, or the fact itself if the relation has no converse."""
    converse = relation_of(fact).converse
    return (converse, fact[2], fact[1]) if converse else fact


def neighbours(standing: Mapping[Expr, Footprint]) -> Iterator[Expr]:
    """The `beside` facts, both ways round, of things that stand directly on surfaces."""
    for (name, one), (mark, other) in combinations(standing.items(), 2):
        close = abs(one.centre - other.centre) <= one.reach + other.reach + BESIDE
        if close and one.floor == other.floor and _beside(one, other) >= 0:
            yield from (("beside", name, mark), ("beside", mark, name))


def suitability(
    name: Expr,
    footprints: Mapping[Expr, Footprint],
    wanted: Expr,
    avoided: Sequence[Expr] = (),
) -> Lengths:
    """For each centre of the named thing's footprint, how well it makes the `wanted` fact hold.

    Minus infinity where that would not hold, or one of the `avoided` facts might.
    """
    thing = footprints[name]
    score = np.zeros(np.shape(thing.centre))
    if is_lateral(wanted):
        score += relation_of(wanted).region(thing, [footprints[mark] for mark in wanted[2:]])
    for fact in avoided:
        if all(part in footprints for part in fact[1:]):
            risky = relation_of(fact).risks(*(footprints[part] for part in fact[1:]))
            score = np.where(risky, -np.inf, score)
    return score


def encroachment(thing: Footprint, reserved: Sequence[tuple[float, float, float]]) -> Lengths:
    """For each of its centres, how many of the circles (x, y, radius) it would crowd."""
    crowded = np.zeros(np.shape(thing.centre))
    for x, y, radius in reserved:
        crowded += abs(thing.centre - complex(x, y)) < radius + thing.reach + ELBOW_ROOM
    return crowded
