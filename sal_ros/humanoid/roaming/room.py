"""A room in two dimensions, and what NAO's sonars hear in it. Metres and radians."""

import math
from collections.abc import Sequence

import numpy as np

from sal_ros.humanoid.anatomy import SONAR_RANGE
from sal_ros.humanoid.footprints import Footprint, Point
from sal_ros.humanoid.poses import Pose
from sal_ros.humanoid.roaming.echoes import as_read, nearest_echoes

SIDE = 5.0
LEAST_GAP = 0.6
NOISE = 0.01
"""The standard deviation of an echo's distance."""


class Room:
    """A square of walls about the origin, and the obstacles in it."""

    def __init__(self, obstacles: Sequence[Footprint]) -> None:
        self.obstacles = obstacles
        walls = Footprint((0.0, 0.0), (SIDE, SIDE)).outline(count=800)
        self._surfaces = np.vstack([walls, *(thing.outline() for thing in obstacles)]) @ [1, 1j]

    @classmethod
    def random(cls, rng: np.random.Generator, count: int, clear: Sequence[Point]) -> "Room":
        """Up to `count` boxes and cylinders, 0.2 to 0.7 across, that leave these points free."""
        obstacles: list[Footprint] = []
        for _ in range(20 * count):
            x, y = rng.uniform(-SIDE / 2 + 0.6, SIDE / 2 - 0.6, 2)
            width, depth = rng.uniform(0.2, 0.7, 2)
            thing = Footprint((x, y), (width, depth), rng.uniform(0, math.pi), rng.random() < 0.4)
            taken = np.vstack([clear, *(other.outline(count=16) for other in obstacles)])
            if thing.gap(taken).min() >= LEAST_GAP:
                obstacles.append(thing)
            if len(obstacles) == count:
                break
        return cls(obstacles)

    def gap(self, point: Point) -> float:
        """To the nearest surface."""
        return float(abs(self._surfaces - complex(*point)).min())

    def ping(self, pose: Pose, rng: np.random.Generator) -> tuple[float, float]:
        """The left and the right sonar's nearest echo, or infinity."""
        near = self._surfaces[abs(self._surfaces - complex(pose.x, pose.y)) < SONAR_RANGE[1] + 0.1]
        left, right = (as_read(it + rng.normal(0, NOISE)) for it in nearest_echoes(pose, near))
        return left, right
