"""Things that have not changed since the last view, and so need not be separated again."""

from collections.abc import Sequence

import cv2
import numpy as np

from sal_ros.perception.sightings import Sighting
from sal_ros.perception.view import RING, View

# What counts as a change, in metres and in levels of 255, over a patch of pixels.
DEEPER, RECOLOURED = 0.006, 30
PATCH = np.ones((3, 3), np.uint8)
# The share of a thing and its surroundings that may change by noise alone.
FLICKER = 0.015


def unmoved(
    sightings: Sequence[Sighting], before: View | None, view: View
) -> tuple[list[Sighting], np.ndarray]:
    """Those of `before` that `view` shows just the same, and a mask of them with their edges."""
    mask = np.zeros(view.depth.shape, bool)
    if not (sightings and before and before.pose is view.pose and before.depth.shape == mask.shape):
        return [], mask
    red, green, blue = cv2.split(cv2.absdiff(view.frame.rgb, before.frame.rgb))
    changed = np.maximum(np.maximum(red, green), blue) > RECOLOURED
    changed |= abs(view.depth - before.depth) > DEEPER + 4 * view.noise
    patches = cv2.morphologyEx(changed.view(np.uint8), cv2.MORPH_OPEN, PATCH)
    kept = []
    for sighting in sightings:
        window, own = view.window(sighting.pixels)
        if patches[window][cv2.dilate(own.view(np.uint8), RING) > 0].mean() < FLICKER:
            kept.append(sighting)
            mask[window] |= cv2.dilate(own.view(np.uint8), PATCH) > 0
    return kept, mask
