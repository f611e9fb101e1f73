"""The stand-in body on ROS: controllers' topics in; joint states and camera frames out."""

import json
import time
from array import array
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from pathlib import Path

import numpy as np
from rclpy.node import Node
from rclpy.publisher import Publisher
from sensor_msgs.msg import CameraInfo, Image, JointState
from std_srvs.srv import Trigger

from sal_ros.documents import load
from sal_ros.manipulation.robot import Robot
from sal_ros.nodes.motion_messages import stamp_of
from sal_ros.nodes.pictures import image_message
from sal_ros.nodes.qos import STEADY
from sal_ros.nodes.spin import spin
from sal_ros.nodes.stand_in_controllers import GripperServer, listen, tell_settings
from sal_ros.perception.view import Pose
from sal_ros.robot.profile import Camera, Gripper, Profile
from sal_ros.simulation.layout import lay_out
from sal_ros.simulation.scene import load_scene
from sal_ros.simulation.stand_in.body import StandIn
from sal_ros.simulation.stand_in.quirks import Quirks
from sal_ros.simulation.stand_in.rendering import LENS, distorted, render
from sal_ros.simulation.stand_in.things import Things

FRAME_PERIOD = 0.25
"""Seconds of the wall's."""
LONGEST_STEP = 0.04
"""A real controller is never kept waiting, so the time that this process loses is not counted."""


class StandInNode(Node):
    def __init__(self) -> None:
        super().__init__("stand_in", enable_rosout=False)
        defaults = {"profile": "", "scene": "", "seed": 0, "camera": True, "distortion": 0.0}
        defaults |= {"latency": 0.01, "jitter": 0.01, "speed": 1.0}
        defaults |= {"slider": 1.0, "joint_rate": 50.0, "gripper_rate": 0.0, **asdict(Quirks())}
        given = {name: self.declare_parameter(name, v).value for name, v in defaults.items()}
        profile = load(Path(given["profile"]), Profile)
        scene = load_scene(Path(given["scene"]) if given["scene"] else None)
        quirks = Quirks(**{name: given[name] for name in asdict(Quirks())})
        self._body = StandIn(
            Robot(profile),
            Things(lay_out(scene, given["seed"])),
            np.random.default_rng(given["seed"]),
            given["latency"],
            given["jitter"],
            start=time.time(),
            quirks=quirks,
        )
        self._speed = given["speed"]
        self._wall, self._due = time.monotonic(), self._body.now
        self._servers: list[GripperServer] = []
        for part in (each for arm in profile.arms for each in (arm, arm.gripper)):
            if isinstance(part, Gripper) and part.is_action:
                self._servers.append(GripperServer(self, self._body, part, quirks.grasp_tolerance))
            else:
                listen(self, self._body, part)
            if part.topic in profile.asked_controllers:
                tell_settings(self, part.topic, quirks.settings(part))
        self._feel(profile, given["joint_rate"], given["gripper_rate"])
        if given["camera"]:
            self._film(profile.camera)
        self.create_service(Trigger, "stand_in/report", partial(_answer, self._report))
        actual = partial(_answer, self._body.things.report)
        self.create_service(Trigger, "simulation/actual", actual)

    def _feel(self, profile: Profile, rate: float, gripper_rate: float) -> None:
        """The grippers report apart if they have their own rate, or the last of several topics."""
        arms = [joint for arm in profile.arms for joint in arm.joints]
        fingers = [joint for arm in profile.arms for joint in arm.gripper.joints]
        first, last = profile.joint_states[0], profile.joint_states[-1]
        senders = [(first, arms + fingers, rate)]
        if gripper_rate or first != last:
            senders = [(first, arms, rate), (last, fingers, gripper_rate or rate)]
        for topic, joints, hertz in senders:
            publisher = self.create_publisher(JointState, topic, 1)
            tell = partial(self._tell, publisher, JointState(name=joints))
            self.create_timer(1 / hertz, tell, clock=STEADY)

    def _tell(self, publisher: Publisher, state: JointState) -> None:
        earlier, self._wall = self._wall, time.monotonic()
        self._due += min(self._wall - earlier, LONGEST_STEP) * self._speed
        self._body.slider = self.get_parameter("slider").value
        self._body.advance(self._due - self._body.now)
        for server in self._servers:
            server.watch()
        positions = self._body.reading().positions
        state.position = array("d", [positions[joint] for joint in state.name])
        self._publish(publisher, state)

    def _report(self) -> dict[str, object]:
        efforts = [effort for server in self._servers for effort in server.efforts]
        return self._body.report() | {"efforts": efforts}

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
            if radial := self.get_parameter("distortion").value:
                frame = distorted(frame, radial)
            height, width = frame.depth.shape
            k = [LENS.fx, 0.0, LENS.cx, 0.0, LENS.fy, LENS.cy, 0.0, 0.0, 1.0]
            info = CameraInfo(height=height, width=width, k=k, d=[radial, 0.0, 0.0, 0.0, 0.0])
            self._pictures = (info, image_message(frame.rgb), image_message(frame.depth))
        for outlet, picture in zip(self._outlets, self._pictures, strict=True):
            self._publish(outlet, picture)

    def _publish(self, publisher: Publisher, message: JointState | CameraInfo | Image) -> None:
        message.header.stamp = stamp_of(self._body.now)
        publisher.publish(message)


def _answer(
    report: Callable[[], object], _: Trigger.Request, response: Trigger.Response
) -> Trigger.Response:
    response.success, response.message = True, json.dumps(report())
    return response


def main() -> None:
    spin(StandInNode, pictures=True)


if __name__ == "__main__":
    main()
