"""Where a running robot's console is."""

from std_msgs.msg import String

from sal_ros.nodes.client import Client
from sal_ros.nodes.state_topic import LATCHED


def console_address(client: Client, timeout: float) -> str:
    """Raises RobotFailedError if no console has said so within this many seconds."""
    heard: list[String] = []
    client.node.create_subscription(String, "console/address", heard.append, LATCHED)
    client.wait(lambda: heard, timeout, "the console's address")
    return str(heard[0].data)
