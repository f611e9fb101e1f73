"""The points that stand on the furniture, and the clumps that they form seen from above."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from sal_ros.perception.boxes import Box
from sal_ros.perception.colours import tone_of, unshaded
from sal_ros.perception.view import View

CELL = 0.004
BORDER = 3
MAX_HEIGHT = 0.5
OVERHANG = 0.04
BIN_WALL = 0.012
SLAB = 0.06
# Of the image of the least thing worth a name, in square metres.
MIN_AREA = 1.2e-4


@dataclass(frozen=True, eq=False)
class Cloud:
    """Some pixels of a view. A mask, as an index, selects among them."""

    pixels: np.ndarray
    """Rising indices into the flattened image."""
    points: np.ndarray
    rgb: np.ndarray
    """From 0 to 1, with the shade taken out."""
    tones: np.ndarray
    areas: np.ndarray
    """What each pixel covers of a face that is square to the camera."""

    @classmethod
    def of(cls, view: View, pixels: np.ndarray) -> "Cloud":
        lens = view.frame.intrinsics
        rgb = view.frame.rgb.reshape(-1, 3).take(pixels, axis=0) / np.float32(255)
        rgb = unshaded(rgb, np.nan_to_num(abs(view.normals(pixels)[:, 2]), nan=0.5))
        areas = view.depth.take(pixels) ** 2 / (lens.fx * lens.fy)
        return cls(pixels, view.at(pixels), rgb, tone_of(rgb), areas)

    @classmethod
    def joined(cls, clouds: Sequence["Cloud"]) -> "Cloud":
        """Of clouds that share no pixel."""
        order = np.argsort(np.concatenate([cloud.pixels for cloud in clouds]), kind="stable")
        fields = zip(*(vars(cloud).values() for cloud in clouds), strict=True)
        return cls(*(np.concatenate(arrays).take(order, axis=0) for arrays in fields))

    def __getitem__(self, chosen: np.ndarray) -> "Cloud":
        return Cloud(*(array.compress(chosen, axis=0) for array in vars(self).values()))

    def __len__(self) -> int:
        return len(self.pixels)

    @property
    def area(self) -> float:
        return float(self.areas.sum())

    @property
    def heights(self) -> np.ndarray:
        return self.points[:, 2]

    @property
    def cell(self) -> float:
        """The side of its plan's cells, wide enough for neighbouring pixels to stay neighbours."""
        return max(CELL, 1.8 * float(np.sqrt(self.areas.mean())))

    def plan(self) -> tuple[np.ndarray, tuple[np.ndarray, np.ndarray]]:
        """A map of the greatest height over each cell, -inf where bare, and each point's cell."""
        cells = np.floor(self.points[:, :2] / self.cell).astype(int)
        cells -= cells.min(axis=0) - BORDER
        tops = np.full(cells.max(axis=0) + BORDER + 1, -np.inf, np.float32)
        where = (cells[:, 0], cells[:, 1])
        np.maximum.at(tops, where, self.heights)
        return tops, where


def standing(
    view: View, surfaces: Sequence[Box], clearance: float, skipped: np.ndarray | None = None
) -> Cloud:
    """What rises more than `clearance` above a surface, less the furniture and `skipped` pixels."""
    heights = view.points[..., 2]
    lowest = min((surface.bottom for surface in surfaces), default=np.inf)
    raised = (heights > lowest + clearance) & ~view.flying
    pixels = np.flatnonzero(raised if skipped is None else raised & ~skipped)
    points = view.at(pixels)
    above, furniture = np.zeros((2, len(pixels)), bool)
    for surface in surfaces:
        outside, rise = surface.outside(points), points[:, 2] - surface.bottom
        above |= (outside < OVERHANG) & (rise > clearance) & (rise < MAX_HEIGHT)
        furniture |= (outside < 2 * clearance) & (rise <= clearance) & (rise > -SLAB)
        if rim := surface.size[2]:
            wall = (outside > -0.7 * clearance) & (outside < BIN_WALL)
            furniture |= wall & (rise < rim + clearance) & (rise > -SLAB)
    return Cloud.of(view, pixels[above & ~furniture])


def clumps(cloud: Cloud) -> list[Cloud]:
    """Groups that touch when seen from above, so a cup's inside joins its outside."""
    if not len(cloud):
        return []
    tops, where = cloud.plan()
    covered = cv2.dilate(np.isfinite(tops).astype(np.uint8), np.ones((2, 2), np.uint8))
    labels = cv2.connectedComponents(covered)[1][where]
    large = np.flatnonzero(np.bincount(labels, cloud.areas) >= MIN_AREA)
    return [cloud[labels == label] for label in large]
