"""Where fingers could take a thing that is too wide for them: by a rim, a handle or a neck."""

import numpy as np

from sal_ros.perception.boxes import Box
from sal_ros.world.things import Handhold

# All are metres.
BITES = (0.022, 0.014)
"""How far the fingers reach down past the top of what they take; the second, in a shallow dish."""
FINGER = (0.016, 0.024)
"""Half of its breadth, and the room that it needs on its side of the handhold."""
PALM = (0.065, 0.035)
"""Within the first of the fingers, nothing may rise more than the second above the handhold."""
CELL, APART, ASKEW = 0.012, 0.03, 0.008
MOST, MOST_TRIED, MOST_POINTS = 10, 120, 2500

_YAWS = np.arange(18) * np.pi / 18


def handholds(points: np.ndarray, box: Box, widest: float) -> tuple[Handhold, ...]:
    """Of the thing with these points. The best are narrow, and near the middle of its weight."""
    points = points[:: len(points) // MOST_POINTS + 1]
    return next(filter(None, (_handholds(points, box, widest, bite) for bite in BITES)), ())


def _handholds(points: np.ndarray, box: Box, widest: float, bite: float) -> tuple[Handhold, ...]:
    plan, heights = points[:, :2] @ (1, 1j), points[:, 2]
    downwards = np.argsort(-heights)
    _, highest = np.unique(np.round(plan[downwards] / CELL), return_index=True)
    anchors, middle = downwards[highest], plan[downwards[highest]].mean()
    found = []
    for anchor in anchors[:: len(anchors) // MOST_TRIED + 1]:
        offsets, top = plan - plan[anchor], heights[anchor]
        near = abs(offsets) < PALM[0]
        if top > box.bottom + 0.01 and heights[near].max() < top + PALM[1]:
            within = offsets[(heights > top - bite - 0.004) & (abs(offsets) < 2 * widest)]
            width, shift, yaw = min(_across(within, yaw) for yaw in _YAWS)
            if width < widest:
                place = plan[anchor] + shift * 1j * np.exp(1j * yaw)
                found.append((abs(place - middle) + width, top, width, yaw, place))
    chosen: dict[complex, Handhold] = {}
    for _, top, width, yaw, place in sorted(found, key=lambda it: it[0]):
        if len(chosen) < MOST and all(abs(place - other) > APART for other in chosen):
            local = (place - complex(*box.centre[:2])) * np.exp(-1j * box.yaw)
            offset = np.round([local.real, local.imag, top - bite - box.top], 4).tolist()
            turn, gap = round(float(yaw - box.yaw), 3), round(max(float(width), 0.004), 4)
            chosen[place] = Handhold(offset=offset, yaw=turn, width=gap)
    return tuple(chosen.values())


def _across(offsets: np.ndarray, yaw: float) -> tuple[float, float, float]:
    """What fingers at this yaw close on around the origin: its width, its middle, and the yaw."""
    turned = offsets * np.exp(-1j * yaw)
    under = turned[abs(turned.real) < FINGER[0]]
    under = under[np.argsort(under.imag)]
    parts = np.split(under, np.flatnonzero(np.diff(under.imag) > FINGER[1]) + 1)
    own = next(part for part in parts if part[-1].imag >= 0)
    # Fingers slip off a corner: the two sides must run on, about parallel, under all their breadth.
    ends = [own.imag[side * own.real > FINGER[0] / 2] for side in (1, -1)]
    if not all(map(len, ends)) or abs(ends[0][[0, -1]] - ends[1][[0, -1]]).max() > ASKEW:
        return np.inf, 0.0, yaw
    return own[-1].imag - own[0].imag, (own[-1].imag + own[0].imag) / 2, yaw
