"""A node's report on /diagnostics, which `spin` gives to every node."""

import os
import time

from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus, KeyValue
from rclpy.node import Node

from sal_ros.faculty import Condition
from sal_ros.nodes.qos import STEADY

TOPIC = "/diagnostics"
PERIOD = 1.0
LEVELS = {
    "ok": DiagnosticStatus.OK,
    "warn": DiagnosticStatus.WARN,
    "error": DiagnosticStatus.ERROR,
}


class Diagnostics:
    """Reports what the node's `condition()` returns or, if it has none, that it runs.

    Robots share the topic, so a status has the node's full name, and its namespace as hardware id.
    """

    def __init__(self, node: Node) -> None:
        self._node = node
        self._condition = getattr(node, "condition", Condition)
        self._born = time.monotonic()
        self._publisher = node.create_publisher(DiagnosticArray, TOPIC, 10)
        node.create_timer(PERIOD, self._report, clock=STEADY)

    def _report(self) -> None:
        if not self._publisher.get_subscription_count():
            return
        condition = self._condition()
        uptime = round(time.monotonic() - self._born)
        values = {"pid": os.getpid(), "uptime": uptime, **condition.values}
        status = DiagnosticStatus(
            level=LEVELS[condition.level],
            name=self._node.get_fully_qualified_name(),
            hardware_id=self._node.get_namespace(),
            message=condition.message,
            values=[KeyValue(key=k, value=str(v)) for k, v in values.items()],
        )
        report = DiagnosticArray(status=[status])
        report.header.stamp = self._node.get_clock().now().to_msg()
        self._publisher.publish(report)
