"""Grasps, from a thing's perceived shape: from above, by a handhold, at a tilt or from the side."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from sal_ros.manipulation.solids import Load, Solid
from sal_ros.robot.profile import Gripper
from sal_ros.world.things import Handhold, Vector

PLAYS = (0.013, 0.007, 0.004)
"""Room between the thing and each open finger, in metres: as much as its neighbours leave."""
SOLE = 0.006
"""The fingers end this far above the thing's bottom, so as not to pinch what it stands on."""
HEADROOM = 0.012
"""Between the thing and the palm."""
PAST_THE_MIDDLE = 0.012
LEAST_BITE = 0.02
ASIDE = 0.006
"""Less than half a finger's breadth, so that its middle is still between the fingers."""
ROUND_ANGLES = 12
TILTS = (0.45, 0.9, 1.45)
"""Radians from straight down. The last is from the side."""


@dataclass(frozen=True)
class Grasp:
    position: Vector
    """Midway between the ends of the fingers."""
    yaw: float
    spread: float
    """The gap between the fingers as they come down."""
    load: Load

    def flipped(self) -> "Grasp":
        """The same, with each finger where the other was."""
        x, y, z = self.load.centre
        load = replace(self.load, centre=(-x, -y, z), tilt=-self.load.tilt)
        return replace(self, yaw=self.yaw + np.pi, load=load)


def from_above(thing: Solid, gripper: Gripper, by_the_top: bool = False) -> list[Grasp]:
    """The surest first: most play, then deepest, then narrowest. None if the thing is too wide.

    `by_the_top` keeps the fingers off its lower half, which may be another thing.
    """
    heights = _heights(thing, gripper)[1 if by_the_top else 0 :]
    sides = list(_sides(thing, gripper, ROUND_ANGLES))
    found = (
        _grasp(side, (*thing.centre[:2], z), side.yaw, side.size[1], play, gripper)
        for play, z, side in product(PLAYS, heights, sides)
    )
    return list(dict.fromkeys(found))


def off_centre(thing: Solid, gripper: Gripper) -> list[Grasp]:
    """From above, with the fingers a little to one side, as for a thing that touches a wall."""
    found = []
    for grasp, shift in product(from_above(thing, gripper), (ASIDE, -ASIDE)):
        x, y = grasp.position[:2] + shift * np.array([np.cos(grasp.yaw), np.sin(grasp.yaw)])
        load = replace(grasp.load, centre=(-shift, 0.0, grasp.load.centre[2]))
        found.append(replace(grasp, position=(x, y, grasp.position[2]), load=load))
    return found


def by_handholds(thing: Solid, handholds: Sequence[Handhold], gripper: Gripper) -> list[Grasp]:
    """From above, by a rim or a handle."""
    return [
        _grasp(thing, _at(hold.offset, thing), hold.yaw + thing.yaw, hold.width, play, gripper)
        for play, hold in product(PLAYS[:2], handholds)
        if hold.width + 2 * PLAYS[-1] <= gripper.opening
    ]


def tilted(thing: Solid, gripper: Gripper, tilts: Sequence[float] = TILTS) -> list[Grasp]:
    """The least tilted first. The fingers still close level, around the middle or the top."""
    found = []
    heights = dict.fromkeys((thing.centre[2], max(thing.centre[2], thing.top - LEAST_BITE)))
    sides = list(_sides(thing, gripper, ROUND_ANGLES // 2))
    for lean, z, side, sign in product(tilts, heights, sides, (1, -1)):
        tilt = sign * lean
        ahead = -np.sin(tilt) * np.array([np.cos(side.yaw), np.sin(side.yaw)])
        x, y = thing.centre[:2] + min(PAST_THE_MIDDLE, side.size[0] / 8) * ahead
        tips = max(z - PAST_THE_MIDDLE * np.cos(tilt), thing.bottom + SOLE + 0.01 * np.sin(lean))
        grasp = _grasp(side, (x, y, tips), side.yaw, side.size[1], PLAYS[0], gripper)
        found.append(replace(grasp, load=replace(grasp.load, tilt=tilt)))
    return found


def _sides(thing: Solid, gripper: Gripper, angles: int) -> Iterator[Solid]:
    """The same solid, told with each y that the fingers fit across, the narrowest first."""
    length, width, height = thing.size
    if thing.round:
        size = (2 * thing.radius, 2 * thing.radius, height)
        sides = [replace(thing, size=size, yaw=np.pi * i / angles) for i in range(angles)]
    else:
        sides = [thing, replace(thing, size=(width, length, height), yaw=thing.yaw + np.pi / 2)]
    sides.sort(key=lambda side: side.size[1])
    return (side for side in sides if side.size[1] + 2 * PLAYS[-1] <= gripper.opening)


def _grasp(
    thing: Solid, position: Vector, yaw: float, gap: float, play: float, gripper: Gripper
) -> Grasp:
    plan = (complex(*thing.centre[:2]) - complex(*position[:2])) * np.exp(-1j * yaw)
    centre = (float(plan.real), float(plan.imag), thing.centre[2] - position[2])
    load = Load(thing.name, centre, thing.size, thing.yaw - yaw, thing.round, gap)
    return Grasp(position, yaw, min(gap + 2 * play, gripper.opening), load)


def _at(offset: Vector, thing: Solid) -> Vector:
    """A place that is given from the middle of a thing's top, in its own axes."""
    plan = complex(*thing.centre[:2]) + complex(*offset[:2]) * np.exp(1j * thing.yaw)
    return (float(plan.real), float(plan.imag), max(thing.top + offset[2], thing.bottom + SOLE))


def _heights(thing: Solid, gripper: Gripper) -> tuple[float, float]:
    """Around the middle, so that it hangs steady; or by the top, above low neighbours."""
    lowest = max(
        thing.bottom + min(SOLE, max(thing.size[2] / 4, SOLE / 2)),
        thing.top + HEADROOM - gripper.depth,
    )
    deep = max(lowest, thing.centre[2] - PAST_THE_MIDDLE)
    # A top may be a cap or a handle, so the fingers take at least the upper third.
    return deep, max(deep, thing.top - max(LEAST_BITE, thing.size[2] / 3))
