"""A gripper whose controller is an action server."""

import time
from functools import partial
from typing import Any

import numpy as np
from action_msgs.msg import GoalStatus
from rclpy.action import ActionClient
from rclpy.node import Node
from rclpy.task import Future

from sal_ros.errors import SalError
from sal_ros.manipulation.motion import Trajectory
from sal_ros.robot.controllers import USUAL_EFFORT, second_try
from sal_ros.robot.profile import Gripper

TRIES = 4
PATIENCE = 10.0
"""Seconds for the answer of a hand with a tolerance."""


def action_type(gripper: Gripper) -> Any:
    """Raises SalError without `control_msgs`."""
    try:
        from control_msgs import action

        parallel = gripper.kind == "parallel_gripper_command"
        return action.ParallelGripperCommand if parallel else action.GripperCommand
    except (ImportError, AttributeError) as error:
        raise SalError(
            f"A gripper of the kind '{gripper.kind}' needs ROS's control_msgs, Jazzy's or "
            "newer; install it, or use a 'trajectory' or 'forward' controller."
        ) from error


class GripperAction:
    """Is given only where a stroke ends. To most a grasp is a stall, so their result is ignored.

    A hand with a tolerance lets go unless it was told the thing's width. Its first try measures
    that, and the next takes hold.
    """

    def __init__(self, node: Node, gripper: Gripper) -> None:
        """Raises SalError."""
        self._gripper, self._kind = gripper, action_type(gripper)
        self._client = ActionClient(node, self._kind, gripper.topic)
        self._stroke: Trajectory | None = None
        """The latest, until a hand with a tolerance has made it."""
        self._deadline = self._tolerance = 0.0

    @property
    def is_done(self) -> bool:
        return self._stroke is None

    def has_failed(self) -> bool:
        """It is told once."""
        if failed := not self.is_done and time.monotonic() > self._deadline:
            self._stroke = None
        return failed

    def is_listening(self) -> bool:
        return bool(self._client.server_is_ready())

    def command(self, stroke: Trajectory, tolerance: float = 0.0) -> None:
        self._deadline, self._tolerance = time.monotonic() + PATIENCE, tolerance
        self._stroke = stroke if tolerance else None
        self._send(stroke, self._end(stroke), TRIES)

    def _end(self, stroke: Trajectory) -> float:
        end, closed = float(stroke.positions[-1, 0]), self._gripper.closed
        return closed if np.isclose(end, closed) else end

    def _send(self, stroke: Trajectory, position: float, tries: int) -> None:
        goal, effort = self._kind.Goal(), self._gripper.effort
        if self._gripper.kind == "gripper_command":
            goal.command.position, goal.command.max_effort = position, effort or USUAL_EFFORT
        else:
            goal.command.name, goal.command.position = list(stroke.joints), [position]
            goal.command.effort = [effort or USUAL_EFFORT]
            if speed := float(np.abs(stroke.velocities).max()):
                goal.command.velocity = [speed]
        sent = self._client.send_goal_async(goal)
        if self._tolerance:
            sent.add_done_callback(partial(self._on_acceptance, stroke, tries))

    def _on_acceptance(self, stroke: Trajectory, tries: int, sent: Future) -> None:
        if sent.result().accepted:
            ended = sent.result().get_result_async()
            ended.add_done_callback(partial(self._on_result, stroke, tries))

    def _on_result(self, stroke: Trajectory, tries: int, ended: Future) -> None:
        if stroke is not self._stroke:
            return
        if ended.result().status == GoalStatus.STATUS_SUCCEEDED:
            self._stroke = None
        elif tries > 1:
            width = ended.result().result.position
            position = second_try(self._gripper, self._end(stroke), width, self._tolerance)
            self._send(stroke, position, tries - 1)
        else:
            self._deadline = 0.0
