"""A lab's own detector, over vision_msgs."""

from collections.abc import Callable
from typing import Any

from rclpy.node import Node

from sal_ros.errors import SalError
from sal_ros.nodes.motion_messages import seconds
from sal_ros.nodes.qos import NEWEST
from sal_ros.perception.describing import Detection


def subscribe_to_detections(
    node: Node, topic: str, take: Callable[[float, list[Detection]], None]
) -> None:
    """`take` gets each picture's stamp, and each box's likeliest class. Raises SalError."""
    try:
        from vision_msgs.msg import Detection2DArray
    except ImportError as error:
        raise SalError(f"The detections on {topic} need the package vision_msgs.") from error

    def heard(array: Any) -> None:
        take(seconds(array.header.stamp), [_read(it) for it in array.detections if it.results])

    node.create_subscription(Detection2DArray, topic, heard, NEWEST)


def _read(detection: Any) -> Detection:
    best = max((result.hypothesis for result in detection.results), key=lambda it: it.score)
    box = detection.bbox
    x, y, across, down = box.center.position.x, box.center.position.y, box.size_x, box.size_y
    corners = (x - across / 2, y - down / 2, x + across / 2, y + down / 2)
    return Detection(best.class_id, best.score, corners)
