"""The floor that something takes up. Metres and radians."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

Point = tuple[float, float]


@dataclass(frozen=True)
class Footprint:
    centre: Point
    size: tuple[float, float] = (0.0, 0.0)
    yaw: float = 0.0
    round: bool = False
    """It is the disc whose diameter is `size[0]`, rather than the rectangle."""

    def gap(self, points: ArrayLike) -> np.ndarray:
        """From each (x, y) to its edge; negative inside."""
        local = (np.asarray(points) - self.centre) @ [1, 1j] * np.exp(-1j * self.yaw)
        if self.round:
            return np.asarray(abs(local) - self.size[0] / 2)
        x, y = abs(local.real) - self.size[0] / 2, abs(local.imag) - self.size[1] / 2
        return np.asarray(np.hypot(x.clip(0), y.clip(0)) + np.minimum(np.maximum(x, y), 0))

    def outline(self, margin: float = 0.0, count: int = 64) -> np.ndarray:
        """Points that lie `margin` outside its edge; `count` is a multiple of 8."""
        spokes = np.exp(2j * np.pi * np.arange(count) / count)
        if self.round:
            local = spokes * (self.size[0] / 2 + margin)
        else:
            square = spokes / np.maximum(abs(spokes.real), abs(spokes.imag))
            outward = np.fix(square.real * 1.001) + 1j * np.fix(square.imag * 1.001)
            edge = (square.real * self.size[0] + 1j * square.imag * self.size[1]) / 2
            local = edge + margin * outward / abs(outward)
        turned = local * np.exp(1j * self.yaw)
        return np.column_stack([turned.real, turned.imag]) + self.centre

    def overlaps(self, other: "Footprint") -> bool:
        return bool(min(self.gap(other.outline()).min(), other.gap(self.outline()).min()) < 0)
