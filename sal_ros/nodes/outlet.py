"""Where a node's messages go: to whoever listens now, and into a store for memory."""

import threading

from rclpy.node import Node
from rclpy.publisher import Publisher
from std_msgs.msg import String

from sal_ros.messages import Message, encode
from sal_ros.nodes.qos import KEPT, QUEUE_DEPTH


def kept_topic(sender: str) -> str:
    """Hidden from `ros2 topic list` by its underscore."""
    return f"innerese/_kept/{sender}"


class Outlet:
    """Any thread may use it."""

    def __init__(self, node: Node, name: str) -> None:
        self._node, self._name = node, name
        self._lock = threading.Lock()
        self._live = node.create_publisher(String, f"innerese/{name}", QUEUE_DEPTH)
        self._kept = None if name == "memory" else self._new_store()

    def publish(self, message: Message) -> None:
        text = String(data=encode(message))
        with self._lock:
            self._live.publish(text)
            if self._kept:
                self._kept.publish(text)

    def forget(self) -> None:
        """Drop all that is kept, which DDS does only with its publisher."""
        if old := self._kept:
            new = self._new_store()
            with self._lock:
                self._kept = new
            self._node.destroy_publisher(old)

    def _new_store(self) -> Publisher:
        return self._node.create_publisher(String, kept_topic(self._name), KEPT)
