"""A camera's three topics, as frames."""

import time
import uuid
from collections.abc import Callable
from functools import partial

import rclpy
from rclpy.context import Context
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.qos import QoSProfile, ReliabilityPolicy
from sensor_msgs.msg import CameraInfo, Image
from std_msgs.msg import Header

from sal_ros.network import keep_on_loopback
from sal_ros.perception.frames import Frame, FrameError, Intrinsics, colour_of, depth_of
from sal_ros.perception.pairing import Pairing
from sal_ros.profile import Camera

# Best effort hears every kind of publisher, and a short queue keeps a busy node up to date.
NEWEST = QoSProfile(depth=1, reliability=ReliabilityPolicy.BEST_EFFORT)


class CameraFeed:
    """Calls `on_frame` with each frame and its colour image's header. Logs what it cannot read."""

    def __init__(
        self, node: Node, camera: Camera, on_frame: Callable[[Frame, Header], None]
    ) -> None:
        self._logger, self._on_frame = node.get_logger(), on_frame
        self._pairing = Pairing[Image]()
        self._info: CameraInfo | None = None
        node.create_subscription(CameraInfo, camera.info, self._calibrate, NEWEST)
        for stream, topic in enumerate((camera.colour, camera.depth)):
            node.create_subscription(Image, topic, partial(self._collect, stream), NEWEST)

    def _calibrate(self, info: CameraInfo) -> None:
        self._info = info

    def _collect(self, stream: int, image: Image) -> None:
        pair = self._pairing.add(stream, seconds(image.header), image)
        if pair is None or self._info is None:
            return
        colour, depth = pair
        try:
            lens = Intrinsics(*self._info.k[[0, 4, 2, 5]].tolist())
            frame = Frame(colour_of(colour), depth_of(depth), lens, seconds(depth.header))
        except FrameError as error:
            self._logger.error(str(error), throttle_duration_sec=10.0)
            return
        self._on_frame(frame, colour.header)


def seconds(header: Header) -> float:
    return float(header.stamp.sec + header.stamp.nanosec * 1e-9)


def next_frame(camera: Camera, namespace: str, timeout: float) -> Frame:
    """The first that is not blank. Raises FrameError after `timeout` seconds."""
    keep_on_loopback()
    with Context() as context:
        name = f"camera_{uuid.uuid4().hex[:6]}"
        node = rclpy.create_node(name, context=context, namespace=f"/{namespace}")
        frames: list[Frame] = []
        CameraFeed(node, camera, lambda frame, _: None if frame.blank else frames.append(frame))
        executor = SingleThreadedExecutor(context=context)
        executor.add_node(node)
        deadline = time.monotonic() + timeout
        while not frames and time.monotonic() < deadline:
            executor.spin_once(timeout_sec=0.1)
        executor.shutdown()
        node.destroy_node()
    if not frames:
        raise FrameError(f"No frame came on {camera.colour} and {camera.depth} in {timeout:g} s.")
    return frames[0]
