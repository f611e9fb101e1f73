"""The flaws of a real depth camera, which Gazebo's lacks."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class DepthNoise:
    deviation: float
    """Of each pixel, in metres."""
    holes: float
    """The share of pixels that go missing."""
    rng: np.random.Generator

    def spoil(self, depth: np.ndarray) -> None:
        """In place, on float32 metres."""
        if self.deviation:
            depth += self.deviation * self.rng.standard_normal(depth.shape, np.float32)
        if self.holes:
            depth[self.rng.random(depth.shape, np.float32) < self.holes] = np.nan
