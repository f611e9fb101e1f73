"""Where a held thing can be set down. A spot is the thing as it is to be let go."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from sal_ros.innerese import Expr, name_of, the
from sal_ros.language import english
from sal_ros.manipulation.layout import Layout
from sal_ros.manipulation.motion import Array, Mask
from sal_ros.manipulation.plans import Bounds, Fact, Hold, ImpossibleError
from sal_ros.manipulation.solids import Floor, Solid, slab
from sal_ros.world.geometry import Footprint
from sal_ros.world.relations import encroachment, is_lateral, suitability

YAWS = tuple(np.pi / 8 * eighths for eighths in (0, 4, 2, -2, 1, -1, 3, -3))
"""Squared up if possible."""
CELLS = 27
"""Along each side of the area that is searched."""
LEAST_GAP = 0.005
LEDGE = 0.003
"""By which a support must reach under a ring all round."""
FINGER_ROOM = 0.018
ROOMY = 0.08
"""A gap that leaves room for any grasp, and that nobody would call beside."""
BESIDE = 0.032
BESIDE_TOLERANCE = 0.014
EDGE = 0.012
PULL = 10.0
"""What a metre nearer to where it is wanted is worth, if all the room that it needs is 1."""
MAX_FALL = 0.05
"""How far a thing may be dropped into a bin that has room for it, but not for the fingers."""
OFF_CENTRE = (0.25, 0.5)
"""Shares of the way to its support's edge by which a thing may make way for a taller neighbour."""
MAX_OVERHANG = 3.0
"""How many times wider than its support a thing may be."""
MAX_SLENDERNESS = 10.0
"""How many times its own width a stack may rise above the foot of any thing in it."""


def spots(layout: Layout, hold: Hold, fact: Fact, bounds: Bounds) -> Iterator[Solid]:
    """The best first; none if there is no room. Raises ImpossibleError for an unfit target."""
    relation, target = fact[0], fact[2]
    load = hold.load
    if is_lateral(fact):
        for mark in fact[2:]:
            if (surface := layout.footing(mark)) is None:
                words = english.preposition(relation)
                raise ImpossibleError(f"I have nowhere to put things {words} {the(mark)}")
        assert surface
        return free_spots(layout, load, slab(surface), fact, bounds)
    floor = layout.floor(target)
    if relation == "in" and not (floor and floor.rim):
        if not floor:
            layout.find(target)
        raise ImpossibleError(f"{the(target)} is not a container")
    if floor is None:
        return _on_top(layout, hold, target)
    if relation == "on" and floor.rim:
        raise ImpossibleError(f"things go in {the(target)}, not on it")
    return free_spots(layout, load, floor, fact, bounds, np.add(YAWS, floor.yaw).tolist())


def _on_top(layout: Layout, hold: Hold, target: Expr) -> Iterator[Solid]:
    thing, base = layout.find_clear(target)
    load = hold.load
    hole = next(each.hole for each in layout.things.values() if each.id == hold.thing)
    unstable = f"{the(load.name)} would not be stable on {the(target)}"
    if not thing.flat:
        raise ImpossibleError(f"{unstable}, whose top is not flat")
    if thing.hole and 2 * load.radius < thing.hole + 2 * LEAST_GAP:
        raise ImpossibleError(f"{unstable}, whose hole is too wide")
    # A hole that is wider than the thing is tall goes right through, as a ring's does.
    threaded = hole > load.size[2] and 2 * base.radius < hole + 2 * LEDGE
    if threaded or max(load.size[:2]) > MAX_OVERHANG * max(base.size[:2]):
        raise ImpossibleError(f"{unstable}, which is too small")
    for solid in layout.standing.values():
        in_the_stack = solid.distance(np.array(base.centre[:2])) < 0
        height = base.top + load.size[2] - solid.bottom
        if in_the_stack and height > MAX_SLENDERNESS * min(solid.size[:2]):
            raise ImpossibleError(f"{unstable}, as the stack would be too tall")
    crosswise = (load.size[0] - load.size[1]) * (base.size[0] - base.size[1]) < 0
    yaw, height = base.yaw + crosswise * np.pi / 2, base.top + load.size[2] / 2
    angles = base.yaw + np.arange(8) * np.pi / 4
    ring = np.column_stack([np.cos(angles), np.sin(angles)]) * min(base.size[:2]) / 2
    places = base.centre[:2] + np.vstack([(0, 0), *(share * ring for share in OFF_CENTRE)])
    return (
        replace(load, centre=(x, y, height), yaw=yaw + turn) for x, y in places for turn in YAWS[:4]
    )


def free_spots(
    layout: Layout,
    load: Solid,
    floor: Floor,
    fact: Fact,
    bounds: Bounds,
    yaws: Sequence[float] = YAWS,
) -> Iterator[Solid]:
    """Spots on a floor, where the fact holds, with room and in the camera's sight."""
    name = name_of(floor.name)
    entered = (name, *layout.world.under(name)) if name in layout.things else ()
    around = [s for s in layout.opened(entered) if s.top > floor.top + LEAST_GAP]
    # Beside a thing there is only a narrow band, which a grid over the whole surface would miss.
    neighbour = layout.standing.get(fact[2]) if fact[0] == "beside" else None
    centres = _grid(floor, load, neighbour)
    enough = (
        FINGER_ROOM
        if floor.rim or bounds.spot
        else BESIDE
        if is_lateral(fact) and not neighbour
        else ROOMY
    )
    if bounds.spot:
        centres = np.vstack([centres, bounds.spot])
    height = floor.top + load.size[2] / 2
    middles = np.column_stack([centres, np.full(len(centres), height)])
    from_middle = np.linalg.norm((centres - floor.centre[:2]) / floor.size[:2], axis=1)
    # A thing in the middle of a bin would leave no room for a second.
    appeal = 0.3 * from_middle * (1 if floor.rim else -1)
    # A placement that cannot be seen cannot be confirmed, which outweighs any amount of room.
    appeal -= 1.5 * np.any([solid.hides(middles, layout.eye) for solid in around], axis=0)
    appeal -= 0.6 * _hides_another(layout, load, centres, floor.top)
    if bounds.spot:
        appeal -= PULL * np.linalg.norm(centres - bounds.spot, axis=1)
    upright = Footprint.of(load.centre, load.size, load.yaw, load.round)
    appeal -= encroachment(upright.at(centres @ (1, 1j), name), bounds.reserved)
    turned = [replace(load, yaw=yaw) for yaw in yaws]
    falls = np.array([_falls(each, centres, floor.top, around) for each in turned])
    scores = np.array([_room(each, centres, floor, around, enough, neighbour) for each in turned])
    if bounds.avoided or (is_lateral(fact) and not neighbour):
        wanted = () if neighbour else fact
        for score, each in zip(scores, turned, strict=True):
            own = Footprint.of(each.centre, each.size, each.yaw, each.round)
            footprints = {
                **layout.footprints,
                fact[1]: own.at(centres @ (1, 1j), name),
            }
            score += PULL * suitability(fact[1], footprints, wanted, bounds.avoided)
    scores += appeal - 0.01 * np.arange(len(yaws))[:, None] - (falls > 0) - 10 * falls
    scores[falls > (MAX_FALL if floor.rim else 0.0)] = -np.inf
    while np.isfinite(scores.max()):
        turn, cell = np.unravel_index(scores.argmax(), scores.shape)
        x, y = centres[cell]
        yield replace(load, centre=(x, y, height + falls[turn, cell]), yaw=yaws[int(turn)])
        # What ruled this spot out would rule out those next to it.
        near = np.linalg.norm(centres - centres[cell], axis=1) < min(floor.size[:2]) / 12
        scores[turn, near] = -np.inf


def _grid(floor: Solid, load: Solid, neighbour: Solid | None) -> Array:
    middle, half = np.array(floor.centre[:2]), np.divide(floor.size[:2], 2)
    if neighbour:
        middle = np.array(neighbour.centre[:2])
        half = np.full(2, neighbour.radius + load.radius + BESIDE)
    xs, ys = np.linspace(-half, half, CELLS).T
    offsets = (xs + 1j * ys[:, None]).ravel() * np.exp(1j * floor.yaw)
    return np.asarray(middle + np.column_stack([offsets.real, offsets.imag]))


def _room(
    load: Solid,
    centres: Array,
    floor: Floor,
    around: Sequence[Solid],
    enough: float,
    neighbour: Solid | None,
) -> Array:
    """About 1 for a centre well clear of everything, and minus infinity if it will not do."""
    outlines = centres[:, None] + np.vstack([load.outline(), (0, 0)])
    edge = -floor.distance(outlines).max(axis=1)
    fits = edge > (LEAST_GAP if floor.rim else EDGE)
    gap = np.full(len(centres), enough)
    for solid in around:
        # Outlines are costly, and matter only where the two can be near.
        near = fits & (solid.distance(centres) < load.radius + ROOMY)
        apart = np.full(len(centres), enough)
        apart[near] = solid.distance(outlines[near]).min(axis=1)
        fits &= apart > LEAST_GAP
        if solid is neighbour:
            off = np.abs(apart - BESIDE)
            fits &= near & (off < BESIDE_TOLERANCE)
            apart = enough - off
        gap = np.minimum(gap, apart)
    return np.where(fits, gap / enough + 0.3 * np.minimum(edge / enough, 0.4), -np.inf)


def _falls(load: Solid, centres: Array, foot: float, around: Sequence[Solid]) -> Array:
    """How high above each centre the load must be let go, for the fingers to touch nothing."""
    closing = np.array([-np.sin(load.yaw), np.cos(load.yaw)])
    fingers = centres[:, None] + np.outer([-1, 1], closing) * (load.size[1] + FINGER_ROOM) / 2
    tips = foot - load.bottom
    falls = np.zeros(len(centres))
    for solid in around:
        in_the_way = solid.distance(fingers).min(axis=1) < FINGER_ROOM / 2
        falls = np.maximum(falls, in_the_way * (solid.top + LEAST_GAP - tips))
    return falls


def _hides_another(layout: Layout, load: Solid, centres: Array, foot: float) -> Mask:
    """For each centre, whether the load there would hide the middle of a thing from the camera."""
    hiding = np.zeros(len(centres), dtype=bool)
    top = foot + load.size[2]
    for solid in layout.standing.values():
        sight = np.subtract(layout.eye, solid.centre)
        if solid.centre[2] < top and sight[2] > 0:
            shares = np.linspace(0.0, (top - solid.centre[2]) / sight[2], 6)
            line = solid.centre[:2] + np.outer(shares, sight[:2])
            hiding |= np.linalg.norm(centres[:, None] - line, axis=2).min(axis=1) < load.radius
    return hiding
