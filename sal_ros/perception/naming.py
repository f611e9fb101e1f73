"""Give out names jointly, and hold back those that could as well go to another thing."""

from collections.abc import Callable, Collection, Mapping
from math import inf
from typing import TypeVar

from sal_ros.innerese import Expr
from sal_ros.perception.assignment import assign

T = TypeVar("T")
Costs = Mapping[T, Mapping[Expr, float]]

# Low enough that a perfect match never gives up its name to make two poor ones.
NAMELESS = 1.0
# Two ways to give out the names are equally good if their costs are this close.
TIE = 0.04


def possible_names(
    costs: Costs[T], twins: Callable[[Expr], Collection[Expr]]
) -> dict[T, list[Expr | None]]:
    """For each thing, the names that it has in the best assignments, where None is no name.

    `costs` run from 0 to under 1. A name's `twins` share its look, so one does for them all.
    """
    best, least = _cheapest(costs)
    possible: dict[T, list[Expr | None]] = {thing: [best.get(thing)] for thing in costs}
    for thing, name in best.items():
        rest = {other: cost for other, cost in costs[thing].items() if other not in twins(name)}
        second, total = _cheapest({**costs, thing: rest})
        if total < least + TIE:
            for other, names in possible.items():
                instead = second.get(other)
                if not any(n == instead or (n and instead in twins(n)) for n in names):
                    names.append(instead)
    return possible


def _cheapest(costs: Costs[T]) -> tuple[dict[T, Expr], float]:
    things = [thing for thing in costs if costs[thing]]
    names = list(dict.fromkeys(name for thing in things for name in costs[thing]))
    named = assign(things, names, lambda thing, name: costs[thing].get(name, inf), NAMELESS)
    return named, sum(costs[t][named[t]] if t in named else NAMELESS for t in costs)
