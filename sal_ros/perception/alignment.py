"""Correct a slightly wrong camera pose against the furniture, whose place is known."""

from collections.abc import Callable, Sequence

import cv2
import numpy as np

from sal_ros.perception.boxes import Box
from sal_ros.perception.view import Pose, View

# Faces and edges are looked for this far from where they should be, and no further.
SEARCH = 0.025
FLUSH = 0.008
MIN_POINTS = 60
# Edges that miss their outlines by more than this after the fit show that the profile is rough.
EDGE_MISFIT = 0.0025
OUTLIER = 0.002
STEPS = 20


def align(view: View, surfaces: Sequence[Box]) -> Pose:
    """The pose at which the tops lie at their heights, and their edges on their outlines.

    Tops fix height and tilt. Edges fix the rest, if they agree with the profile.
    """
    tops = [surface for surface in surfaces if not surface.size[2]]
    faces = [_face(view, top) for top in tops]
    if sum(map(len, faces)) < MIN_POINTS:
        return view.pose
    level, _ = _fit(view.pose, tops, faces, [np.empty((0, 3))] * len(tops))
    rotation = level.rotation @ view.pose.rotation.T
    heights = (view.points - view.pose.position.astype(np.float32)) @ rotation[2].astype(np.float32)
    edges = [_edge(view, heights + np.float32(level.position[2] - top.top), top) for top in tops]
    if sum(map(len, edges)) < MIN_POINTS:
        return level
    pose, misfit = _fit(view.pose, tops, faces, edges)
    return pose if misfit < EDGE_MISFIT else level


def is_level(view: View, surfaces: Sequence[Box]) -> bool:
    """Whether the tops still lie at their heights, as they will not if the camera is knocked."""
    rises = [_face(view, top)[:, 2] - top.top for top in surfaces if not top.size[2]]
    return all(abs(np.median(rise)) < 0.002 for rise in rises if len(rise) > MIN_POINTS)


def _face(view: View, top: Box) -> np.ndarray:
    sparse = view.points[::8, ::8]
    level = sparse[abs(sparse[..., 2] - top.top) < SEARCH]
    return level[top.outside(level) < -SEARCH]


def _edge(view: View, rise: np.ndarray, top: Box) -> np.ndarray:
    """Points of the top next to which the view drops away, rather than meets something on it."""
    drop = cv2.dilate((rise < -FLUSH).astype(np.uint8), np.ones((3, 3), np.uint8))
    points = view.points[drop.astype(bool) & (abs(rise) <= FLUSH)]
    return points[abs(top.outside(points)) < SEARCH][::2]


def _fit(
    pose: Pose, tops: Sequence[Box], faces: Sequence[np.ndarray], edges: Sequence[np.ndarray]
) -> tuple[Pose, float]:
    """The corrected pose, and the median distance of the edges from their outlines."""

    def residuals(change: np.ndarray) -> np.ndarray:
        turn = cv2.Rodrigues(change[:3])[0].T
        shift = pose.position + change[3:] - pose.position @ turn
        sides = [top.outside(edge @ turn + shift) for top, edge in zip(tops, edges, strict=True)]
        rises = [
            face @ turn[:, 2] + shift[2] - top.top for top, face in zip(tops, faces, strict=True)
        ]
        # The last terms hold still whatever the furniture leaves free, such as a turn about a disc.
        return np.concatenate([*sides, *rises, 0.1 * change])

    change, count = _least_squares(residuals), sum(map(len, edges))
    misfit = float(np.median(abs(residuals(change)[:count]))) if count else 0.0
    return Pose(cv2.Rodrigues(change[:3])[0] @ pose.rotation, pose.position + change[3:]), misfit


def _least_squares(residuals: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
    """Gauss-Newton under Cauchy's loss. The change is small, so one Jacobian serves every step."""
    change = np.zeros(6)
    misses = residuals(change)
    slopes = np.array([residuals(nudge) - misses for nudge in 1e-5 * np.eye(6)]) / 1e-5
    for _ in range(STEPS):
        weighted = slopes / (1 + (misses / OUTLIER) ** 2)
        step = np.linalg.solve(weighted @ slopes.T, weighted @ misses)
        change = change - step
        if abs(step).max() < 2e-5:
            break
        misses = residuals(change)
    return change
