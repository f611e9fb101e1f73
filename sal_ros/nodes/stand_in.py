"""The stand-in body on ROS: controllers' topics in; joint states and camera frames out."""

import json
import time
from array import array
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from rclpy.node import Node
from rclpy.time import Time
from sensor_msgs.msg import CameraInfo, Image, JointState
from std_msgs.msg import Float64MultiArray, Header
from std_srvs.srv import Trigger
from trajectory_msgs.msg import JointTrajectory

from sal_ros.documents import load
from sal_ros.errors import SalError
from sal_ros.manipulation.motion import Trajectory
from sal_ros.manipulation.robot import Robot
from sal_ros.nodes.motion_messages import read_trajectory
from sal_ros.nodes.qos import STEADY
from sal_ros.nodes.spin import spin
from sal_ros.perception.view import Pose
from sal_ros.robot.profile import Arm, Camera, Gripper, Profile
from sal_ros.simulation.layout import lay_out
from sal_ros.simulation.scene import load_scene
from sal_ros.simulation.stand_in.body import StandIn
from sal_ros.simulation.stand_in.rendering import LENS, render
from sal_ros.simulation.stand_in.things import Things

JOINT_PERIOD, FRAME_PERIOD = 0.02, 0.25
"""Seconds of the wall's."""
LONGEST_STEP = 0.04
"""A real controller is never kept waiting, so the time that this process loses is not counted."""


class StandInNode(Node):
    def __init__(self) -> None:
        super().__init__("stand_in", enable_rosout=False)
        defaults = {"profile": "", "scene": "", "seed": 0, "camera": True}
        defaults |= {"latency": 0.01, "jitter": 0.01, "speed": 1.0}
        given = {name: self.declare_parameter(name, v).value for name, v in defaults.items()}
        profile = load(Path(given["profile"]), Profile)
        scene = load_scene(Path(given["scene"]) if given["scene"] else None)
        self._body = StandIn(
            Robot(profile),
            Things(lay_out(scene, given["seed"])),
            np.random.default_rng(given["seed"]),
            given["latency"],
            given["jitter"],
            start=time.time(),
        )
        self._speed = given["speed"]
        self._wall, self._due = time.monotonic(), self._body.now
        for arm in profile.arms:
            self._listen(arm)
            self._listen(arm.gripper)
        self._joints = self.create_publisher(JointState, profile.joint_states, 1)
        self.create_timer(JOINT_PERIOD, self._advance, clock=STEADY)
        if given["camera"]:
            self._film(profile.camera)
        self.create_service(Trigger, "stand_in/report", partial(_answer, self._body.report))
        actual = partial(_answer, self._body.things.report)
        self.create_service(Trigger, "simulation/actual", actual)

    def _listen(self, part: Arm | Gripper) -> None:
        def follow(message: JointTrajectory) -> None:
            self._body.command(part.topic, read_trajectory(message))

        def forward(message: Float64MultiArray) -> None:
            there = np.array([message.data])
            self._body.command(part.topic, Trajectory(part.joints, np.zeros(1), there, 0 * there))

        if isinstance(part, Arm) or part.kind == "trajectory":
            self.create_subscription(JointTrajectory, part.topic, follow, 10)
        elif part.kind == "forward":
            self.create_subscription(Float64MultiArray, part.topic, forward, 10)
        else:
            raise SalError(f"The stand-in has no gripper of the kind '{part.kind}'.")

    def _advance(self) -> None:
        earlier, self._wall = self._wall, time.monotonic()
        self._due += min(self._wall - earlier, LONGEST_STEP) * self._speed
        self._body.advance(self._due - self._body.now)
        positions = self._body.reading().positions
        self._joints.publish(
            JointState(header=self._header(), name=[*positions], position=[*positions.values()])
        )

    def _film(self, camera: Camera) -> None:
        self._pose, self._drawn = Pose.of_camera(camera), -1
        self._pictures: tuple[CameraInfo | Image, ...] = ()
        self._outlets = (
            self.create_publisher(CameraInfo, camera.info, 1),
            self.create_publisher(Image, camera.colour, 1),
            self.create_publisher(Image, camera.depth, 1),
        )
        self.create_timer(FRAME_PERIOD, self._shoot, clock=STEADY)

    def _shoot(self) -> None:
        things = self._body.things
        if self._drawn != things.changes:
            self._drawn, frame = things.changes, render(things.standing, self._pose)
            height, width = frame.depth.shape
            k = [LENS.fx, 0.0, LENS.cx, 0.0, LENS.fy, LENS.cy, 0.0, 0.0, 1.0]
            info = CameraInfo(height=height, width=width, k=k)
            self._pictures = (info, _image(frame.rgb, "rgb8"), _image(frame.depth, "32FC1"))
        for outlet, picture in zip(self._outlets, self._pictures, strict=True):
            picture.header = self._header()
            outlet.publish(picture)

    def _header(self) -> Header:
        return Header(stamp=Time(nanoseconds=round(self._body.now * 1e9)).to_msg())


def _image(pixels: np.ndarray, encoding: str) -> Image:
    image = Image(encoding=encoding, data=array("B", pixels.tobytes()))
    image.height, image.width, image.step = *pixels.shape[:2], pixels.strides[0]
    return image


def _answer(
    report: Callable[[], object], _: Trigger.Request, response: Trigger.Response
) -> Trigger.Response:
    response.success, response.message = True, json.dumps(report())
    return response


def main() -> None:
    spin(StandInNode, pictures=True)


if __name__ == "__main__":
    main()
