"""The way between a hand at work and its parked pose: straight up, then across.

Run backwards, the same way leads to the work.
"""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from sal_ros.manipulation.clearance import Clearance
from sal_ros.manipulation.detour import find_detour
from sal_ros.manipulation.limb import Limb
from sal_ros.manipulation.motion import Array, Trajectory
from sal_ros.manipulation.plans import ImpossibleError
from sal_ros.manipulation.robot import Robot
from sal_ros.manipulation.solids import Solid
from sal_ros.manipulation.timing import Curve, time_curve

CLOSE = 0.002
"""The margin for going down between things, in metres."""
WIDE = 0.018
"""The margin for swinging across them."""
RUNG = 0.03
MAX_RUNGS = 12
ROUNDINGS = (0.4, 0.05)
MAX_ROUTES = 3
"""A route that fails has cost a whole search, so few are tried for one operator."""


def way_to_park(
    robot: Robot,
    limb: Limb,
    posture: Array,
    solids: Sequence[Solid],
    loads: Mapping[str, Solid],
    around: float | None = None,
) -> Trajectory:
    """From the posture, whatever the arm touches there. Raises ImpossibleError.

    If the open fingers are `around` a thing of that width, a fixed jaw first steps away from it.
    """
    start = posture[limb.indices]
    close = Clearance(robot, limb, posture, solids, loads, CLOSE).leaving(start)
    wide = Clearance(robot, limb, posture, solids, loads, WIDE).leaving(limb.parked)
    ladder = [start]
    if around is not None and limb.geometry.lean:
        apart = limb.recentred(start, around, limb.gap(posture))
        if apart is None:
            raise ImpossibleError(f"{limb.my('hand')} has no room to open there")
        ladder.append(apart)
    for path in _paths(limb, ladder, close, wide):
        for rounding in ROUNDINGS:
            curve = Curve(path, rounding)
            if close.obstacle_along(curve(curve.grid())) is None:
                return time_curve(limb, curve)
    obstacle = wide.obstacle_along(np.array([start, limb.parked])) or "something"
    raise ImpossibleError(f"{obstacle} is in the way of {limb.my('arm')}")


def _paths(limb: Limb, ladder: list[Array], close: Clearance, wide: Clearance) -> Iterator[Array]:
    """Polylines to the parked pose that begin with the ladder, those that rise least first."""
    for rung in range(1, MAX_RUNGS + 1):
        angles = limb.raised(ladder[-1], RUNG)
        if angles is None or close.obstacle_along(np.array([ladder[-1], angles])):
            break
        ladder.append(angles)
        if rung > 1 and wide.obstacle_along(np.array([angles, limb.parked])) is None:
            yield np.array([*ladder, limb.parked])
    while len(ladder) > 3 and wide.obstacle(ladder[-1]):
        ladder.pop()
    wide.leaving(ladder[-1])
    if wide.obstacle_along(np.array([ladder[-1], limb.parked])) is None:
        yield np.array([*ladder, limb.parked])
    elif (detour := find_detour(limb, wide, ladder[-1], limb.parked)) is not None:
        yield np.array([*ladder[:-1], *detour])
