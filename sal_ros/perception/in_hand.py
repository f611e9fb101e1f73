"""Measure a thing that was found in a gripper, from what shows of it around the fingers."""

import cv2
import numpy as np

from sal_ros.perception.boxes import Box
from sal_ros.perception.cloud import Cloud, clumps
from sal_ros.perception.colours import main_colour
from sal_ros.perception.sightings import Sighting
from sal_ros.perception.top_face import TopFace
from sal_ros.perception.view import View

NEAR = 0.05
"""Some of it must be within this many metres of the point between the fingertips."""
BENEATH = 0.008


def sight_in_hand(cloud: Cloud, grasp: np.ndarray, view: View) -> Sighting | None:
    """`cloud` is without the robot. None unless the camera also sees where the thing ends below."""
    near = [c for c in clumps(cloud) if np.linalg.norm(c.points - grasp, axis=1).min() < NEAR]
    if not near:
        return None
    thing = max(near, key=lambda clump: clump.area)
    bottom, top = float(thing.heights.min()), float(thing.heights.max())
    below = thing.points[thing.heights < bottom + BENEATH / 2] - (0.0, 0.0, BENEATH)
    if view.empty(below).mean() < 0.5:
        return None
    # Its far side is hidden, and is taken to be like the near one.
    offsets = (thing.points - grasp)[:, :2].astype(np.float32)
    _, (length, width), degrees = cv2.minAreaRect(np.vstack([offsets, -offsets]))
    x, y, _ = grasp.tolist()
    box = Box((x, y, 0.0), (length, width, 0.0), float(np.radians(degrees)))
    r, g, b = main_colour(thing.rgb).tolist()
    whole = box.between(bottom, max(top, float(grasp[2]) + BENEATH))
    return Sighting(whole, (r, g, b), thing.pixels, 0.0, 0.0, TopFace(False, 0.0))
