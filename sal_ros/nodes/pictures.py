"""Images as ROS carries them, and a subscription by which they arrive from any publisher."""

from array import array
from collections.abc import Callable

import numpy as np
from rclpy.node import Node
from rclpy.qos import QoSProfile, ReliabilityPolicy
from sensor_msgs.msg import Image

from sal_ros.nodes.qos import STEADY

PERIOD = 1.0


def image_message(pixels: np.ndarray) -> Image:
    """Of red, green and blue bytes, or of float32 depths."""
    encoding = "rgb8" if pixels.ndim == 3 else "32FC1"
    image = Image(encoding=encoding, data=array("B", pixels.tobytes()))
    image.height, image.width, image.step = *pixels.shape[:2], pixels[0].nbytes
    return image


class ImageSubscription:
    """Reliable, unless a publisher is not.

    A frame is larger than the shared memory of a driver with Fast DDS's stock settings, so some of
    its pieces are nearly always lost, and only a reliable subscriber has those sent again.
    """

    def __init__(self, node: Node, topic: str, take: Callable[[Image], None]) -> None:
        self._node, self._topic, self._take = node, node.resolve_topic_name(topic), take
        self._subscribe(ReliabilityPolicy.RELIABLE)
        node.create_timer(PERIOD, self._match, clock=STEADY)

    def _subscribe(self, reliability: ReliabilityPolicy) -> None:
        self._reliability = reliability
        qos = QoSProfile(depth=1, reliability=reliability)
        self._subscription = self._node.create_subscription(Image, self._topic, self._take, qos)

    def _match(self) -> None:
        publishers = self._node.get_publishers_info_by_topic(self._topic)
        lossy = any(p.qos_profile.reliability == ReliabilityPolicy.BEST_EFFORT for p in publishers)
        wanted = ReliabilityPolicy.BEST_EFFORT if lossy else ReliabilityPolicy.RELIABLE
        if publishers and wanted != self._reliability:
            self._node.destroy_subscription(self._subscription)
            self._subscribe(wanted)
