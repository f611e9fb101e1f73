"""The people in one picture: where each face is, and what it looks like."""

import math
from dataclasses import dataclass

import numpy as np

from sal_ros.humanoid.people.features import Portrait
from sal_ros.humanoid.people.outlines import FOCAL_LENGTH, Outline, outlines_in
from sal_ros.humanoid.people.view import View

REDNESS, YELLOWNESS = (0.08, 0.55), (0.03, 0.5)
"""The bounds of skin, pale or dark, as the logarithms of red over green and of green over blue."""
HEIGHTS = (1.0, 2.3)
"""The bounds of a face's height above the floor, in metres."""
CLEAR = 3.2
"""Metres beyond which a face has too few pixels to be told from another."""
BREADTH = 0.56
"""Of an adult's shoulders with the arms, in metres, as they seem from in front and below."""


@dataclass(frozen=True, eq=False)
class Face:
    position: np.ndarray
    """In the world. Its direction is measured, and its distance judged by an adult's size."""
    distance: float
    features: np.ndarray | None
    """None unless the view is clear."""


def faces_in(rgb: np.ndarray, view: View) -> list[Face]:
    """Each outline of a head and shoulders that has skin in it, and a person's size and height."""
    faces: list[Face] = []
    for outline in outlines_in(rgb, view):
        face = _face(outline)
        # Hair can give one head two peaks.
        if face and not any(_same_head(face, other, view.origin) for other in faces):
            faces.append(face)
    return faces


def _same_head(face: Face, other: Face, origin: np.ndarray) -> bool:
    along = (face.position - origin) / face.distance
    return bool(np.linalg.norm(np.cross(other.position - origin, along)) < 0.2)


def _face(outline: Outline) -> Face | None:
    ray = outline.view.ray(outline.middle, outline.top + outline.height / 2)
    # From further below, the chest hides more of the neck, and the head seems shorter.
    head = 0.355 - 0.166 * ray[2]
    distance = FOCAL_LENGTH * math.sqrt(head / outline.height * BREADTH / outline.breadth)
    position = outline.view.origin + distance * ray
    shaped = (
        0.45 < outline.width / outline.height < 1.2 and 1.8 < outline.breadth / outline.width < 5
    )
    if not (shaped and ray[2] > 0 and HEIGHTS[0] < position[2] < HEIGHTS[1]):
        return None
    portrait = Portrait(outline)
    if (skin := portrait.skin()) is None:
        return None
    if not (REDNESS[0] < skin[1] < REDNESS[1] and YELLOWNESS[0] < skin[2] < YELLOWNESS[1]):
        return None
    features = portrait.features(distance * ray[2]) if distance < CLEAR else None
    return Face(position, distance, features)
