"""Publishes what the humanoid's body senses, be that Gazebo's or a real NAO."""

import numpy as np
import rclpy
from nav_msgs.msg import Odometry as OdometryMessage
from rclpy.node import Node
from sensor_msgs.msg import CameraInfo, Image, JointState, Range
from std_msgs.msg import Header

from sal_ros.humanoid.anatomy import SONAR_CONE, SONAR_RANGE
from sal_ros.humanoid.senses import Echo, Joints, Odometry, Reading, Sight
from sal_ros.nodes import humanoid_topics as topics
from sal_ros.nodes.joint_feed import new_life
from sal_ros.nodes.motion_messages import stamp_of
from sal_ros.nodes.pictures import image_message


class Readings:
    def __init__(self, node: Node) -> None:
        self._life = new_life(node)
        self._joints = node.create_publisher(JointState, topics.JOINT_STATES, 2)
        self._odometry = node.create_publisher(OdometryMessage, topics.ODOMETRY, 2)
        self._sonars = {s: node.create_publisher(Range, t, 2) for s, t in topics.SONARS.items()}
        self._images = node.create_publisher(Image, topics.IMAGE, 2)
        self._info = node.create_publisher(CameraInfo, topics.CAMERA_INFO, 2)

    @property
    def watched(self) -> bool:
        """Whether anyone takes the camera's pictures."""
        return bool(self._images.get_subscription_count())

    def publish(self, reading: Reading) -> None:
        """Any thread may call it."""
        if not rclpy.ok():
            return
        header = Header(stamp=stamp_of(reading.stamp))
        match reading:
            case Joints(angles=angles):
                header.frame_id = self._life
                state = JointState(header=header, name=list(angles), position=[*angles.values()])
                self._joints.publish(state)
            case Odometry(pose=pose):
                header.frame_id = "odom"
                odometry = OdometryMessage(header=header, child_frame_id="base_footprint")
                odometry.pose.pose = topics.pose_message(pose)
                self._odometry.publish(odometry)
            case Echo(side=side):
                header.frame_id = f"{side[0].upper()}Sonar_frame"
                echo = Range(header=header, field_of_view=SONAR_CONE, range=reading.distance)
                echo.min_range, echo.max_range = SONAR_RANGE
                self._sonars[side].publish(echo)
            case Sight(rgb=rgb, lens=lens):
                header.frame_id = "CameraTop_optical_frame"
                frame = {"header": header, "height": rgb.shape[0], "width": rgb.shape[1]}
                projection = lens.matrix @ np.eye(3, 4)
                self._info.publish(CameraInfo(**frame, k=lens.matrix.ravel(), p=projection.ravel()))
                image = image_message(rgb)
                image.header = header
                self._images.publish(image)
