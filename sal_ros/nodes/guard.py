"""The guard node: the only publisher to the controllers."""

from pathlib import Path
from typing import TYPE_CHECKING

from std_srvs.srv import SetBool, Trigger
from trajectory_msgs.msg import JointTrajectory

from sal_ros.documents import load
from sal_ros.guard.guard import Guard
from sal_ros.nodes import motion_messages
from sal_ros.nodes.faculty_node import FacultyNode
from sal_ros.nodes.spin import spin
from sal_ros.profile import Profile

if TYPE_CHECKING:
    from sal_ros.guard.motors import Motors


class GuardNode(FacultyNode):
    def __init__(self) -> None:
        super().__init__("guard")
        profile = self.parameter("profile", "")
        has_arms = self.get_parameter("body").value == "arms"
        motors = self._connect(load(Path(profile), Profile)) if has_arms else None
        self._guard = Guard(motors, armed=self.parameter("armed", False))
        self.create_service(Trigger, "stop", self._stop)
        self.create_service(SetBool, "enable", self._enable)
        self.host(self._guard)

    def _connect(self, profile: Profile) -> "Motors":
        # Imported here, so that the symbolic body starts without Pinocchio.
        from sal_ros.guard.motors import Motors
        from sal_ros.manipulation.robot import Robot

        controllers = {
            topic: self.create_publisher(JointTrajectory, topic, 10)
            for arm in profile.arms
            for topic in (arm.topic, arm.gripper.topic)
        }
        motors = Motors(
            Robot(profile),
            lambda topic, motion: controllers[topic].publish(
                motion_messages.trajectory_message(motion)
            ),
        )
        motion_messages.subscribe_to_joints(self, profile.joint_states, motors.senses.feel)
        self.create_subscription(JointTrajectory, motion_messages.REQUESTS, self._submit, 10)
        return motors

    def _submit(self, message: JointTrajectory) -> None:
        verdict = self._guard.submit(motion_messages.read_request(message))
        self.publish(verdict)

    def _stop(self, _: Trigger.Request, response: Trigger.Response) -> Trigger.Response:
        self.publish(self._guard.stop())
        response.success, response.message = True, "Stopped."
        return response

    def _enable(self, request: SetBool.Request, response: SetBool.Response) -> SetBool.Response:
        self.send(self._guard.enable(request.data))
        response.success, response.message = True, "Armed." if request.data else "Disarmed."
        return response


def main() -> None:
    spin(GuardNode)


if __name__ == "__main__":
    main()
