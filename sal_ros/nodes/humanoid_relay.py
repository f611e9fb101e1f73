"""Carries the simulated humanoid's topics, which are those of a real NAO's link."""

import cv2
import numpy as np
from geometry_msgs.msg import Twist
from rclpy.node import Node
from trajectory_msgs.msg import JointTrajectory

from sal_ros.nodes import humanoid_topics as topics
from sal_ros.nodes.humanoid_readings import Readings
from sal_ros.nodes.motion_messages import read_trajectory
from sal_ros.nodes.qos import STEADY
from sal_ros.nodes.spin import spin
from sal_ros.simulation.humanoid_link import HumanoidLink


class HumanoidRelayNode(Node):
    def __init__(self) -> None:
        super().__init__("humanoid_relay", enable_rosout=False)
        readings = Readings(self)
        rng = np.random.default_rng(self.declare_parameter("seed", 0).value)
        link = self._link = HumanoidLink(readings.publish, rng)
        self.create_subscription(Twist, topics.WALK, lambda t: link.walk(topics.read_walk(t)), 10)
        self.create_subscription(
            JointTrajectory, topics.MOVE, lambda m: link.move(read_trajectory(m)), 10
        )
        self.create_timer(1.0, lambda: link.watch(readings.watched), clock=STEADY)

    def destroy_node(self) -> None:
        self._link.close()
        super().destroy_node()


def main() -> None:
    cv2.setNumThreads(1)
    spin(HumanoidRelayNode, pictures=True)


if __name__ == "__main__":
    main()
