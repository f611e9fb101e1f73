"""NAO's joints, odometry, sonars and upper camera, as the readings that Gazebo's body gives."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import suppress

import numpy as np

from sal_ros.humanoid.nao.naoqi import CLIENT, CONNECTING, NaoError, Naoqi
from sal_ros.humanoid.poses import Pose
from sal_ros.humanoid.roaming.echoes import as_read
from sal_ros.humanoid.senses import SIDES, Echo, Joints, Odometry, Sight
from sal_ros.perception.frames import Intrinsics

SONAR_KEYS = [f"Device/SubDeviceList/US/{side.title()}/Sensor/Value" for side in SIDES]
FRAME_RATE = 5
# From NAOqi's alvisiondefinitions.h.
TOP_CAMERA, QVGA, RGB = 0, 1, 11


class Sensors:
    """Readings are stamped by this computer's clock. Methods raise NaoError."""

    def __init__(self, clock: Callable[[], float] = time.time) -> None:
        self._clock = clock
        self._joints: list[str] = []
        self._camera = ""
        self._pose = self._origin = Pose()

    def connect(self, naoqi: Naoqi) -> None:
        self._joints = naoqi.call("ALMotion.getBodyNames", "Body")
        # NAO may have restarted and be counting from anywhere, but odometry must not jump.
        self._origin = self._pose.then(_position(naoqi).to(Pose()))
        # A broken connection leaves its subscriptions behind, and the camera allows only six.
        with suppress(NaoError):
            naoqi.call("ALSonar.unsubscribe", CLIENT)
        naoqi.call("ALSonar.subscribe", CLIENT, patience=CONNECTING)
        for handle in naoqi.call("ALVideoDevice.getSubscribers"):
            if handle.startswith(CLIENT):
                naoqi.call("ALVideoDevice.unsubscribe", handle, patience=CONNECTING)
        settings = (CLIENT, TOP_CAMERA, QVGA, RGB, FRAME_RATE)
        self._camera = naoqi.call("ALVideoDevice.subscribeCamera", *settings, patience=CONNECTING)
        if not self._camera:
            raise NaoError("NAO's camera takes no more subscribers.")

    def disconnect(self, naoqi: Naoqi) -> None:
        naoqi.call("ALSonar.unsubscribe", CLIENT)
        naoqi.call("ALVideoDevice.unsubscribe", self._camera)

    def joints(self, naoqi: Naoqi) -> Joints:
        angles = naoqi.call("ALMotion.getAngles", "Body", True)
        return Joints(self._clock(), dict(zip(self._joints, angles, strict=True)))

    def odometry(self, naoqi: Naoqi) -> Odometry:
        self._pose = self._origin.then(_position(naoqi))
        return Odometry(self._clock(), self._pose)

    def echoes(self, naoqi: Naoqi) -> Iterator[Echo]:
        """A sonar that reports an error gives none, which must not pass for a free way."""
        for side, value in zip(SIDES, naoqi.call("ALMemory.getListData", SONAR_KEYS), strict=True):
            if value is not None and value > 0:
                yield Echo(self._clock(), side, as_read(value))

    def sight(self, naoqi: Naoqi) -> Sight | None:
        """None while the camera has no picture."""
        image = naoqi.call("ALVideoDevice.getImageRemote", self._camera, patience=CONNECTING)
        if not image:
            return None
        width, height, layers, _, _, _, data, _, left, top, right, bottom = image[:12]
        fx = width / 2 / math.tan(abs(left - right) / 2)
        fy = height / 2 / math.tan(abs(top - bottom) / 2)
        rgb = np.frombuffer(data, np.uint8).reshape(height, width, layers)
        return Sight(self._clock(), rgb, Intrinsics(fx, fy, (width - 1) / 2, (height - 1) / 2))


def _position(naoqi: Naoqi) -> Pose:
    return Pose(*naoqi.call("ALMotion.getRobotPosition", True))
