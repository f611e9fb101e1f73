"""The way between a hand at work and its parked pose: straight up, then across.

Run backwards, the same way leads to the work.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

import numpy as np

from sal_ros.manipulation.clearance import Clearance
from sal_ros.manipulation.detour import find_detour
from sal_ros.manipulation.limb import Limb
from sal_ros.manipulation.motion import Array, Trajectory
from sal_ros.manipulation.plans import ImpossibleError
from sal_ros.manipulation.robot import Robot
from sal_ros.manipulation.solids import Load, Solid
from sal_ros.manipulation.timing import Curve, time_curve

CLOSE = 0.002
"""The margin for going down between things, in metres."""
WIDE = 0.018
"""The margin for swinging across them."""
RUNG = 0.03
MAX_RUNGS = 12
HOVER = 0.115
"""The least that a hand rises between two steps, for the camera to see under it."""
ROUNDINGS = (0.4, 0.05)
MAX_ROUTES = 3
"""A route that fails has cost a whole search, so few are tried for one operator."""


def way_to_park(
    robot: Robot,
    limb: Limb,
    posture: Array,
    solids: Sequence[Solid],
    loads: Mapping[str, Load],
    around: float | None = None,
    home: Array | None = None,
) -> Trajectory:
    """From the posture, whatever the arm touches there. Raises ImpossibleError.

    If the open fingers are `around` a thing of that width, a fixed jaw first steps away from it.
    The way ends at the angles `home`, if those are given, in place of the parked ones.
    """
    start, home = posture[limb.indices], limb.parked if home is None else home
    close = Clearance(robot, limb, posture, solids, loads, CLOSE).leaving(start)
    wide = Clearance(robot, limb, posture, solids, loads, WIDE).leaving(home)
    for path in _paths(limb, _first_rungs(limb, posture, around), home, close, wide):
        if trajectory := _timed(limb, path, close):
            return trajectory
    obstacle = wide.obstacle_along(np.array([start, home])) or "something"
    raise ImpossibleError(f"{obstacle} is in the way of {limb.my('arm')}")


def way_up(
    robot: Robot,
    limb: Limb,
    posture: Array,
    solids: Sequence[Solid],
    loads: Mapping[str, Load],
    around: float | None = None,
) -> Trajectory | None:
    """Likewise, but only until the hand and its load are over everything, if they can be."""
    start, load = posture[limb.indices], loads.get(limb.name)
    close = Clearance(robot, limb, posture, solids, loads, CLOSE).leaving(start)
    tips = limb.hand(start).translation[2]
    over = max(solid.top for solid in solids) + WIDE - (min(load.bottom, 0.0) if load else 0.0)
    rungs = int(np.ceil(max(over - tips, HOVER) / RUNG))
    ladder = _first_rungs(limb, posture, around)
    whole = rungs <= MAX_RUNGS and len(list(islice(_climb(limb, ladder, close), rungs))) == rungs
    return _timed(limb, np.array(ladder), close) if whole else None


def _first_rungs(limb: Limb, posture: Array, around: float | None) -> list[Array]:
    start = posture[limb.indices]
    if around is None or not limb.geometry.lean:
        return [start]
    if (apart := limb.recentred(start, around, limb.gap(posture))) is None:
        raise ImpossibleError(f"{limb.my('hand')} has no room to open there")
    return [start, apart]


def _climb(limb: Limb, ladder: list[Array], close: Clearance) -> Iterator[Array]:
    """Adds each further rung to the ladder, for as long as the arm can rise."""
    for _ in range(MAX_RUNGS):
        angles = limb.raised(ladder[-1], RUNG)
        if angles is None or close.obstacle_along(np.array([ladder[-1], angles])):
            return
        ladder.append(angles)
        yield angles


def _timed(limb: Limb, path: Array, close: Clearance) -> Trajectory | None:
    curves = (Curve(path, rounding) for rounding in ROUNDINGS)
    clear = (curve for curve in curves if close.obstacle_along(curve(curve.grid())) is None)
    return next((time_curve(limb, curve) for curve in clear), None)


def _paths(
    limb: Limb, ladder: list[Array], home: Array, close: Clearance, wide: Clearance
) -> Iterator[Array]:
    """Polylines home that begin with the ladder, those that rise least first."""
    for angles in islice(_climb(limb, ladder, close), 1, None):
        if wide.obstacle_along(np.array([angles, home])) is None:
            yield np.array([*ladder, home])
    while len(ladder) > 3 and wide.obstacle(ladder[-1]):
        ladder.pop()
    wide.leaving(ladder[-1])
    if wide.obstacle_along(np.array([ladder[-1], home])) is None:
        yield np.array([*ladder, home])
    elif (detour := find_detour(limb, wide, ladder[-1], home)) is not None:
        yield np.array([*ladder[:-1], *detour])
