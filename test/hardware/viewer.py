"""Takes frames as perception does, until so many in a row have come.

It is on a profile's network; with `small`, as if this computer's sockets could hold no frame.
"""

import sys

import rclpy

from sal_ros import network
from sal_ros.nodes.camera_feed import CameraFeed
from sal_ros.robot.profile import Camera, Network

if sys.argv[2] == "small":
    network.sockets_hold_frames = lambda: False
with network.joined(Network(), ""):
    rclpy.init()
    node, stamps, run = rclpy.create_node("viewer"), [], int(sys.argv[1])
    CameraFeed(node, Camera(), lambda frame, _: stamps.append(frame.stamp))
    while len(stamps) < run or stamps[-1] - stamps[-run] >= run:
        rclpy.spin_once(node)
