import rclpy
from rclpy.context import Context
from rclpy.event_handler import SubscriptionEventCallbacks
from std_msgs.msg import Empty

from sal_ros.nodes.qos import NEWEST
from sal_ros.nodes.spinner import Spinner


def test_a_publisher_that_comes_later_with_another_qos_is_still_noticed():
    with Context() as context:
        node, spinner, noticed = rclpy.create_node("node", context=context), Spinner(context), []
        events = SubscriptionEventCallbacks(incompatible_qos=noticed.append)
        node.create_subscription(Empty, "topic", print, 1, event_callbacks=events)
        spinner.add_node(node)
        spinner.spin_once(0)
        node.create_publisher(Empty, "topic", NEWEST)
        while not noticed:
            spinner.spin_once(0.1)
        node.destroy_node()
    assert noticed[0].total_count == 1
