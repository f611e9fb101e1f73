"""What a model is made of. Metres and radians, from the centre of the model's bounding box."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from sal_ros.simulation.colours import Rgb
from sal_ros.world.things import Vector

ZERO = (0.0, 0.0, 0.0)


@dataclass(frozen=True)
class Box:
    size: Vector


@dataclass(frozen=True)
class Cylinder:
    diameter: float
    height: float


@dataclass(frozen=True)
class Sphere:
    diameter: float


@dataclass(frozen=True)
class Lathe:
    """An outline of (radius, z) points, counter-clockwise, turned about z."""

    outline: tuple[tuple[float, float], ...]
    tread: float = 0.0
    """How far every other segment of the outermost wall is cut back."""


@dataclass(frozen=True)
class Plane:
    """Seen only from the side of its z axis."""

    size: tuple[float, float]


@dataclass(frozen=True)
class Mesh:
    path: Path
    scale: Vector


@dataclass(frozen=True, eq=False)
class Hull:
    triangles: np.ndarray
    """The corners (n, 3, 3) of a convex solid's faces."""


Geometry = Box | Cylinder | Sphere | Lathe | Plane | Mesh | Hull


@dataclass(frozen=True)
class Part:
    geometry: Geometry
    at: Vector = ZERO
    rgb: Rgb | None = None
    """None leaves a mesh its own material."""
    texture: str = ""
    """"wood", "label" or "marker N", tinted by `rgb`; or "own", the PNG beside its mesh."""
    seen: bool = True
    solid: bool = True
    rpy: Vector = ZERO


@dataclass(frozen=True)
class Shape:
    parts: tuple[Part, ...]
    size: Vector
    rgb: Rgb | None
    round: bool = False
