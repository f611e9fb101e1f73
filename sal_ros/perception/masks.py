"""A label image: which thing each pixel shows."""

from collections.abc import Sequence

import cv2
import numpy as np

from sal_ros.perception.sightings import Sighting
from sal_ros.perception.view import View

# How far a thing's foot may reach beyond its pixels, and how low it is still told from the table.
REACH, LOWEST = 0.012, 0.004


def label_image(things: Sequence[Sighting], view: View) -> np.ndarray:
    """0 for no thing, else 1 and up in the order given, over a table at z = 0.

    Each thing also gets its foot, its edges and the floor inside it, which lie too low or too
    loose to have been counted as standing.
    """
    labels = np.zeros(view.depth.shape, np.uint16)
    for label, thing in enumerate(things, 1):
        labels.flat[thing.pixels] = label
    if not things:
        return labels
    bare = (labels == 0).view(np.uint8)
    apart, nearest = cv2.distanceTransformWithLabels(
        bare, cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL
    )
    sources = np.flatnonzero(labels)
    pixels = np.flatnonzero((apart > 0) & (apart < 12) & (view.points[..., 2] > LOWEST))
    sources = sources[nearest.take(pixels) - 1]
    near = np.linalg.norm(view.at(pixels) - view.at(sources), axis=1) < REACH
    labels.flat[pixels[near]] = labels.take(sources[near])
    for label, thing in enumerate(things, 1):
        window, _ = view.window(thing.pixels)
        mask = (labels[window] == label).view(np.uint8)
        outlines, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        cv2.drawContours(mask, outlines, -1, 1, cv2.FILLED)
        if thing.top.hole:
            mask |= thing.box.outside(view.points[window]) < -0.22 * min(thing.box.size[:2])
        labels[window][(mask > 0) & (labels[window] == 0) & ~np.isnan(view.depth[window])] = label
    return labels
