"""Which things are leftmost or smallest, and which are on, near or behind others."""

import math
from collections.abc import Callable, Sequence

from sal_ros.language.lexicon import meanings
from sal_ros.language.scene import Scene, Things
from sal_ros.messages.perception import Thing, Vector

NEAR = 0.15
"""Metres between centres within which one thing is "near" another."""
MARGIN = 0.01
"""Metres within which two things are equally far left, near and so on."""
SIZE_MARGIN = 0.003

_SUPPORTED = ("on", "in", "from", "at", "above")

# Each picks the things whose measure is least. Left and right are the robot's own.
_POSITIONS: dict[str, Callable[[Vector], float]] = {
    "left": lambda at: -at[1],
    "right": lambda at: at[1],
    "near": lambda at: math.hypot(at[0], at[1]),
    "far": lambda at: -math.hypot(at[0], at[1]),
}
_SIZES: dict[str, Callable[[Vector], float]] = {
    "small": lambda size: math.cbrt(math.prod(size)),
    "big": lambda size: -math.cbrt(math.prod(size)),
    "tall": lambda size: -size[2],
    "short": lambda size: size[2],
    "wide": lambda size: -max(size[:2]),
    "thin": lambda size: min(size[:2]),
}
COMPARISONS = meanings(
    left="left, leftmost, left-most, left-hand",
    right="right, rightmost, right-most, right-hand",
    near="near, nearer, nearest, close, closer, closest, front",
    far="far, farther, farthest, further, furthest, back, rear",
    small="small, smaller, smallest, little, tiny",
    big="big, bigger, biggest, large, larger, largest, huge",
    tall="tall, taller, tallest",
    short="short, shorter, shortest, flat",
    wide="wide, wider, widest",
    thin="thin, thinner, thinnest, narrow",
    top="top, topmost, upper, uppermost, highest",
    bottom="bottom, lower, lowest",
    middle="middle, center, centre, central",
    medium="medium, medium-sized, middle-sized, mid-sized",
)


def compared(things: Things, comparison: str, scene: Scene) -> Things:
    """The leftmost, the smallest and so on; all of them if there is no telling."""
    things = tuple(thing for thing in things if not thing.fixed) or things
    if comparison == "medium":
        extremes = compared(things, "small", scene) + compared(things, "big", scene)
        return tuple(thing for thing in things if thing not in extremes) or things
    if comparison in _SIZES:
        sizes = [thing.size for thing in things if thing.size]
        measured = [_SIZES[comparison](size) for size in sizes]
        return _least(things, measured, SIZE_MARGIN) if len(sizes) == len(things) else things
    things = tuple(thing for thing in things if thing not in scene.held) or things
    covered = {support for thing in scene.movable for support in scene.below(thing)}
    raised = {thing for thing in things if any(not s.fixed for s in scene.below(thing))}
    levels = {"top": raised - covered, "bottom": covered - raised, "middle": raised & covered}
    if stacked := tuple(t for t in things if t in levels.get(comparison, ()) and not t.fixed):
        return stacked
    spots = [thing.position for thing in things if thing.position]
    if len(spots) < len(things) or comparison in ("top", "bottom"):
        return things
    if comparison == "middle":
        return _least(things, [sum(math.dist(a, b) for b in spots) for a in spots], MARGIN)
    return _least(things, [_POSITIONS[comparison](spot) for spot in spots], MARGIN)


def ranked(things: Things, comparison: str, skipped: int, scene: Scene) -> Things:
    """The second from the left, if one is `skipped`; all that are left if there is no telling."""
    things = tuple(thing for thing in things if not thing.fixed)
    if comparison == "top":
        return tuple(thing for thing in things if len(scene.above(thing)) == skipped)
    if comparison == "bottom":
        return tuple(t for t in things if sum(not s.fixed for s in scene.below(t)) == skipped)
    for _ in range(skipped):
        if len(best := compared(things, comparison, scene)) != 1:
            return things
        things = tuple(thing for thing in things if thing not in best)
    return compared(things, comparison, scene)


def _least(things: Things, values: Sequence[float], margin: float) -> Things:
    return tuple(
        t for t, value in zip(things, values, strict=True) if value <= min(values) + margin
    )


def related(things: Things, relation: str, others: Things, scene: Scene, *, whole: bool) -> Things:
    """The things in this relation to any of the others.

    "The block on the stool" is one that touches it, if any does. With `whole`, as in "everything
    on the stool", the stacks count too.
    """
    things = tuple(thing for thing in things if thing not in others)
    if relation in ("nearest", "farthest", "between"):
        return _by_distance(things, relation, others)
    direct = tuple(t for t in things if any(_directly(relation, t, o, scene) for o in others))
    if direct and not (whole and relation in _SUPPORTED):
        return direct
    return tuple(t for t in things if any(_loosely(relation, t, o, scene) for o in others))


def _directly(relation: str, thing: Thing, other: Thing, scene: Scene) -> bool:
    if relation in ("under", "with"):
        return thing in scene.below(other)[:1]
    if relation in _SUPPORTED:
        return other in scene.below(thing)[:1]
    return relation == "beside" and ("beside", thing.name, other.name) in scene.facts


def _loosely(relation: str, thing: Thing, other: Thing, scene: Scene) -> bool:
    """Further up the same stack, or by position rather than by a fact."""
    if relation == "under":
        return thing in scene.below(other) and not thing.fixed
    if relation in _SUPPORTED:
        return other in scene.below(thing)
    if not (thing.position and other.position) or thing.fixed != other.fixed:
        return False
    ahead, left = (thing.position[axis] - other.position[axis] for axis in (0, 1))
    offsets = {"left-of": left, "right-of": -left, "behind": ahead, "front-of": -ahead}
    if relation == "beside":
        return MARGIN < math.hypot(ahead, left) < NEAR
    return offsets.get(relation, 0.0) > MARGIN


def _by_distance(things: Things, relation: str, marks: Things) -> Things:
    things = tuple(thing for thing in things if not thing.fixed)
    spots = [thing.position for thing in things if thing.position]
    ends = [mark.position for mark in marks if mark.position]
    if len(spots) < len(things) or len(ends) < len(marks):
        return things
    sums = [sum(math.dist(spot[:2], end[:2]) for end in ends) for spot in spots]
    if relation == "between":
        span = math.dist(ends[0][:2], ends[-1][:2])
        return tuple(t for t, total in zip(things, sums, strict=True) if total < 1.2 * span)
    return _least(things, [-total if relation == "farthest" else total for total in sums], MARGIN)
