"""Ask a controller for its ROS parameters, without ever waiting for it."""

from rcl_interfaces.srv import GetParameters, ListParameters
from rclpy.node import Node
from rclpy.parameter import parameter_value_to_python
from rclpy.task import Future

from sal_ros.nodes.qos import STEADY
from sal_ros.robot.controllers import VALUED, Settings, owner

PERIOD = 0.25
ASK_AGAIN = 8
"""Periods. DDS drops an answer to a new caller, and a controller may be replaced by another."""


class Inquiry:
    def __init__(self, node: Node, topic: str) -> None:
        """`topic` is the controller's, in a profile."""
        self.settings: Settings | None = None
        """None while it has not answered."""
        name = owner(node.resolve_topic_name(topic))
        self._list = node.create_client(ListParameters, f"{name}/list_parameters")
        self._get = node.create_client(GetParameters, f"{name}/get_parameters")
        self._pending: list[Future] = []
        self._periods = 0
        node.create_timer(PERIOD, self._ask, clock=STEADY)

    def _ask(self) -> None:
        if not (self._list.service_is_ready() and self._get.service_is_ready()):
            self.settings, self._periods = None, 0
            return
        if self._periods % ASK_AGAIN == 0:
            for client in (self._list, self._get):
                for unanswered in self._pending:
                    client.remove_pending_request(unanswered)
            self._pending = [self._list.call_async(ListParameters.Request())]
            self._pending[0].add_done_callback(self._ask_values)
        self._periods += 1

    def _ask_values(self, listed: Future) -> None:
        names = listed.result().result.names
        valued = [name for name in names if name in VALUED]

        def note(got: Future) -> None:
            values = map(parameter_value_to_python, got.result().values)
            self.settings = dict.fromkeys(names) | dict(zip(valued, values, strict=False))

        self._pending.append(self._get.call_async(GetParameters.Request(names=valued)))
        self._pending[-1].add_done_callback(note)
