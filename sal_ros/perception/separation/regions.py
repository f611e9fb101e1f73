"""Regions of superpixels and the borders between them, as sums that survive merging."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from scipy.sparse import csc_array

from sal_ros.perception.cloud import Cloud
from sal_ros.perception.colours import difference, paint_shares, palette
from sal_ros.perception.separation.superpixels import Superpixels
from sal_ros.perception.view import View

_TURNS = np.arange(16) * np.pi / 8
DIRECTIONS = np.vstack([np.c_[np.cos(_TURNS), np.sin(_TURNS), 0 * _TURNS], [[0, 0, 1], [0, 0, -1]]])
"""Along which extents are kept: sixteen level ones, then up and down."""
_PALETTE = palette(saturations=(0.3, 0.7), hues=8)
# The columns of `Regions.means`.
PLACE, NORMAL, TONE, SQUARES, BULGE, VARIETY, FLOOR, PAINTS = (
    slice(start, end)
    for start, end in ((0, 3), (3, 6), (6, 9), (9, 18), (18, 19), (19, 21), (21, 22), (22, None))
)
# How many of a border's measures, the last ones, change sign with the order of its two regions.
SIGNED = 3
# By column, the least of a seam: its share of jumps, bend, share of creases, offset and contrast.
_SEAM = {1: 0.12, 4: 0.04, 6: 0.08, 8: 0.2, 10: 0.025}


@dataclass(frozen=True, eq=False)
class Regions:
    owners: np.ndarray
    """The region of each superpixel."""
    superpixels: np.ndarray
    """The place and the normal of each."""
    areas: np.ndarray
    means: np.ndarray
    extents: np.ndarray
    pairs: np.ndarray
    """Two columns of regions that meet in the picture, the lower number first."""
    borders: np.ndarray
    """For each pair, its length in metres, then its measures summed along it."""

    @classmethod
    def of(cls, cloud: Cloud, floors: np.ndarray, cut: Superpixels, view: View) -> Self:
        """One for each superpixel. `floors` has the height of the surface under each point."""
        points, count = cloud.points.astype(float), cut.labels.max() + 1
        tones = cloud.tones
        columns = np.column_stack(
            [
                *(points, cut.normals, tones),
                np.einsum("ni,nj->nij", points, points).reshape(-1, 9),
                np.einsum("ni,ni->n", points, cut.normals),
                *(tones[:, 0] ** 2 + tones[:, 1] ** 2, tones[:, 2] ** 2, floors),
            ]
        )
        areas = np.bincount(cut.labels, cloud.areas)
        means = _summed(cut.labels, count, columns, cloud.areas) / areas[:, None]
        means = np.hstack([means, paint_shares(means[:, TONE], _PALETTE, 0.17)])
        spread = np.einsum("di,nij,dj->nd", DIRECTIONS, _covariances(means), DIRECTIONS)
        extents = means[:, PLACE] @ DIRECTIONS.T + 1.5 * np.sqrt(spread.clip(0))
        pairs, borders = _joined(*_crossings(cloud, floors, cut, view))
        seeds = means[:, : NORMAL.stop].astype(np.float32)
        return cls(np.arange(count), seeds, areas, means, extents, pairs, borders)

    def __len__(self) -> int:
        return len(self.areas)

    @cached_property
    def covariances(self) -> np.ndarray:
        return _covariances(self.means)

    @property
    def seamless(self) -> np.ndarray:
        """Which pairs meet along a border that shows no step, crease or change of colour at all."""
        length = self.borders[:, :1]
        even = self.borders[:, list(_SEAM)] <= length * np.array([*_SEAM.values()])
        return np.asarray(even.all(axis=1) & (length[:, 0] > 0.03))

    def merged(self, groups: np.ndarray) -> Self:
        """`groups` numbers each region's new one, from 0."""
        areas = np.bincount(groups, self.areas)
        extents = np.full((len(areas), len(DIRECTIONS)), -np.inf)
        np.maximum.at(extents, groups, self.extents)
        means = _summed(groups, len(areas), self.means, self.areas) / areas[:, None]
        pairs, borders = _joined(groups[self.pairs], self.borders)
        return replace(
            self,
            owners=groups[self.owners],
            areas=areas,
            means=means,
            extents=extents,
            pairs=pairs,
            borders=borders,
        )

    def with_pairs(self, pairs: np.ndarray) -> Self:
        """Also these, with no border unless they have one already."""
        borders = np.pad(self.borders, ((0, len(pairs)), (0, 0)))
        pairs, borders = _joined(np.vstack([self.pairs, pairs]), borders)
        return replace(self, pairs=pairs, borders=borders)


def _covariances(means: np.ndarray) -> np.ndarray:
    places = means[:, PLACE]
    return np.asarray(means[:, SQUARES].reshape(-1, 3, 3) - places[:, None] * places[..., None])


def _summed(groups: np.ndarray, count: int, rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
    adder = csc_array((weights, groups, np.arange(len(groups) + 1)), (count, len(groups)))
    return np.asarray(adder @ rows)


def _joined(pairs: np.ndarray, borders: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each pair of different regions once."""
    apart = pairs[:, 0] != pairs[:, 1]
    (one, other), borders = pairs[apart].T, borders[apart]
    borders[one > other, -SIGNED:] *= -1
    keys = np.minimum(one, other) << 24 | np.maximum(one, other)
    keys, groups = np.unique(keys, return_inverse=True)
    sums = _summed(groups, len(keys), borders, np.ones(len(groups)))
    return np.column_stack([keys >> 24, keys & 0xFFFFFF]), sums


def _crossings(
    cloud: Cloud, floors: np.ndarray, cut: Superpixels, view: View
) -> tuple[np.ndarray, np.ndarray]:
    """Pairs of pixels a short way to either side of a border, and what they say of it."""
    width, reach = view.depth.shape[1], max(round(cut.side / 2.5), 2)
    index = np.full(view.depth.size + reach * width, -1)
    index[cloud.pixels] = np.arange(len(cloud))
    stride = reach + 1 + (width % (reach + 1) == 0)
    starts = np.flatnonzero((cloud.pixels + cloud.pixels // width) % stride == 0)
    ends = np.concatenate([index[cloud.pixels[starts] + step] for step in (reach, reach * width)])
    starts = np.tile(starts, 2)
    crossing = (ends >= 0) & (cut.labels[starts] != cut.labels[ends])
    a, b = starts[crossing], ends[crossing]

    step = cloud.points[b] - cloud.points[a]
    length = np.sqrt(np.einsum("ni,ni->n", step, step)) + 1e-6
    over_a = np.einsum("ni,ni->n", step, cut.normals[a])
    over_b = -np.einsum("ni,ni->n", step, cut.normals[b])
    bend = 1 - np.einsum("ni,ni->n", cut.normals[a], cut.normals[b])
    hollow = (over_a + over_b) / length
    pixel = np.sqrt(cloud.areas[a])
    first, middle, last = (
        view.depth.take(pixels)
        for pixels in (cloud.pixels[a], (cloud.pixels[a] + cloud.pixels[b]) // 2, cloud.pixels[b])
    )
    jump = length > 3 * reach * pixel
    unlike = difference(cloud.tones[a], cloud.tones[b])
    measures = [
        *(np.ones(len(a)), jump, np.minimum(length / 0.04, 1), np.isnan(middle)),
        *(bend, hollow * ~jump, (hollow > 0.2) & ~jump, (hollow < -0.2) & ~jump),
        np.minimum(np.minimum(abs(over_a), abs(over_b)) / 0.004, 1),
        np.minimum(np.maximum(abs(over_a), abs(over_b)) / 0.01, 1),
        *(unlike, unlike > 0.15, (cloud.heights[a] - floors[a] + step[:, 2] / 2) / 0.1),
        np.clip((last - first) / 0.02, -1, 1),
        np.clip(step[:, 2] / 0.02, -1, 1),
        np.clip((over_a - over_b) / 0.01, -1, 1),
    ]
    pairs = np.column_stack([cut.labels[a], cut.labels[b]])
    return pairs, (np.array(measures, np.float32) * (pixel * stride / reach)).T
