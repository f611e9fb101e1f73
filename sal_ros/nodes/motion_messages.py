"""Trajectories and joint states as ROS carries them, for the executor and the guard."""

from collections.abc import Callable

import numpy as np
from builtin_interfaces.msg import Duration
from rclpy.node import Node
from rclpy.qos import QoSProfile, ReliabilityPolicy
from sensor_msgs.msg import JointState
from trajectory_msgs.msg import JointTrajectory, JointTrajectoryPoint

from sal_ros.manipulation.motion import Array, JointReading, Request, Trajectory

REQUESTS = "guard/joint_trajectory"
"""From the executor to the guard. The header's `frame_id` is "GOAL/ID"."""


def subscribe_to_joints(node: Node, topic: str, feel: Callable[[JointReading], None]) -> None:
    def convert(state: JointState) -> None:
        stamp = state.header.stamp.sec + state.header.stamp.nanosec * 1e-9
        feel(JointReading(stamp, dict(zip(state.name, state.position, strict=False))))

    # Only the newest: a node that was busy must not act on where the arm used to be.
    newest = QoSProfile(depth=1, reliability=ReliabilityPolicy.BEST_EFFORT)
    node.create_subscription(JointState, topic, convert, newest)


def trajectory_message(trajectory: Trajectory) -> JointTrajectory:
    """Its stamp is zero, which a controller takes to mean now."""
    points = []
    for time, positions, velocities in zip(
        trajectory.times, trajectory.positions.tolist(), trajectory.velocities.tolist(), strict=True
    ):
        sec, nanosec = divmod(round(time * 1e9), 10**9)
        points.append(
            JointTrajectoryPoint(
                positions=positions,
                velocities=velocities,
                time_from_start=Duration(sec=sec, nanosec=nanosec),
            )
        )
    return JointTrajectory(joint_names=list(trajectory.joints), points=points)


def request_message(request: Request) -> JointTrajectory:
    message = trajectory_message(request.trajectory)
    message.header.frame_id = f"{request.goal}/{request.id}"
    return message


def read_request(message: JointTrajectory) -> Request:
    """Never raises: what is amiss is left for the guard to refuse."""
    goal, _, request = message.header.frame_id.rpartition("/")
    points = message.points
    times = np.array([p.time_from_start.sec + p.time_from_start.nanosec * 1e-9 for p in points])
    positions = _table([point.positions for point in points])
    velocities = _table([point.velocities for point in points])
    return Request(
        request, goal, Trajectory(tuple(message.joint_names), times, positions, velocities)
    )


def _table(rows: list[list[float]]) -> Array:
    return np.array(rows if len({len(row) for row in rows}) == 1 else [], dtype=float)
