"""The arms' controllers, and the joint states that come back from them."""

import math
import time
from collections.abc import Callable

import numpy as np

from sal_ros.guard.arm import DrivenArm
from sal_ros.guard.inspection import objection
from sal_ros.manipulation.motion import Array, JointReading, Trajectory
from sal_ros.manipulation.proprioception import Proprioception
from sal_ros.manipulation.robot import Robot


class Motors:
    def __init__(
        self,
        robot: Robot,
        command: Callable[[str, Trajectory], None],
        is_listening: Callable[[str], bool] = lambda _: True,
        steady: Callable[[], float] = time.monotonic,
    ) -> None:
        """`command` sends a trajectory to the controller that has this topic in the profile."""
        self.robot = robot
        self.senses = Proprioception(robot)
        self._is_listening = is_listening
        limits = robot.profile.limits
        self._arms = [DrivenArm(limb, limits, command, steady) for limb in robot.limbs]
        self.parts = {
            f"{arm.name} {kind}": part.joints
            for arm in robot.profile.arms
            for kind, part in (("arm", arm), ("gripper", arm.gripper))
        }
        """Each may have a sender of joint states to itself."""
        self._stamps: dict[str, float] = {}

    @property
    def moving(self) -> bool:
        return any(arm.moving for arm in self._arms)

    @property
    def squeezing(self) -> dict[str, bool]:
        return {arm.limb.name: arm.squeezing for arm in self._arms if arm.squeezing is not None}

    def news(self, reading: JointReading) -> list[str]:
        """The parts that a reading tells of. A stamp that stands still is no news, nor is NaN."""
        parts = [
            part
            for part, joints in self.parts.items()
            if self._stamps.get(part, 0.0) != reading.stamp
            and all(math.isfinite(reading.positions.get(joint, math.nan)) for joint in joints)
        ]
        self._stamps |= dict.fromkeys(parts, reading.stamp)
        return parts

    def feel(self, reading: JointReading, parts: list[str]) -> str:
        """Renew horizons on the news of these parts. Returns a tracking error, as a clause."""
        self.senses.feel(reading)
        fault = ""
        for arm in self._arms:
            if (part := f"{arm.limb.name} arm") in parts:
                angles = np.array([reading.positions[joint] for joint in self.parts[part]])
                if not arm.feel(reading.stamp, angles):
                    fault = f"my {part} is not where it was told to be"
        return fault

    def objection(self, trajectory: Trajectory, posture: Array) -> str:
        """Why it is unsafe from this posture, as a clause. This is the one slow method."""
        return objection(self.robot, trajectory, posture)

    def hindrance(self, trajectory: Trajectory) -> str:
        """Why this is not the moment for it, as a clause."""
        for arm in self._arms:
            name, gripper = arm.limb.name, arm.limb.arm.gripper
            if trajectory.joints == gripper.joints:
                return self._deaf(gripper.topic, f"{name} gripper")
        for arm in self._arms:
            if not arm.free:
                return f"my {arm.limb.name} arm is still moving"
        for arm in self._arms:
            if trajectory.joints == arm.limb.arm.joints:
                return self._deaf(arm.limb.arm.topic, f"{arm.limb.name} arm")
        return ""

    def drive(self, trajectory: Trajectory) -> None:
        """Start a trajectory that has passed its checks."""
        for arm in self._arms:
            if trajectory.joints == arm.limb.arm.joints:
                arm.move(trajectory)
            elif trajectory.joints == arm.limb.arm.gripper.joints:
                arm.move_fingers(trajectory)

    def hold(self) -> None:
        """Keep the arms where they are. The fingers keep their command, or they would let go."""
        for arm in sorted(self._arms, key=lambda arm: not arm.moving):
            arm.hold()

    def _deaf(self, topic: str, part: str) -> str:
        return "" if self._is_listening(topic) else f"no controller listens for my {part}"
