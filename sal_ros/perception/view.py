"""A frame, cleaned and placed in the world."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np
from transforms3d.euler import euler2mat

from sal_ros.perception.boxes import median
from sal_ros.perception.frames import Frame, readings
from sal_ros.robot.profile import Camera, Lookout

# Below this many metres of noise, smoothing would only round the corners.
QUIET = 0.0007
MAX_NOISE = 0.01
# A step in depth of this many pixel widths lies between two surfaces.
JUMP = 5.0
RING = np.ones((7, 7), np.uint8)


class Pose(NamedTuple):
    """Of the camera's optical frame in the world."""

    rotation: np.ndarray
    position: np.ndarray

    @classmethod
    def of_camera(cls, camera: Camera | Lookout) -> "Pose":
        """Raises SalError if it has not been calibrated."""
        position, rpy = camera.pose
        return cls(euler2mat(*rpy), np.array(position))


@dataclass(frozen=True, eq=False)
class View:
    frame: Frame
    pose: Pose
    depth: np.ndarray
    """Smoothed, with small holes filled, and NaN where there is no reading."""
    noise: float
    """The standard deviation that is left in it, in metres."""

    @classmethod
    def of(cls, frame: Frame, pose: Pose) -> "View":
        depth = readings(frame.depth)
        noise = min(_noise(depth), MAX_NOISE)
        for _ in range(2):
            cv2.copyTo(cv2.medianBlur(depth, 3), (depth == 0).view(np.uint8), depth)
        if noise > QUIET:
            depth = cv2.bilateralFilter(depth, 5, 3 * noise, 2.0)
        depth[depth <= 0] = np.nan
        return cls(frame, pose, depth, noise / 2.5)

    @property
    def slack(self) -> float:
        """How far a reading may lie from the face that it shows, in metres."""
        return 0.002 + 2 * self.noise

    @cached_property
    def points(self) -> np.ndarray:
        """Each pixel's place in the world: rows by columns by 3."""
        lens, (rows, columns) = self.frame.intrinsics, self.depth.shape
        right = ((np.arange(columns) - lens.cx) / lens.fx).astype(np.float32)
        down = ((np.arange(rows) - lens.cy) / lens.fy).astype(np.float32)[:, None]
        axes = zip(self.pose.rotation.tolist(), self.pose.position.tolist(), strict=True)
        planes = np.empty((3, rows, columns), np.float32)
        for plane, ((a, b, c), shift) in zip(planes, axes, strict=True):
            np.add(a * right, b * down + c, out=plane)
            plane *= self.depth
            plane += shift
        return planes.transpose(1, 2, 0)

    @cached_property
    def flying(self) -> np.ndarray:
        """Pixels that hang between a near surface and a far one, as depth cameras make them."""
        depth = self.depth
        limit = depth * (JUMP / self.frame.intrinsics.fx)
        flying = np.zeros(depth.shape, bool)
        down, across = abs(depth[1:] - depth[:-1]), abs(depth[:, 1:] - depth[:, :-1])
        flying[1:-1] = np.minimum(down[1:], down[:-1]) > limit[1:-1]
        flying[:, 1:-1] |= np.minimum(across[:, 1:], across[:, :-1]) > limit[:, 1:-1]
        return flying

    def at(self, pixels: np.ndarray) -> np.ndarray:
        """The points of some flat indices."""
        return self.points.transpose(2, 0, 1).reshape(3, -1).take(pixels, axis=1, mode="clip").T

    def normals(self, pixels: np.ndarray) -> np.ndarray:
        """Unit normals at some flat indices, or NaN beside a missing reading."""
        right, down = (
            self.at(pixels + step) - self.at(pixels - step) for step in (1, self.depth.shape[1])
        )
        x, y, z = normals = np.cross(down, right).T
        return (normals / np.sqrt(x * x + y * y + z * z + 1e-20)).T

    def window(self, pixels: np.ndarray) -> tuple[tuple[slice, slice], np.ndarray]:
        """The part of the image around some flat indices, and their mask within it."""
        rows, columns = np.unravel_index(pixels, self.depth.shape)
        top, left = max(rows.min() - 4, 0), max(columns.min() - 4, 0)
        window = np.s_[top : rows.max() + 5, left : columns.max() + 5]
        mask = np.zeros(self.depth[window].shape, bool)
        mask[rows - top, columns - left] = True
        return window, mask

    def project(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The column, row and depth at which each point would appear."""
        matrix, shift = self._projection
        x, y, z = (matrix @ points.reshape(-1, 3).T + shift).reshape(3, *points.shape[:-1])
        z = np.maximum(z, 1e-3)
        return x / z, y / z, z

    @cached_property
    def _projection(self) -> tuple[np.ndarray, np.ndarray]:
        matrix = self.frame.intrinsics.matrix @ self.pose.rotation.T
        return matrix.astype(np.float32), (-matrix @ self.pose.position)[:, None].astype(np.float32)

    def clearance(self, points: np.ndarray) -> np.ndarray:
        """How far the camera sees past each point: negative if it is hidden, NaN if unknown."""
        column, row, depth = self.project(points)
        if not depth.size:
            return depth
        # OpenCV takes maps of under 32,767 rows and columns.
        shape = (-1, depth.shape[-1] if depth.ndim else 1)
        columns, rows = (np.asarray(axis, np.float32).reshape(shape) for axis in (column, row))
        seen = cv2.remap(self.depth, columns, rows, cv2.INTER_NEAREST, borderValue=np.nan)
        return seen.reshape(depth.shape) - depth

    def empty(self, points: np.ndarray) -> np.ndarray:
        """Which points the camera sees straight through."""
        return self.clearance(points) > self.slack


def around(mask: np.ndarray) -> np.ndarray:
    """The pixels just outside a mask."""
    return cv2.dilate(mask.astype(np.uint8), RING).astype(bool) & ~mask


def _noise(depth: np.ndarray) -> float:
    """From second differences, which vanish on flat faces."""
    left, middle, right = depth[::8, :-2], depth[::8, 1:-1], depth[::8, 2:]
    bends = (left - 2 * middle + right)[(left > 0) & (middle > 0) & (right > 0)]
    return float(1.4826 * median(abs(bends)) / np.sqrt(6)) if len(bends) else 0.0
