"""Place a known look among points of its colour, and judge how well it fits there.

A template fits where it takes in points of its colour, leaves few of them just outside, and
covers no space that the camera sees to be empty.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from math import dist

import cv2
import numpy as np

from sal_ros.perception.boxes import Box, median
from sal_ros.perception.cloud import MIN_AREA, Cloud
from sal_ros.perception.colours import difference, painted, tone_of
from sal_ros.perception.view import View
from sal_ros.world.things import Vector

CELL = 0.003
YAW_STEP = np.radians(7.5)
LEVELS = np.array([0.17, 0.5, 0.83])
# How far outside its box a thing's own points may lie, and how far its spill is counted.
SKIN = 0.0025
HALO = 0.007
# The shares, at most, of colours beyond its print, and of spill to the points that it takes in.
MAX_FOREIGN = 0.38
MAX_SPILL = 0.45
# Spill counts against a place, so of two like things in a row it takes one, not half of each.
SPILL = 0.5


@dataclass(frozen=True)
class Template:
    rgb: Vector
    size: Vector
    round: bool
    air: float
    """The share of its box that a camera sees through: none of a block's, much of a cup's."""
    printed: float
    """The share of it that may show other colours, as labels and lids do."""

    @cached_property
    def paint(self) -> np.ndarray:
        return tone_of(np.array(self.rgb))


@dataclass(frozen=True)
class Fit:
    template: Template
    box: Box
    flaw: float
    """From 0, where nothing in the view speaks against it."""

    def repeats(self, other: "Fit") -> bool:
        """Whether it is the same look in all but the same place."""
        near = dist(self.box.centre, other.box.centre) < HALO
        return near and self.template == other.template


def place(template: Template, bottom: float, own: Cloud, view: View, taken: Sequence[Box]) -> Box:
    """Correlate the footprint with the evidence seen from above, at every place and yaw."""
    length, width, height = template.size
    plan = own.points[:, :2].astype(float)
    middle = (plan.min(axis=0) + plan.max(axis=0)) / 2
    spread = np.linalg.norm(plan - middle, axis=1).max()
    half = int(np.hypot(spread + HALO, 0.9 * max(length, width)) / CELL) + 1
    steps = CELL * np.arange(-half, half + 1)

    cells = len(steps)
    column, row = np.rint((plan - middle) / CELL).astype(int).T + half
    seen = np.bincount(row * cells + column, own.areas, cells**2).reshape(cells, cells)
    grid = np.empty((3, len(LEVELS), cells, cells), np.float32)
    grid[0], grid[1] = middle[0] + steps, (middle[1] + steps)[:, None]
    grid[2] = (bottom + height * LEVELS)[:, None, None]
    vacant = _vacant(grid.transpose(1, 2, 3, 0), view, taken).sum(axis=0, dtype=np.float32)
    # A thing that fills little of its box is placed more by its points than by the air around it.
    weight = CELL**2 * (2.0 if template.air < 0.1 else 0.6) / len(LEVELS)
    evidence = seen.astype(np.float32), np.float32(weight) * vacant

    if template.round:
        yaws, scores = np.zeros(1), _disc_scores(*evidence, length / 2)
    else:
        period = np.pi / 2 if abs(length - width) < CELL / 3 else np.pi
        yaws = np.arange(round(period / YAW_STEP)) * YAW_STEP - period / 2
        scores = _rectangle_scores(*evidence, length, width, yaws)
    turn, v, u = np.unravel_index(scores.argmax(), scores.shape)
    offset = complex(_peak(scores[turn, v], u) - half, _peak(scores[turn, :, u], v) - half)
    offset *= CELL * np.exp(1j * yaws[turn])
    yaw = yaws[0] + YAW_STEP * _peak(scores.max(axis=(1, 2)), turn)
    centre = (float(middle[0] + offset.real), float(middle[1] + offset.imag), bottom + height / 2)
    return _seated(Box(centre, template.size, float(yaw), template.round), own.points, view)


def judge(
    template: Template, box: Box, clump: Cloud, view: View, taken: Sequence[Box]
) -> Fit | None:
    """The fit, unless the view rules it out."""
    own, outside = painted(clump.tones, template.paint), box.outside(clump.points)
    vertically = abs(clump.heights - box.centre[2]) - box.size[2] / 2
    beyond = np.maximum(outside, vertically)
    inside = own & (beyond < SKIN + view.noise)
    explained = clump.areas[inside].sum()
    if explained < MIN_AREA / 2:
        return None
    spill = clump.areas[own & ~inside & (beyond < HALO + view.noise)].sum() / explained
    foreign = clump.areas[~own & (vertically < -SKIN) & (beyond < SKIN / 2)].sum()
    foreign = foreign / (foreign + explained) - template.printed
    if spill > MAX_SPILL or foreign > MAX_FOREIGN:
        return None
    air = _vacant(box.interior, view, taken).mean() - template.air
    if air > 0.12 + 0.5 * template.air:
        return None
    stray = clump.areas[own & ~inside & (outside < SKIN)].sum() / explained
    off_colour = difference(median(clump.tones[inside]), template.paint)
    off_shape = (abs(air) + 25 * _top_misfit(clump.heights[outside < -HALO] - box.top)) / (
        1 + 4 * template.air
    )
    off_colour += max(foreign, 0)
    return Fit(template, box, float(spill + off_shape + 0.6 * off_colour + 0.06 * min(stray, 1)))


def _seated(box: Box, points: np.ndarray, view: View) -> Box:
    """One step of least squares, which lays the near walls on the points that show them."""
    misses = box.outside(points)
    level = abs(points[:, 2] - box.centre[2]) < 0.5 * box.size[2] - 2 * SKIN
    wall = np.flatnonzero(level & (abs(misses) < 1.5 * SKIN))
    spots = points[wall, 0] + 1j * points[wall, 1].astype(float)
    offsets = spots - complex(*box.centre[:2])
    outward = box.outward(offsets)
    near = (outward.conj() * (complex(*view.pose.position[:2]) - spots)).real > 0
    offsets, outward, misses = offsets[near], outward[near], misses[wall[near]]
    lever = max(box.size[:2]) / 2
    slopes = np.array([outward.real, outward.imag, (offsets.conj() * outward).imag / lever]).T
    # Damped, because one wall says nothing about the place along it.
    damping = (3 + 0.03 * len(slopes)) * np.eye(3)
    dx, dy, turn = np.linalg.solve(slopes.T @ slopes + damping, slopes.T @ misses).tolist()
    centre = (box.centre[0] + dx, box.centre[1] + dy, box.centre[2])
    return replace(box, centre=centre, yaw=0.0 if box.round else box.yaw + turn / lever)


def _top_misfit(rises: np.ndarray) -> float:
    """How far a level face near a box's top is from it, given points' heights over that top."""
    rise = rises[abs(rises) < HALO]
    return float(abs(median(rise))) if len(rise) > 20 else 0.0


def _disc_scores(seen: np.ndarray, air: np.ndarray, radius: float) -> np.ndarray:
    half = int((radius + HALO) / CELL) + 1
    steps = CELL * np.arange(-half, half + 1)
    depth = radius - np.hypot(steps, steps[:, None])
    gain = (1 + SPILL) * _ramp(depth + SKIN) - SPILL * _ramp(depth + HALO)
    gains, losses = (
        cv2.filter2D(evidence, -1, kernel, borderType=cv2.BORDER_CONSTANT)
        for evidence, kernel in ((seen, gain), (air, _ramp(depth)))
    )
    return (gains - losses)[None]


def _rectangle_scores(
    seen: np.ndarray, air: np.ndarray, length: float, width: float, yaws: np.ndarray
) -> np.ndarray:
    cells = len(seen)
    turns = _turns(cells, tuple(yaws))
    seen, air = (
        cv2.remap(evidence, *turns, cv2.INTER_LINEAR).reshape(-1, cells, cells)
        for evidence in (seen, air)
    )
    apart = CELL * abs(np.arange(cells) - np.arange(cells)[:, None])

    def within(evidence: np.ndarray, margin: float) -> np.ndarray:
        return _ramp(width / 2 + margin - apart) @ evidence @ _ramp(length / 2 + margin - apart)

    return (1 + SPILL) * within(seen, SKIN) - SPILL * within(seen, HALO) - within(air, 0)


@lru_cache(64)
def _turns(cells: int, yaws: tuple[float, ...]) -> tuple[np.ndarray, np.ndarray]:
    """The maps that turn a square of cells by each yaw, one result above the other."""
    steps = np.arange(cells) - cells // 2
    turned = (steps + 1j * steps[:, None]) * np.exp(1j * np.array(yaws))[:, None, None]
    turned = turned.reshape(-1, cells).astype(np.complex64)
    return turned.real + cells // 2, turned.imag + cells // 2


def _ramp(depth: np.ndarray) -> np.ndarray:
    """A soft edge, which puts the best score in the middle of any slack."""
    return (0.5 + depth / (1.3 * CELL)).clip(0, 1).astype(np.float32)


def _peak(values: np.ndarray, index: np.intp) -> float:
    """The top of the parabola through a maximum and its neighbours."""
    before, at, after = values.take([index - 1, index, index + 1], mode="wrap")
    bend = before - 2 * at + after
    return float(index + ((before - after) / (2 * bend) if bend < 0 else 0.0))


def _vacant(points: np.ndarray, view: View, taken: Sequence[Box]) -> np.ndarray:
    vacant = view.empty(points)
    for box in taken:
        if box.top - SKIN > points[..., 2].min() and box.bottom + SKIN < points[..., 2].max():
            vacant |= box.contains(points, -SKIN)
    return vacant
