"""Upright boxes and cylinders: all that planning knows of things and furniture."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from sal_ros.innerese import name_of, spell
from sal_ros.manipulation.motion import Array, Mask
from sal_ros.robot.profile import Surface
from sal_ros.world.things import Vector

WALL = 0.01
"""The thickness allowed for a bin's walls, and for a surface that stands over another."""
FURNITURE_DEPTH = 1.0
"""Legs are not in a profile, so the space this far under a top counts as solid."""


@dataclass(frozen=True)
class Solid:
    """In metres and radians in the world frame."""

    name: str
    centre: Vector
    size: Vector
    yaw: float = 0.0
    round: bool = False

    @property
    def top(self) -> float:
        return self.centre[2] + self.size[2] / 2

    @property
    def bottom(self) -> float:
        return self.centre[2] - self.size[2] / 2

    @property
    def radius(self) -> float:
        """Of the circle around its footprint."""
        return float(max(self.size[:2]) if self.round else np.hypot(*self.size[:2])) / 2

    def distance(self, points: Array) -> Array:
        """From points (..., 2) to its footprint, negative inside."""
        offsets = points - self.centre[:2]
        if self.round:
            return np.asarray(np.hypot(offsets[..., 0], offsets[..., 1]) - self.radius)
        beyond = np.abs(offsets @ _turn(self.yaw)) - np.divide(self.size[:2], 2)
        x, y = beyond[..., 0], beyond[..., 1]
        outside = np.hypot(np.maximum(x, 0), np.maximum(y, 0))
        return np.asarray(outside + np.minimum(np.maximum(x, y), 0))

    def outline(self) -> Array:
        """Sixteen points (16, 2) around its footprint, corners included."""
        angles = np.arange(16) * np.pi / 8
        ring = np.column_stack([np.cos(angles), np.sin(angles)])
        if self.round:
            return np.asarray(ring * self.radius + self.centre[:2])
        square = ring / np.abs(ring).max(axis=1, keepdims=True)
        return np.asarray((square * self.size[:2] / 2) @ _turn(self.yaw).T + self.centre[:2])

    def hides(self, points: Array, eye: Vector) -> Mask:
        """Which of the points (n, 3) it hides from an eye above them."""
        sight = np.subtract(eye, points)
        lowest = np.maximum(self.bottom, points[:, 2])
        heights = np.linspace(lowest, self.top, 6)
        shares = (heights - points[:, 2]) / np.maximum(sight[:, 2], 1e-6)
        crossings = points[:, :2] + shares[..., None] * sight[:, :2]
        crossed = (self.distance(crossings) < WALL / 2).any(axis=0) & (lowest < self.top)
        return np.asarray(crossed)


@dataclass(frozen=True)
class Load(Solid):
    """A thing in a hand, as it would stand with the grasp frame at the origin, closing along y."""

    gap: float = 0.0
    """At which it stops the fingers."""
    tilt: float = 0.0
    """Of the hand about y, from straight down."""
    heap: float | None = None
    """How far the things in it rise above its top, if any are in it."""

    @property
    def bulk(self) -> Solid:
        """With those things."""
        (x, y, z), (length, width, height), heap = self.centre, self.size, self.heap or 0.0
        return replace(self, centre=(x, y, z + heap / 2), size=(length, width, height + heap))

    @property
    def is_plain(self) -> bool:
        """It is taken from above by its middle."""
        return not (self.tilt or np.hypot(*self.centre[:2]) > 1e-6)


@dataclass(frozen=True)
class Floor(Solid):
    """Its top is a surface, or the bottom of a container whose walls rise `rim` above that."""

    rim: float = 0.0


def _turn(yaw: float) -> Array:
    return np.array([[np.cos(yaw), -np.sin(yaw)], [np.sin(yaw), np.cos(yaw)]])


def slab(surface: Surface, depth: float = WALL) -> Floor:
    """The solid whose top is the surface."""
    x, y, z = surface.centre
    name = spell(name_of(surface.name))
    disc = surface.shape == "disc"
    return Floor(name, (x, y, z - depth / 2), (*surface.size, depth), 0.0, disc, surface.rim)


def floor_in(container: Solid, inside: Vector) -> Floor:
    """`inside` is as a Thing has it."""
    length, width, depth = inside
    centre = (*container.centre[:2], container.top - depth - WALL / 2)
    size = (length, width, WALL)
    return Floor(container.name, centre, size, container.yaw, container.round, depth)


def walls(floor: Floor, thickness: float = WALL) -> Iterator[Solid]:
    """What stands around a container; nothing for a flat top."""
    if not floor.rim:
        return
    sides = 12 if floor.round else 4
    for side in range(sides):
        yaw = floor.yaw + 2 * np.pi * side / sides
        out = (floor.size[side % 2] + thickness) / 2
        length = (floor.size[1 - side % 2] + 2 * thickness) * np.tan(np.pi / sides)
        x, y = floor.centre[:2] + _turn(yaw)[:, 0] * out
        yield Solid(
            floor.name, (x, y, floor.top + floor.rim / 2), (thickness, length, floor.rim), yaw
        )


def stands_over_another(surface: Surface, surfaces: Sequence[Surface]) -> bool:
    middle, top = np.array(surface.centre[:2]), surface.centre[2]
    return any(other.centre[2] < top and slab(other).distance(middle) < 0 for other in surfaces)


def furniture(surfaces: Sequence[Surface]) -> tuple[Solid, ...]:
    solids: list[Solid] = []
    for surface in surfaces:
        depth = WALL if stands_over_another(surface, surfaces) else FURNITURE_DEPTH
        solids += [slab(surface, depth), *walls(slab(surface))]
    return tuple(solids)
