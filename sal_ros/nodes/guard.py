"""The guard node: the only publisher to the controllers."""

import math
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from std_msgs.msg import Bool, String
from std_srvs.srv import SetBool
from trajectory_msgs.msg import JointTrajectory

from sal_ros.documents import load
from sal_ros.guard import watchdog
from sal_ros.guard.guard import Gate, Guard
from sal_ros.messages import Message
from sal_ros.messages.guard import Arming
from sal_ros.nodes import motion_messages
from sal_ros.nodes.faculty_node import FacultyNode
from sal_ros.nodes.joint_feed import subscribe_to_joints
from sal_ros.nodes.qos import LATCHED
from sal_ros.nodes.reflex import Reflex
from sal_ros.nodes.spin import spin
from sal_ros.robot.profile import Profile

if TYPE_CHECKING:
    from sal_ros.guard.motors import Motors

MAX_FAULT = 200
SWITCH_INTERVAL = 0.0005
"""Seconds for which Python lets one thread keep the other waiting; by default ten times as long."""


class GuardNode(FacultyNode):
    def __init__(self) -> None:
        super().__init__("guard")
        path, has_arms = self.parameter("profile", ""), self.parameter("body", "arms") == "arms"
        profile = load(Path(path), Profile) if path or has_arms else Profile()
        simulated, dry_run = self.parameter("simulated", False), self.parameter("dry_run", False)
        if simulated and not self.parameter("horizons", True):
            limits = profile.limits.model_copy(update={"horizon": math.inf})
            profile = profile.model_copy(update={"limits": limits})
        motors = self._motors(profile, simulated, dry_run) if has_arms else None
        gate = self._gate() if self.parameter("humanoid", False) and not dry_run else None
        guard = self._guard = Guard(
            motors, gate, timeouts=profile.timeouts, simulated=simulated, dry_run=dry_run
        )
        self._armed = self.create_publisher(Bool, "guard/armed", LATCHED)
        self._armed.publish(Bool(data=guard.armed))
        self.create_service(SetBool, "enable", self._enable)
        self._reflex = Reflex(guard, self.send, of=self)
        if motors:
            subscribe_to_joints(
                self._reflex,
                profile.joint_states,
                lambda reading: self.send(guard.feel(reading)),
                self._meet,
            )
            self.create_subscription(JointTrajectory, motion_messages.REQUESTS, self._submit, 10)
        self.host(guard, watching=["decision"])
        self._reflex.start()

    def send(self, messages: Iterable[Message]) -> None:
        for message in messages:
            self.publish(message)
            if isinstance(message, Arming):
                self._armed.publish(Bool(data=self._guard.armed))
        self._reflex.follow()

    def destroy_node(self) -> None:
        self._reflex.destroy_node()
        super().destroy_node()

    def _motors(self, profile: Profile, simulated: bool, dry_run: bool) -> "Motors":
        # Imported here, so that the symbolic body starts without Pinocchio.
        from sal_ros.guard.motors import Motors
        from sal_ros.manipulation.robot import Robot
        from sal_ros.nodes.controllers import RosControllers

        robot = Robot(profile)
        if dry_run:
            return Motors(robot, lambda topic, motion: None)  # Not so much as a publisher.
        self.controllers = RosControllers(self, profile, simulated)
        return Motors(robot, self.controllers.command, self.controllers)

    def _gate(self) -> Gate:
        from sal_ros.nodes import humanoid_topics as topics
        from sal_ros.nodes.humanoid_gate import connect

        subscribe_to_joints(
            self,
            [topics.JOINT_STATES],
            lambda _: self.send(self._guard.hear(watchdog.HUMANOID)),
            self._meet,
        )
        self.create_subscription(String, topics.FAULT, self._trip, 10)
        return connect(self)

    def _trip(self, fault: String) -> None:
        self.send(self._guard.trip(fault.data[:MAX_FAULT]))

    def _meet(self, node: str, life: str) -> None:
        self.send(self._guard.meet(node, life))

    def _submit(self, message: JointTrajectory) -> None:
        with self.surviving():
            self.send(self._guard.submit(motion_messages.read_request(message)))

    def _enable(self, request: SetBool.Request, response: SetBool.Response) -> SetBool.Response:
        self.send(self._guard.enable(request.data))
        response.success = self._guard.armed == request.data
        if response.success:
            response.message = "Armed." if request.data else "Disarmed."
        else:
            response.message = f"I cannot be armed: {self._guard.objection_to_arming()}."
        return response


def _prompt_node() -> GuardNode:
    """With the whole process tuned for it."""
    node = GuardNode()
    sys.setswitchinterval(SWITCH_INTERVAL)
    return node


def main() -> None:
    spin(_prompt_node)


if __name__ == "__main__":
    main()
