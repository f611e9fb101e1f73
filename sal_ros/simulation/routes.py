"""The routes between Gazebo and ROS."""

from typing import Literal

from sal_ros.documents import Document
from sal_ros.robot.profile import Profile

JOINT_STATES = "/joint_states"
"""Gazebo's topic."""
DRAWERS = "/drawers/"
"""Begins Gazebo's topics for a drawer, whose one joint is RAIL."""
RAIL = "rail"
LOOKOUT = "/lookout"
"""Begins Gazebo's topics for the profile's `lookout`."""


class Route(Document):
    """One entry of a ros_gz_bridge configuration file."""

    ros_topic_name: str
    gz_topic_name: str
    ros_type_name: str
    gz_type_name: str
    direction: Literal["GZ_TO_ROS", "ROS_TO_GZ"]
    lazy: bool = False
    """Listen to Gazebo only while someone listens in ROS."""


def routes_for(profile: Profile) -> list[Route]:
    """Gazebo's controllers have the profile's own topics, which must be relative."""
    camera = profile.camera
    incoming = [
        ("clock", "/clock", "rosgraph_msgs/msg/Clock", "Clock"),
        (profile.joint_states[0], JOINT_STATES, "sensor_msgs/msg/JointState", "Model"),
        (camera.colour, "/camera/image", "sensor_msgs/msg/Image", "Image"),
        (camera.depth, "/camera/depth_image", "sensor_msgs/msg/Image", "Image"),
        (camera.info, "/camera/camera_info", "sensor_msgs/msg/CameraInfo", "CameraInfo"),
    ]
    if lookout := profile.lookout:
        incoming += [
            (lookout.depth, f"{LOOKOUT}/depth_image", "sensor_msgs/msg/Image", "Image"),
            (lookout.info, f"{LOOKOUT}/camera_info", "sensor_msgs/msg/CameraInfo", "CameraInfo"),
        ]
    outgoing = [
        (part.topic, f"/{part.topic}", "trajectory_msgs/msg/JointTrajectory", "JointTrajectory")
        for arm in profile.arms
        for part in (arm, arm.gripper)
    ]
    return [
        Route(
            ros_topic_name=ros,
            gz_topic_name=gz,
            ros_type_name=ros_type,
            gz_type_name=f"gz.msgs.{gz_type}",
            direction=direction,
            lazy=ros == "clock",
        )
        for direction, routes in (("GZ_TO_ROS", incoming), ("ROS_TO_GZ", outgoing))
        for ros, gz, ros_type, gz_type in routes
    ]
