"""The stand-in's controllers on ROS: their topics, their actions and their parameters."""

from collections import deque
from typing import Any

import numpy as np
from rcl_interfaces.srv import GetParameters, ListParameters
from rclpy.action import ActionServer
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.node import Node
from rclpy.parameter import Parameter
from rclpy.task import Future
from std_msgs.msg import Float64MultiArray
from trajectory_msgs.msg import JointTrajectory

from sal_ros.manipulation.motion import Trajectory
from sal_ros.nodes.gripper_action import action_type
from sal_ros.nodes.motion_messages import read_trajectory
from sal_ros.robot.controllers import Settings, owner
from sal_ros.robot.profile import Arm, Gripper
from sal_ros.simulation.stand_in.body import StandIn
from sal_ros.simulation.stand_in.gripper import GripperGoal


def listen(node: Node, body: StandIn, part: Arm | Gripper) -> None:
    """To a controller's command topic."""

    def follow(message: JointTrajectory) -> None:
        body.command(part.topic, read_trajectory(message))

    def forward(message: Float64MultiArray) -> None:
        there = np.array([message.data])
        body.command(part.topic, Trajectory(part.joints, np.zeros(1), there, 0 * there))

    if isinstance(part, Gripper) and part.kind == "forward":
        node.create_subscription(Float64MultiArray, part.topic, forward, 10)
    else:
        node.create_subscription(JointTrajectory, part.topic, follow, 10)


def tell_settings(node: Node, topic: str, settings: Settings) -> None:
    """As the controller's own node would."""

    def names(_: Any, response: ListParameters.Response) -> ListParameters.Response:
        response.result.names = list(settings)
        return response

    def values(request: Any, response: GetParameters.Response) -> GetParameters.Response:
        asked = (Parameter(name, value=settings.get(name)) for name in request.names)
        response.values = [each.get_parameter_value() for each in asked]
        return response

    name = owner(node.resolve_topic_name(topic))
    node.create_service(ListParameters, f"{name}/list_parameters", names)
    node.create_service(GetParameters, f"{name}/get_parameters", values)


class GripperServer:
    def __init__(self, node: Node, body: StandIn, gripper: Gripper, tolerance: float) -> None:
        """Raises SalError without `control_msgs`."""
        self.efforts: deque[float] = deque(maxlen=100)
        """Those of the latest goals."""
        self._node, self._body, self._gripper, self._tolerance = node, body, gripper, tolerance
        self._kind = action_type(gripper)
        self._stopped: Future | None = None
        group = ReentrantCallbackGroup()
        self._server = ActionServer(
            node, self._kind, gripper.topic, self._run, callback_group=group
        )

    def watch(self) -> None:
        """Call it whenever the body has advanced."""
        if self._stopped is not None and not self._body.is_busy(self._gripper.topic):
            stopped, self._stopped = self._stopped, None
            stopped.set_result(True)

    async def _run(self, handle: Any) -> Any:
        command, result = handle.request.command, self._kind.Result()
        parallel = self._gripper.kind == "parallel_gripper_command"
        position = command.position[0] if parallel else command.position
        self.efforts.append(command.effort[0] if parallel else command.max_effort)
        goal = GripperGoal(self._gripper, self._position(), position, self._tolerance)
        self._body.command(self._gripper.topic, goal.stroke)
        if self._stopped is not None:
            self._stopped.set_result(False)
        self._stopped = Future(executor=self._node.executor)
        if not await self._stopped:
            handle.abort()  # Another goal has taken its place.
            return result
        ending, afterwards = goal.end(self._position())
        if afterwards:
            self._body.command(self._gripper.topic, afterwards)
            self._body.advance(afterwards.duration + 0.05)
        result.reached_goal, result.stalled = ending.reached_goal, ending.stalled
        if parallel:
            result.state.position = [ending.position]
        else:
            result.position = ending.position
        (handle.succeed if ending.reached_goal else handle.abort)()
        return result

    def _position(self) -> float:
        return self._body.reading().positions[self._gripper.joints[0]]
