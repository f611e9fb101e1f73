"""What a controller's own ROS parameters tell of it, as its maker's source names them."""

from collections.abc import Mapping

from sal_ros.robot.profile import Gripper

Settings = Mapping[str, object]
"""Its parameters by name. Only those in VALUED have their values."""

SCALING = ("speed_scaling_interface_name", "speed_scaling.state_interface")
"""Of Universal Robots' scaled controller, and of joint_trajectory_controller."""
FACTOR = "speed_scaling.initial_scaling_factor"
FROM_COMMAND = ("interpolate_from_desired_state", "open_loop_control")
EFFORT = "max_effort_interface"
TOLERANCE = "default_grasp_epsilon.outer"
VALUED = (*SCALING, FACTOR, *FROM_COMMAND, EFFORT, TOLERANCE)

SLIDER = "speed_scaling_input"
"""A topic of joint_trajectory_controller's, on which any node can slow it."""
MERGER = "joint_state_publisher"
"""A node that stamps its sources' last positions anew, for ever."""
USUAL_EFFORT = 20.0
"""For an action, which must name one, where the profile does not."""


def owner(topic: str) -> str:
    """The node whose command topic or action this is."""
    return topic.rpartition("/")[0]


def keeps_time(settings: Settings | None) -> bool:
    """Whether no speed slider can slow it down. One that has not answered may have one."""
    if settings is None:
        return False
    return not any(map(settings.get, SCALING)) and settings.get(FACTOR, 1.0) == 1.0


def ignores_effort(gripper: Gripper, settings: Settings | None) -> bool:
    """Whether the controller is known to squeeze as hard as it likes, whatever it is told."""
    if not gripper.is_action:
        return True
    settings = settings or {}
    if EFFORT in settings:
        return not settings[EFFORT]
    # ros2_control's older one has gains where it commands effort, and else passes a position on.
    return "stall_timeout" in settings and not any(name.startswith("gains.") for name in settings)


def grasp_tolerance(settings: Settings | None) -> float:
    """Metres, for a hand such as Franka's that lets go of a thing of another width; else zero."""
    tolerance = (settings or {}).get(TOLERANCE)
    return tolerance if isinstance(tolerance, float) else 0.0


def second_try(gripper: Gripper, asked: float, width: float, tolerance: float) -> float:
    """The position to ask of such a hand, once it has given up with its fingers that far apart.

    It takes every narrowing for a grasp, so it may have shut where it should have stayed ajar.
    """
    return max(width - tolerance / 2, 0.0) / 2 if asked == gripper.closed else asked
