"""Grasps from above, from a thing's perceived shape."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from sal_ros.innerese import the
from sal_ros.manipulation.plans import ImpossibleError
from sal_ros.manipulation.solids import Solid
from sal_ros.robot.profile import Gripper
from sal_ros.world.things import Vector

PLAYS = (0.013, 0.007, 0.004)
"""Room between the thing and each open finger, in metres: as much as its neighbours leave."""
SOLE = 0.006
"""The fingers end this far above the thing's bottom, so as not to pinch what it stands on."""
HEADROOM = 0.012
"""Between the thing and the palm."""
PAST_THE_MIDDLE = 0.012
LEAST_BITE = 0.02
ROUND_ANGLES = 12


@dataclass(frozen=True)
class Grasp:
    position: Vector
    """Midway between the ends of the fingers."""
    yaw: float
    spread: float
    """The gap between the fingers as they come down."""
    load: Solid
    """The thing, as Hold has it."""


def grasps(thing: Solid, gripper: Gripper, by_the_top: bool = False) -> list[Grasp]:
    """The surest first: most play, then deepest, then narrowest.

    `by_the_top` keeps the fingers off its lower half, which may be another thing.
    Raises ImpossibleError if the thing is too wide.
    """
    length, width, height = thing.size
    if thing.round:
        across = 2 * thing.radius
        sides = [(np.pi * i / ROUND_ANGLES, across, across) for i in range(ROUND_ANGLES)]
    else:
        sides = [(thing.yaw, length, width), (thing.yaw + np.pi / 2, width, length)]
        sides.sort(key=lambda side: side[2])
    heights, found = _heights(thing, gripper)[1 if by_the_top else 0 :], []
    for play, z, (yaw, along, across) in product(PLAYS, heights, sides):
        if across + 2 * PLAYS[-1] <= gripper.opening:
            centre = (0.0, 0.0, thing.centre[2] - z)
            load = Solid(thing.name, centre, (along, across, height), 0.0, thing.round)
            spread = min(across + 2 * play, gripper.opening)
            found.append(Grasp((*thing.centre[:2], z), yaw, spread, load))
    if not found:
        raise ImpossibleError(f"{the(thing.name)} is too wide for my gripper")
    return list(dict.fromkeys(found))


def _heights(thing: Solid, gripper: Gripper) -> tuple[float, float]:
    """Around the middle, so that it hangs steady; or by the top, above low neighbours."""
    lowest = max(thing.bottom + min(SOLE, thing.size[2] / 2), thing.top + HEADROOM - gripper.depth)
    deep = max(lowest, thing.centre[2] - PAST_THE_MIDDLE)
    # A top may be a cap or a handle, so the fingers take at least the upper third.
    return deep, max(deep, thing.top - max(LEAST_BITE, thing.size[2] / 3))
