"""`robot_description` and TF, as robot_state_publisher gives them. Our own nodes do without."""

import math
from pathlib import Path

from rclpy.node import Node
from std_msgs.msg import String

from sal_ros.documents import load
from sal_ros.manipulation.motion import JointReading
from sal_ros.nodes.joint_feed import subscribe_to_joints
from sal_ros.nodes.motion_messages import stamp_of
from sal_ros.nodes.qos import LATCHED, STEADY
from sal_ros.nodes.spin import spin
from sal_ros.robot.profile import Profile
from sal_ros.robot.urdf import urdf_text

PERIOD = 0.04
"""The least time between two postures, on the joint states' clock."""


class StatePublisherNode(Node):
    def __init__(self) -> None:
        super().__init__("state_publisher", enable_rosout=False)
        self._profile = load(Path(self.declare_parameter("profile", "").value), Profile)
        self._topic = self.resolve_topic_name(self.declare_parameter("tf", "tf").value)
        self._positions: dict[str, float] = {}
        self._told = -math.inf
        description = self.create_publisher(String, "robot_description", LATCHED)
        description.publish(String(data=urdf_text(self._profile)))
        self._waiting = self.create_timer(1.0, self._await_listener, clock=STEADY)

    def _await_listener(self) -> None:
        """TF costs nothing, not even the build of its message, until someone wants it."""
        if not any(self.count_subscribers(self._topic + kind) for kind in ("", "_static")):
            return
        from sal_ros.nodes.tf import DEPTH, TFMessage, tf_message
        from sal_ros.robot.frames import LinkTree

        self._waiting.cancel()
        links = LinkTree(self._profile)
        static = self.create_publisher(TFMessage, f"{self._topic}_static", LATCHED)
        static.publish(tf_message(links.transforms({}, fixed=True), stamp_of(0.0)))
        moving = self.create_publisher(TFMessage, self._topic, DEPTH)

        def feel(reading: JointReading) -> None:
            self._positions |= {j: at for j, at in reading.positions.items() if math.isfinite(at)}
            if abs(reading.stamp - self._told) >= PERIOD and moving.get_subscription_count():
                self._told, stamp = reading.stamp, stamp_of(reading.stamp)
                transforms = links.transforms(self._positions, fixed=False)
                moving.publish(tf_message(transforms, stamp))

        subscribe_to_joints(self, self._profile.joint_states, feel)


def main() -> None:
    spin(StatePublisherNode)


if __name__ == "__main__":
    main()
