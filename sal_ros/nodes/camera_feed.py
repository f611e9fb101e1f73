"""A camera's three topics, as frames."""

import time
import uuid
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from math import inf

import rclpy
from rclpy.context import Context
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from sensor_msgs.msg import CameraInfo, Image
from std_msgs.msg import Header

from sal_ros.errors import SalError
from sal_ros.network import keep_on_loopback
from sal_ros.nodes.joint_feed import subscribe_to_joints
from sal_ros.nodes.motion_messages import seconds
from sal_ros.nodes.pictures import ImageSubscription
from sal_ros.nodes.qos import NEWEST
from sal_ros.perception.frames import Frame, FrameError
from sal_ros.perception.lens import frame_of
from sal_ros.perception.pairing import Pairing
from sal_ros.robot.profile import Camera

# Frames that follow sooner than this, in seconds, are skipped before they cost anything.
PERIOD = 0.09


class CameraFeed:
    """Calls `on_frame` with each frame and its colour image's header. Logs what it cannot read.

    There are about ten a second at most, and none from a camera whose stamps stand still.
    """

    def __init__(
        self, node: Node, camera: Camera, on_frame: Callable[[Frame, Header], None]
    ) -> None:
        self._logger, self._on_frame = node.get_logger(), on_frame
        self._topic = camera.colour
        self._pairing = Pairing[Image]()
        self._info: CameraInfo | None = None
        self._stamp = -inf
        self.trouble = ""
        """Why the latest pair of images made no frame."""
        node.create_subscription(CameraInfo, camera.info, self._calibrate, NEWEST)
        for stream, topic in enumerate((camera.colour, camera.depth)):
            ImageSubscription(node, topic, partial(self._collect, stream))

    def _calibrate(self, info: CameraInfo) -> None:
        self._info = info

    def _collect(self, stream: int, image: Image) -> None:
        pair = self._pairing.add(stream, seconds(image.header.stamp), image)
        if pair is None or 0 <= seconds(pair[1].header.stamp) - self._stamp < PERIOD:
            return
        self._stamp = seconds(pair[1].header.stamp)
        try:
            frame, self.trouble = self._frame(*pair), ""
        except FrameError as error:
            self.trouble = str(error)
            self._logger.warning(self.trouble, throttle_duration_sec=10.0, skip_first=True)
            return
        self._on_frame(frame, pair[0].header)

    def _frame(self, colour: Image, depth: Image) -> Frame:
        if (info := self._info) is None:
            raise FrameError("Images come, but no camera info.")
        if info.width and (info.width, info.height) != (colour.width, colour.height):
            raise FrameError(
                f"The camera info is for {info.width}x{info.height} pixels, "
                f"and the colour image has {colour.width}x{colour.height}."
            )
        return frame_of(colour, depth, info, self._topic, seconds(depth.header.stamp))


def next_frame(camera: Camera, namespace: str, timeout: float) -> Frame:
    """The first that is not blank. Raises FrameError after `timeout` seconds."""
    frames: list[Frame] = []
    with _listening(namespace, lambda: bool(frames), timeout) as node:
        feed = CameraFeed(node, camera, lambda got, _: None if got.blank else frames.append(got))
        topics = " and ".join(map(node.resolve_topic_name, (camera.colour, camera.depth)))
    if not frames:
        raise FrameError(feed.trouble or f"No frame came on {topics} in {timeout:g} s.")
    return frames[0]


def next_joints(
    topics: Sequence[str], namespace: str, joints: Collection[str], timeout: float
) -> dict[str, float]:
    """Positions, among them those joints'. Raises SalError after `timeout` seconds."""
    positions: dict[str, float] = {}
    with _listening(namespace, lambda: positions.keys() >= set(joints), timeout) as node:
        subscribe_to_joints(node, topics, lambda reading: positions.update(reading.positions))
    if missing := [joint for joint in joints if joint not in positions]:
        raise SalError(
            f"No position of {missing[0]} came on {' or '.join(topics)} in {timeout:g} s."
        )
    return positions


@contextmanager
def _listening(namespace: str, done: Callable[[], bool], timeout: float) -> Iterator[Node]:
    """A node to subscribe with. On leaving, it spins until it is done or the time is up."""
    keep_on_loopback()
    with Context() as context:
        name = f"listener_{uuid.uuid4().hex[:6]}"
        node = rclpy.create_node(name, context=context, namespace=f"/{namespace}")
        yield node
        executor = SingleThreadedExecutor(context=context)
        executor.add_node(node)
        deadline = time.monotonic() + timeout
        while not done() and time.monotonic() < deadline:
            executor.spin_once(timeout_sec=0.1)
        executor.shutdown()
        node.destroy_node()
