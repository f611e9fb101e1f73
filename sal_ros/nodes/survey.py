"""What is in the ROS graph before our own nodes are."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from rclpy.topic_endpoint_info import TopicEndpointInfo
from std_msgs.msg import String
from transforms3d.euler import mat2euler

from sal_ros.errors import RobotFailedError, SalError
from sal_ros.nodes.client import Client, connect
from sal_ros.nodes.qos import LATCHED
from sal_ros.robot.profile import Profile
from sal_ros.world.things import Vector

DISCOVERY = 2.0
"""Seconds after which whoever is there has been discovered, as a rule."""


class Survey:
    def __init__(self, client: Client) -> None:
        self.client = client
        self._discovered = time.monotonic() + DISCOVERY

    def urdf(self, topic: str, patience: float) -> str:
        """As robot_state_publisher gives it within so many seconds. Raises SalError."""
        texts: list[String] = []
        node = self.client.node
        node.create_subscription(String, topic, texts.append, LATCHED)
        try:
            self.client.wait(lambda: texts, patience, topic)
        except RobotFailedError as error:
            raise SalError(
                f"The profile has no 'urdf', and none came on {node.resolve_topic_name(topic)}; "
                "start the robot's driver first, or name the file."
            ) from error
        return str(texts[0].data)

    def pose(self, profile: Profile, frame: str, patience: float) -> tuple[Vector, Vector]:
        """The position and rpy that TF gives a frame in the profile's world. Raises SalError."""
        try:
            from sal_ros.nodes.tf import look_up
        except ImportError as error:
            raise SalError("The camera's 'frame' needs ROS's tf2_msgs; install it.") from error
        from sal_ros.robot.frames import LinkTree

        try:
            pose = look_up(self.client, LinkTree(profile), frame, patience)
        except RobotFailedError as error:
            raise SalError(
                f"TF does not fix '{frame}' to the robot's base; start whatever publishes the "
                "camera's pose first, or run `sal calibrate`."
            ) from error
        x, y, z = pose.translation.tolist()
        return (x, y, z), mat2euler(pose.rotation)

    def publishers(self, topic: str) -> set[str]:
        """The nodes' names."""
        return {end.node_name for end in self._ends(topic)[0]}

    def subscribers(self, topic: str) -> set[str]:
        return {end.node_name for end in self._ends(topic)[1]}

    def _ends(self, topic: str) -> tuple[list[TopicEndpointInfo], list[TopicEndpointInfo]]:
        time.sleep(max(0.0, self._discovered - time.monotonic()))
        node = self.client.node
        name = node.resolve_topic_name(topic)
        return node.get_publishers_info_by_topic(name), node.get_subscriptions_info_by_topic(name)


@contextmanager
def surveying(namespace: str) -> Iterator[Survey]:
    """Raises SalError if ROS cannot start as the environment asks."""
    with connect(namespace) as client:
        yield Survey(client)
