"""Find things whose look is known in a clump, even where no seam shows between them.

A template fits where it takes in points of its colour, leaves few of them just outside, and
covers no space that the camera sees to be empty.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import cv2
import numpy as np

from sal_ros.messages.perception import Vector
from sal_ros.perception.boxes import Box
from sal_ros.perception.cloud import MIN_AREA, Cloud
from sal_ros.perception.colours import difference, main_colour, painted, tone_of
from sal_ros.perception.view import View

CELL = 0.002
YAW_STEP = np.radians(6)
# How far outside its box a thing's own points may lie, and how far its spill is counted.
SKIN = 0.002
HALO = 0.006
SPILL_COST = 0.5
LEVELS = np.array([0.12, 0.38, 0.62, 0.88])


@dataclass(frozen=True)
class Template:
    rgb: Vector
    size: Vector
    round: bool
    airy: float
    """The share of its box that the camera may see through: little for a block, more for a jug."""

    @cached_property
    def paint(self) -> np.ndarray:
        return tone_of(np.array(self.rgb))


@dataclass(frozen=True)
class Fit:
    template: Template
    box: Box
    score: float


def carve(
    clump: Cloud, view: View, floors: Sequence[float], templates: Sequence[Template]
) -> Iterator[Fit]:
    """The templates that fit, best first, each at most as often as it is listed.

    `floors` are the heights of the surfaces under the clump.
    """
    waiting, taken = list(templates), list[Box]()
    tried: dict[tuple[Template, float, int], Fit | None] = {}
    while clump.area >= MIN_AREA / 2:
        fits = []
        for template in dict.fromkeys(waiting):
            own = clump[painted(clump.tones, template.paint)]
            for bottom in _bottoms(own, clump, template.size[2], floors, taken):
                slab = own[
                    abs(own.heights - bottom - template.size[2] / 2) < template.size[2] / 2 + SKIN
                ]
                key = (template, round(bottom, 3), len(slab))
                if key not in tried and slab.area >= MIN_AREA / 2:
                    box = _place(template, bottom, slab, view, taken)
                    tried[key] = _judge(template, box, clump, view, taken)
                if (fit := tried.get(key)) and not _blocked(fit.box, taken):
                    fits.append(fit)
        if not fits:
            return
        best = max(fits, key=lambda fit: fit.score)
        yield best
        waiting.remove(best.template)
        taken.append(best.box)
        clump = clump[~claims(best, clump, view)]


def claims(fit: Fit, cloud: Cloud, view: View) -> np.ndarray:
    """The points in its box, and those of its colour just outside."""
    skin = SKIN + view.noise
    own = painted(cloud.tones, fit.template.paint) & fit.box.contains(cloud.points, skin + 0.001)
    return own | fit.box.contains(cloud.points, skin - 0.001)


def _bottoms(
    own: Cloud, clump: Cloud, height: float, floors: Sequence[float], taken: Sequence[Box]
) -> list[float]:
    """The heights at which a thing that shows these points might stand."""
    if own.area < MIN_AREA / 2:
        return []
    ordered = np.sort(own.heights)
    stray = min(4, len(own) // 4)
    low, high = (
        float(ordered[stray]),
        float(np.median(ordered[ordered > ordered[-1 - stray] - 0.005])),
    )
    guesses = [
        *(floor for floor in floors if low < floor + height),
        *(box.top for box in taken if low < box.top + height and high > box.top + HALO),
        *(box.bottom - height for box in taken if low < box.bottom - HALO),
        high - height,
        *([low] if low > max(floors) + 0.015 else []),
    ]
    ceiling = clump.heights.max() + HALO
    bottoms: list[float] = []
    for guess in guesses:
        possible = guess > min(floors) - SKIN and guess + height < ceiling
        if possible and all(abs(guess - bottom) > 0.004 for bottom in bottoms):
            bottoms.append(guess)
    return bottoms


def _place(template: Template, bottom: float, own: Cloud, view: View, taken: Sequence[Box]) -> Box:
    """Correlate the footprint with the evidence seen from above, at every place and yaw."""
    length, width, height = template.size
    plan = own.points[:, :2].astype(float)
    middle = (plan.min(axis=0) + plan.max(axis=0)) / 2
    spread = np.linalg.norm(plan - middle, axis=1).max()
    reach = max(spread + HALO, 0.8 * max(length, width)) + 0.25 * max(length, width)
    half = 4 * int(np.ceil(reach / CELL / 4))
    steps = CELL * np.arange(-half, half + 1)

    seen = np.zeros((len(steps), len(steps)), np.float32)
    column, row = np.rint((plan - middle) / CELL).astype(int).T + half
    np.add.at(seen, (row, column), own.areas)
    grid = np.stack(np.meshgrid(middle[0] + steps, middle[1] + steps, bottom + height * LEVELS), -1)
    vacancy = _vacant(grid, view, taken).mean(axis=2, dtype=np.float32)
    # A thing that fills little of its box is placed more by its points than by the air around it.
    air = vacancy * np.float32(CELL**2 * (2.0 if template.airy < 0.2 else 0.5))

    if template.round:
        yaws, scores = np.zeros(1), _disc_scores(seen, air, length / 2)
    else:
        period = np.pi / 2 if abs(length - width) < CELL / 2 else np.pi
        yaws = np.arange(round(period / YAW_STEP)) * YAW_STEP - period / 2
        scores = _rectangle_scores(seen, air, length, width, yaws)
    turn, v, u = np.unravel_index(scores.argmax(), scores.shape)
    offset = complex(_peak(scores[turn, v], u) - half, _peak(scores[turn, :, u], v) - half)
    offset *= CELL * np.exp(1j * yaws[turn])
    yaw = yaws[0] + YAW_STEP * _peak(scores.max(axis=(1, 2)), turn)
    centre = (float(middle[0] + offset.real), float(middle[1] + offset.imag), bottom + height / 2)
    return Box(centre, template.size, float(yaw), template.round)


def _disc_scores(seen: np.ndarray, air: np.ndarray, radius: float) -> np.ndarray:
    half = int((radius + HALO) / CELL) + 1
    distance = CELL * np.hypot(*np.mgrid[-half : half + 1, -half : half + 1])

    def within(image: np.ndarray, margin: float) -> np.ndarray:
        kernel = _ramp(radius + margin - distance)
        return cv2.filter2D(image, -1, kernel, borderType=cv2.BORDER_CONSTANT)

    return _score(within(seen, SKIN), within(seen, HALO), within(air, 0))[None]


def _rectangle_scores(
    seen: np.ndarray, air: np.ndarray, length: float, width: float, yaws: np.ndarray
) -> np.ndarray:
    cells = len(seen)
    turns = [cv2.getRotationMatrix2D((cells // 2, cells // 2), np.degrees(yaw), 1) for yaw in yaws]
    seen, air = (
        np.stack([cv2.warpAffine(image, turn, (cells, cells)) for turn in turns])
        for image in (seen, air)
    )

    def within(images: np.ndarray, margin: float) -> np.ndarray:
        return _band(cells, width / 2 + margin) @ images @ _band(cells, length / 2 + margin)

    return _score(within(seen, SKIN), within(seen, HALO), within(air, 0))


def _score(inside: np.ndarray, near: np.ndarray, air: np.ndarray) -> np.ndarray:
    return inside - SPILL_COST * (near - inside) - air


@lru_cache(maxsize=512)
def _band(cells: int, reach: float) -> np.ndarray:
    """The matrix that sums over `reach` metres to either side."""
    return _ramp(reach - CELL * abs(np.arange(cells) - np.arange(cells)[:, None]))


def _ramp(depth: np.ndarray) -> np.ndarray:
    """A soft edge, which puts the best score in the middle of any slack."""
    return (0.5 + depth / (2 * CELL)).clip(0, 1).astype(np.float32)


def _peak(values: np.ndarray, index: np.intp) -> float:
    """The top of the parabola through a maximum and its neighbours."""
    before, at, after = values.take([index - 1, index, index + 1], mode="wrap")
    bend = before - 2 * at + after
    return float(index + ((before - after) / (2 * bend) if bend < 0 else 0.0))


def _vacant(points: np.ndarray, view: View, taken: Sequence[Box]) -> np.ndarray:
    vacant = view.empty(points)
    for box in taken:
        vacant |= box.contains(points)
    return vacant


def _blocked(box: Box, taken: Sequence[Box]) -> bool:
    return any(other.contains(box.interior).mean() > 0.1 for other in taken)


def _judge(
    template: Template, box: Box, clump: Cloud, view: View, taken: Sequence[Box]
) -> Fit | None:
    """The fit, unless the view speaks against it."""
    own = painted(clump.tones, template.paint)
    inside = box.contains(clump.points, SKIN + view.noise)
    explained = clump.areas[own & inside].sum()
    foreign = clump.areas[
        ~own & box.between(box.bottom + SKIN, box.top).contains(clump.points)
    ].sum()
    spill = clump.areas[own & ~inside & box.contains(clump.points, HALO + view.noise)].sum()
    air = _vacant(box.interior, view, taken).mean()
    if explained < max(MIN_AREA / 2, 0.6 * foreign, 1.5 * spill) or air > template.airy:
        return None
    off_colour = difference(tone_of(main_colour(clump.rgb[own & inside])), template.paint)
    score = (explained - 0.3 * foreign - SPILL_COST * spill) * (1 - air) * (1 - off_colour)
    return Fit(template, box, float(score))
