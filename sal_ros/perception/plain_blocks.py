"""Solid blocks of one paint throughout, which no band, lid or print on a larger thing is."""

from collections.abc import Iterator

import cv2
import numpy as np

from sal_ros.perception.boxes import Box, enclose
from sal_ros.perception.cloud import LEAST, MIN_AREA, Cloud
from sal_ros.perception.colours import main_colour, painted, tone_of
from sal_ros.perception.view import View

MAX_PAINTS = 5
PURITY = 0.93
# A lid is lower than this share of its width.
SQUAT = 0.28


def plain_blocks(clump: Cloud, view: View) -> list[Box]:
    """There are none if the whole clump is of one paint."""
    return [box for patch in _patches(clump, view) if (box := _block(patch, clump, view))]


def _patches(clump: Cloud, view: View) -> Iterator[Cloud]:
    """The regions of the picture that show each of the commonest paints."""
    rest = clump
    for _ in range(MAX_PAINTS):
        if rest.area < MIN_AREA:
            return
        own = painted(rest.tones, tone_of(main_colour(rest.rgb)))
        if not 0 < rest.areas[own].sum() < clump.area - MIN_AREA:
            return
        paint, rest = rest[own], rest[~own]
        _, mask = view.window(paint.pixels)
        labels = cv2.connectedComponents(mask.astype(np.uint8))[1][mask]
        for label in np.flatnonzero(np.bincount(labels, paint.areas) > 2 * MIN_AREA):
            yield paint[labels == label]


def _block(patch: Cloud, clump: Cloud, view: View) -> Box | None:
    if np.ptp(patch.heights) < 0.7 * LEAST:
        return None
    box = enclose(patch.points)
    width = max(box.size[:2])
    if width < LEAST or box.size[2] < max(0.7 * LEAST, SQUAT * width):
        return None
    core = box.between(box.bottom + 0.005, box.top - 0.002).contains(clump.points, 0.002)
    own = np.isin(clump.pixels[core], patch.pixels)
    solid = view.empty(box.interior).mean() < (0.3 if box.round else 0.1)
    return box if solid and len(own) and own.mean() > PURITY else None
