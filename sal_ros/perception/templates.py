"""Place a known look among points of its colour, and judge how well it fits there.

A template fits where it takes in points of its colour, leaves few of them just outside, and
covers no space that the camera sees to be empty.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from sal_ros.messages.perception import Vector
from sal_ros.perception.boxes import Box
from sal_ros.perception.cloud import MIN_AREA, Cloud
from sal_ros.perception.colours import difference, painted, tone_of
from sal_ros.perception.view import View

CELL = 0.003
YAW_STEP = np.radians(7.5)
LEVELS = np.array([0.17, 0.5, 0.83])
# How far outside its box a thing's own points may lie, and how far its spill is counted.
SKIN = 0.0025
HALO = 0.007
# The shares, at most, of colours beyond its print, and of spill to the points that it takes in.
MAX_FOREIGN = 0.38
MAX_SPILL = 0.45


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


def place(template: Template, bottom: float, own: Cloud, view: View, taken: Sequence[Box]) -> Box:
    """Correlate the footprint with the evidence seen from above, at every place and yaw."""
    length, width, height = template.size
    plan = own.points[:, :2].astype(float)
    middle = (plan.min(axis=0) + plan.max(axis=0)) / 2
    spread = np.linalg.norm(plan - middle, axis=1).max()
    half = int(np.hypot(spread + HALO, 0.9 * max(length, width)) / CELL) + 1
    steps = CELL * np.arange(-half, half + 1)

    evidence = np.zeros((len(steps), len(steps), 2), np.float32)
    column, row = np.rint((plan - middle) / CELL).astype(int).T + half
    np.add.at(evidence[..., 0], (row, column), own.areas)
    grid = np.stack(np.meshgrid(middle[0] + steps, middle[1] + steps, bottom + height * LEVELS), -1)
    # A thing that fills little of its box is placed more by its points than by the air around it.
    weight = CELL**2 * (2.0 if template.air < 0.1 else 0.6)
    evidence[..., 1] = weight * _vacant(grid, view, taken).mean(axis=2)

    if template.round:
        yaws, scores = np.zeros(1), _disc_scores(evidence, length / 2)
    else:
        period = np.pi / 2 if abs(length - width) < CELL / 3 else np.pi
        yaws = np.arange(round(period / YAW_STEP)) * YAW_STEP - period / 2
        scores = _rectangle_scores(evidence, length, width, yaws)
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
    own, beyond = painted(clump.tones, template.paint), box.beyond(clump.points)
    inside = own & (beyond < SKIN + view.noise)
    explained = clump.areas[inside].sum()
    if explained < MIN_AREA / 2:
        return None
    spill = clump.areas[own & ~inside & (beyond < HALO + view.noise)].sum() / explained
    between = abs(clump.heights - box.centre[2]) < box.size[2] / 2 - SKIN
    foreign = clump.areas[~own & between & (beyond < SKIN / 2)].sum()
    foreign = foreign / (foreign + explained) - template.printed
    stray = clump.areas[own & ~inside & (box.outside(clump.points) < SKIN)].sum() / explained
    air = _vacant(box.interior, view, taken).mean() - template.air
    if spill > MAX_SPILL or foreign > MAX_FOREIGN or air > 0.12 + 0.5 * template.air:
        return None
    off_colour = difference(np.median(clump.tones[inside], axis=0), template.paint)
    off_shape = (abs(air) + 25 * _top_misfit(box, clump.points)) / (1 + 4 * template.air)
    off_colour += max(foreign, 0)
    return Fit(template, box, float(spill + off_shape + 0.6 * off_colour + 0.06 * min(stray, 1)))


def _seated(box: Box, points: np.ndarray, view: View) -> Box:
    """One step of least squares, which lays the near walls on the points that show them."""
    points = points[abs(points[:, 2] - box.centre[2]) < 0.5 * box.size[2] - 2 * SKIN].astype(float)
    misses = box.outside(points)
    outward = (
        np.column_stack([box.outside(points + step) - misses for step in 1e-4 * np.eye(3)[:2]])
        / 1e-4
    )
    near = (outward * (view.pose.position - points)[:, :2]).sum(axis=1) > 0
    wall = near & (abs(misses) < 1.5 * SKIN)
    (x, y), (nx, ny) = (points[wall, :2] - box.centre[:2]).T, outward[wall].T
    lever = max(box.size[:2]) / 2
    slopes = np.column_stack([nx, ny, (x * ny - y * nx) / lever])
    # Damped, because one wall says nothing about the place along it.
    damping = (3 + 0.03 * len(slopes)) * np.eye(3)
    dx, dy, turn = np.linalg.solve(slopes.T @ slopes + damping, slopes.T @ misses[wall]).tolist()
    centre = (box.centre[0] + dx, box.centre[1] + dy, box.centre[2])
    return replace(box, centre=centre, yaw=0.0 if box.round else box.yaw + turn / lever)


def _top_misfit(box: Box, points: np.ndarray) -> float:
    """How far a level face near the box's top is from it, in metres."""
    rise = points[(abs(points[:, 2] - box.top) < HALO) & (box.outside(points) < -HALO), 2] - box.top
    return float(abs(np.median(rise))) if len(rise) > 20 else 0.0


def _disc_scores(evidence: np.ndarray, radius: float) -> np.ndarray:
    half = int((radius + HALO) / CELL) + 1
    distance = CELL * np.hypot(*np.mgrid[-half : half + 1, -half : half + 1])

    def within(channel: int, margin: float) -> np.ndarray:
        kernel = _ramp(radius + margin - distance)
        return cv2.filter2D(evidence[..., channel], -1, kernel, borderType=cv2.BORDER_CONSTANT)

    return _score(within(0, SKIN), within(0, HALO), within(1, 0))[None]


def _rectangle_scores(
    evidence: np.ndarray, length: float, width: float, yaws: np.ndarray
) -> np.ndarray:
    cells = len(evidence)
    turns = [cv2.getRotationMatrix2D((cells // 2, cells // 2), np.degrees(yaw), 1) for yaw in yaws]
    # One above the other, so that a single filter serves every yaw.
    turned = [
        np.vstack([cv2.warpAffine(channel, turn, (cells, cells)) for turn in turns])
        for channel in cv2.split(evidence)
    ]

    def within(channel: int, margin: float) -> np.ndarray:
        bands = _band(length / 2 + margin), _band(width / 2 + margin)
        sums = cv2.sepFilter2D(turned[channel], -1, *bands, borderType=cv2.BORDER_CONSTANT)
        return sums.reshape(len(yaws), cells, cells)

    return _score(within(0, SKIN), within(0, HALO), within(1, 0))


def _score(inside: np.ndarray, near: np.ndarray, air: np.ndarray) -> np.ndarray:
    """Spill counts against a place, so of two like things in a row it takes one, not half each."""
    return inside - 0.5 * (near - inside) - air


def _band(reach: float) -> np.ndarray:
    """The kernel that sums over `reach` metres to either side."""
    half = int(reach / CELL) + 1
    return _ramp(reach - CELL * abs(np.arange(-half, half + 1)))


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
        if box.top > points[..., 2].min() and box.bottom < points[..., 2].max():
            vacant |= box.contains(points, -SKIN)
    return vacant
