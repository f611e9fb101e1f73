"""Find the camera's pose from the printed sheet, lying on a level table.

A sheet is too small in the picture to give the camera's tilt to a tenth of a degree. So tilt and
height come from the depth of the table around it, and only place and heading from its markers.
"""

from dataclasses import dataclass
from math import dist
from typing import NamedTuple

import cv2
import numpy as np
from transforms3d.euler import euler2mat

from sal_ros.errors import SalError
from sal_ros.perception import sheet
from sal_ros.perception.frames import Frame
from sal_ros.perception.view import Pose, View
from sal_ros.world.things import Vector

LEAST_MARKERS = 3
LEAST_POINTS = 500
# How far around the sheet the table is used, and how far off its plane, in metres.
REACHES = (0.1, 0.2, 0.35, 0.35)
FLAT = 0.004
# Beyond these, the sheet is not flat, or not the size that it should be.
MAX_MISFIT, MAX_STRETCH = 0.003, 0.1
# Markers are looked for in a picture with at least this focal length, in pixels.
ENLARGED = 1600


class CalibrationError(SalError):
    """The sheet is not seen well enough, or is not where it was said to be."""


class Place(NamedTuple):
    """Of the sheet's middle in the world, and the heading of its top edge, in radians."""

    position: Vector
    yaw: float = 0.0

    @classmethod
    def of_crosses(cls, a: np.ndarray, b: np.ndarray) -> "Place":
        """From where they were touched. Raises CalibrationError."""
        printed, apart = dist(sheet.CROSSES["A"], sheet.CROSSES["B"]), dist(a, b)
        if abs(apart / printed - 1) > MAX_STRETCH or abs(a[2] - b[2]) > 0.01:
            raise CalibrationError(
                f"The touches are {1000 * apart:.0f} mm apart and differ in height by "
                f"{1000 * abs(a[2] - b[2]):.0f} mm, but the crosses are {1000 * printed:.0f} mm "
                "apart and level; touch them again."
            )
        x, y, z = ((a + b) / 2).tolist()
        return cls((x, y, z), float(np.arctan2(b[0] - a[0], a[1] - b[1])))


@dataclass(frozen=True)
class SeenSheet:
    camera: Pose
    """In the sheet's frame."""
    markers: int
    misfit: float
    """The root mean square distance of their corners from where they belong, in metres."""
    scale: float
    """Its size by the depth image, over its true size."""

    def pose(self, place: Place) -> Pose:
        """The camera's, in the world."""
        turn = euler2mat(0, 0, place.yaw)
        return Pose(turn @ self.camera.rotation, turn @ self.camera.position + place.position)


def find_sheet(frame: Frame) -> SeenSheet:
    """Raises CalibrationError."""
    printed, pixels = _corners(frame)
    view = View.of(frame, Pose(np.eye(3), np.zeros(3)))
    middle, up = _table(view, pixels)
    rays = (
        np.column_stack([pixels, np.ones(len(pixels))]) @ np.linalg.inv(frame.intrinsics.matrix).T
    )
    spots = rays * (middle @ up / (rays @ up))[:, None]
    # The similarity that lays the print on the spots, in complex coordinates on the table.
    x = np.cross(up, np.eye(3)[abs(up).argmin()])
    x /= np.linalg.norm(x)
    axes = np.array([x, np.cross(up, x), up])
    seen, drawn = spots @ axes[:2].T @ [1, 1j], printed @ [1, 1j]
    factor, origin = np.polyfit(drawn, seen, 1)
    misfit = float(np.sqrt(np.mean(abs(factor * drawn + origin - seen) ** 2)))
    if misfit > MAX_MISFIT:
        raise CalibrationError(
            f"The markers are {1000 * misfit:.0f} mm out of shape; lay the sheet flat, "
            "and check that depth is aligned to colour."
        )
    if abs(abs(factor) - 1) > MAX_STRETCH:
        raise CalibrationError(
            f"The sheet measures {abs(factor):.0%} of its true size; print it at 100%, "
            "or check the depth image's units."
        )
    turn = euler2mat(0, 0, -np.angle(factor))
    camera = Pose(turn @ axes, -turn @ [origin.real, origin.imag, middle @ up])
    return SeenSheet(camera, len(pixels) // 4, misfit, float(abs(factor)))


def _corners(frame: Frame) -> tuple[np.ndarray, np.ndarray]:
    """The corners of the markers that show: on the sheet, and in the picture."""
    zoom = float(np.clip(ENLARGED / frame.intrinsics.fx, 1, 3))
    grey = cv2.cvtColor(frame.rgb, cv2.COLOR_RGB2GRAY)
    grey = cv2.resize(grey, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_CUBIC)
    parameters = cv2.aruco.DetectorParameters()
    parameters.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_CONTOUR
    squares, codes, _ = cv2.aruco.ArucoDetector(sheet.DICTIONARY, parameters).detectMarkers(grey)
    every = zip(() if codes is None else map(int, codes.ravel()), squares, strict=True)
    found = [(code, square.reshape(4, 2)) for code, square in every if code in sheet.MIDDLES]
    if len(found) > len(dict(found)):
        raise CalibrationError("The camera sees more than one sheet; leave one.")
    if len(found) < LEAST_MARKERS:
        raise CalibrationError(
            f"The camera sees {len(found)} of the sheet's {len(sheet.MIDDLES)} markers, and needs "
            f"{LEAST_MARKERS}; lay it in plain view, clear of the arms and of glare."
        )
    pixels = np.vstack([square for _, square in found]).astype(float)
    return np.vstack([sheet.corners(code) for code, _ in found]), (pixels + 0.5) / zoom - 0.5


def _table(view: View, pixels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A point and the upward normal of the plane that is grown from the sheet outwards."""
    paper = np.zeros(view.depth.shape, np.uint8)
    cv2.fillConvexPoly(paper, cv2.convexHull(np.rint(pixels).astype(np.int32)), 1)
    read = np.isfinite(view.depth)
    face, points = view.points[read & (paper > 0)].astype(float), view.points[read].astype(float)
    if len(face) < LEAST_POINTS:
        raise CalibrationError(
            "The camera has no depth on the sheet; it may be too near, or shiny."
        )
    centre = np.median(face, axis=0)
    distances = np.linalg.norm(points - centre, axis=1)
    middle, up = _plane(face)
    for reach in REACHES:
        slack = max(FLAT, 3 * float(np.median(abs((face - middle) @ up))))
        face = points[(distances < reach) & (abs((points - middle) @ up) < slack)]
        if len(face) < LEAST_POINTS:
            raise CalibrationError("The sheet does not lie on a flat face.")
        middle, up = _plane(face)
    return middle, up


def _plane(points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Its normal faces the camera."""
    middle, normal = points.mean(axis=0), np.linalg.eigh(np.cov(points.T))[1][:, 0]
    return middle, -np.sign(middle @ normal) * normal
