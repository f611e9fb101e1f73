"""What speaks for and against two regions being one thing, as numbers of about unit size."""

import numpy as np

from sal_ros.perception.separation.regions import (
    BULGE,
    FLOOR,
    NORMAL,
    PAINTS,
    PLACE,
    SIGNED,
    TONE,
    VARIETY,
    Regions,
)
from sal_ros.perception.view import View

UP, DOWN = -2, -1
MILLIMETRE = 0.001


def cues(regions: Regions, view: View, samples: int) -> tuple[np.ndarray, np.ndarray]:
    """The pairs with the smaller region first, and a row for each, from `samples` of its parts."""
    swapped = regions.areas[regions.pairs[:, 0]] > regions.areas[regions.pairs[:, 1]]
    pairs = np.where(swapped[:, None], regions.pairs[:, ::-1], regions.pairs)
    a, b = pairs.T
    length = regions.borders[:, 0]
    border = regions.borders[:, 1:] / np.maximum(length, 1e-9)[:, None]
    border[swapped, -SIGNED:] *= -1
    own = _own(regions, view)
    columns = [
        *(own[a], own[b], border, length > 0, _soft(length, 0.01)),
        *(np.minimum(length / np.sqrt(regions.areas[each]), 4) for each in (a, b)),
        *_placing(regions, a, b),
        *_colouring(regions, a, b),
        *_convexity(regions, a, b, view, samples),
    ]
    return pairs, np.column_stack(columns).astype(np.float32)


def _soft(metres: np.ndarray, unit: float) -> np.ndarray:
    return np.asarray(np.arcsinh(metres / unit))


def _dot(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    return np.asarray(np.einsum("...i,...i->...", one, other))


def _widths(extents: np.ndarray) -> np.ndarray:
    return np.asarray(extents[:, :8] + extents[:, 8:16])


def _own(regions: Regions, view: View) -> np.ndarray:
    """Each one's size, flatness, bulge, height, facing and variety of colour."""
    means, extents = regions.means, regions.extents
    places, normals, tones = means[:, PLACE], means[:, NORMAL], means[:, TONE]
    spreads = np.sqrt(np.linalg.eigvalsh(regions.covariances).clip(1e-10))
    sight = view.pose.position - places
    sight /= np.sqrt(_dot(sight, sight))[:, None]
    variety = means[:, VARIETY] - np.c_[_dot(tones[:, :2], tones[:, :2]), tones[:, 2] ** 2]
    widths = _widths(extents)
    return np.column_stack(
        [
            np.log(regions.areas / 1e-3) / 2,
            _soft(spreads, 2 * MILLIMETRE),
            *(normals[:, 2], np.sqrt(_dot(normals, normals)), _dot(normals, sight), sight[:, 2]),
            3 * (means[:, BULGE][:, 0] - _dot(places, normals)) / (spreads.sum(axis=1) + 0.004),
            _soft(np.c_[extents[:, UP], -extents[:, DOWN]] - means[:, FLOOR], 0.02),
            _soft(np.c_[widths.min(axis=1), widths.max(axis=1)], 0.02),
            _soft(extents[:, UP] + extents[:, DOWN], 0.01),
            np.sqrt(variety.clip(0)) * (5, 2),
            np.sqrt(_dot(means[:, PAINTS], means[:, PAINTS])),
        ]
    ).astype(np.float32)


def _placing(regions: Regions, a: np.ndarray, b: np.ndarray) -> list[np.ndarray]:
    """How their planes, heights and footprints lie to each other."""
    one, other = regions.extents[a], regions.extents[b]
    step = regions.means[b, PLACE] - regions.means[a, PLACE]
    normals = regions.means[:, NORMAL]
    normals = normals / np.sqrt(_dot(normals, normals) + 1e-6)[:, None]
    beyond = np.sort(one[:, :16] - other[:, :16], axis=1)
    gap = -(one[:, :16] + np.roll(other[:, :16], 8, axis=1)).min(axis=1)
    both = _widths(np.maximum(one, other))
    lengths = [
        *(_dot(step, normals[a]), _dot(step, normals[b]), np.hypot(*step[:, :2].T), gap),
        *(beyond[:, [0, 4, 8, 11, 15]], abs(beyond).mean(axis=1)),
        *(one[:, UP:] - other[:, UP:], one[:, UP:] + other[:, : DOWN - 2 : -1]),
        both.min(axis=1) - _widths(other).min(axis=1),
    ]
    return [
        _soft(np.column_stack(lengths), 4 * MILLIMETRE) / 2,
        _soft(np.c_[both.min(axis=1), both.max(axis=1)], 0.02),
        _dot(normals[a], normals[b]),
        abs(_dot(normals[a], normals[b])),
    ]


def _colouring(regions: Regions, a: np.ndarray, b: np.ndarray) -> list[np.ndarray]:
    one, other = regions.means[a, PAINTS], regions.means[b, PAINTS]
    shift = regions.means[a, TONE] - regions.means[b, TONE]
    return [
        np.minimum(one, other).sum(axis=1),
        np.sqrt(one * other).sum(axis=1),
        _soft(np.hypot(shift[:, 0], shift[:, 1]), 0.1),
        abs(shift[:, 2]),
    ]


def _convexity(
    regions: Regions, a: np.ndarray, b: np.ndarray, view: View, samples: int
) -> list[np.ndarray]:
    """A chord of a convex thing runs behind its faces, and never through empty space."""
    order, counts = np.argsort(regions.owners, kind="stable"), np.bincount(regions.owners)
    starts, steps = counts.cumsum() - counts, np.arange(samples) + 0.5
    # The golden ratio pairs each part of one region with parts from all over the other.
    one, other = (
        regions.superpixels[order[starts[each, None] + (counts[each, None] * shares).astype(int)]]
        for each, shares in ((a, steps / samples), (b, steps * 0.618034 % 1))
    )
    chords = other[..., :3] - one[..., :3]
    along = np.array([[0.25], [0.5], [0.75]], np.float32)
    stops = one[:, :, None, :3] + along * chords[:, :, None]
    past = view.clearance(stops.reshape(len(a), -1, 3)).reshape(len(a), samples, 3)
    unknown, past = np.isnan(past), np.nan_to_num(past)
    empty = np.maximum(np.maximum(past[..., 0], past[..., 1]), past[..., 2])
    found = [unknown.mean(axis=(1, 2)), (past[..., 1] < -0.01).mean(axis=1)]
    found += [(empty > limit).mean(axis=1) for limit in (0.003, 0.008, 0.025)]
    length = np.sqrt(_dot(chords, chords)) + 0.005
    for rise in (_dot(chords, one[..., 3:]) / length, -_dot(chords, other[..., 3:]) / length):
        found += [2 * rise.mean(axis=1), (rise > 0.15).mean(axis=1), (rise < -0.15).mean(axis=1)]
    return [*found, _soft(empty.clip(0, 0.05).mean(axis=1), 2 * MILLIMETRE)]
