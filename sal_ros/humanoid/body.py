"""The humanoid's body as its behaviours know it: what it senses now, and how to move it."""

import math
from collections import deque
from collections.abc import Iterator, Mapping
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from sal_ros.humanoid.anatomy import HEAD, JOINTS, SONAR_RANGE
from sal_ros.humanoid.kinematics import ARMS_DOWN, Angles, camera_pose, motion, within_limits
from sal_ros.humanoid.localiser import Localiser, restarted
from sal_ros.humanoid.poses import Pose
from sal_ros.humanoid.reflex import Reflex
from sal_ros.humanoid.roaming import Roamer
from sal_ros.humanoid.room_map import RoomMap
from sal_ros.humanoid.senses import STAND, Echo, Joints, Odometry, Side, Sight, Walk
from sal_ros.manipulation.motion import Trajectory
from sal_ros.robot.setting import Setting

Behaviour = Iterator[None]
"""Something that the body does. It yields to wait for the next reading of odometry."""

HISTORY = 100
"""Readings that are kept, to tell where the camera was when a late picture was taken."""
BLUR = 0.04
"""Radians by which the camera may turn around a picture's moment, for it to be used."""
RAISED = 0.9
"""An arm above this shoulder pitch is in front of the sonars."""
BERTH = 0.06
THERE = 0.01
SAG = 0.12
"""A joint this many radians from where it was sent has got there, as well as a NAO's does."""


class BehaviourError(Exception):
    """A behaviour cannot be carried through. Its text says why, as a clause."""


class Motors(Protocol):
    """The way to the guard's gate."""

    def walk(self, key: str, walk: Walk, /) -> object: ...

    def move(self, key: str, trajectory: Trajectory, /) -> object: ...


class Body:
    def __init__(
        self, setting: Setting, room_map: RoomMap, motors: Motors, rng: np.random.Generator
    ) -> None:
        self.room_map, self.speed = room_map, setting.speed
        self.localiser = Localiser(Pose(*setting.start), setting.markers)
        self.roamer, self.reflex = Roamer(rng, setting.speed), Reflex()
        self.key = ""
        """The guard's, which every command bears."""
        self.berth = BERTH
        """Metres taken off each echo, since toes and plinths jut out below what a sonar hears."""
        self.now = 0.0
        """Seconds on the body's own clock."""
        self.odometry = Pose()
        self.walked = 0.0
        self.angles: Angles = {}
        self.pictures = 0
        """How many sharp ones it has taken."""
        self._motors = motors
        self._walking = False
        self._echoes: dict[Side, Echo] = {}
        self._past: deque[tuple[float, Pose, tuple[float, float]]] = deque(maxlen=HISTORY)

    @property
    def pose(self) -> Pose:
        """In the world, as it believes."""
        return self.localiser.pose

    def local(self, point: ArrayLike) -> np.ndarray:
        """A point of the world in the body's frame."""
        return np.asarray(np.linalg.solve(self.pose.matrix(), np.append(point, 1))[:3])

    def feel(self, joints: Joints) -> None:
        felt = {name: a for name, a in joints.angles.items() if name in JOINTS and math.isfinite(a)}
        self.angles |= felt

    def count(self, odometry: Odometry) -> None:
        if restarted(self.odometry, odometry.pose):
            self.roamer.forget()
            self.reflex = Reflex()
        else:
            self.walked += self.odometry.distance(odometry.pose.point)
        self.now, self.odometry = odometry.stamp, odometry.pose
        self.localiser.follow(odometry.pose)
        if self.angles.keys() >= set(HEAD):
            self._past.append((self.now, self.odometry, self.head))

    @property
    def head(self) -> tuple[float, float]:
        return self.angles["HeadYaw"], self.angles["HeadPitch"]

    def hear(self, echo: Echo) -> None:
        """Each pair of echoes goes to the reflex and the roamer, with those of the map."""
        raised = any(self.angles.get(f"{side}ShoulderPitch", 0.0) < RAISED for side in "LR")
        if raised or math.isnan(echo.distance):
            return
        self._echoes[echo.side] = echo
        if len(self._echoes) == 2:
            pair = self._echoes.pop("left"), self._echoes.pop("right")
            heard = (max(e.distance - self.berth, SONAR_RANGE[0]) for e in pair)
            left, right = map(min, heard, self.room_map.echoes(self.pose))
            stamp = min(e.stamp for e in pair)
            where = min(self._past, key=lambda past: abs(past[0] - stamp), default=None)
            odometry = where[1] if where else self.odometry
            self.reflex.hear(stamp, odometry, left, right)
            self.roamer.hear(odometry, left, right)

    def see(self, sight: Sight) -> np.ndarray | None:
        """Read its markers, and give the camera's pose in the world; None if it was turning."""
        around = sorted(self._past, key=lambda past: abs(past[0] - sight.stamp))[:2]
        if len(around) < 2 or abs(around[0][0] - sight.stamp) > 0.25:
            return None
        (_, then, head), (_, near, near_head) = around
        if abs(then.to(near).yaw) + np.abs(np.subtract(head, near_head)).sum() > BLUR:
            return None
        camera = self.odometry.to(then).matrix() @ camera_pose(*head)
        self.localiser.see(sight, camera)
        self.pictures += 1
        return np.asarray(self.pose.matrix() @ camera)

    def walk(self, walk: Walk) -> None:
        """For the next tenth of a second, as far as the reflex allows."""
        self._walking = True
        self._motors.walk(self.key, self.reflex.check(self.now, self.odometry, walk))

    def stand(self) -> None:
        if self._walking:
            self._walking = False
            self._motors.walk(self.key, STAND)

    def start_moving(self, angles: Mapping[str, float]) -> tuple[Angles, float]:
        """Set out for these, with the arms otherwise down. Gives the goal, and the seconds."""
        if not self._past:
            raise BehaviourError("I cannot feel where my joints are")
        goal = within_limits({**ARMS_DOWN, **angles})
        goal = {name: angle for name, angle in goal.items() if name in self.angles}
        if self._off(goal) < THERE:
            return goal, 0.0
        # A head that is not named is kept still, rather than left to an earlier motion.
        trajectory = motion(
            self.angles, within_limits(dict(zip(HEAD, self.head, strict=True))) | goal
        )
        self._motors.move(self.key, trajectory)
        return goal, trajectory.duration

    def assume(self, angles: Mapping[str, float]) -> Behaviour:
        """The same, and wait until they are reached. Raises BehaviourError."""
        for _ in range(3):
            goal, duration = self.start_moving(angles)
            yield from self.wait(duration)
            deadline = self.now + 0.3
            while self._off(goal) > 3 * THERE and self.now < deadline:
                yield
            if self._off(goal) < SAG:
                return
        raise BehaviourError("my joints do not follow")

    def wait(self, seconds: float) -> Behaviour:
        until = self.now + seconds
        while self.now < until:
            yield

    def watch(self, pictures: int) -> Behaviour:
        """Keep still for this many pictures, or for as long as they ought to take."""
        wanted, deadline = self.pictures + pictures, self.now + pictures + 0.5
        while self.pictures < wanted and self.now < deadline:
            yield

    def _off(self, goal: Angles) -> float:
        return max((abs(angle - self.angles[name]) for name, angle in goal.items()), default=0.0)
