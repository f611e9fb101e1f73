"""`innerese/state`: what the robot believes now, as a plain list of facts."""

from rclpy.node import Node
from std_msgs.msg import String

from sal_ros.innerese import write
from sal_ros.messages import Message
from sal_ros.messages.perception import Percept
from sal_ros.nodes.qos import LATCHED


class StateTopic:
    def __init__(self, node: Node) -> None:
        self._publisher = node.create_publisher(String, "innerese/state", LATCHED)
        self._text = ""

    def follow(self, message: Message) -> None:
        """Publish the facts of a Percept, if they are news."""
        if (
            isinstance(message, Percept)
            and (text := write((*message.facts, *message.states))) != self._text
        ):
            self._text = text
            self._publisher.publish(String(data=text))
