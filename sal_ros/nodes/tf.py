"""Transforms as ROS carries them. Importing this needs `tf2_msgs`."""

from collections.abc import Iterable, Iterator

import numpy as np
import pinocchio as pin
from builtin_interfaces.msg import Time
from geometry_msgs.msg import TransformStamped
from rclpy.qos import DurabilityPolicy, QoSProfile
from std_msgs.msg import Header
from tf2_msgs.msg import TFMessage

from sal_ros.nodes.client import Client
from sal_ros.robot.frames import LinkTree, Transform

DEPTH = 100
STATIC = QoSProfile(depth=DEPTH, durability=DurabilityPolicy.TRANSIENT_LOCAL)


def tf_message(transforms: Iterable[Transform], stamp: Time) -> TFMessage:
    message = TFMessage()
    for parent, child, pose in transforms:
        each = TransformStamped(header=Header(stamp=stamp, frame_id=parent), child_frame_id=child)
        at, turn = each.transform.translation, each.transform.rotation
        at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w = pin.SE3ToXYZQUAT(pose).tolist()
        message.transforms.append(each)
    return message


def read_tf(message: TFMessage) -> Iterator[Transform]:
    """Less those that are no poses, as tf2 has it."""
    for each in message.transforms:
        at, turn = each.transform.translation, each.transform.rotation
        numbers = np.array([at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w])
        if np.isfinite(numbers).all() and abs((norm := np.linalg.norm(numbers[3:])) - 1) < 0.01:
            numbers[3:] /= norm
            frames = each.header.frame_id.lstrip("/"), each.child_frame_id.lstrip("/")
            yield Transform(*frames, pin.XYZQUATToSE3(numbers))


def look_up(client: Client, links: LinkTree, frame: str, patience: float) -> pin.SE3:
    """A fixed frame's pose in the world. Raises RobotFailedError after so many seconds."""
    heard: dict[str, Transform] = {}

    def note(message: TFMessage) -> None:
        heard.update({each.child: each for each in read_tf(message)})

    def pose() -> pin.SE3 | None:
        return links.locate(frame, list(heard.values()))

    client.node.create_subscription(TFMessage, "/tf_static", note, STATIC)
    client.node.create_subscription(TFMessage, "/tf", note, DEPTH)
    client.wait(lambda: pose() is not None, patience, frame)
    return pose()
