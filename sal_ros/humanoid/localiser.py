"""Where the humanoid is in the world, by odometry and printed markers. Metres and radians."""

import math
from collections.abc import Callable, Iterator, Sequence

import cv2
import numpy as np

from sal_ros.humanoid.poses import Pose, wrapped
from sal_ros.humanoid.senses import Sight
from sal_ros.robot.setting import Marker

# Standard deviations.
PLACING = np.array([0.15, 0.15, 0.2])
"""Of a start that a person has set up by eye."""
DRIFT = np.array([0.06, 0.06, 0.06])
"""Of odometry, for each square root of a metre walked or radian turned."""
CORNER = 0.5
"""Of each corner of a marker, in pixels."""
SWAY = 0.008
"""Of the head's direction, which moves all four corners alike."""

JUMP = 0.5
"""No step between two readings is this long."""
ZERO, STRIDE = 0.01, (0.1, 0.1, 0.3)
"""Nor does one end this near to the odometry's zero from this far off, in x, y or heading."""
SURPRISE = 40.0
"""A squared Mahalanobis distance beyond which it cannot be where it thought."""
LOST = np.diag([3.0, 3.0, 3.0]) ** 2
SMALLEST = 14.0
"""The least side of a marker that is read reliably, in pixels."""
CORNERS = np.array([(-1, 1), (1, 1), (1, -1), (-1, -1)]) / 2
"""Rightwards and upwards on the print, in OpenCV's order."""


def restarted(before: Pose, odometry: Pose) -> bool:
    """Whether the count began again between two readings, as it does with the body's link."""
    zeroed = np.abs(odometry).max() < ZERO and (np.abs(before) > STRIDE).any()
    return bool(zeroed or before.distance(odometry.point) > JUMP)


class Localiser:
    """A Kalman filter whose measurements are the markers' corners in the picture."""

    def __init__(self, start: Pose, markers: Sequence[Marker]) -> None:
        self.pose = start
        self.covariance = np.diag(PLACING**2)
        self.markers = {marker.id: marker for marker in markers}
        self._odometry: Pose | None = None
        self._read: dict[int, np.ndarray] = {}
        parameters = cv2.aruco.DetectorParameters()
        parameters.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
        parameters.cornerRefinementWinSize = 2
        dictionary = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)
        self._detector = cv2.aruco.ArucoDetector(dictionary, parameters)

    @property
    def doubt(self) -> float:
        """The deviation of its place, plus that of its heading over one metre."""
        x, y, yaw = np.diag(self.covariance)
        return math.sqrt(x + y) + math.sqrt(yaw)

    def follow(self, odometry: Pose) -> None:
        """The first reading counts from the start, so a node that restarts keeps its place."""
        step = (self._odometry or Pose()).to(odometry)
        if self._odometry and restarted(self._odometry, odometry):
            step = Pose()
        before, self.pose, self._odometry = self.pose, self.pose.then(step), odometry
        swing = np.eye(3)
        swing[:2, 2] = before.y - self.pose.y, self.pose.x - before.x
        moved = math.hypot(step.x, step.y) + abs(step.yaw) / 2
        self.covariance = swing @ self.covariance @ swing.T + np.diag(DRIFT**2) * moved

    def see(self, sight: Sight, camera: np.ndarray) -> None:
        """`camera` is the optical frame when the picture was taken, from where the body is now."""
        for marker, corners in self._found(sight):
            # The same view again has the same errors, and is no further evidence.
            if np.abs(corners - self._read.get(marker.id, np.inf)).max() > 2.0:
                self._read[marker.id] = corners
                self._correct(marker, corners, sight, camera)

    def _found(self, sight: Sight) -> Iterator[tuple[Marker, np.ndarray]]:
        if not self.markers:
            return
        squares, ids, _ = self._detector.detectMarkers(cv2.cvtColor(sight.rgb, cv2.COLOR_RGB2GRAY))
        for square, number in zip(squares, () if ids is None else ids.ravel(), strict=True):
            if number in self.markers and cv2.contourArea(square) >= SMALLEST**2:
                yield self.markers[int(number)], square.reshape(4, 2).astype(float)

    def _correct(self, marker: Marker, seen: np.ndarray, sight: Sight, camera: np.ndarray) -> None:
        lens, points = sight.lens, _corners(marker)
        noise = CORNER**2 * np.eye(8) + (SWAY * lens.fx) ** 2 * np.tile(np.eye(2), (4, 4))

        def misfit(state: np.ndarray) -> np.ndarray:
            x, y, z, _ = np.linalg.solve(Pose(*state).matrix() @ camera, points)
            depth = np.maximum(z, 0.05)
            pixels = np.column_stack([lens.fx * x / depth + lens.cx, lens.fy * y / depth + lens.cy])
            return np.ravel(pixels - seen)

        prior = np.array(self.pose)
        fits = [_fit(misfit, noise, prior, self.covariance, prior)]
        if fits[0][0] > SURPRISE:
            guesses = _standing_before(marker, lens.fy * marker.size / np.ptp(seen[:, 1]), camera)
            fits = [_fit(misfit, noise, prior, LOST, guess) for guess in guesses]
        cost, state, covariance = min(fits, key=lambda fit: fit[0])
        if cost <= SURPRISE:
            self.pose = Pose(float(state[0]), float(state[1]), wrapped(state[2]))
            self.covariance = covariance


def _corners(marker: Marker) -> np.ndarray:
    """In the world, as homogeneous columns."""
    right = (-math.sin(marker.facing), math.cos(marker.facing), 0)
    points = marker.position + marker.size * CORNERS @ np.array([right, (0, 0, 1)])
    return np.vstack([points.T, np.ones(4)])


def _standing_before(marker: Marker, distance: float, camera: np.ndarray) -> Iterator[np.ndarray]:
    """Poses from which the camera would look at the marker from this far."""
    x, y, _ = marker.position
    for side in marker.facing + np.array([-0.8, 0.0, 0.8]):
        yaw = side + math.pi - math.atan2(camera[1, 2], camera[0, 2])
        yield np.array([x + distance * math.cos(side), y + distance * math.sin(side), yaw])


def _fit(
    misfit: Callable[[np.ndarray], np.ndarray],
    noise: np.ndarray,
    prior: np.ndarray,
    covariance: np.ndarray,
    state: np.ndarray,
) -> tuple[float, np.ndarray, np.ndarray]:
    """Gauss-Newton from `state`: the cost, the likeliest state and its covariance."""
    trust, belief = np.linalg.inv(noise), np.linalg.inv(covariance)
    prior = np.array([*prior[:2], state[2] + wrapped(prior[2] - state[2])])
    for _ in range(8):
        error = misfit(state)
        slope = (
            np.column_stack([misfit(state + nudge) - error for nudge in 1e-5 * np.eye(3)]) / 1e-5
        )
        information = slope.T @ trust @ slope + belief
        step = np.linalg.solve(information, slope.T @ trust @ error + belief @ (state - prior))
        state = state - step / max(1.0, np.abs(step).max() / 0.5)
    error, shift = misfit(state), state - prior
    return float(error @ trust @ error + shift @ belief @ shift), state, np.linalg.inv(information)
