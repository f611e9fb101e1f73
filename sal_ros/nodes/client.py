"""A person's end of the dialogue topics."""

import math
import os
import threading
import time
import uuid
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from rclpy.client import Client as ServiceClient
from rclpy.context import Context
from rclpy.node import Node
from rclpy.subscription import Subscription
from rclpy.utilities import get_rmw_implementation_identifier
from std_msgs.msg import Empty, String
from std_srvs.srv import Trigger

from sal_ros.errors import RobotFailedError, SalError
from sal_ros.innerese import Expr, read
from sal_ros.messages import Message, MessageError, decode
from sal_ros.messages.dialogue import Turn
from sal_ros.network import domain_id, keep_on_loopback
from sal_ros.nodes.outlet import kept_topic
from sal_ros.nodes.qos import KEPT, LATCHED, QUEUE_DEPTH
from sal_ros.nodes.spinner import Spinner

START_TIMEOUT = 240.0
"""Seconds that a robot may take to be ready."""
POLL, IDLE_POLL = 0.02, 0.25
"""Seconds between looks at what no message announces, in a wait with a limit and without one."""
REMEMBERED_TURNS = 256


class Client:
    """Waits raise RobotFailedError on a timeout, and whatever `check` raises meanwhile."""

    def __init__(self, node: Node, check: Callable[[], None]) -> None:
        self.node = node
        self.check = check
        self.news = threading.Event()
        """Set after each callback, so that a wait ends as soon as its message has come."""
        self._ready = threading.Event()
        self._turns: deque[Turn] = deque(maxlen=REMEMBERED_TURNS)
        self._noted: deque[tuple[str, float]] = deque(maxlen=QUEUE_DEPTH)
        self._kept: Subscription | None = None
        self._state = ""
        self._services: dict[str, ServiceClient] = {}
        self.listeners: list[Callable[[Message], None]] = []
        """Called, on another thread, with each message of the dialogue node."""
        self._lines = node.create_publisher(String, "dialogue/in", QUEUE_DEPTH)
        self.overhear("dialogue", self._note)
        node.create_subscription(Empty, "dialogue/ready", self._on_ready, LATCHED)
        node.create_subscription(String, "innerese/state", self._believe, LATCHED)

    @property
    def found(self) -> bool:
        """A robot is in the namespace, though it may still be starting."""
        return bool(self.node.count_publishers("dialogue/ready"))

    def overhear(self, sender: str, listener: Callable[[Message], None]) -> None:
        """Call `listener`, on another thread, with each message of one node."""
        deliver = partial(_deliver, listener)
        self.node.create_subscription(String, f"innerese/{sender}", deliver, QUEUE_DEPTH)

    def wait(self, condition: Callable[[], object], timeout: float, awaited: str) -> None:
        deadline = time.monotonic() + timeout
        while not condition():
            self.check()
            if time.monotonic() > deadline:
                raise RobotFailedError(f"Gave up waiting for {awaited} after {timeout:g} s.")
            self.news.wait(POLL if math.isfinite(timeout) else IDLE_POLL)
            self.news.clear()

    def wait_until_ready(self, timeout: float) -> None:
        def ready() -> bool:
            return self._ready.is_set() and self._lines.get_subscription_count() > 0

        self.wait(ready, timeout, "the robot to be ready")

    def send(self, text: str) -> str:
        """Say a line without waiting, and return it as a ROS string can carry it."""
        line = carriable(text)
        self._lines.publish(String(data=line))
        return line

    def say(self, text: str, timeout: float) -> Turn:
        """Say a line, and wait until the robot is idle or wants an answer."""
        self._turns.clear()
        return self.turn(self.send(text), timeout)

    def turn(self, line: str, timeout: float) -> Turn:
        """Wait for the end of the turn that a sent line began."""
        while True:
            self.wait(lambda: self._turns, timeout, f"the end of {line[:60]!r}")
            # Someone else may be talking to it too. Of an overlong line it repeats the start,
            # and of one that a restart of dialogue has lost, nothing.
            if line.startswith((turn := self._turns.popleft()).heard):
                return turn

    def believed(self, timeout: float) -> tuple[Expr, ...]:
        self.wait(lambda: self._state, timeout, "the robot's beliefs")
        return tuple(read(self._state))

    def call(self, service: str, timeout: float) -> str:
        """The message of a std_srvs/Trigger."""
        if service not in self._services:
            self._services[service] = self.node.create_client(Trigger, service)
        client = self._services[service]
        self.wait(client.service_is_ready, timeout, service)
        answer = client.call_async(Trigger.Request())
        self.wait(answer.done, timeout, service)
        return str(answer.result().message)

    def _believe(self, state: String) -> None:
        self._state = state.data

    def _on_ready(self, _: Empty) -> None:
        """A restarted dialogue may have ended our turn before it found us, but it has kept that."""
        if self._ready.is_set() and not self._kept:
            deliver = partial(_deliver, self._note)
            self._kept = self.node.create_subscription(
                String, kept_topic("dialogue"), deliver, KEPT
            )
        self._ready.set()

    def _note(self, message: Message) -> None:
        if (message.id, message.stamp) in self._noted:
            return
        self._noted.append((message.id, message.stamp))
        for listener in self.listeners:
            listener(message)
        if isinstance(message, Turn):
            self._turns.append(message)


def carriable(text: str) -> str:
    """A ROS string holds no NUL and no lone surrogate."""
    return text.replace("\0", " ").encode(errors="replace").decode()


def _deliver(listener: Callable[[Message], None], text: String) -> None:
    with suppress(MessageError):
        listener(decode(text.data))


def _node(context: Context, namespace: str) -> Node:
    try:
        context.init(["--ros-args", "--disable-external-lib-logs"], domain_id=domain_id())
        found = get_rmw_implementation_identifier()
        if (wanted := os.environ.get("RMW_IMPLEMENTATION") or found) != found:
            raise SalError(
                f"The profile asks for {wanted}, but this ROS runs {found}; use sal_ros in the "
                f"lab's own ROS installation, with RMW_IMPLEMENTATION={wanted}."
            )
        return Node(
            f"chat_{uuid.uuid4().hex[:6]}",
            context=context,
            namespace=f"/{namespace}",
            enable_rosout=False,
            start_parameter_services=False,
        )
    except RuntimeError as error:
        reason = " ".join(str(error).split(", at ")[0].split()).rstrip(".")
        secured = os.environ.get("ROS_SECURITY_ENABLE") == "true"
        how = "with security, which needs a full installation of it" if secured else "here"
        raise SalError(f"ROS cannot start {how} ({reason}).") from error


@contextmanager
def connect(namespace: str, check: Callable[[], None] = lambda: None) -> Iterator[Client]:
    """Join the robot's graph. Signals stay with the caller.

    Raises SalError if ROS cannot start as the environment asks.
    """
    keep_on_loopback()
    context = Context()
    node = _node(context, namespace)
    executor = Spinner(context)
    executor.add_node(node)
    leaving = threading.Event()
    nudge = node.create_guard_condition(leaving.set)

    def listen() -> None:
        while not leaving.is_set():
            executor.spin_once()
            client.news.set()

    listener = threading.Thread(target=listen, daemon=True)
    client = Client(node, check)
    listener.start()
    try:
        yield client
    finally:
        nudge.trigger()
        listener.join()
        executor.shutdown()
        node.destroy_node()
        context.shutdown()
