"""How the joints in Gazebo stand to those that the robot's controllers have.

Two things differ. A model starts with every joint at zero, so its joints count from the parked
pose. And DART has no mimic joints, so each joint of a gripper has a servo of its own.
"""

from collections.abc import Mapping, Sequence
from statistics import fmean

from sal_ros.documents import Document

LINKAGE = "/linkage/joint_trajectory"
"""Gazebo's topic for the towed joints."""


class Gear(Document):
    """A joint in Gazebo, which belongs at `multiplier` times a driven joint, plus `offset`."""

    joint: str
    multiplier: float = 1.0
    offset: float = 0.0


class Drive(Document):
    """One of the profile's joints."""

    name: str
    pushed: tuple[Gear, ...]
    """They get its commands, and tell where it is: the joint itself, or each jaw's first."""
    towed: tuple[Gear, ...] = ()
    """They follow where it is and not where it was sent, so pads stay parallel on a thing."""

    @property
    def direct(self) -> bool:
        """Whether Gazebo's joint is simply this one."""
        return self.pushed == (Gear(joint=self.name),) and not self.towed

    def position(self, positions: Mapping[str, float]) -> float:
        return fmean((positions[g.joint] - g.offset) / g.multiplier for g in self.pushed)

    def velocity(self, velocities: Mapping[str, float]) -> float:
        return fmean(velocities[gear.joint] / gear.multiplier for gear in self.pushed)


def geared(
    drives: Mapping[str, Drive], names: Sequence[str], towed: bool = False
) -> list[tuple[int, Gear]]:
    """The Gazebo joints that those driven joints push or tow, each with its driver's index."""
    return [
        (index, gear)
        for index, name in enumerate(names)
        if name in drives
        for gear in (drives[name].towed if towed else drives[name].pushed)
    ]
