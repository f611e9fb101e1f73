"""The executor node: Steps in, trajectories out to the guard."""

from pathlib import Path

from trajectory_msgs.msg import JointTrajectory

from sal_ros.documents import load
from sal_ros.home import open_home
from sal_ros.manipulation.executor import Executor
from sal_ros.manipulation.motion import Request
from sal_ros.manipulation.robot import Robot
from sal_ros.messages import Message
from sal_ros.nodes.faculty_node import FacultyNode
from sal_ros.nodes.joint_feed import JointFeed
from sal_ros.nodes.motion_messages import REQUESTS, request_message
from sal_ros.nodes.spin import spin
from sal_ros.robot.profile import Profile


class ExecutorNode(FacultyNode):
    def __init__(self) -> None:
        super().__init__("executor")
        profile = load(Path(self.parameter("profile", "")), Profile)
        self._guard = self.create_publisher(JointTrajectory, REQUESTS, 10)
        executor = Executor(Robot(profile), self._request, open_home(self.parameter("home", "")))
        self._joints = JointFeed(
            self, profile.joint_states, lambda reading: self.send(executor.feel(reading))
        )
        self.host(executor)

    def deliver(self, message: Message) -> None:
        self._joints.poll()
        super().deliver(message)

    def tick(self) -> None:
        self._joints.poll()
        super().tick()

    def _request(self, request: Request) -> None:
        self._guard.publish(request_message(request))
        self._joints.expect_motion()


def main() -> None:
    spin(ExecutorNode)


if __name__ == "__main__":
    main()
