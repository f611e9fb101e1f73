"""Sends 640x480 frames at 6 Hz, reliably or not, stamped 1 s, 2 s and so on, until stdin ends."""

import select
import sys
from array import array
from itertools import count

import rclpy
from rclpy.qos import qos_profile_sensor_data, qos_profile_system_default
from sensor_msgs.msg import CameraInfo, Image

from sal_ros.robot.profile import Camera


def image(encoding, depth):
    data = array("B", bytes([7]) * (640 * 480 * depth))
    return Image(encoding=encoding, width=640, height=480, step=640 * depth, data=data)


rclpy.init()
node, camera = rclpy.create_node("camera"), Camera()
qos = {"reliable": qos_profile_system_default, "best-effort": qos_profile_sensor_data}[sys.argv[1]]
messages = {
    camera.info: CameraInfo(width=640, height=480, k=[600.0, 0, 320, 0, 600, 240, 0, 0, 1]),
    camera.colour: image("rgb8", 3),
    camera.depth: image("16UC1", 2),
}
outlets = {topic: node.create_publisher(type(m), topic, qos) for topic, m in messages.items()}
for second in count(1):
    if select.select([sys.stdin], [], [], 1 / 6)[0]:
        break
    for topic, message in messages.items():
        message.header.stamp.sec = second
        outlets[topic].publish(message)
