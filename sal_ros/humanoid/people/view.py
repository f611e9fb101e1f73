"""Where the head camera is, and what its pixels point at."""

from dataclasses import dataclass

import numpy as np

from sal_ros.perception.frames import Intrinsics


@dataclass(frozen=True, eq=False)
class View:
    lens: Intrinsics
    pose: np.ndarray
    """The optical frame in the world, 4 by 4."""

    @property
    def origin(self) -> np.ndarray:
        return self.pose[:3, 3]

    def ray(self, u: float, v: float) -> np.ndarray:
        """The unit direction in the world of this pixel."""
        direction = self.pose[:3, :3] @ np.linalg.solve(self.lens.matrix, (u, v, 1))
        return direction / np.linalg.norm(direction)
