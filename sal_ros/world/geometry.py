"""Things as they are seen from above. A point is the complex number x + iy, in metres."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from sal_ros.innerese import Expr
from sal_ros.world.things import Vector

Points = Any
"""A complex number, or an array of them."""
Lengths = Any
"""A float for one point, and an array for many."""


@dataclass(frozen=True)
class Footprint:
    """A rectangle or a disc, at one centre or at each of many."""

    centre: Points
    half: complex
    """Half the rectangle's sides; zero for a disc."""
    radius: float
    """The disc's; zero for a rectangle."""
    yaw: float = 0.0
    floor: Expr = ""
    """The furniture that it stands on or in, at whatever height."""

    @classmethod
    def of(
        cls, centre: Vector, size: Vector, yaw: float, is_round: bool, floor: Expr = ""
    ) -> "Footprint":
        at = complex(*centre[:2])
        if is_round:
            return cls(at, 0j, size[0] / 2, yaw, floor)
        return cls(at, complex(*size[:2]) / 2, 0.0, yaw, floor)

    @property
    def reach(self) -> float:
        """From its centre to its farthest point."""
        return abs(self.half) + self.radius

    def at(self, centre: Points, floor: Expr) -> "Footprint":
        return replace(self, centre=centre, floor=floor)

    def gap(self, other: "Footprint") -> Lengths:
        """The distance between the two; zero or less where they overlap."""
        cores = np.minimum(self._from_corners_of(other), other._from_corners_of(self))
        return cores - self.radius - other.radius

    def inset(self, points: Points) -> Lengths:
        """How far inside its edge each point lies; negative outside."""
        local = (points - self.centre) * np.exp(-1j * self.yaw)
        if self.radius:
            return self.radius - abs(local)
        return np.minimum(self.half.real - abs(local.real), self.half.imag - abs(local.imag))

    def _from_corners_of(self, other: "Footprint") -> Lengths:
        half = other.half
        corners = np.array([0, half, -half, half.conjugate(), -half.conjugate()])
        offsets = np.add.outer(other.centre - self.centre, corners * np.exp(1j * other.yaw))
        local = offsets * np.exp(-1j * self.yaw)
        beyond_x = np.maximum(abs(local.real) - self.half.real, 0)
        beyond_y = np.maximum(abs(local.imag) - self.half.imag, 0)
        return np.hypot(beyond_x, beyond_y).min(axis=-1)
