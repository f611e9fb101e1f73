"""Which of some things is the leftmost, the smallest, the second from the top and so on."""

import math
from collections.abc import Callable, Sequence

from sal_ros.world.relations import MARGIN
from sal_ros.world.state import World
from sal_ros.world.things import Names, Vector

SIZE_MARGIN = 0.003

# Each picks the things whose measure is least.
_POSITIONS: dict[str, Callable[[Vector], float]] = {
    "left": lambda at: -at[1],
    "right": lambda at: at[1],
    "near": lambda at: math.hypot(at[0], at[1]),
    "far": lambda at: -math.hypot(at[0], at[1]),
}
SIZES: dict[str, Callable[[Vector], float]] = {
    "small": lambda size: math.cbrt(math.prod(size)),
    "big": lambda size: -math.cbrt(math.prod(size)),
    "tall": lambda size: -size[2],
    "short": lambda size: size[2],
    "wide": lambda size: -max(size[:2]),
    "thin": lambda size: min(size[:2]),
}
COMPARISONS = {
    word: comparison
    for comparison, words in {
        "left": "leftmost left left-most left-hand",
        "right": "rightmost right right-most right-hand",
        "near": "nearest near nearer close closer closest front",
        "far": "farthest far farther further furthest back rear",
        "small": "smallest small smaller little tiny tiniest",
        "big": "biggest big bigger large larger largest huge",
        "tall": "tallest tall taller",
        "short": "shortest short shorter flat",
        "wide": "widest wide wider",
        "thin": "thinnest thin thinner narrow",
        "top": "top topmost upper uppermost higher highest",
        "bottom": "bottom lower lowest",
        "middle": "middle center centre central",
        "medium": "medium medium-sized middle-sized mid-sized",
    }.items()
    for word in words.split()
}
"""The comparison that each word makes. The robot says the first."""


def compared(things: Names, comparison: str, world: World) -> Names:
    """The leftmost, the smallest and so on; all of them if there is no telling."""
    things = tuple(thing for thing in things if thing not in world.fixed) or things
    if comparison == "medium":
        extremes = compared(things, "small", world) + compared(things, "big", world)
        return tuple(thing for thing in things if thing not in extremes) or things
    if comparison in SIZES:
        sizes = [size for thing in things if (size := world[thing].size)]
        measured = [SIZES[comparison](size) for size in sizes]
        return _least(things, measured, SIZE_MARGIN) if len(sizes) == len(things) else things
    things = tuple(thing for thing in things if thing not in world.held) or things
    covered = set(world.loads).difference(world.fixed)
    raised = {thing for thing in things if world.under(thing)[1:]}
    levels = {"top": raised - covered, "bottom": covered - raised, "middle": raised & covered}
    if stacked := tuple(thing for thing in things if thing in levels.get(comparison, ())):
        return stacked
    spots = [spot for thing in things if (spot := world[thing].position)]
    if len(spots) < len(things) or comparison in ("top", "bottom"):
        return things
    if comparison == "middle":
        return _least(things, [sum(math.dist(a, b) for b in spots) for a in spots], MARGIN)
    return _least(things, [_POSITIONS[comparison](spot) for spot in spots], MARGIN)


def ranked(things: Names, comparison: str, skipped: int, world: World) -> Names:
    """The second from the left, if one is `skipped`; all that are left if there is no telling."""
    things = tuple(thing for thing in things if thing not in world.fixed)
    if comparison == "top":
        return tuple(thing for thing in things if len(world.upon([thing])) == skipped)
    if comparison == "bottom":
        return tuple(thing for thing in things if len(world.under(thing)[1:]) == skipped)
    for _ in range(skipped):
        if len(best := compared(things, comparison, world)) != 1:
            return things
        things = tuple(thing for thing in things if thing not in best)
    return compared(things, comparison, world)


def nearest(things: Names, marks: Names, world: World, sign: int = 1) -> Names:
    """Those nearest to the marks, or with a `sign` of -1 the farthest from them."""
    things = tuple(thing for thing in things if thing not in (*world.fixed, *marks))
    spots = {name: spot[:2] for name in (*things, *marks) if (spot := world[name].position)}
    if len(spots) < len({*things, *marks}):
        return things
    sums = [sum(math.dist(spots[thing], spots[mark]) for mark in marks) for thing in things]
    return _least(things, [sign * total for total in sums], MARGIN)


def _least(things: Names, values: Sequence[float], margin: float) -> Names:
    pairs = zip(things, values, strict=True)
    return tuple(thing for thing, value in pairs if value <= min(values) + margin)
