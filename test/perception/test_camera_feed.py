"""A driver's topics, over ROS."""

import threading
import uuid
from array import array
from contextlib import contextmanager
from itertools import count

import numpy as np
import pytest
import rclpy
from rclpy.context import Context
from sensor_msgs.msg import CameraInfo, Image, JointState

from sal_ros.errors import SalError
from sal_ros.nodes.camera_feed import next_frame, next_joints
from sal_ros.robot.profile import Camera

CAMERA = Camera()
PATIENCE = 60.0


def image(encoding, pixels):
    rows, columns = pixels.shape[:2]
    data = array("B", pixels.tobytes())
    return Image(encoding=encoding, height=rows, width=columns, step=pixels.strides[0], data=data)


@contextmanager
def driver():
    """Every other depth image is cut short, and each arm reports its joints by itself."""
    namespace, over = f"lab_{uuid.uuid4().hex[:8]}", threading.Event()
    depth = image("16UC1", np.full((48, 84), 1500, np.uint16))
    broken = image("16UC1", np.full((48, 84), 1500, np.uint16))
    broken.height += 1
    steady = {
        CAMERA.colour: image("bgr8", np.full((48, 84, 3), (10, 20, 200), np.uint8)),
        CAMERA.info: CameraInfo(width=84, height=48, k=[61.0, 0, 42, 0, 61, 24, 0, 0, 1]),
    }
    turns = [
        steady | {CAMERA.depth: each, "joint_states": JointState(name=[arm], position=[0.5])}
        for each, arm in ((broken, "left"), (depth, "right"))
    ]
    with Context() as context:
        node = rclpy.create_node("driver", context=context, namespace=namespace)
        topics = {name: node.create_publisher(type(m), name, 1) for name, m in turns[0].items()}

        def publish():
            for second in count(1):
                if over.wait(0.03):
                    return
                for name, message in turns[second % 2].items():
                    message.header.stamp.sec = second
                    topics[name].publish(message)

        (thread := threading.Thread(target=publish)).start()
        try:
            yield namespace
        finally:
            over.set()
            thread.join()
            node.destroy_node()


def test_a_frame_and_the_joints_are_gathered_past_broken_images():
    with driver() as namespace:
        frame = next_frame(CAMERA, namespace, PATIENCE)
        joints = next_joints(["joint_states"], namespace, ["left", "right"], PATIENCE)
    assert (frame.rgb[0, 0].tolist(), frame.depth[0, 0]) == ([200, 20, 10], 1.5)
    assert joints == {"left": 0.5, "right": 0.5}


def test_silence_is_reported_by_the_topics_full_names():
    with pytest.raises(SalError, match=f"No frame came on /nobody/{CAMERA.colour}"):
        next_frame(CAMERA, "nobody", 0.0)
