"""The ways to a controller: a trajectory topic, a forward command, or a gripper action."""

from typing import Any, Protocol

import numpy as np
from rclpy.action import ActionClient
from rclpy.node import Node
from std_msgs.msg import Float64MultiArray
from trajectory_msgs.msg import JointTrajectory

from sal_ros.errors import SalError
from sal_ros.manipulation.motion import Trajectory
from sal_ros.nodes.motion_messages import trajectory_message
from sal_ros.robot.profile import Gripper, Profile

DEPTH = 10


class Controller(Protocol):
    def is_listening(self) -> bool: ...

    def command(self, trajectory: Trajectory) -> None: ...


class Topic:
    def __init__(self, node: Node, topic: str, forward: bool = False) -> None:
        """A `forward` controller takes bare positions, in the order of its own `joints`."""
        kind = Float64MultiArray if forward else JointTrajectory
        self._publisher, self._forward = node.create_publisher(kind, topic, DEPTH), forward

    def is_listening(self) -> bool:
        return bool(self._publisher.get_subscription_count())

    def command(self, trajectory: Trajectory) -> None:
        if self._forward:
            self._publisher.publish(Float64MultiArray(data=trajectory.positions[-1].tolist()))
        else:
            self._publisher.publish(trajectory_message(trajectory))


class GripperAction:
    """Is given only where a stroke ends. Its result is not awaited, since a grasp is a stall to
    it; the joint states tell how it went. Raises SalError without `control_msgs`.
    """

    def __init__(self, node: Node, gripper: Gripper) -> None:
        self._gripper = gripper
        parallel = gripper.kind == "parallel_gripper_command"
        try:
            from control_msgs import action

            self._kind: Any = action.ParallelGripperCommand if parallel else action.GripperCommand
        except (ImportError, AttributeError) as error:
            raise SalError(
                f"A gripper of the kind '{gripper.kind}' needs ROS's control_msgs, Jazzy's or "
                "newer; install it, or use a 'trajectory' or 'forward' controller."
            ) from error
        self._client = ActionClient(node, self._kind, gripper.topic)

    def is_listening(self) -> bool:
        return bool(self._client.server_is_ready())

    def command(self, trajectory: Trajectory) -> None:
        goal = self._kind.Goal()
        fill_in(goal.command, self._gripper, trajectory)
        self._client.send_goal_async(goal)


def fill_in(command: Any, gripper: Gripper, stroke: Trajectory) -> None:
    """A goal's `command`: a JointState for the parallel kind, and else a GripperCommand."""
    position = float(stroke.positions[-1, 0])
    if gripper.kind == "gripper_command":
        command.position, command.max_effort = position, gripper.effort
    else:
        command.name = list(stroke.joints)
        command.position, command.effort = [position], [gripper.effort]
        if speed := float(np.abs(stroke.velocities).max()):
            command.velocity = [speed]


def connect(node: Node, profile: Profile) -> dict[str, Controller]:
    """By their topics in the profile. Raises SalError."""
    controllers: dict[str, Controller] = {}
    for arm in profile.arms:
        gripper = arm.gripper
        controllers[arm.topic] = Topic(node, arm.topic)
        if gripper.kind in ("trajectory", "forward"):
            controllers[gripper.topic] = Topic(node, gripper.topic, gripper.kind == "forward")
        else:
            controllers[gripper.topic] = GripperAction(node, gripper)
    return controllers
