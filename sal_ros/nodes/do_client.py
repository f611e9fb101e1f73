"""A program's end of the action `do`."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rclpy.action import ActionClient
from std_msgs.msg import String

from sal_ros.dialogue.callers import Result
from sal_ros.errors import RobotFailedError, SalError
from sal_ros.nodes.client import Client, carriable, connect
from sal_ros.nodes.do_server import ACTION
from sal_ros.nodes.qos import QUEUE_DEPTH

PATIENCE = 10.0
"""Seconds for the robot to take a goal, or to stop."""


class RemoteRobot:
    """Several threads may call it at once. It raises RobotFailedError if the robot has gone."""

    def __init__(self, client: Client, timeout: float) -> None:
        try:
            from sal_interfaces.action import Do
        except ImportError as error:
            raise SalError(
                "Build the ROS package sal_interfaces, as docs/install.md says."
            ) from error
        self._client, self._goal = client, Do.Goal
        self._action = ActionClient(client.node, Do, ACTION)
        self._facts = client.node.create_publisher(String, "facts", QUEUE_DEPTH)
        try:
            client.wait(self._action.server_is_ready, timeout, "a robot")
        except RobotFailedError as error:
            raise SalError(f"No robot answers in {client.node.get_namespace()}.") from error

    def do(
        self,
        text: str,
        speaker: str = "",
        timeout: float = math.inf,
        feedback: Callable[[str, str], None] = lambda said, step: None,
    ) -> Result:
        """Say a line, and wait for what comes of it. A timeout or Ctrl-C stops the robot."""
        goal, wait = self._goal(text=carriable(text), speaker=carriable(speaker)), self._client.wait
        sent = self._action.send_goal_async(
            goal, lambda it: feedback(it.feedback.said, it.feedback.step)
        )
        wait(sent.done, PATIENCE, "the robot to take the line")
        ending = sent.result().get_result_async()
        try:
            wait(lambda: ending.done() or not self._action.server_is_ready(), timeout, repr(text))
        except (RobotFailedError, KeyboardInterrupt) as error:
            sent.result().cancel_goal_async()
            wait(ending.done, PATIENCE, "the robot to stop")
            if isinstance(error, KeyboardInterrupt):
                raise
        if not ending.done():
            raise RobotFailedError("The robot has shut down.")
        result = ending.result().result
        return Result(result.status, result.reason, tuple(result.said), tuple(result.operators))

    def tell(self, fact: str) -> None:
        """Correct a fact of a lab's own predicates, as its sensors would."""
        self._client.wait(self._facts.get_subscription_count, PATIENCE, "the robot's senses")
        self._facts.publish(String(data=carriable(fact)))


@contextmanager
def remote_robot(namespace: str, timeout: float) -> Iterator[RemoteRobot]:
    with connect(namespace.strip("/")) as client:
        yield RemoteRobot(client, timeout)
