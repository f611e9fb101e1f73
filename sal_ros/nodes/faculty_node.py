"""The node that carries a Faculty's messages over ROS."""

import time
from collections.abc import Iterable
from typing import Any

from rclpy.node import Node
from std_msgs.msg import String

from sal_ros.faculty import Faculty
from sal_ros.messages import Hello, Message, MessageError, decode, encode
from sal_ros.roll_call import RollCall

MIND = ("dialogue", "decision", "memory", "guard")
BODIES = {"arms": ("perception", "executor"), "symbolic": ("symbolic_body",)}
QUEUE_DEPTH = 1000
TICK = 0.2


class FacultyNode(Node):
    """Publishes on `innerese/<its name>` and listens to the same topic of every other node.

    One topic for each sender keeps that sender's messages in order.
    """

    faculty: Faculty

    def __init__(self, name: str) -> None:
        super().__init__(name, enable_rosout=False)
        self._peers = {*MIND, *BODIES[self.parameter("body", "arms")]} - {name}
        self.roll_call = RollCall(name, self._peers)
        self._voice = self.create_publisher(String, f"innerese/{name}", QUEUE_DEPTH)

    def parameter(self, name: str, default: Any) -> Any:
        """Declare a parameter and return its value."""
        return self.declare_parameter(name, default).value

    def host(self, faculty: Faculty) -> None:
        """Join the graph. Call it once, when the faculty is able to work."""
        self.faculty = faculty
        for peer in self._peers:
            self.create_subscription(String, f"innerese/{peer}", self._receive, QUEUE_DEPTH)
        self.create_timer(TICK, self.tick)

    def publish(self, message: Message) -> None:
        self._voice.publish(String(data=encode(message)))

    def send(self, messages: Iterable[Message]) -> None:
        for message in messages:
            self.publish(message)

    def tick(self) -> None:
        if hello := self.roll_call.due():
            self.send([hello, *self.faculty.status()])
        self.send(self.faculty.tick(time.time()))

    def destroy_node(self) -> None:
        if hasattr(self, "faculty"):
            self.faculty.close()
        super().destroy_node()

    def _receive(self, text: String) -> None:
        try:
            message = decode(text.data)
        except MessageError as error:
            self.get_logger().warning(str(error), throttle_duration_sec=5.0)
            return
        if isinstance(message, Hello):
            self.roll_call.hear(message)
        else:
            self.send(self.faculty.receive(message))
