"""Listen to a robot for `sal doctor`. It publishes nothing that a controller would hear."""

import time
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from rclpy.duration import Infinite
from rclpy.node import Node
from rclpy.qos import (
    QoSCompatibility,
    QoSProfile,
    ReliabilityPolicy,
    qos_check_compatible,
    qos_profile_sensor_data,
)
from rclpy.topic_endpoint_info import TopicEndpointInfo
from sensor_msgs.msg import CameraInfo, Image, JointState

from sal_ros.errors import RobotFailedError
from sal_ros.nodes.client import Client
from sal_ros.nodes.joint_feed import EVERY_SENDER
from sal_ros.nodes.motion_messages import seconds
from sal_ros.nodes.pictures import ImageSubscription
from sal_ros.nodes.settings import Inquiry
from sal_ros.robot.doctor.evidence import Arrival, End, Evidence, Topic
from sal_ros.robot.profile import Profile

COMMANDS = QoSProfile(depth=10, deadline=Infinite, liveliness_lease_duration=Infinite)
"""As the guard publishes them, in the words in which discovery tells of a subscriber."""
SAMPLE = 3.0
"""Seconds of listening, once every topic has spoken or has had twice that to do so."""


def examine(client: Client, profile: Profile) -> Evidence:
    node, camera = client.node, profile.camera
    topics: dict[str, Any] = {
        **dict.fromkeys(profile.joint_states, JointState),
        camera.colour: Image,
        camera.depth: Image,
        camera.info: CameraInfo,
    }
    if lookout := profile.lookout:
        topics |= {lookout.depth: Image, lookout.info: CameraInfo}
    arrivals: dict[str, list[Arrival]] = {topic: [] for topic in topics}
    for topic, kind in topics.items():
        note = partial(_note, arrivals[topic])
        if kind is Image:
            ImageSubscription(node, topic, note)
        else:
            node.create_subscription(kind, topic, note, EVERY_SENDER)
    inquiries = {topic: Inquiry(node, topic) for topic in profile.asked_controllers}
    with suppress(RobotFailedError):
        client.wait(lambda: all(arrivals.values()), 2 * SAMPLE, "the robot")
    if any(arrivals.values()):
        time.sleep(SAMPLE)
    heard = {topic: tuple(each) for topic, each in arrivals.items()}
    settings = {t: each.settings for t, each in inquiries.items() if each.settings is not None}
    return Evidence(profile.name, _graph(node), heard, settings)


def _note(arrivals: list[Arrival], message: Any) -> None:
    arrivals.append(Arrival(time.monotonic(), seconds(message.header.stamp), message))
    if isinstance(message, Image) and len(arrivals) > 1:
        arrivals[-2] = replace(arrivals[-2], message=None)


def _graph(node: Node) -> dict[str, Topic]:
    def ends(found: list[TopicEndpointInfo], publishing: bool) -> tuple[End, ...]:
        return tuple(_end(each, publishing) for each in found if each.node_name != node.get_name())

    topics = {
        name: Topic(
            ends(node.get_publishers_info_by_topic(name), publishing=True),
            ends(node.get_subscriptions_info_by_topic(name), publishing=False),
        )
        for name, _ in node.get_topic_names_and_types()
    }
    return {name: topic for name, topic in topics.items() if topic != Topic()}


def _end(info: TopicEndpointInfo, publishing: bool) -> End:
    theirs = info.qos_profile
    pair = (theirs, qos_profile_sensor_data) if publishing else (COMMANDS, theirs)
    verdict, reason = qos_check_compatible(*pair)
    return End(
        f"{info.node_namespace.rstrip('/')}/{info.node_name}",
        info.topic_type,
        theirs.reliability == ReliabilityPolicy.RELIABLE,
        reason.replace("ERROR: ", "").rstrip(";") if verdict == QoSCompatibility.ERROR else "",
    )
