"""What passes between the body and its controllers, free of ROS."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[np.float64]
Mask: TypeAlias = NDArray[np.bool_]

CREEP = 0.002
"""Radians or metres. Joints that have gone this much further are not standing, however slow."""


def resampled(path: Array, step: float) -> Array:
    """Even stops along a polyline, ends included, with no joint moving more than the step."""
    travelled = np.append(0.0, np.abs(np.diff(path, axis=0)).max(axis=1).cumsum())
    stops = np.linspace(0.0, travelled[-1], int(travelled[-1] / step) + 2)
    return np.column_stack([np.interp(stops, travelled, joint) for joint in path.T])


@dataclass(frozen=True)
class JointReading:
    """Measured positions of some joints, in radians or metres."""

    stamp: float
    """Seconds on the body's own clock, which in a simulation need not keep to the wall's."""
    positions: Mapping[str, float]
    topic: str = ""
    """The one of the profile's that it came on."""


@dataclass(frozen=True, eq=False)
class Trajectory:
    """One controller's motion: a row for each time, and a column for each joint."""

    joints: tuple[str, ...]
    times: Array
    """Seconds from its start."""
    positions: Array
    velocities: Array
    stamp: float = 0.0
    """When it starts, on the clock of the joint states. Zero is when it reaches its controller."""
    stops: bool = False
    """It brakes an arm, or holds it, for a stop."""

    @property
    def duration(self) -> float:
        return float(self.times[-1])

    def backwards(self) -> "Trajectory":
        times = self.duration - self.times[::-1]
        return Trajectory(self.joints, times, self.positions[::-1], -self.velocities[::-1])

    def peak_speeds(self) -> Array:
        """For each joint, by the stated velocities or by the positions, whichever is more."""
        return np.asarray(np.abs(np.vstack([self.velocities, self._slopes()])).max(axis=0))

    def peak_accelerations(self) -> Array:
        """The same for accelerations, counting the start from rest and the return to it."""
        times = self.times[:, None]
        middles = np.vstack([times[0], (times[1:] + times[:-1]) / 2, times[-1]])
        implied = np.diff(self._slopes(), axis=0, prepend=0, append=0) / np.diff(middles, axis=0)
        stated = np.diff(self.velocities, axis=0) / np.diff(times, axis=0)
        return np.asarray(np.abs(np.vstack([implied, stated])).max(axis=0))

    def _slopes(self) -> Array:
        return np.diff(self.positions, axis=0) / np.diff(self.times)[:, None]


@dataclass(frozen=True)
class Request:
    """A trajectory on its way to the guard, whose Verdict repeats the `id`."""

    id: str
    """The Step's id, a dot and a count, so that a Step which comes twice asks for the same ids."""
    goal: str
    trajectory: Trajectory

    @property
    def step(self) -> str:
        return self.id.partition(".")[0]
