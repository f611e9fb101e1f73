"""Trajectories and times as ROS carries them."""

import numpy as np
from builtin_interfaces.msg import Duration, Time
from trajectory_msgs.msg import JointTrajectory, JointTrajectoryPoint

from sal_ros.manipulation.motion import Array, Request, Trajectory

REQUESTS = "guard/joint_trajectory"
"""From the executor to the guard. The header's `frame_id` is "GOAL/ID"."""
STOP = "stop"
"""The `frame_id`, which controllers ignore, of what the guard sends them for a stop."""


def trajectory_message(trajectory: Trajectory) -> JointTrajectory:
    points = []
    for time, positions, velocities in zip(
        trajectory.times, trajectory.positions.tolist(), trajectory.velocities.tolist(), strict=True
    ):
        points.append(
            JointTrajectoryPoint(
                positions=positions,
                velocities=velocities,
                time_from_start=Duration(**_parts(time)),
            )
        )
    message = JointTrajectory(joint_names=list(trajectory.joints), points=points)
    message.header.stamp = stamp_of(trajectory.stamp)
    message.header.frame_id = STOP if trajectory.stops else ""
    return message


def request_message(request: Request) -> JointTrajectory:
    message = trajectory_message(request.trajectory)
    message.header.frame_id = f"{request.goal}/{request.id}"
    return message


def read_trajectory(message: JointTrajectory) -> Trajectory:
    """Never raises: what is amiss is left for the reader to refuse."""
    points = message.points
    return Trajectory(
        tuple(message.joint_names),
        np.array([seconds(point.time_from_start) for point in points]),
        _table([point.positions for point in points]),
        _table([point.velocities for point in points]),
        seconds(message.header.stamp),
        message.header.frame_id == STOP,
    )


def read_request(message: JointTrajectory) -> Request:
    goal, _, request = message.header.frame_id.rpartition("/")
    return Request(request, goal, read_trajectory(message))


def seconds(time: Time | Duration) -> float:
    return float(time.sec + time.nanosec * 1e-9)


def stamp_of(time: float) -> Time:
    return Time(**_parts(time))


def _parts(time: float) -> dict[str, int]:
    sec, nanosec = divmod(round(time * 1e9), 10**9)
    return {"sec": sec, "nanosec": nanosec}


def _table(rows: list[list[float]]) -> Array:
    return np.array(rows if len({len(row) for row in rows}) == 1 else [], dtype=float)
