"""A place and a heading on the floor. Metres, and radians counter-clockwise."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np


def wrapped(angle: float) -> float:
    """The same direction, between -pi and pi."""
    return math.remainder(angle, math.tau)


class Pose(NamedTuple):
    x: float = 0.0
    y: float = 0.0
    yaw: float = 0.0

    @property
    def point(self) -> tuple[float, float]:
        return (self.x, self.y)

    def then(self, step: "Pose") -> "Pose":
        """Where a step, given in this pose's own frame, leads."""
        cos, sin = math.cos(self.yaw), math.sin(self.yaw)
        x, y = self.x + cos * step.x - sin * step.y, self.y + sin * step.x + cos * step.y
        return Pose(x, y, wrapped(self.yaw + step.yaw))

    def to(self, other: "Pose") -> "Pose":
        """The step that leads from here to there."""
        return Pose(yaw=-self.yaw).then(Pose(other.x - self.x, other.y - self.y, other.yaw))

    def distance(self, point: Sequence[float]) -> float:
        return math.hypot(point[0] - self.x, point[1] - self.y)

    def bearing(self, point: Sequence[float]) -> float:
        """How far to the left of straight ahead the point lies."""
        return wrapped(math.atan2(point[1] - self.y, point[0] - self.x) - self.yaw)

    def matrix(self) -> np.ndarray:
        """As a 4 by 4 transform."""
        cos, sin = math.cos(self.yaw), math.sin(self.yaw)
        return np.array([[cos, -sin, 0, self.x], [sin, cos, 0, self.y], [0, 0, 1, 0], [0, 0, 0, 1]])
