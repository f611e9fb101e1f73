"""The humanoid in Gazebo, made to report and obey as a NAO does."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import cv2
import numpy as np
from transforms3d.affines import compose
from transforms3d.quaternions import quat2mat

from sal_ros.humanoid.anatomy import SONAR_RANGE
from sal_ros.humanoid.poses import Pose
from sal_ros.humanoid.senses import SIDES, STAND, Echo, Joints, Odometry, Reading, Side, Sight, Walk
from sal_ros.manipulation.motion import Trajectory
from sal_ros.perception.frames import Intrinsics
from sal_ros.simulation.bindings import connect, messages
from sal_ros.simulation.humanoid_brake import POSE_TOPIC, WALK_TOPIC
from sal_ros.simulation.odometry_drift import DriftingOdometry

Image, LaserScan = messages("image").Image, messages("laserscan").LaserScan
Poses, Twist = messages("pose_v").Pose_V, messages("twist").Twist
JointTrajectory = messages("joint_trajectory").JointTrajectory

WIDTH, HEIGHT = 320, 240
FOCAL_LENGTH = WIDTH / 2 / math.tan(1.064 / 2)
"""In pixels, for the field of view in the robot's description."""
LENS = Intrinsics(FOCAL_LENGTH, FOCAL_LENGTH, (WIDTH - 1) / 2, (HEIGHT - 1) / 2)
PIXEL_NOISE = 2.0
SONAR_NOISE = 0.005
CAMERA_TOPIC = "/humanoid/camera/image"


@dataclass(frozen=True, eq=False)
class Stance:
    """The simulator's truth, for reports and tests."""

    stamp: float
    links: Mapping[str, np.ndarray]
    """Each link's 4 by 4 pose in the world."""

    @property
    def pose(self) -> Pose:
        base = self.links["base_footprint"]
        return Pose(float(base[0, 3]), float(base[1, 3]), math.atan2(base[1, 0], base[0, 0]))

    @property
    def angles(self) -> dict[str, float]:
        def turned(link: str) -> np.ndarray:
            return np.asarray(self.links["base_footprint"][:3, :3].T @ self.links[link][:3, :3])

        head = turned("Head")
        angles = {
            "HeadYaw": math.atan2(-head[0, 1], head[1, 1]),
            "HeadPitch": math.atan2(-head[2, 0], head[2, 2]),
        }
        for side in "LR":
            arm = turned(f"{side}Bicep")
            angles[f"{side}ShoulderPitch"] = math.atan2(arm[0, 2], arm[2, 2])
            angles[f"{side}ShoulderRoll"] = math.atan2(arm[1, 0], arm[1, 1])
        return angles


class HumanoidLink:
    """Calls `report` with each reading, on Gazebo's thread."""

    def __init__(
        self, report: Callable[[Reading], None], rng: np.random.Generator, partition: str = ""
    ) -> None:
        self._node, self._report, self._rng = connect(partition), report, rng
        self.odometry = DriftingOdometry(rng)
        self.stance: Stance | None = None
        self._walk = self._node.advertise(WALK_TOPIC, Twist)
        self._joints = self._node.advertise("/humanoid/joint_trajectory", JointTrajectory)
        self._node.subscribe(Poses, POSE_TOPIC, self._on_poses)
        for side in SIDES:
            topic = f"/humanoid/sonar/{side}"
            self._node.subscribe(LaserScan, topic, partial(self._on_scan, side))

    def watch(self, wanted: bool) -> None:
        """Gazebo renders the camera only while it is watched."""
        if wanted and CAMERA_TOPIC not in self._node.subscribed_topics():
            self._node.subscribe(Image, CAMERA_TOPIC, self._on_image)
        elif not wanted and CAMERA_TOPIC in self._node.subscribed_topics():
            self._node.unsubscribe(CAMERA_TOPIC)

    def walk(self, walk: Walk) -> None:
        self._walk.publish(Twist(linear={"x": walk.forward}, angular={"z": walk.turn}))

    def move(self, trajectory: Trajectory) -> None:
        """Joints that are stiff in Gazebo are ignored."""
        message = JointTrajectory(joint_names=trajectory.joints)
        for time, positions, velocities in zip(
            trajectory.times, trajectory.positions, trajectory.velocities, strict=True
        ):
            sec, nsec = divmod(round(time * 1e9), 10**9)
            due = {"sec": sec, "nsec": nsec}
            message.points.add(positions=positions, velocities=velocities, time_from_start=due)
        self._joints.publish(message)

    def close(self) -> None:
        self.walk(STAND)
        for topic in self._node.subscribed_topics():
            self._node.unsubscribe(topic)

    def _on_poses(self, message: Any) -> None:
        poses = {pose.name.split("::")[-1]: _matrix(pose) for pose in message.pose}
        model = poses.pop("humanoid")
        stamp = _seconds(message.pose[0])
        self.stance = Stance(stamp, {name: model @ pose for name, pose in poses.items()})
        self._report(Joints(stamp, self.stance.angles))
        self._report(Odometry(stamp, self.odometry.follow(self.stance.pose)))

    def _on_scan(self, side: Side, scan: Any) -> None:
        # A ray that ends inside the sensor's own blind zone comes as minus infinity.
        nearest = min(scan.ranges) + self._rng.normal(0, SONAR_NOISE)
        self._report(Echo(_seconds(scan), side, max(nearest, SONAR_RANGE[0])))

    def _on_image(self, image: Any) -> None:
        sharp = np.frombuffer(image.data, np.uint8).reshape(image.height, image.width, 3)
        rgb = cv2.resize(sharp, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA)
        grain = PIXEL_NOISE * self._rng.standard_normal(rgb.shape, np.float32)
        self._report(Sight(_seconds(image), cv2.add(rgb, grain, dtype=cv2.CV_8U), LENS))


def _seconds(message: Any) -> float:
    return float(message.header.stamp.sec + message.header.stamp.nsec * 1e-9)


def _matrix(pose: Any) -> np.ndarray:
    at, turn = pose.position, pose.orientation
    rotation = quat2mat([turn.w, turn.x, turn.y, turn.z])
    return np.asarray(compose([at.x, at.y, at.z], rotation, np.ones(3)))
