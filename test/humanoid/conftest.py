"""A humanoid on a flat floor, in place of Gazebo."""

from collections import deque

import cv2
import numpy as np
import pytest

from sal_ros.benchmarks.humanoid.loop import HumanoidLoop
from sal_ros.humanoid.kinematics import ARMS_DOWN, camera_pose
from sal_ros.humanoid.people import People
from sal_ros.humanoid.poses import Pose
from sal_ros.humanoid.roaming.room import Room
from sal_ros.humanoid.senses import SIDES, STAND, Echo, Joints, Odometry, Sight
from sal_ros.messages.people import Company
from sal_ros.perception.frames import Intrinsics
from sal_ros.robot.profile import Surface
from sal_ros.robot.setting import Marker, Place, Setting
from sal_ros.simulation.odometry_drift import DriftingOdometry

STEP = 0.1
LENS = Intrinsics(272.0, 272.0, 159.5, 119.5)
BENCH = Surface(name="workbench", centre=(-1.5, 0.0, 0.75), size=(0.4, 0.8))
MARKER = Marker(id=45, position=(-1.29, 0.0, 0.55), facing=0.0, size=0.24)
SETTING = Setting(
    start=(0.0, 0.0, np.pi),
    markers=(MARKER,),
    places=(Place(name="door", at=(1.9, 1.0)),),
    speed=0.15,
)


class Flatland:
    def __init__(self, pose, obstacles):
        self.pose, self.room = pose, Room(obstacles)
        self.angles = ARMS_DOWN | {"HeadYaw": 0.0, "HeadPitch": 0.0}
        self.time, self.walking, self.deaf = 0.0, STAND, False
        self.trail, self.postures = [pose], []
        self._rng = np.random.default_rng(0)
        self._odometry = DriftingOdometry(self._rng)
        self._motion, self._readings = None, deque()

    @property
    def camera(self):
        return self.pose.matrix() @ camera_pose(self.angles["HeadYaw"], self.angles["HeadPitch"])

    def pixel(self, point):
        """Where the point is in the picture, or None if it is behind the camera."""
        x, y, z, _ = np.linalg.solve(self.camera, [*point, 1])
        return np.array([LENS.fx * x / z + LENS.cx, LENS.fy * y / z + LENS.cy]) if z > 0.1 else None

    def walk(self, walk):
        self.walking = walk

    def move(self, trajectory):
        self._motion = (self.time, trajectory)

    def read(self):
        if not self._readings:
            self._step()
        return self._readings.popleft()

    def _step(self):
        self.time += STEP
        self.pose = self.pose.then(Pose(STEP * self.walking.forward, 0, STEP * self.walking.turn))
        if self._motion:
            began, motion = self._motion
            for name, column in zip(motion.joints, motion.positions.T, strict=True):
                self.angles[name] = float(np.interp(self.time - began, motion.times, column))
        self.trail.append(self.pose)
        self.postures.append(dict(self.angles))
        self._readings.append(Joints(self.time, dict(self.angles)))
        self._readings.append(Odometry(self.time, self._odometry.follow(self.pose)))
        if len(self.trail) % 2 and not self.deaf:
            echoes = zip(SIDES, self.room.ping(self.pose, self._rng), strict=True)
            self._readings.extend(Echo(self.time, *echo) for echo in echoes)
        if len(self.trail) % 5 == 0:
            self._readings.append(Sight(self.time, self._picture(), LENS))

    def _picture(self):
        x, y, z = MARKER.position
        half = MARKER.size / 2
        corners = [(-1, 1), (1, 1), (1, -1), (-1, -1)]
        seen = [self.pixel((x, y + right * half, z + up * half)) for right, up in corners]
        if self.pose.x < x or any(pixel is None for pixel in seen):
            return np.full((240, 320, 3), 255, np.uint8)
        sheet = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50).generateImageMarker(45, 48)
        square = np.float32([(0, 0), (48, 0), (48, 48), (0, 48)]) - 0.5
        warp = cv2.getPerspectiveTransform(square, np.float32(seen))
        return np.dstack([cv2.warpPerspective(sheet, warp, (320, 240), borderValue=255)] * 3)


class Bystanders(People):
    """Sees the faces that are in the picture, by name or as strangers under empty text."""

    def __init__(self, floor, faces):
        super().__init__()
        self.floor, self.faces, self.seen = floor, faces, {}
        self.company = Company(known=tuple(filter(None, faces)))

    def see(self, rgb, view, now):
        here = []
        for name, face in self.faces.items():
            pixel = self.floor.pixel(face)
            if pixel is not None and (abs(pixel - (160, 120)) < (150, 110)).all():
                believed = view.pose @ np.linalg.solve(self.floor.camera, [*face, 1])
                self.seen[name] = self.seen[""] = tuple(believed[:3])
                here.append(name)
        news = {"people": tuple(filter(None, here)), "strangers": here.count("")}
        self.company = self.company.model_copy(update=news)
        return []

    def whereabouts(self, name):
        return self.seen.get(name)

    def tick(self, now):
        return []


@pytest.fixture
def humanoid():
    """Start one, facing the workbench; `slip` is how far it truly is from where it believes."""

    def start(obstacles=(), faces=None, slip=(0.0, 0.0, 0.0), approval=False):
        floor = Flatland(Pose(*SETTING.start).then(Pose(*slip)), obstacles)
        people = Bystanders(floor, faces or {})
        return HumanoidLoop(floor, SETTING, [BENCH], people=people, approval=approval), floor

    return start
