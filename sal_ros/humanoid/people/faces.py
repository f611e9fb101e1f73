"""The people in one picture: where each face is, and what it looks like."""

import math
from dataclasses import dataclass, replace

import numpy as np

from sal_ros.humanoid.people.features import Portrait
from sal_ros.humanoid.people.outlines import FOCAL_LENGTH, Outline, outlines_in
from sal_ros.humanoid.people.real_faces import EYES, FaceFinder, RealFace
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
    """The colouring of head and clothes. None unless the outline is clear."""
    code: np.ndarray | None = None
    """That of a real face. None unless the face is clear."""

    @property
    def clear(self) -> bool:
        return self.features is not None or self.code is not None


def faces_in(rgb: np.ndarray, view: View, finder: FaceFinder | None = None) -> list[Face]:
    """Each real face, and each outline of a head and shoulders with skin and a person's size."""
    faces = [_real(found, view) for found in finder.find(rgb, view.lens.fx)] if finder else []
    for face in filter(None, map(_face, outlines_in(rgb, view))):
        # Hair can give one head two peaks.
        same = (at for at, other in enumerate(faces) if _same_head(face, other, view.origin))
        if (at := next(same, None)) is None:
            faces.append(face)
        elif faces[at].features is None:
            faces[at] = replace(faces[at], features=face.features)
    return faces


def _real(face: RealFace, view: View) -> Face:
    distance = view.lens.fx * EYES / face.span
    return Face(view.origin + distance * view.ray(*face.middle), distance, None, face.code)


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
