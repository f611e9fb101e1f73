"""Where the head camera is, and what its pixels point at."""

from dataclasses import dataclass

import numpy as np

from sal_ros.perception.frames import Intrinsics


@dataclass(frozen=True, eq=False)
class View:
    lens: Intrinsics
    pose: np.ndarray
    """The optical frame in the world, 4 by 4."""

    @classmethod
    def of_webcam(cls, width: int, height: int) -> "View":
        """A usual lens of 60 degrees, level at the origin: enough to tell who is nearest."""
        pose = np.array([[0, 0, 1, 0], [-1, 0, 0, 0], [0, -1, 0, 0], [0, 0, 0, 1.0]])
        return cls(Intrinsics(0.87 * width, 0.87 * width, width / 2, height / 2), pose)

    @property
    def origin(self) -> np.ndarray:
        return self.pose[:3, 3]

    def ray(self, u: float, v: float) -> np.ndarray:
        """The unit direction in the world of this pixel."""
        direction = self.pose[:3, :3] @ np.linalg.solve(self.lens.matrix, (u, v, 1))
        return direction / np.linalg.norm(direction)
