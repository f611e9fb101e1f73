"""Where the head camera is, and the angles that aim it or an arm. Metres and radians.

Points are in the body's frame, whose origin is on the floor between the feet.
"""

import math
from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike
from transforms3d.euler import euler2mat

from sal_ros.humanoid import anatomy
from sal_ros.humanoid.anatomy import JOINTS
from sal_ros.manipulation.motion import Trajectory

Angles = dict[str, float]

NECK = np.add(anatomy.NECK, (0, 0, anatomy.TORSO_HEIGHT))
SHOULDER = np.add(anatomy.LEFT_SHOULDER, (0, 0, anatomy.TORSO_HEIGHT))
OPTICAL = np.array([[0, 0, 1], [-1, 0, 0], [0, -1, 0]])
"""Columns: the optical axes (x right, y down, z forward) in the camera's own frame."""
CROOK = 0.06
"""A straight arm's hand lies this far outward of its upper arm's axis, as the elbow is set off."""
PEAK_SPEED = 2.2
SHORTEST = 0.25
INTERVAL = 0.02


def _mirrored(side: str, pitch: float, roll: float, twist: float, bend: float) -> Angles:
    sign = 1 if side == "L" else -1
    angles = (pitch, sign * roll, sign * twist, sign * bend)
    return {side + joint: angle for joint, angle in zip(anatomy.ARM, angles, strict=True)}


ARMS_DOWN = _mirrored("L", 1.5, 0.08, -1.2, -0.3) | _mirrored("R", 1.5, 0.08, -1.2, -0.3)


def camera_pose(yaw: float, pitch: float) -> np.ndarray:
    """The optical frame, as a 4 by 4 transform."""
    pose = np.eye(4)
    pose[:3, :3] = euler2mat(0, pitch + anatomy.CAMERA_PITCH, yaw) @ OPTICAL
    pose[:3, 3] = NECK + euler2mat(0, pitch, yaw) @ anatomy.CAMERA
    return pose


def looking_at(point: ArrayLike) -> Angles:
    """The head's angles that put the point in the middle of the picture, limits apart."""
    x, y, z = np.asarray(point) - NECK
    level = math.hypot(x, y)
    # The line of sight passes above the neck, not through it.
    above = math.asin(min(anatomy.CAMERA[2] / max(math.hypot(level, z), 1e-6), 1.0))
    pitch = above - math.atan2(z, level) - anatomy.CAMERA_PITCH
    return {"HeadYaw": math.atan2(y, x), "HeadPitch": pitch}


def pointing_at(point: ArrayLike) -> Angles:
    """The nearer arm's angles that line shoulder and hand up with the point, limits apart."""
    side, sign = ("L", 1) if np.asarray(point)[1] >= 0 else ("R", -1)
    x, y, z = np.multiply(point, (1, sign, 1)) - SHOULDER
    roll = math.atan2(y, math.hypot(x, z)) - CROOK
    return _mirrored(side, math.atan2(-z, x), roll, 0.0, JOINTS["LElbowRoll"].upper)


def within_limits(angles: Mapping[str, float]) -> Angles:
    return {name: min(max(a, JOINTS[name].lower), JOINTS[name].upper) for name, a in angles.items()}


def motion(start: Mapping[str, float], end: Mapping[str, float]) -> Trajectory:
    """From rest to rest with the least jerk, for the joints of `end`."""
    first = np.array([start[name] for name in end])
    travel = np.array(list(end.values())) - first
    duration = max(15 / 8 * np.abs(travel).max() / PEAK_SPEED, SHORTEST)
    s = np.linspace(0, 1, round(duration / INTERVAL) + 1)[:, None]
    positions = first + travel * s**3 * (10 - 15 * s + 6 * s**2)
    positions[-1] = list(end.values())
    velocities = travel * 30 * s**2 * (1 - s) ** 2 / duration
    return Trajectory(tuple(end), duration * s[:, 0], positions, velocities)
