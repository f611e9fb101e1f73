"""What the arms have done in this run, so that it can be taken back."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count

from sal_ros.innerese import Expr
from sal_ros.reply import RefusedError
from sal_ros.world.actions import denied
from sal_ros.world.state import World

MAX_DEEDS = 200

Spots = tuple[tuple[Expr, float, float], ...]


@dataclass(eq=False)
class Deed:
    """The steps that one line's orders have led to."""

    before: World = field(default_factory=World)
    after: World | None = None
    """None unless it has run its course."""
    operators: list[Expr] = field(default_factory=list)
    wanted: list[Expr] = field(default_factory=list)
    """The facts that were asked for."""
    moved: dict[str, None] = field(default_factory=dict)
    """The ids of the things in them."""
    number: int = field(default_factory=count().__next__)
    """Higher for a later deed."""


def states_back(deed: Deed, now: World) -> list[Expr]:
    """The states that the deed's skills have changed, as they were, where a skill can see to it."""
    skills = now.skillset
    effects = (
        fact for it in deed.operators if skills.offers(it) for fact in skills.purpose(now, it)
    )
    former = list(dict.fromkeys(denied(it) for it in effects if not deed.before.satisfies(it)))

    def is_reversible(fact: Expr) -> bool:
        """Not by a skill that would bring something else about."""
        ways = (skills.purpose(now, operator) for operator in skills.achievers(now, fact))
        return any(set(way) <= set(former) for way in ways)

    return list(filter(is_reversible, former))


def way_back(ids: Iterable[str], before: World, now: World) -> tuple[list[Expr], Spots]:
    """The facts that have these things where they were, and the spots of those on a surface.

    Raises RefusedError if one of them, or what it was on, is no longer there.
    """
    facts: list[Expr] = []
    spots: Spots = ()
    for was in before.with_ids(ids):
        places = (was, *before.under(was)[:1])
        if lost := [it for it in places if not now.with_ids(before.ids([it]))]:
            raise RefusedError("out-of-view", things=lost)
        thing, *support = now.with_ids(before.ids(places))
        if was in before.held:
            facts.append(("holding", "i", thing))
        elif support:
            facts.append(now.resting(thing, support[0]))
            if support[0] in now.surfaces and (position := before[was].position):
                spots += ((thing, *position[:2]),)
    return facts, spots
