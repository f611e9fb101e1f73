"""ArUco markers (DICT_4X4_50) stuck on things."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from sal_ros.perception.cloud import Cloud
from sal_ros.perception.colours import main_colour, tone_of
from sal_ros.perception.view import View

# A marker on a small thing has three pixels to a cell, too few for the detector.
ENLARGED = 320
# The white border, as a multiple of the black square.
STICKER = 1.45

_PARAMETERS = cv2.aruco.DetectorParameters()
# Enlarging blurs each cell into its neighbours, so only its middle is read.
_PARAMETERS.perspectiveRemovePixelPerCell = 8
_PARAMETERS.perspectiveRemoveIgnoredMarginPerCell = 0.3
_PARAMETERS.polygonalApproxAccuracyRate = 0.06
_PARAMETERS.adaptiveThreshWinSizeMin, _PARAMETERS.adaptiveThreshWinSizeMax = 13, 33
_PARAMETERS.adaptiveThreshWinSizeStep = 20
_DETECTOR = cv2.aruco.ArucoDetector(
    cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50), _PARAMETERS
)


@dataclass(frozen=True, eq=False)
class Marker:
    number: int
    pixels: np.ndarray
    """Those of its sticker, as indices into the flattened image."""


def find_markers(clump: Cloud, view: View) -> list[Marker]:
    unsaturated = np.hypot(*clump.tones[:, :2].T) < 0.25
    if unsaturated.sum() < 60 or np.ptp(clump.tones[unsaturated, 2]) < 1.0:
        return []
    window, own = view.window(clump.pixels)
    crop = view.frame.rgb[window]
    zoom = float(np.clip(ENLARGED / min(crop.shape[:2]), 1, 4))
    grey = cv2.cvtColor(crop, cv2.COLOR_RGB2GRAY)
    squares, numbers, _ = _DETECTOR.detectMarkers(
        cv2.resize(grey, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_CUBIC)
    )
    markers = []
    for square, number in zip(squares, () if numbers is None else numbers.ravel(), strict=True):
        corners = (square.reshape(4, 2) + 0.5) / zoom - 0.5
        corners = corners.mean(axis=0) + STICKER * (corners - corners.mean(axis=0))
        sticker = np.zeros(crop.shape[:2], np.uint8)
        cv2.fillConvexPoly(sticker, np.rint(corners).astype(np.int32), 1)
        covered = sticker[own] > 0
        if covered.sum() > sticker.sum() / 2:
            markers.append(Marker(int(number), clump.pixels[covered]))
    return markers


def painted_over(clump: Cloud, marker: Marker) -> Cloud:
    """The clump with the sticker in the colour of the thing under it."""
    sticker = np.isin(clump.pixels, marker.pixels)
    points = clump.points[sticker]
    low, high = points.min(axis=0) - 0.012, points.max(axis=0) + 0.012
    around = ~sticker & ((clump.points > low) & (clump.points < high)).all(axis=1)
    if not around.any():
        return clump
    rgb = np.where(sticker[:, None], main_colour(clump.rgb[around]), clump.rgb)
    return replace(clump, rgb=rgb, tones=tone_of(rgb))
