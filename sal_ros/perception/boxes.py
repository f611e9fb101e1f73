"""Upright boxes and cylinders, in metres and radians."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from sal_ros.robot.profile import Surface
from sal_ros.world.things import Vector

# The share of points at either end of an extent that is taken for noise, in percent.
TRIM = 0.7
INSET = 0.003
THINNEST = 0.002
_STEPS = np.linspace(-1, 1, 6)
_SQUARE = (_STEPS[:, None] + 1j * _STEPS).ravel()
_DISC = np.concatenate(
    [
        radius * np.exp(2j * np.pi * np.arange(n) / n)
        for radius, n in ((0.25, 4), (0.62, 12), (1, 20))
    ]
)


@dataclass(frozen=True)
class Box:
    centre: Vector
    size: Vector
    yaw: float = 0.0
    round: bool = False
    """It stands for the cylinder inside it."""

    @classmethod
    def of_surface(cls, surface: Surface) -> "Box":
        """The face itself, with no height, or the room inside a bin."""
        x, y, z = surface.centre
        size = (*surface.size, surface.rim)
        return cls((x, y, z + surface.rim / 2), size, round=surface.shape == "disc")

    @property
    def bottom(self) -> float:
        return self.centre[2] - self.size[2] / 2

    @property
    def top(self) -> float:
        return self.centre[2] + self.size[2] / 2

    def between(self, bottom: float, top: float) -> "Box":
        """The same footprint, from one height to another."""
        centre = (*self.centre[:2], (bottom + top) / 2)
        return replace(self, centre=centre, size=(*self.size[:2], top - bottom))

    def room(self, inside: Vector) -> "Box":
        """That which is open at its top, and has this length, width and depth."""
        return replace(self, size=inside).between(self.top - inside[2], self.top)

    def outside(self, points: np.ndarray) -> np.ndarray:
        """How far each point is beyond the nearest side, seen from above; negative within."""
        x, y = points[..., 0] - self.centre[0], points[..., 1] - self.centre[1]
        if self.round:
            return np.sqrt(x * x + y * y) - self.size[0] / 2
        cos, sin = math.cos(self.yaw), math.sin(self.yaw)
        along, across = abs(cos * x + sin * y), abs(cos * y - sin * x)
        return np.maximum(along - self.size[0] / 2, across - self.size[1] / 2)

    def outward(self, offsets: np.ndarray) -> np.ndarray:
        """The normal of the nearest side, for places about its centre; all are complex."""
        if self.round:
            return np.exp(1j * np.angle(offsets))
        turn = np.exp(1j * self.yaw)
        along, across = (offsets / turn).real, (offsets / turn).imag
        at_an_end = abs(along) - self.size[0] / 2 > abs(across) - self.size[1] / 2
        return np.where(at_an_end, np.sign(along), 1j * np.sign(across)) * turn

    def beyond(self, points: np.ndarray) -> np.ndarray:
        """How far each point is beyond the nearest face; negative within."""
        vertically = abs(points[..., 2] - self.centre[2]) - self.size[2] / 2
        return np.maximum(self.outside(points), vertically)

    def contains(self, points: np.ndarray, margin: float = 0.0) -> np.ndarray:
        return self.beyond(points) <= margin

    def entry(self, eye: np.ndarray, targets: np.ndarray) -> np.ndarray:
        """How far along the way from the eye to each target it is met; infinite if missed."""
        turn = np.exp(-1j * self.yaw)
        offset, rays = eye - self.centre, (targets - eye).astype(float)
        start, plan = complex(*offset[:2]) * turn, (rays[:, 0] + 1j * rays[:, 1]) * turn
        slabs = [(offset[2], rays[:, 2], self.size[2])]
        if self.round:
            nearest = -(start * plan.conj()).real / abs(plan) ** 2
            chord = (self.size[0] / 2) ** 2 - abs(start + nearest * plan) ** 2
            spans = [(nearest, np.sign(chord) * np.sqrt(abs(chord)) / abs(plan))]
        else:
            spans = []
            slabs += [(start.real, plan.real, self.size[0]), (start.imag, plan.imag, self.size[1])]
        spans += [(-at / (way + 1e-12), side / 2 / abs(way + 1e-12)) for at, way, side in slabs]
        near = np.max([middle - half for middle, half in spans], axis=0)
        far = np.min([middle + half for middle, half in spans], axis=0)
        return np.where(near < far, near, np.inf)

    @cached_property
    def outline(self) -> np.ndarray:
        """The corners of its footprint, counter-clockwise."""
        if self.round:
            return self.place(np.exp(2j * np.pi * np.arange(24) / 24) / 2)
        return self.place(np.array([1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j]) / 2)

    @cached_property
    def interior(self) -> np.ndarray:
        """Points spread through it, clear of its faces."""
        x, y, z = (max(0.5 - INSET / max(side, INSET), 0.2) for side in self.size)
        unit = x * _DISC if self.round else x * _SQUARE.real + 1j * y * _SQUARE.imag
        points = np.empty((len(_STEPS), len(unit), 3))
        points[..., :2] = self.place(unit)
        points[..., 2] = self.centre[2] + z * _STEPS[:, None] * self.size[2]
        return points.reshape(-1, 3)

    def gap(self, other: "Box") -> float:
        """The distance between the two footprints."""
        if self.overlap(other) > 0:
            return 0.0
        return min(_reach(self.outline, other.outline), _reach(other.outline, self.outline))

    def overlap(self, other: "Box") -> float:
        """The share of the smaller footprint that the two have in common."""
        # In millimetres, because OpenCV's tolerances are made for pixels.
        outlines = [np.asarray(1000 * box.outline, np.float32) for box in (self, other)]
        common, _ = cv2.intersectConvexConvex(outlines[0], outlines[1])
        return max(common, 0.0) / max(min(map(cv2.contourArea, outlines)), 1.0)

    def place(self, unit: np.ndarray) -> np.ndarray:
        """World (x, y) for complex points of the unit square about its centre."""
        turned = (unit.real * self.size[0] + 1j * unit.imag * self.size[1]) * np.exp(1j * self.yaw)
        return (turned + complex(*self.centre[:2])).view(float).reshape(-1, 2)


def median(values: np.ndarray) -> np.ndarray:
    """Of each column. On a few hundred values it takes a fifth of the time of NumPy's."""
    return np.sort(values, axis=0)[len(values) // 2]


def enclose(points: np.ndarray) -> Box:
    """The box or cylinder around points on the top and the near sides of a thing."""
    heights = points[:, 2]
    bottom, top = np.percentile(heights, [TRIM, 100 - TRIM])
    top = np.median(heights[heights > top - 0.004])
    bottom = min(bottom, top - THINNEST)
    plan = points[:: len(points) // 600 + 1, :2].astype(float)
    rectangle, disc = _rectangle(plan), _disc(plan)
    # Each outline is judged by how closely the outermost points follow it.
    rim = _rim(plan)
    misfit = [abs(box.outside(rim)).mean() for box in (rectangle, disc)]
    snug = disc.size[0] < 1.2 * max(rectangle.size[:2])
    return (disc if snug and misfit[1] < misfit[0] else rectangle).between(
        float(bottom), float(top)
    )


def _rectangle(plan: np.ndarray) -> Box:
    yaws = np.radians(np.arange(-45, 45, 2.0))
    turned = (plan @ [1, 1j]) * np.exp(-1j * yaws)[:, None]
    axes = np.stack([turned.real, turned.imag])
    cut = int(len(plan) * TRIM / 100)
    ordered = np.sort(axes, axis=2)
    low, high = ordered[..., cut, None], ordered[..., -1 - cut, None]
    # The least area alone would lay a box diagonally across two walls that have no top.
    inset = abs(np.minimum(axes - low, high - axes).min(axis=0)).mean(axis=1)
    extents = (high - low)[..., 0]
    best = np.argmin(inset + 0.15 * np.sqrt(extents.prod(axis=0)))
    centre = complex(*(low + high)[:, best, 0] / 2) * np.exp(1j * yaws[best])
    x, y = extents[:, best].clip(THINNEST).tolist()
    return Box((float(centre.real), float(centre.imag), 0.0), (x, y, 0.0), float(yaws[best]))


def _disc(plan: np.ndarray) -> Box:
    (x, y), _ = cv2.minEnclosingCircle(np.asarray(1000 * plan, np.float32))
    centre = (x / 1000, y / 1000)
    diameter = max(2 * float(np.percentile(np.linalg.norm(plan - centre, axis=1), 96)), THINNEST)
    return Box((*centre, 0.0), (diameter, diameter, 0.0), round=True)


def _rim(plan: np.ndarray) -> np.ndarray:
    """Evenly spaced points around the convex hull."""
    hull = cv2.convexHull(np.asarray(plan, np.float32))[:, 0]
    loop = np.vstack([hull, hull[:1]])
    along = np.append(0, np.linalg.norm(np.diff(loop, axis=0), axis=1).cumsum())
    stops = np.linspace(0, along[-1], 48, endpoint=False)
    return np.column_stack([np.interp(stops, along, axis) for axis in loop.T])


def _reach(corners: np.ndarray, outline: np.ndarray) -> float:
    sides = np.roll(outline, -1, axis=0) - outline
    offsets = corners[:, None] - outline
    along = ((offsets * sides).sum(axis=2) / ((sides**2).sum(axis=1) + 1e-12)).clip(0, 1)
    return float(np.linalg.norm(offsets - along[..., None] * sides, axis=2).min())
