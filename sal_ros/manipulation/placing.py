"""Planning a placement: which spot, and whether the thing must change hands on the way."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from sal_ros.innerese import Expr, the
from sal_ros.language import english
from sal_ros.manipulation.clearance import Clearance
from sal_ros.manipulation.layout import Layout
from sal_ros.manipulation.limb import Limb
from sal_ros.manipulation.motion import Array
from sal_ros.manipulation.plans import Bounds, Fact, Hold, ImpossibleError, OutOfReachError, Plan
from sal_ros.manipulation.routes import CLOSE, MAX_ROUTES, way_to_park
from sal_ros.manipulation.solids import Load, Solid, slab
from sal_ros.manipulation.spots import free_spots, spots

DROP = 0.003
"""A thing is let go this many metres above its spot, so that it is not pressed into it."""
PLAYS = (0.01, 0.004)
"""Room between the thing and each finger once it is let go."""
MAX_SPOTS = 80
AS_FAR = 0.04
"""A spot within this many metres of one that is out of reach is taken to be so too."""


def plan_place(layout: Layout, fact: Fact, bounds: Bounds) -> Plan:
    """The placement itself, or one at a spot that both arms reach. Raises ImpossibleError."""
    name, target = fact[1:3]
    limb = next((limb for limb in layout.robot.limbs if limb.name == layout.holder(name)), None)
    if limb is None:
        raise ImpossibleError(f"I am not holding {the(name)}")
    if name in fact[2:]:
        raise ImpossibleError(f"{the(name)} cannot go {english.preposition(fact[0])} itself")
    hold = layout.holds[limb.name]
    try:
        return _set_down(limb, layout, hold, fact, spots(layout, hold, fact, bounds))
    except OutOfReachError:
        for other in layout.robot.limbs:
            onward = spots(layout, hold, fact, bounds)
            if other is limb or not any(_reachable(other, hold, onward)):
                continue
            if bounds.hand:
                raise ImpossibleError(f"only my {other.name} hand reaches {the(target)}") from None
            if other.name in layout.holds:
                raise ImpossibleError(
                    f"only my {other.name} hand reaches {the(target)}, and it is full"
                ) from None
            return _pass_on(limb, other, layout, hold, name, bounds)
        raise


def _pass_on(
    limb: Limb, other: Limb, layout: Layout, hold: Hold, name: Expr, bounds: Bounds
) -> Plan:
    for support, surface in layout.surfaces.items():
        stop = ("on", name, support)
        free = free_spots(layout, hold.load, slab(surface), stop, replace(bounds, spot=None))
        shared = (spot for spot, _ in _reachable(other, hold, free))
        try:
            if not surface.rim and support not in bounds.barred:
                return replace(_set_down(limb, layout, hold, stop, shared), relay=other)
        except ImpossibleError:
            continue
    lack = "my rules leave me nowhere" if bounds.barred else "there is no room"
    raise ImpossibleError(f"{lack} to pass {the(name)} to my {other.name} hand")


def _set_down(
    limb: Limb, layout: Layout, hold: Hold, fact: Fact, candidates: Iterator[Solid]
) -> Plan:
    robot = layout.robot
    name, target = fact[1:3]
    refusal = ImpossibleError(f"there is no room for {the(name)} {english.place(fact)}")
    first = next(candidates, None)
    if first is None:
        raise refusal
    reachable = _reachable(limb, hold, chain([first], candidates))
    nearest = next(reachable, None)
    if nearest is None:
        raise OutOfReachError(f"{the(target)} is out of my reach")
    rest = {arm: load for arm, load in layout.loads.items() if arm != limb.name}
    clear = _clear(limb, layout, hold, islice(chain([nearest], reachable), MAX_SPOTS))
    for spot, angles, spread in islice(clear, MAX_ROUTES):
        closed = limb.posed(robot.parked, angles, hold.load.gap)
        opened = limb.posed(robot.parked, angles, spread)
        try:
            laden = way_to_park(
                robot, limb, closed, layout.solids, layout.loads, home=layout.start[limb.indices]
            )
            empty = way_to_park(robot, limb, opened, (*layout.solids, spot), rest, hold.load.gap)
        except ImpossibleError as error:
            refusal = error
        else:
            return Plan(limb, hold, spot, spread, laden.backwards(), empty, fact)
    raise refusal


def _reachable(
    limb: Limb, hold: Hold, candidates: Iterable[Solid]
) -> Iterator[tuple[Solid, Array]]:
    """The spots that the arm can bring the thing to, with its angles there."""
    too_far = np.empty((0, 3))
    for spot in candidates:
        distances = np.linalg.norm(too_far - spot.centre, axis=1)
        if ((distances > 0) & (distances < AS_FAR)).any():
            continue
        solutions = sorted(_bringing(limb, hold.load, spot), key=limb.remoteness)
        if not solutions:
            too_far = np.vstack([too_far, spot.centre])
        yield from ((spot, angles) for angles in solutions[:1])


def _bringing(limb: Limb, load: Load, spot: Solid) -> Iterator[Array]:
    """Angles at which the load is just above the spot, either way round."""
    for yaw in (spot.yaw - load.yaw, spot.yaw - load.yaw + np.pi):
        tips = complex(*spot.centre[:2]) - complex(*load.centre[:2]) * np.exp(1j * yaw)
        position = (tips.real, tips.imag, spot.centre[2] - load.centre[2] + DROP)
        if (angles := limb.reach(position, yaw, load.gap, load.tilt)) is not None:
            yield angles


def _clear(
    limb: Limb, layout: Layout, hold: Hold, reachable: Iterable[tuple[Solid, Array]]
) -> Iterator[tuple[Solid, Array, float]]:
    """Those at which nothing is touched, with the gap to which the fingers can open."""
    robot = layout.robot
    clearance = Clearance(robot, limb, robot.parked, layout.solids, layout.loads, CLOSE)
    for spot, angles in reachable:
        for play in PLAYS:
            spread = min(hold.load.gap + 2 * play, limb.arm.gripper.opening)
            clearance.spread(spread)
            if clearance.obstacle(angles) is None:
                yield spot, angles, spread
                break
