"""A function for each action of domain.pddl. The drawer is the one in scene.yaml."""

import time

TIME_LIMIT = 60  # Seconds for one call.
SHUT, OPEN = 0.0, 0.26  # Metres along the drawer's rail.


def rinse(x: str) -> None:
    """There is no water in Gazebo. In a lab, this would run the tap."""
    print(f"Rinsing the {x}.")


def open(s: str, node=None) -> None:
    slide(s, OPEN, node)


def shut(s: str, node=None) -> None:
    slide(s, SHUT, node)


def slide(drawer: str, goal: float, node) -> None:
    """Lead the drawer's motor a little ahead of where it is, so that it halts if this does."""
    if node is None or node.get_parameter("body").value == "symbolic":
        return
    from sensor_msgs.msg import JointState
    from trajectory_msgs.msg import JointTrajectory, JointTrajectoryPoint

    positions = []
    motor = node.create_publisher(JointTrajectory, f"simulation/{drawer}/joint_trajectory", 1)
    encoder = node.create_subscription(
        JointState,
        f"simulation/{drawer}/joint_states",
        lambda state: positions.extend(state.position),
        1,
    )
    try:
        best, since = float("inf"), time.monotonic()
        while best > 0.002:
            time.sleep(0.05)
            if time.monotonic() > since + 15:
                raise RuntimeError(f"the {drawer} is stuck")
            if positions:
                gap = goal - positions[-1]
                if abs(gap) < best - 0.001 or abs(gap) < 0.002:
                    best, since = abs(gap), time.monotonic()
                point = JointTrajectoryPoint(positions=[positions[-1] + max(-0.02, min(gap, 0.02))])
                motor.publish(JointTrajectory(joint_names=["rail"], points=[point]))
    finally:
        node.destroy_subscription(encoder)
        node.destroy_publisher(motor)
