"""The arms' controllers, and the joint states that come back from them."""

import math
import time
from collections.abc import Callable, Mapping

import numpy as np

from sal_ros.guard.arm import DrivenArm
from sal_ros.guard.inspection import objection
from sal_ros.guard.pacing import stopping_time
from sal_ros.guard.separation import HYSTERESIS, Intruders
from sal_ros.manipulation.motion import Array, JointReading, Request, Trajectory
from sal_ros.manipulation.proprioception import Proprioception
from sal_ros.manipulation.robot import Robot
from sal_ros.manipulation.sweep import Sweep
from sal_ros.messages.guard import Paused


class Controllers:
    """What is known of each controller, by its topic in the profile. These have no quirks."""

    def objection(self, topic: str, part: str) -> str:
        """Why it cannot be commanded, as a clause about the `part`, such as "my arm"."""
        return ""

    def keeps_time(self, topic: str) -> bool:
        """Whether no speed slider can slow an arm's."""
        return True

    def is_done(self, topic: str) -> bool:
        """False while a gripper is known not to have taken hold yet."""
        return True

    def has_failed(self, topic: str) -> bool:
        """Whether a gripper has given up since this was last asked."""
        return False


class Motors:
    def __init__(
        self,
        robot: Robot,
        command: Callable[[str, Trajectory], None],
        controllers: Controllers | None = None,
        steady: Callable[[], float] = time.monotonic,
    ) -> None:
        """`command` sends a trajectory to the controller that has this topic in the profile."""
        self.robot = robot
        self.senses = Proprioception(robot)
        self._controllers = controllers or Controllers()
        self._arms = [DrivenArm(robot, limb, command, steady) for limb in robot.limbs]
        self.parts = {
            limb.my(kind): part.joints
            for limb in robot.limbs
            for kind, part in (("arm", limb.arm), ("gripper", limb.arm.gripper))
        }
        """Each may have a sender of joint states to itself; and so has each of several topics."""
        if len(topics := robot.profile.joint_states) > 1:
            self.parts |= dict.fromkeys(topics, ())
        self._stamps: dict[str, float] = {}
        self.intruders = Intruders(lambda: self.senses.clock)
        self._sweeps: dict[DrivenArm, Sweep] = {}
        """Of each arm's motion, while that is under way or paused."""
        self._requests: dict[DrivenArm, Request] = {}
        self._paused: set[DrivenArm] = set()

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
            if (joints or part == reading.topic)
            and self._stamps.get(part, 0.0) != reading.stamp
            and all(math.isfinite(reading.positions.get(joint, math.nan)) for joint in joints)
        ]
        self._stamps |= dict.fromkeys(parts, reading.stamp)
        return parts

    def feel(self, reading: JointReading, parts: list[str]) -> str:
        """Renew horizons on the news of these parts. Returns a fault, as a clause."""
        self.senses.feel(reading)
        fault = ""
        for arm in self._arms:
            if (part := arm.limb.my("arm")) in parts:
                angles = np.array([reading.positions[joint] for joint in self.parts[part]])
                gripper = arm.limb.arm.gripper.topic
                if not arm.feel(reading.stamp, angles, self._controllers.is_done(gripper)):
                    fault = f"{part} is not where it was told to be"
                elif self._controllers.has_failed(gripper):
                    fault = f"{arm.limb.my('gripper')} does not do as it is told"
        return fault

    def objection(self, trajectory: Trajectory, posture: Array, loads: Mapping[str, float]) -> str:
        """Why it is unsafe from this posture, as a clause. This is the one slow method.

        `loads` says, by arm, how far from its grasp frame the thing that it went for reaches.
        """
        return objection(self.robot, trajectory, posture) or self._crossing(trajectory, loads)

    def hindrance(self, trajectory: Trajectory) -> str:
        """Why this is not the moment for it, as a clause."""
        for limb in self.robot.limbs:
            if trajectory.joints == limb.arm.gripper.joints:
                return self._controllers.objection(limb.arm.gripper.topic, limb.my("gripper"))
        mover = self._mover(trajectory)
        for arm in self._arms:
            # One that brakes for a stop has no sweep to be checked against.
            if not arm.free and (arm is mover or arm not in self._sweeps):
                return f"{arm.limb.my('arm')} is still moving"
        if mover:
            return self._controllers.objection(mover.limb.arm.topic, mover.limb.my("arm"))
        return ""

    def drive(self, request: Request, loads: Mapping[str, float]) -> list[Paused]:
        """Start a trajectory that has passed its checks. An arm waits for its hand's grasp."""
        trajectory = request.trajectory
        for arm in self._arms:
            topic, gripper = arm.limb.arm.topic, arm.limb.arm.gripper
            if trajectory.joints == arm.limb.arm.joints:
                self._sweeps[arm] = self._sweep(arm, trajectory, loads)
                self._requests[arm] = request
                self._paused.discard(arm)
                if self._is_obstructed(arm):
                    return [self._pause(arm)]
                firm = self._controllers.is_done(gripper.topic)
                arm.move(trajectory, self._controllers.keeps_time(topic), may_go_on=firm)
            elif trajectory.joints == gripper.joints:
                arm.move_fingers(trajectory)
        return []

    def keep_apart(self) -> list[Paused]:
        """Pause each arm that has an intruder in its way, and tell of each way that has cleared."""
        news = []
        for arm in list(self._sweeps):
            if arm not in self._paused:
                if arm.moving and self._is_obstructed(arm):
                    news.append(self._pause(arm))
            elif not (arm.moving or self._is_obstructed(arm, HYSTERESIS)):
                request = self._requests[arm]
                news.append(Paused(id=request.id, goal=request.goal, clear=True))
                del self._sweeps[arm]
        return news

    def hold(self) -> None:
        """Bring the arms to rest. The fingers keep their command, or they would let go."""
        self._sweeps.clear()
        for arm in sorted(self._arms, key=lambda arm: not arm.moving):
            arm.hold()

    def _mover(self, trajectory: Trajectory) -> DrivenArm | None:
        return next((arm for arm in self._arms if trajectory.joints == arm.limb.arm.joints), None)

    def _sweep(self, arm: DrivenArm, trajectory: Trajectory, loads: Mapping[str, float]) -> Sweep:
        load = loads.get(arm.limb.name, arm.limb.arm.gripper.opening) if arm.squeezing else 0.0
        return Sweep(self.robot, arm.limb, trajectory, load)

    def _crossing(self, trajectory: Trajectory, loads: Mapping[str, float]) -> str:
        """An arm may set off while another moves, if it keeps clear of all that one has to go."""
        if (mover := self._mover(trajectory)) is None:
            return ""
        mine = self._sweep(mover, trajectory, loads)
        for arm, sweep in list(self._sweeps.items()):
            if (
                arm is not mover
                and not arm.free
                and sweep.clears(mine) > sweep.progress(arm.angles)
            ):
                return f"{arm.limb.my('arm')} is moving across that path"
        return ""

    def _is_obstructed(self, arm: DrivenArm, extra: float = 0.0) -> bool:
        limits, sweep = self.robot.profile.limits, self._sweeps[arm]
        if not limits.separation:
            return False
        keeps_time = self._controllers.keeps_time(arm.limb.arm.topic)
        stopping = stopping_time(sweep.trajectory, limits, keeps_time)
        return self.intruders.distance(sweep, arm.angles, stopping) < limits.separation + extra

    def _pause(self, arm: DrivenArm) -> Paused:
        if arm.moving:
            arm.hold()
        self._paused.add(arm)
        request = self._requests[arm]
        return Paused(id=request.id, goal=request.goal)
