"""A bin that `slides` is a drawer: it runs on a rail, with a motor and an encoder of its own."""

import math
from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element, SubElement

from sal_ros.simulation.layout import Placed, model_names
from sal_ros.simulation.robot_model import add_plugin
from sal_ros.simulation.routes import DRAWERS, RAIL, Route
from sal_ros.simulation.sdf import add, numbers

STIFFNESS, DAMPING = 300.0, 50.0
"""N/m and N s/m: a goal that stays 2 cm ahead moves it at 12 cm/s, with 6 N."""
CLEARANCE = 0.001
"""It hangs this far above what it stands on."""


def shift_of(name: str, layout: Mapping[str, Placed]) -> tuple[float, float]:
    """A drawer starts shut, so it and all in it start this far from where the layout has them."""
    piece = layout[name].piece
    support = getattr(piece, "rests_on", None)
    return getattr(piece, "slides", None) or (shift_of(support, layout) if support else (0.0, 0.0))


def mount(model: Element, way: tuple[float, float]) -> None:
    """The rail's position is 0 where the drawer is shut, and grows as it opens."""
    length, topics = math.hypot(*way), f"{DRAWERS}{model.get('name')}"
    add(model, "static", "false")
    add(model, "link/pose", numbers([0, 0, CLEARANCE, 0, 0, 0]))
    joint = SubElement(model, "joint", name=RAIL, type="prismatic")
    add(joint, "parent", "world")
    add(joint, "child", "body")
    add(joint, "axis/xyz", numbers([-way[0] / length, -way[1] / length, 0]))
    add(joint, "axis/limit/lower", numbers([-CLEARANCE]))
    add(joint, "axis/limit/upper", numbers([length + CLEARANCE]))
    add(joint, "axis/dynamics/damping", numbers([DAMPING]))
    motor = add_plugin(model, "joint-trajectory-controller", f"{topics}/joint_trajectory")
    add(motor, "joint_name", RAIL)
    add(motor, "position_p_gain", numbers([STIFFNESS]))
    add_plugin(model, "joint-state-publisher", f"{topics}/joint_states")


def drawer_routes(layout: Mapping[str, Placed]) -> Iterator[Route]:
    ends = (
        ("joint_trajectory", "trajectory_msgs/msg/JointTrajectory", "JointTrajectory", "ROS_TO_GZ"),
        ("joint_states", "sensor_msgs/msg/JointState", "Model", "GZ_TO_ROS"),
    )
    for name, model in model_names(layout).items():
        word = "".join(it if it.isascii() and it.isalnum() else "_" for it in name)
        for topic, ros, gz, direction in (
            ends if getattr(layout[name].piece, "slides", None) else ()
        ):
            yield Route(
                ros_topic_name=f"simulation/{word if word[0].isalpha() else model}/{topic}",
                gz_topic_name=f"{DRAWERS}{model}/{topic}",
                ros_type_name=ros,
                gz_type_name=f"gz.msgs.{gz}",
                direction=direction,
                lazy=direction == "GZ_TO_ROS",
            )
