"""The node that carries a Faculty's messages over ROS."""

import math
import time
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

import rclpy
from rclpy.node import Node
from rclpy.subscription import Subscription
from std_msgs.msg import Empty, String

from sal_ros.faculty import Condition, Faculty
from sal_ros.messages import Hello, Message, MessageError, decode
from sal_ros.messages.envelope import Heartbeat
from sal_ros.messages.memory import Erased
from sal_ros.nodes.handshake import Handshake
from sal_ros.nodes.outlet import Outlet
from sal_ros.nodes.qos import NEWEST, QUEUE_DEPTH, STEADY

MIND = ("dialogue", "decision", "memory", "guard")
BODIES = {"arms": ("perception", "executor"), "symbolic": ("symbolic_body",), "none": ()}
TICK = 0.2
EAGER = 0.015
"""Seconds between a new node's first greetings, and before one that a peer waits for."""
WARNING = 10.0
"""Seconds for which a message that had to be dropped shows on /diagnostics."""


def faculties(parameter: Callable[[str, Any], Any]) -> frozenset[str]:
    """The nodes that a robot cannot do without, by any one node's parameters."""
    humanoid = ["humanoid"] if parameter("humanoid", False) else []
    skills = ["skills"] if parameter("skills", "") else []
    people = ["people"] if parameter("webcam", "") else []
    return frozenset((*MIND, *BODIES[parameter("body", "arms")], *humanoid, *skills, *people))


class FacultyNode(Node):
    """Publishes on `innerese/<its name>` and listens to the same topic of every other node.

    One topic for each sender keeps that sender's messages in order.
    """

    faculty: Faculty

    def __init__(self, name: str) -> None:
        super().__init__(name, enable_rosout=False)
        self.peers = faculties(self.parameter) - {name}
        self.handshake = Handshake(name, self.peers)
        self._outlet = Outlet(self, name)
        self._pulse = self.create_publisher(Empty, f"heartbeat/{name}", NEWEST)
        self._dropped = 0
        self._dropped_at = -math.inf

    def parameter(self, name: str, default: Any) -> Any:
        """Declare a parameter, unless that has been done, and return its value."""
        if not self.has_parameter(name):
            self.declare_parameter(name, default)
        return self.get_parameter(name).value

    def host(self, faculty: Faculty, watching: Iterable[str] = ()) -> None:
        """Join the graph. Call it once, when the faculty is able to work.

        It also receives a Heartbeat at each tick of those peers that it is `watching`.
        """
        self.faculty = faculty
        for peer in self.peers:
            self.listen_to(peer)
        for peer in self.peers.intersection(watching):
            self.create_subscription(
                Empty, f"heartbeat/{peer}", partial(self._on_heartbeat, peer), NEWEST
            )
        self.create_subscription(Empty, "status_wanted", lambda _: self.announce(), 1)
        self.create_timer(TICK, self.tick, clock=STEADY)
        self._eager_until = time.monotonic() + 4 * EAGER
        self._greeter = self.create_timer(EAGER, self._greet_eagerly, clock=STEADY)

    def listen_to(self, peer: str) -> None:
        self.create_subscription(String, f"innerese/{peer}", self._on_message, QUEUE_DEPTH)

    def deliver(self, message: Message) -> None:
        """Hand a peer's message to the faculty, and publish what comes of it."""
        if isinstance(message, Erased) and message.person:
            self._outlet.forget()
        for news in self.handshake.hear(message) if isinstance(message, Hello) else [message]:
            self.send(self.faculty.receive(news))
        if self.handshake.urgent and self._greeter.is_canceled():
            self._greeter.reset()

    def announce(self) -> None:
        self.send(self.faculty.status())

    def publish(self, message: Message) -> None:
        self._outlet.publish(message)

    def send(self, messages: Iterable[Message]) -> None:
        for message in messages:
            self.publish(message)

    def tick(self) -> None:
        self._pulse.publish(Empty())
        self._greet()
        self.send(self.faculty.tick(time.time()))

    def condition(self) -> Condition:
        condition = self.faculty.condition()
        if self._dropped:
            condition = replace(condition, values={**condition.values, "dropped": self._dropped})
        if condition.level != "ok":
            return condition
        if missing := self.handshake.missing:
            return replace(condition, level="warn", message=f"waiting for {', '.join(missing)}")
        if time.monotonic() < self._dropped_at + WARNING:
            return replace(condition, level="warn", message="dropped a message; see its log")
        return condition

    def destroy_node(self) -> None:
        if hasattr(self, "faculty"):
            self.faculty.close()
        super().destroy_node()

    @contextmanager
    def surviving(self) -> Iterator[None]:
        """Anyone may publish anything, so what cannot be handled is logged and dropped."""
        try:
            yield
        except Exception as error:
            if not rclpy.ok():
                raise
            self._dropped, self._dropped_at = self._dropped + 1, time.monotonic()
            account = str(error) if isinstance(error, MessageError) else traceback.format_exc()
            self.get_logger().warning(account, throttle_duration_sec=5.0)

    def _greet(self) -> None:
        if hello := self.handshake.due():
            self.publish(hello)
            self.announce()

    def _greet_eagerly(self) -> None:
        if time.monotonic() > self._eager_until:
            self._greeter.cancel()
        self._pulse.publish(Empty())  # Or the robot could be ready before the guard can be armed.
        self._greet()

    def _on_message(self, text: String) -> None:
        with self.surviving():
            self.deliver(decode(text.data))

    def _on_heartbeat(self, peer: str, _: Empty) -> None:
        self.send(self.faculty.receive(Heartbeat(node=peer)))


def drain(subscription: Subscription) -> Iterator[Any]:
    """Up to QUEUE_DEPTH messages that wait, without the cost of a callback for each."""
    with subscription.handle:
        for _ in range(QUEUE_DEPTH):
            if not (taken := subscription.handle.take_message(subscription.msg_type, False)):
                return
            yield taken[0]
