"""Planning a push: one straight stroke of the fingertips, which touches no other thing."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product

import numpy as np

from sal_ros.innerese import Expr, name_of, spell, the
from sal_ros.language import english
from sal_ros.manipulation.clearance import Clearance
from sal_ros.manipulation.grasps import SOLE, from_above
from sal_ros.manipulation.layout import Layout
from sal_ros.manipulation.limb import Limb, pointing_down
from sal_ros.manipulation.motion import Trajectory
from sal_ros.manipulation.plans import Bounds, ImpossibleError
from sal_ros.manipulation.routes import CLOSE, way_to_park
from sal_ros.manipulation.solids import Solid, slab
from sal_ros.manipulation.spots import free_spots
from sal_ros.manipulation.timing import Curve, gently, time_curve
from sal_ros.robot.profile import Surface
from sal_ros.world.geometry import Footprint
from sal_ros.world.handlings import SHOVE, WAYS, pushed_to
from sal_ros.world.relations import suitability

# All are metres, or metres a second.
SPEED = 0.1
EDGE = 0.02
"""How far inside the edge of its surface all of a pushed thing stays."""
FINGER, STANDOFF = 0.01, 0.012
"""Half of a finger's breadth; and the gap to the thing at which it comes down."""
BERTH, BRUSH = 0.005, 0.002
"""A pushed thing comes no nearer than the first to another, but may slide along what it touches."""
STEP = 0.01
DISTANCES = (0.03, 0.045, 0.06, 0.08)
TILTS = (0.0, -0.45)
"""Radians. Leaning back keeps the palm off a tall thing."""
MOST_PUSHES, MOST_TRIED = 3, 40


@dataclass(frozen=True)
class Push:
    limb: Limb
    name: Expr
    end: Solid
    """The thing where it is to be."""
    spread: float
    """Of the fingers, which then touch it at two points and so keep it from turning."""
    approach: Trajectory
    stroke: Trajectory
    retreat: Trajectory


def plan_push(layout: Layout, operator: Expr, limbs: Sequence[Limb], bounds: Bounds) -> Push:
    """For `(push THING WAY)` or `(push THING RELATION MARK...)`. Raises ImpossibleError."""
    name, fact = operator[1], tuple(pushed_to(operator))
    _, solid = layout.find_clear(name)
    if (surface := _floor(layout, name)) is None:
        raise ImpossibleError(f"{the(name)} is not standing on a flat surface")
    if fact:
        own = replace(solid, centre=(0.0, 0.0, 0.0))
        spots = free_spots(layout.without(name), own, slab(surface), fact, bounds, [solid.yaw])
        shifts: Iterable[complex] = (_plan(spot) - _plan(solid) for spot in islice(spots, 200))
    elif way := WAYS[str(operator[2])]:
        shifts = [SHOVE * way]
    else:
        shifts = sorted(SHOVE * _ways(solid), key=lambda it: -_room(layout, name, it))
    refusal = ImpossibleError(f"there is no room to {english.imperative(operator)}")
    for number, shift in enumerate(shifts):
        try:
            return _push(layout, name, shift, limbs, bounds)
        except ImpossibleError as error:
            refusal = refusal if number else error
    raise refusal


def clearings(
    layout: Layout, name: Expr, limbs: Sequence[Limb], bounds: Bounds
) -> Iterator[tuple[Push, Layout]]:
    """The first of a few pushes that each leave fewer things in the way of a grasp, and at last
    none; with how things would then stand.
    """
    tries = iter(range(MOST_TRIED))

    def search(now: Layout, left: int) -> Iterator[tuple[Push | None, Layout]]:
        if not (crowd := _crowd(now, name, limbs[0])):
            yield None, now
        steadiest = sorted([*crowd, name], key=lambda it: now.standing[it].size[2])
        for other, distance in product(steadiest if 0 < len(crowd) <= left else (), DISTANCES):
            free = other not in bounds.protected and other not in now.supports.values()
            for shift in (
                distance * _ways(now.standing[other]) if free and _floor(now, other) else ()
            ):
                then = now.moved(other, _shifted(now.standing[other], shift))
                helps = len(_crowd(then, name, limbs[0])) < len(crowd)
                if helps and not _hindrance(now, other, shift, bounds):
                    if next(tries, None) is None:
                        return
                    try:
                        push = _push(now, other, shift, limbs, bounds)
                    except ImpossibleError:
                        continue
                    yield from ((push, last) for _, last in search(then, left - 1))

    return ((push, last) for push, last in search(layout, MOST_PUSHES) if push)


def _crowd(layout: Layout, name: Expr, limb: Limb) -> list[Expr]:
    """The fewest things that stand where the fingers or the palm of a grasp would be."""
    solid, gripper = layout.standing[name], limb.arm.gripper
    near = {
        other: it
        for other, it in layout.standing.items()
        if other != name and abs(_plan(it) - _plan(solid)) < it.radius + gripper.opening
    }
    grid = np.add.outer(np.linspace(-1, 1, 5), 1j * np.linspace(-1, 1, 25)).ravel()
    crowds = []
    for grasp in from_above(solid, gripper):
        if grasp.spread > grasp.load.gap + 2 * FINGER or grasp.spread == gripper.opening:
            fingers = 1.5 * FINGER * grid.real + 1j * (grasp.spread / 2 + FINGER) * grid.imag
            fingers = fingers[abs(fingers.imag) > grasp.load.gap / 2 + BRUSH]
            palm = 4 * FINGER * grid.real + 1j * (gripper.opening / 2 + 2 * FINGER) * grid.imag
            tips, turn = grasp.position[2], np.exp(1j * grasp.yaw)
            parts = [
                (_points(_plan(solid) + turn * part), height)
                for part, height in ((fingers, tips), (palm, tips + gripper.depth))
            ]
            crowds.append(
                [
                    other
                    for other, it in near.items()
                    if any(
                        it.top > height and it.distance(part).min() < 0 for part, height in parts
                    )
                ]
            )
    return min(crowds, key=len, default=[])


def _push(
    layout: Layout, name: Expr, shift: complex, limbs: Sequence[Limb], bounds: Bounds
) -> Push:
    if hindrance := _hindrance(layout, name, shift, bounds):
        raise ImpossibleError(hindrance)
    for tilt, limb in product(TILTS, (it for it in limbs if it.name not in layout.holds)):
        if push := _stroke(layout, name, shift, limb, tilt):
            return push
    raise ImpossibleError(f"my hand has no room to push {the(name)} that way")


def _hindrance(layout: Layout, name: Expr, shift: complex, bounds: Bounds) -> str:
    """Why the thing must not go straight that way, as a clause; empty if it may."""
    solid, surface = layout.standing[name], _floor(layout, name)
    assert surface
    end, top = _shifted(solid, shift), slab(surface)
    if top.distance(end.outline()).max() > -EDGE:
        return f"{the(name)} would come too near the edge of {the(top.name)}"
    guarded = {spell(other) for other in bounds.protected}
    way = np.outer(np.linspace(0, 1, int(abs(shift) / BERTH) + 2), (shift.real, shift.imag))[
        :, None
    ]
    for other in layout.without(name).opened(()):
        if other.top > top.top + BERTH:
            gaps = np.minimum(
                other.distance(solid.outline() + way).min(axis=1),
                solid.distance(other.outline() - way).min(axis=1),
            )
            # It must draw away from what is protected, and not so much as brush it.
            least = gaps[0] + (
                np.linalg.norm(way[:, 0], axis=1) / 2 if other.name in guarded else -BRUSH
            )
            if (gaps < np.minimum(least, BERTH)).any():
                return f"{the(other.name)} is in the way"
    own = Footprint.of(end.centre, end.size, end.yaw, end.round, name_of(surface.name))
    if not np.isfinite(suitability(name, {**layout.footprints, name: own}, (), bounds.avoided)):
        return f"my rules leave no room for {the(name)} there"
    return ""


def _stroke(layout: Layout, name: Expr, shift: complex, limb: Limb, tilt: float) -> Push | None:
    robot, solid, way = layout.robot, layout.standing[name], shift / abs(shift)
    end, rest = _shifted(solid, shift), layout.without(name).solids
    outline = (solid.outline() @ (1, 1j) - _plan(solid)) / way
    spread = max(min(0.3 * np.ptp(outline.imag), 3 * FINGER), limb.arm.gripper.closed_gap)
    contact = outline.real[abs(outline.imag) < spread / 2 + FINGER].min(initial=0.0) - FINGER
    count = int((abs(shift) + STANDOFF) / STEP) + 2
    places = _plan(solid) + way * np.linspace(contact - STANDOFF, contact + abs(shift), count)
    height = solid.bottom + min(SOLE + FINGER * abs(tilt), max(solid.size[2] / 2, 2 * CLOSE))
    poses = [(place.real, place.imag, height) for place in places]
    spread_out = limb.posed(robot.parked, gap=spread)
    start = Clearance(robot, limb, spread_out, layout.solids, layout.loads, CLOSE)
    along = Clearance(robot, limb, spread_out, rest, layout.loads, CLOSE)
    for turn, lean in ((0.0, tilt), (np.pi, -tilt)):
        yaw = float(np.angle(way)) + turn
        path = [limb.reach(poses[0], yaw, spread, lean)]
        for pose in poses[1:]:
            hand = limb.around(pointing_down(pose, yaw, lean), spread)
            path.append(None if path[-1] is None else limb.solve(hand, path[-1]))
        if path[0] is None or path[-1] is None or start.obstacle(path[0]):
            continue
        if along.obstacle_along(line := np.array(path)):
            continue
        try:
            there, back = (
                way_to_park(robot, limb, limb.posed(spread_out, angles), solids, layout.loads)
                for angles, solids in ((line[0], layout.solids), (line[-1], (*rest, end)))
            )
        except ImpossibleError:
            continue
        stroke = gently(limb, time_curve(limb, Curve(line, np.inf)), SPEED)
        return Push(limb, name, end, spread, there.backwards(), stroke, back)
    return None


def _room(layout: Layout, name: Expr, shift: complex) -> float:
    """From where the thing would be to the nearest other."""
    outline = _shifted(layout.standing[name], shift).outline()
    others = layout.without(name).standing.values()
    return min((float(other.distance(outline).min()) for other in others), default=0.0)


def _floor(layout: Layout, name: Expr) -> Surface | None:
    """The flat surface on which it stands directly, if it does."""
    surface = layout.surfaces.get(layout.supports.get(name, ""))
    return surface if surface and not surface.rim else None


def _ways(solid: Solid) -> np.ndarray:
    """Square to a box's faces, so that it does not turn."""
    count = 12 if solid.round else 4
    return np.exp(1j * (solid.yaw + 2 * np.pi * np.arange(count) / count))


def _plan(solid: Solid) -> complex:
    return complex(*solid.centre[:2])


def _points(places: np.ndarray) -> np.ndarray:
    return np.column_stack([places.real, places.imag])


def _shifted(solid: Solid, shift: complex) -> Solid:
    place = _plan(solid) + shift
    return replace(solid, centre=(float(place.real), float(place.imag), solid.centre[2]))
