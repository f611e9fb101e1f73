"""A profile's joint-state topics, as readings."""

from collections.abc import Callable, Iterable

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
            newest = {tuple(state.name): state for state in (first, *drain(subscription))}
            for state in newest.values():
                match state.header.frame_id.split(":"):
                    case (mark, name, life) if mark == LIFE:
                        meet(name, life)
                positions = dict(zip(state.name, state.position, strict=False))
                feel(JointReading(seconds(state.header.stamp), positions, topic))

        subscription = node.create_subscription(JointState, topic, take, EVERY_SENDER)

    for topic in topics:
        subscribe(topic)
