"""A profile's joint-state topics, as readings."""

import math
import time
from collections.abc import Callable, Iterable
from functools import partial

from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.node import Node
from rclpy.qos import QoSProfile, ReliabilityPolicy
from sensor_msgs.msg import JointState

from sal_ros.manipulation.motion import JointReading
from sal_ros.messages import new_id
from sal_ros.nodes.faculty_node import drain
from sal_ros.nodes.motion_messages import seconds
from sal_ros.nodes.qos import QUEUE_DEPTH

EVERY_SENDER = QoSProfile(depth=QUEUE_DEPTH, reliability=ReliabilityPolicy.BEST_EFFORT)
"""So long that a fast arm cannot push a slow gripper's joint states out of it."""
LIFE = "life"
REST = 2.0
"""Seconds without a motion after which the joints are at rest."""
TREMOR = 0.001
"""Radians or metres that are no motion."""

Meet = Callable[[str, str], None]


def new_life(node: Node) -> str:
    """The `frame_id` for the joint states of a body's own node, by which a restart is known."""
    return f"{LIFE}:{node.get_name()}:{new_id()}"


def subscribe_to_joints(
    node: Node,
    topics: Iterable[str],
    feel: Callable[[JointReading], None],
    meet: Meet = lambda node, life: None,
) -> None:
    """Only each sender's newest: a node that was busy must not act on where the arm used to be.

    Before a reading that bears a life, `meet` is called with its node's name and that life.
    """

    def subscribe(topic: str) -> None:
        def take(first: JointState) -> None:
            for state in _newest((first, *drain(subscription))):
                match state.header.frame_id.split(":"):
                    case (mark, name, life) if mark == LIFE:
                        meet(name, life)
                feel(_reading(state, topic))

        subscription = node.create_subscription(JointState, topic, take, EVERY_SENDER)

    for topic in topics:
        subscribe(topic)


class JointFeed:
    """As `subscribe_to_joints`, but joints at rest do not wake the node: they wait for a `poll`.

    That is not for the guard. With `every`, it leaves no reading out.
    """

    def __init__(
        self,
        node: Node,
        topics: Iterable[str],
        feel: Callable[[JointReading], None],
        every: bool = False,
    ) -> None:
        self._node, self._feel, self._every = node, feel, every
        self._group = _Switch()
        self._resting_at: dict[str, float] = {}
        self._stamp = self._awaited = -math.inf
        self._stirred = time.monotonic()
        self._subscriptions = {
            topic: node.create_subscription(
                JointState,
                topic,
                partial(self._take, topic),
                EVERY_SENDER,
                callback_group=self._group,
            )
            for topic in topics
        }

    def poll(self) -> None:
        """Call it at each tick, and before whatever needs the joints as they are now."""
        if not self._group.on:
            for topic in self._subscriptions:
                self._take(topic)

    def catch_up(self, stamp: float) -> None:
        """Poll, and then take each reading as it comes until one is of this time."""
        self._awaited = max(stamp, self._awaited)
        self.poll()

    def expect_motion(self) -> None:
        self._stirred = time.monotonic()
        self._attend()

    def _take(self, topic: str, *taken: JointState) -> None:
        states = (*taken, *drain(self._subscriptions[topic]))
        for state in states if self._every else _newest(states):
            reading = _reading(state, topic)
            self._stamp = reading.stamp
            for joint, place in reading.positions.items():
                if not abs(place - self._resting_at.get(joint, math.inf)) <= TREMOR:
                    self._resting_at[joint], self._stirred = place, time.monotonic()
            self._feel(reading)
        self._attend()

    def _attend(self) -> None:
        wanted = time.monotonic() < self._stirred + REST or self._stamp < self._awaited
        if wanted != self._group.on and self._node.executor:
            self._group.on = wanted
            self._node.executor.wake()


class _Switch(ReentrantCallbackGroup):
    """An executor does not wait for its entities while it is off."""

    on = True

    def can_execute(self, entity: object) -> bool:
        return self.on


def _newest(states: Iterable[JointState]) -> Iterable[JointState]:
    return {tuple(state.name): state for state in states}.values()


def _reading(state: JointState, topic: str) -> JointReading:
    positions = dict(zip(state.name, state.position, strict=False))
    return JointReading(seconds(state.header.stamp), positions, topic)
