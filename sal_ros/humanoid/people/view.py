"""Where the head camera is, and what its pixels point at."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True, eq=False)
class View:
    intrinsics: tuple[float, float, float, float]
    """fx, fy, cx and cy, in pixels."""
    pose: np.ndarray
    """The optical frame in the world, 4 by 4."""

    @property
    def origin(self) -> np.ndarray:
        return self.pose[:3, 3]

    @property
    def matrix(self) -> np.ndarray:
        fx, fy, cx, cy = self.intrinsics
        return np.array([[fx, 0, cx], [0, fy, cy], [0, 0, 1]])

    def ray(self, u: float, v: float) -> np.ndarray:
        """The unit direction in the world of this pixel."""
        direction = self.pose[:3, :3] @ np.linalg.solve(self.matrix, (u, v, 1))
        return direction / np.linalg.norm(direction)
