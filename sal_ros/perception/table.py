"""Find the table in a frame from a camera whose pose nobody knows."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from sal_ros.errors import SalError
from sal_ros.perception.boxes import Box
from sal_ros.perception.cloud import Cloud
from sal_ros.perception.frames import Frame
from sal_ros.perception.view import Pose, View

FLAT, WARP = 0.005, 0.02
# So many places, spread over the picture, each propose the plane that they lie in.
PROPOSALS = 250
# The share of the image that the least table covers.
MIN_SHARE = 0.03
MAX_RANGE = 3.0
# Of the thumbnail in which it is looked for, in pixels.
FOCAL_LENGTH = 140
# A level face less than this above another, in metres, is a thing's and not a table's.
LOW = 0.25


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

    def under(self, points: np.ndarray) -> np.ndarray:
        """Which points it lies under."""
        sides = np.roll(self.outline, -1, axis=0) - self.outline
        offsets = 1000 * points[:, None, :2] - self.outline
        inside = sides[:, 0] * offsets[..., 1] > sides[:, 1] * offsets[..., 0]
        return np.asarray(inside.all(axis=1))

    def bears(self, clump: Cloud) -> bool:
        """Whether some of the clump stands on the table, unlike a chair or a wall beyond it.

        Its foot is seen to come down to the table, or it hides its foot, as a box does from above.
        """
        points = clump.points[:: len(clump) // 500 + 1]
        over = points[self.under(points)]
        if len(over) < 0.1 * len(points):
            return False
        spot, foot = np.median(over[:, :2], axis=0), float(over[:, 2].min())
        below = np.array([(*spot, share * foot) for share in (0.2, 0.5, 0.8)])
        return foot < 0.06 or not self.view.empty(below).all()


def find_table(frame: Frame) -> Table:
    """The flat face that holds most of the middle of the picture. Raises NoTableError."""
    view = View.of(frame, Pose(np.eye(3), np.zeros(3)))
    stride = max(round(frame.intrinsics.fx / FOCAL_LENGTH), 1)
    points = np.ascontiguousarray(view.points[::stride, ::stride])
    down, right = np.meshgrid(*(np.linspace(-1, 1, n) for n in points.shape[:2]), indexing="ij")
    near = points[..., 2] < MAX_RANGE
    least = max(50, MIN_SHARE * near.size)
    if near.sum() < least:
        raise NoTableError(
            f"The depth image has too few readings within {MAX_RANGE:g} m; "
            "it should be in millimetres, or in metres as floats."
        )
    # A floor or a wall may fill more of the picture, but further off and around its margins.
    weights = np.where(near, np.exp(-2 * (down**2 + right**2)) / points[..., 2] ** 1.5, 0)
    normal, offset = _dominant_plane(points, weights)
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
    view = replace(view, pose=pose)
    return Table(replace(view, depth=_unwarped(view, stride)), outline)


def _unwarped(view: View, stride: int) -> np.ndarray:
    """The depth in which the table is flat. Stereo bends it by a centimetre towards the corners."""
    heights = view.points[::stride, ::stride, 2]
    v, u = np.meshgrid(*(np.linspace(-1, 1, n) for n in heights.shape), indexing="ij")
    terms, bend = np.dstack([1 + 0 * u, u, v, u * u, u * v, v * v]), np.zeros(heights.shape)
    for _ in range(4):
        face = _face(abs(heights - bend) < FLAT + 2 * view.noise)
        squares = terms[face].T @ terms[face] + np.eye(6)
        bend = (terms @ np.linalg.solve(squares, heights[face] @ terms[face])).clip(-WARP, WARP)
    stretch = (1 / (1 - bend / max(view.pose.position[2], 10 * WARP))).astype(np.float32)
    return np.asarray(view.depth * cv2.resize(stretch, view.depth.shape[::-1]))


def _dominant_plane(points: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, float]:
    """A unit normal, and the plane's distance along it. Raises NoTableError.

    A place votes for a plane only if it faces the same way, so a plane that slants through the
    tops of a heap gets few votes. A plane with another just under it and all about it is the top
    of something that lies on the table.
    """
    soft = cv2.blur(np.nan_to_num(points), (5, 5))
    whole = cv2.erode((weights > 0).view(np.uint8), np.ones((9, 9), np.uint8)) > 0
    across, down = (np.roll(soft, -2, axis) - np.roll(soft, 2, axis) for axis in (1, 0))
    normals = np.cross(down[whole], across[whole])
    if not len(normals):
        raise NoTableError("No table shows in the depth image.")
    normals /= np.linalg.norm(normals, axis=1, keepdims=True) + 1e-12
    shares = weights[whole].cumsum()
    chosen = np.searchsorted(shares, shares[-1] * np.linspace(0, 1, 8 * PROPOSALS, endpoint=False))
    places, facings = soft[whole][chosen], normals[chosen]
    normals, offsets = facings[::8], (facings * places).sum(axis=1)[::8]
    for slack in (4 * FLAT, 2 * FLAT, FLAT):
        rises = normals @ places.T - offsets[:, None]
        parallel = normals @ facings.T > 0.94
        members = (parallel & (abs(rises) < slack)).astype(float)
        counts = members.sum(axis=1, keepdims=True) + 1e-9
        middles = members @ places / counts
        squares = members @ (places[:, None] * places[..., None]).reshape(-1, 9).astype(float)
        spreads = (squares / counts).reshape(-1, 3, 3) - middles[:, None] * middles[..., None]
        normals = np.linalg.eigh(spreads)[1][..., 0]
        normals *= -np.sign((normals * middles).sum(axis=1, keepdims=True))
        offsets = (normals * middles).sum(axis=1)
    # The camera is taken to be upright, so a wall's normal does not point up the picture.
    votes = counts[:, 0] * np.where(normals[:, 1] < 0.25, 1.0, 0.3)
    best = votes.argmax()
    drops = normals @ middles[best] - offsets
    lower = (normals @ normals[best] > 0.999) & (drops > 2 * FLAT) & (drops < LOW)
    if (lower & (votes > 0.2 * votes[best])).any():
        under, level = (votes * lower).argmax(), np.linalg.svd(normals[best][None])[2][1:].T
        hull = cv2.convexHull(np.asarray(places[members[under] > 0] @ level, np.float32))
        if cv2.pointPolygonTest(hull, (middles[best] @ level).tolist(), False) > 0:
            best = under
    return normals[best], float(offsets[best])


def _face(flat: np.ndarray) -> np.ndarray:
    """The broad regions of the plane, without the lines where it cuts through other things."""
    opened = cv2.morphologyEx(flat.astype(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    labels = cv2.connectedComponents(opened)[1]
    sizes = np.bincount(labels.ravel(), opened.ravel())
    return (sizes > 0.05 * sizes.max())[labels]
