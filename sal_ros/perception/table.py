"""Find the table in a frame from a camera whose pose nobody knows."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from sal_ros.errors import SalError
from sal_ros.perception.boxes import Box
from sal_ros.perception.cloud import Cloud
from sal_ros.perception.frames import Frame
from sal_ros.perception.view import Pose, View

FLAT = 0.005
TRIALS = 300
# The share of the image that the least table covers.
MIN_SHARE = 0.03
MAX_RANGE = 3.0
STRIDE = 4


class NoTableError(SalError):
    """No large flat surface shows in the depth image."""


@dataclass(frozen=True, eq=False)
class Table:
    view: View
    """In a world whose plane z = 0 is the table."""
    outline: np.ndarray
    """The convex hull of what shows of it, in millimetres."""

    @property
    def surface(self) -> Box:
        low, high = self.outline.min(axis=0) / 1000, self.outline.max(axis=0) / 1000
        (x, y), (length, width) = ((low + high) / 2).tolist(), (high - low).tolist()
        return Box((x, y, 0.0), (length, width, 0.0))

    def bears(self, clump: Cloud) -> bool:
        """Whether the clump stands on the table, unlike a chair or a wall beyond it."""
        spot = (1000 * np.median(clump.points[:, :2], axis=0)).tolist()
        return cv2.pointPolygonTest(self.outline, spot, True) > 5 and clump.heights.min() < 0.06


def find_table(frame: Frame, rng: np.random.Generator) -> Table:
    """The flat face that holds most of the middle of the picture. Raises NoTableError."""
    view = View.of(frame, Pose(np.eye(3), np.zeros(3)))
    points = view.points[::STRIDE, ::STRIDE]
    down, right = np.meshgrid(*(np.linspace(-1, 1, n) for n in points.shape[:2]), indexing="ij")
    near = points[..., 2] < MAX_RANGE
    least = max(50, MIN_SHARE * near.size)
    if near.sum() < least:
        raise NoTableError(
            f"The depth image has too few readings within {MAX_RANGE:g} m; "
            "it should be in millimetres, or in metres as floats."
        )
    # A floor or a wall may fill more of the picture, but further off and around its margins.
    weights = (np.exp(-2 * (down**2 + right**2)) / points[..., 2])[near].astype(float)
    normal, offset = _dominant_plane(points[near], weights / weights.sum(), rng)
    for _ in range(3):
        face = points[_face(abs(points @ normal - offset) < FLAT + 2 * view.noise)]
        if len(face) < least:
            raise NoTableError("No table shows in the depth image.")
        normal = np.linalg.eigh(np.cov(face.T))[1][:, 0]
        offset = face.mean(axis=0) @ normal
    up = -np.sign(offset) * normal
    x = np.cross(up, np.eye(3)[abs(up).argmin()])
    x /= np.linalg.norm(x)
    pose = Pose(np.array([x, np.cross(up, x), up]), np.array([0, 0, abs(offset)]))
    outline = cv2.convexHull(np.asarray(1000 * face @ pose.rotation[:2].T, np.float32))[:, 0]
    return Table(replace(view, pose=pose), outline)


def _dominant_plane(
    points: np.ndarray, weights: np.ndarray, rng: np.random.Generator
) -> tuple[np.ndarray, float]:
    """By RANSAC: a unit normal, and the plane's distance along it."""
    sample = rng.choice(points, 1500, p=weights)
    a, b, c = rng.choice(sample, (3, TRIALS))
    normals = np.cross(b - a, c - a)
    lengths = np.linalg.norm(normals, axis=1)
    normals /= np.maximum(lengths, 1e-12)[:, None]
    offsets = (normals * a).sum(axis=1)
    votes = (abs(sample @ normals.T - offsets) < FLAT).sum(axis=0)
    # The camera is taken to be upright, so a wall's normal does not point up the picture.
    upward = -np.sign(offsets) * normals[:, 1] < 0.25
    best = (votes * (lengths > 1e-6) * np.where(upward, 1.0, 0.3)).argmax()
    return normals[best], float(offsets[best])


def _face(flat: np.ndarray) -> np.ndarray:
    """The broad regions of the plane, without the lines where it cuts through other things."""
    opened = cv2.morphologyEx(flat.astype(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    labels = cv2.connectedComponents(opened)[1]
    sizes = np.bincount(labels.ravel(), opened.ravel())
    return (sizes > 0.05 * sizes.max())[labels]
