"""A lookout's two topics, as frames."""

import time
from collections.abc import Callable
from math import inf

from rclpy.node import Node
from sensor_msgs.msg import CameraInfo, Image

from sal_ros.nodes.motion_messages import seconds
from sal_ros.nodes.pictures import ImageSubscription
from sal_ros.nodes.qos import NEWEST
from sal_ros.perception.frames import Frame, FrameError
from sal_ros.perception.lens import depth_frame_of
from sal_ros.robot.profile import Lookout

PERIOD = 0.045
"""Frames that follow sooner than this, in seconds, are skipped before they cost anything."""


class LookoutFeed:
    """Calls `on_frame` with each new frame that is not blank. Logs what it cannot read."""

    def __init__(self, node: Node, lookout: Lookout, on_frame: Callable[[Frame], None]) -> None:
        self._logger, self._on_frame, self._topic = node.get_logger(), on_frame, lookout.depth
        self._info: CameraInfo | None = None
        self._stamp = -inf
        self.heard_at = -inf
        """When the last of those came, on the steady clock."""
        node.create_subscription(CameraInfo, lookout.info, self._calibrate, NEWEST)
        ImageSubscription(node, lookout.depth, self._collect)

    def _calibrate(self, info: CameraInfo) -> None:
        self._info = info

    def _collect(self, image: Image) -> None:
        stamp = seconds(image.header.stamp)
        if self._info is None or 0 <= stamp - self._stamp < PERIOD:
            return
        self._stamp = stamp
        try:
            frame = depth_frame_of(image, self._info, self._topic, stamp)
        except FrameError as error:
            self._logger.warning(f"The lookout: {error}", throttle_duration_sec=10.0)
            return
        if not frame.blank:
            self.heard_at = time.monotonic()
            self._on_frame(frame)
