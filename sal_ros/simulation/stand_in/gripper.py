"""The rules of a gripper action's server: ros2_control's two, or with a tolerance Franka's."""

from typing import NamedTuple

import numpy as np

from sal_ros.manipulation.motion import Trajectory
from sal_ros.robot.profile import Gripper

STROKE = 0.8
"""Seconds from open to closed. The speed is the gripper's own."""
NEAR = 0.01
"""The share of its travel within which it has reached a goal."""
LIMP = 0.002
"""Metres by which fingers that have given up spring back."""


class Ending(NamedTuple):
    position: float
    reached_goal: bool
    stalled: bool


class GripperGoal:
    def __init__(self, gripper: Gripper, start: float, position: float, tolerance: float) -> None:
        """To Franka's hand each narrowing is a grasp, which closes until it meets something."""
        self._gripper, self._position = gripper, position
        self._tolerance = tolerance if gripper.gap(position) < gripper.gap(start) else 0.0
        self.stroke = self._to(gripper.closed if self._tolerance else position, start)

    def end(self, position: float) -> tuple[Ending, Trajectory | None]:
        """The result once the fingers have stopped there, and what they do next, if anything."""
        gripper = self._gripper
        if not self._tolerance:
            reached = abs(position - self._position) < NEAR * abs(gripper.open - gripper.closed)
            return Ending(position, reached, stalled=not reached), None
        # Its goal is one finger's position, and its result the width between both.
        width = gripper.gap(position)
        if abs(width - 2 * self._position) <= self._tolerance:
            return Ending(width, reached_goal=True, stalled=False), None
        return Ending(width, reached_goal=False, stalled=False), self._to(
            position + LIMP / 2, position
        )

    def _to(self, end: float, start: float) -> Trajectory:
        gripper = self._gripper
        due = max(STROKE * abs((end - start) / (gripper.open - gripper.closed)), 0.02)
        return Trajectory(gripper.joints, np.array([due]), np.array([[end]]), np.zeros((1, 1)))
