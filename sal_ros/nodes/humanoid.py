"""The humanoid node: its body's topics in; requests to the guard, and its believed pose, out."""

from functools import partial
from pathlib import Path

import cv2
import numpy as np
from geometry_msgs.msg import PoseStamped, TwistStamped
from nav_msgs.msg import Odometry as OdometryMessage
from sensor_msgs.msg import CameraInfo, Image, JointState, Range
from std_msgs.msg import Header
from trajectory_msgs.msg import JointTrajectory

from sal_ros.documents import load
from sal_ros.home import open_home
from sal_ros.humanoid.faculty import Humanoid
from sal_ros.humanoid.people import FaceFinder, People
from sal_ros.humanoid.senses import Echo, Odometry, Reading, Side, Sight, Walk
from sal_ros.manipulation.motion import Trajectory
from sal_ros.messages import Message
from sal_ros.nodes import humanoid_topics as topics
from sal_ros.nodes.faculty_node import FacultyNode
from sal_ros.nodes.motion_messages import seconds, trajectory_message
from sal_ros.nodes.qos import NEWEST
from sal_ros.nodes.spin import spin
from sal_ros.nodes.state_topic import StateTopic
from sal_ros.perception.frames import colour_of
from sal_ros.perception.lens import Lens
from sal_ros.robot.profile import Profile
from sal_ros.robot.setting import Setting


class HumanoidNode(FacultyNode):
    def __init__(self) -> None:
        super().__init__("humanoid")
        profile = load(Path(self.parameter("profile", "")), Profile)
        alone = self.parameter("body", "arms") == "none"
        approval = self.parameter("approval", False)
        self._humanoid = Humanoid(
            profile.humanoid or Setting(),
            profile.surfaces,
            self,
            People(
                open_home(self.parameter("home", "")),
                self.parameter("learning", True),
                self._finder(),
            ),
            np.random.default_rng(self.parameter("seed", 0)),
            alone,
            approval,
        )
        self._interval = 1 / self.parameter("frame_rate", 2.5)
        self._seen_at = -np.inf
        self._info: CameraInfo | None = None
        self._state = StateTopic(self) if alone else None
        self._walks = self.create_publisher(TwistStamped, topics.WALK_REQUESTS, 1)
        self._moves = self.create_publisher(JointTrajectory, topics.MOVE_REQUESTS, 1)
        self._pose = self.create_publisher(PoseStamped, "humanoid/pose", 1)
        self.create_subscription(JointState, topics.JOINT_STATES, self._feel, NEWEST)
        for side, topic in topics.SONARS.items():
            self.create_subscription(Range, topic, partial(self._hear, side), NEWEST)
        self.create_subscription(OdometryMessage, topics.ODOMETRY, self._count, NEWEST)
        self.create_subscription(CameraInfo, topics.CAMERA_INFO, self._calibrate, NEWEST)
        self.create_subscription(Image, topics.IMAGE, self._see, NEWEST)
        self.host(self._humanoid)
        if approval:
            self.listen_to("console")

    def _finder(self) -> FaceFinder | None:
        """Simulated figures have no real faces."""
        real = self.parameter("faces", not self.parameter("simulated", False))
        return FaceFinder.declared(self.parameter) if real else None

    def walk(self, key: str, walk: Walk) -> None:
        twist = topics.walk_message(walk)
        self._walks.publish(TwistStamped(header=Header(frame_id=key), twist=twist))

    def move(self, key: str, trajectory: Trajectory) -> None:
        message = trajectory_message(trajectory)
        message.header.frame_id = key
        self._moves.publish(message)

    def publish(self, message: Message) -> None:
        super().publish(message)
        if self._state:
            self._state.follow(message)

    def tick(self) -> None:
        super().tick()
        if self._pose.get_subscription_count():
            header = Header(stamp=self.get_clock().now().to_msg(), frame_id="world")
            pose = topics.pose_message(self._humanoid.body.pose)
            self._pose.publish(PoseStamped(header=header, pose=pose))

    def _sense(self, reading: Reading) -> None:
        self.send(self._humanoid.sense(reading))

    def _feel(self, state: JointState) -> None:
        self._sense(topics.read_joints(state))

    def _hear(self, side: Side, echo: Range) -> None:
        self._sense(Echo(seconds(echo.header.stamp), side, echo.range))

    def _count(self, odometry: OdometryMessage) -> None:
        self._sense(Odometry(seconds(odometry.header.stamp), topics.read_pose(odometry.pose.pose)))

    def _calibrate(self, info: CameraInfo) -> None:
        self._info = info

    def _see(self, image: Image) -> None:
        stamp = seconds(image.header.stamp)
        if self._info and abs(stamp - self._seen_at) >= self._interval:
            self._seen_at = stamp
            with self.surviving():
                lens = Lens.of(self._info)
                self._sense(Sight(stamp, lens.straighten(colour_of(image)), lens.intrinsics))


def main() -> None:
    # The pictures are small, and the other nodes need the cores more.
    cv2.setNumThreads(1)
    spin(HumanoidNode, pictures=True)


if __name__ == "__main__":
    main()
