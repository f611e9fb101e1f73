"""The controllers, behind the checks that need a robot's model."""

from collections.abc import Callable

import numpy as np

from sal_ros.guard import checks
from sal_ros.manipulation.clearance import Clearance
from sal_ros.manipulation.limb import Limb
from sal_ros.manipulation.motion import Array, Trajectory
from sal_ros.manipulation.proprioception import Proprioception
from sal_ros.manipulation.robot import Robot

ARM_TOLERANCE = 0.05
"""How far from the arm a trajectory may start, in radians."""
FINGER_TOLERANCE = 0.2
"""The same for fingers, as a share of their travel."""
HOLD_TIME = 0.01
CLOCK_SLACK = 0.3
"""Seconds by which the executor may be ahead in hearing that a motion has ended."""


class Motors:
    def __init__(self, robot: Robot, command: Callable[[str, Trajectory], None]) -> None:
        """`command` publishes a trajectory on a controller's topic."""
        self.senses = Proprioception(robot)
        self._robot = robot
        self._command = command
        # When each arm's last motion ends. An earlier guard may have left any of them moving.
        self._driven = dict.fromkeys(robot.limbs, 0.0)

    def drive(self, trajectory: Trajectory) -> str:
        """Send it to its controller and return nothing, or return the fault as a clause."""
        posture = self.senses.posture
        if posture is None:
            return "I cannot feel where my joints are"
        if fault := checks.malformed(trajectory):
            return fault
        for limb in self._robot.limbs:
            if trajectory.joints == limb.arm.joints:
                if not (fault := self._arm_fault(limb, trajectory, posture)):
                    self._driven[limb] = self.senses.clock + trajectory.duration
                    self._command(limb.arm.topic, trajectory)
                return fault
            if trajectory.joints == limb.arm.gripper.joints:
                if not (fault := self._finger_fault(limb, trajectory, posture)):
                    self._command(limb.arm.gripper.topic, trajectory)
                return fault
        return "the motion's joints are not those of one arm or gripper, in the profile's order"

    def hold(self) -> None:
        """Keep the arms where they are. The fingers keep their last command, or they would let go.

        An arm that is held already is left alone: each new hold would let it sag a little more.
        """
        if (posture := self.senses.posture) is None:
            return
        for limb in self._driven:
            here = posture[limb.indices][None]
            stay = Trajectory(limb.arm.joints, np.array([HOLD_TIME]), here, np.zeros_like(here))
            self._command(limb.arm.topic, stay)
        self._driven.clear()

    def _arm_fault(self, limb: Limb, trajectory: Trajectory, posture: Array) -> str:
        here = posture[limb.indices]
        if np.abs(trajectory.positions[0] - here).max() > ARM_TOLERANCE:
            return "the motion does not start where my arm is"
        soon = self.senses.clock + CLOCK_SLACK
        if any(other is not limb and end > soon for other, end in self._driven.items()):
            return "my other arm is still moving"
        if fault := (
            self._out_of_range(trajectory, limb.indices)
            or checks.too_fast(trajectory, limb.speeds)
            or checks.too_sudden(trajectory, limb.acceleration)
        ):
            return fault
        clearance = Clearance(self._robot, limb, posture, self._robot.furniture, {}, margin=0.0)
        obstacle = clearance.leaving(here).obstacle_along(trajectory.positions)
        return f"my arm would hit {obstacle}" if obstacle else ""

    def _finger_fault(self, limb: Limb, trajectory: Trajectory, posture: Array) -> str:
        travel = abs(limb.arm.gripper.open - limb.arm.gripper.closed)
        if (
            np.abs(trajectory.positions[0] - posture[limb.fingers]).max()
            > FINGER_TOLERANCE * travel
        ):
            return "the motion does not start where my fingers are"
        return self._out_of_range(trajectory, limb.fingers) or checks.too_fast(
            trajectory, limb.finger_speeds
        )

    def _out_of_range(self, trajectory: Trajectory, indices: np.ndarray) -> str:
        model = self._robot.model
        return checks.out_of_range(
            trajectory, model.lowerPositionLimit[indices], model.upperPositionLimit[indices]
        )
