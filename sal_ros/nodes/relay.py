"""Carries Gazebo's topics to and from ROS, throttled so that Python nodes can keep up."""

from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import rclpy
from rclpy.node import Node
from rclpy.publisher import Publisher
from sensor_msgs.msg import JointState

from sal_ros.documents import load
from sal_ros.nodes.joint_feed import new_life
from sal_ros.nodes.qos import STEADY
from sal_ros.nodes.spin import spin
from sal_ros.simulation.bridge import GazeboSide, conversion
from sal_ros.simulation.depth_noise import DepthNoise
from sal_ros.simulation.rig import Drive
from sal_ros.simulation.routes import Route


class RelayNode(Node):
    def __init__(self) -> None:
        super().__init__("relay", enable_rosout=False)
        config_file = self.declare_parameter("config_file", "")
        drives = load(Path(self.declare_parameter("rig", "").value), tuple[Drive, ...])
        self._gazebo = GazeboSide(self.declare_parameter("max_rate", 50).value, drives)
        self._noise = DepthNoise(
            self.declare_parameter("depth_noise", 0.0).value,
            self.declare_parameter("depth_holes", 0.0).value,
            np.random.default_rng(self.declare_parameter("seed", 0).value),
        )
        self._life = new_life(self)
        self._incoming: dict[Route, Publisher] = {}
        for route in load(Path(config_file.value), tuple[Route, ...]):
            ros_type, topic = conversion(route).ros_type, route.ros_topic_name
            if route.direction == "ROS_TO_GZ":
                self.create_subscription(ros_type, topic, self._gazebo.sender(route), 10)
            else:
                self._incoming[route] = self.create_publisher(ros_type, topic, 2)
        self._follow_demand()
        self.create_timer(1.0, self._follow_demand, clock=STEADY)

    def destroy_node(self) -> None:
        for route in self._incoming:
            self._gazebo.ignore(route)
        super().destroy_node()

    def _follow_demand(self) -> None:
        for route, publisher in self._incoming.items():
            if route.lazy and not publisher.get_subscription_count():
                self._gazebo.ignore(route)
            else:
                self._gazebo.listen(route, partial(self._deliver, publisher))

    def _deliver(self, publisher: Publisher, message: Any) -> None:
        if getattr(message, "encoding", "") == "32FC1":
            self._noise.spoil(np.frombuffer(message.data, np.float32))
        elif isinstance(message, JointState):
            message.header.frame_id = self._life
        if rclpy.ok():
            publisher.publish(message)


def main() -> None:
    spin(RelayNode, pictures=True)


if __name__ == "__main__":
    main()
