"""Where a camera would stand, for a profile that has not been calibrated."""

import math

import numpy as np

from sal_ros.robot.profile import Profile

TILT = math.radians(30)
"""From straight down."""
NEAREST = 0.5
"""Metres, below which depth cameras read nothing."""


def with_viewpoint(profile: Profile) -> Profile:
    """Its own pose, or one across the surfaces from the robot, with all of them in the picture."""
    if profile.camera.position is not None:
        return profile
    corners = np.array(
        [
            np.add(surface.centre, (side * surface.size[0], side * surface.size[1], 0.0))
            for surface in profile.surfaces
            for side in (-0.5, 0.5)
        ]
    )
    middle = (corners.min(axis=0) + corners.max(axis=0)) / 2
    distance = max(NEAREST, 1.15 * float(np.linalg.norm(np.ptp(corners, axis=0))))
    x, y, _ = middle - profile.mount.position
    heading = math.atan2(y, x)
    out = np.array([math.cos(heading), math.sin(heading), 0.0])
    position = middle + distance * (math.sin(TILT) * out + (0.0, 0.0, math.cos(TILT)))
    pose = {
        "position": tuple(position.tolist()),
        "rpy": (TILT - math.pi, 0.0, heading + math.pi / 2),
    }
    return profile.model_copy(update={"camera": profile.camera.model_copy(update=pose)})
