"""The errors of a walking robot's odometry, which Gazebo's lacks."""

import math

import numpy as np

from sal_ros.humanoid.poses import Pose

# Standard deviations. The first three are drawn once, as a robot's own limp.
STRIDE = 0.03
TURN = 0.03
VEER = math.radians(1.5)
"""For each metre walked."""
SLIP = 0.01
"""Metres and radians, for each square root of a metre or radian moved."""


class DriftingOdometry:
    def __init__(self, rng: np.random.Generator) -> None:
        self._rng = rng
        self._stride, self._turn, self._veer = rng.normal((1, 1, 0), (STRIDE, TURN, VEER))
        self._truth: Pose | None = None
        self._counted = Pose()

    def follow(self, truth: Pose) -> Pose:
        """What the robot has counted, from zero at the first call, on getting to `truth`."""
        step = (self._truth or truth).to(truth)
        self._truth = truth
        walked = math.hypot(step.x, step.y)
        felt = (
            self._stride * step.x,
            self._stride * step.y,
            self._turn * step.yaw + self._veer * walked,
        )
        slip = SLIP * math.sqrt(walked + abs(step.yaw))
        self._counted = self._counted.then(Pose(*self._rng.normal(felt, slip).tolist()))
        return self._counted
