"""Whether a thing's top could bear another thing."""

from typing import NamedTuple

import cv2
import numpy as np

from sal_ros.perception.boxes import Box
from sal_ros.perception.view import View

SAMPLES = 25
MIN_HOLE = 0.012
# The share of the footprint that a level face, or a ring with its hole, must span.
BROAD = 0.62


class TopFace(NamedTuple):
    flat: bool = True
    hole: float = 0.0
    """The width of the opening in its middle, in metres."""


def top_face(box: Box, view: View) -> TopFace:
    """From what is seen to be empty just under the top. What is hidden counts as solid."""
    steps = np.linspace(-0.5, 0.5, SAMPLES)
    plan = box.place((steps[:, None] + 1j * steps).ravel())
    layer = np.column_stack([plan, np.full(len(plan), box.top - 0.002)])
    layer = layer[box.outside(layer) < -0.001]
    solid = layer[~view.empty(layer), :2]
    if len(solid) < 3:
        return TopFace(flat=False)
    spans = [
        cv2.contourArea(cv2.convexHull(np.asarray(1000 * p, np.float32)))
        for p in (solid, layer[:, :2])
    ]
    hole = 0.0
    if view.empty(np.array([*box.centre[:2], box.top - 0.002])):
        hole = 2 * float(np.percentile(np.linalg.norm(solid - box.centre[:2], axis=1), 5))
    return TopFace(spans[0] > BROAD * spans[1], round(hole, 3) if hole > MIN_HOLE else 0.0)
