"""Points above a surface that are no thing at all."""

from collections.abc import Sequence

import numpy as np

from sal_ros.perception.boxes import Box
from sal_ros.perception.cloud import MIN_AREA, Cloud
from sal_ros.perception.colours import FAINT, contrast, tone_of
from sal_ros.perception.view import View, around

# Lengths in metres: the reach of a fringe, the width of a sliver and the height of a swell.
FRINGE = 0.007
MIN_EXTENT = 0.012
RIPPLE = 0.018
# The cosine between a face's normal and the line of sight, below which the face is seen edge on.
GRAZING = 0.24


def is_fringe(part: Cloud, fitted: Sequence[Box]) -> bool:
    """Whether it is what a template left over of its own thing."""
    clear = np.ones(len(part), bool)
    for box in fitted:
        clear &= ~box.contains(part.points, FRINGE)
    return bool(clear.mean() < 0.2 or part.areas[clear].sum() < MIN_AREA / 2)


def is_ripple(part: Cloud, box: Box, view: View, floor: float) -> bool:
    """Whether it is a swell or a sliver that looks like what is around it: an error in depth."""
    if box.top - floor > RIPPLE and (min(box.size[:2]) > MIN_EXTENT or part.area > 10 * MIN_AREA):
        return False
    window, own = view.window(part.pixels)
    ring = around(own)
    tones = tone_of(view.frame.rgb[window] / 255)
    return not ring.any() or contrast(tones[own], tones[ring]) < FAINT


def is_smear(part: Cloud, view: View) -> bool:
    """Whether it is small and lies along the line of sight, as stereo's errors at edges do."""
    if part.area > 12 * MIN_AREA:
        return False
    sight_line = view.pose.position - part.points.mean(axis=0)
    facing = view.normals(part.pixels) @ (sight_line / np.linalg.norm(sight_line))
    return bool((facing > GRAZING).mean() < 0.3)
