"""From TD-FALCON's choices to a walk. Metres, radians and seconds, in the odometry's frame."""

import math
from collections import deque
from typing import NamedTuple

import numpy as np

from sal_ros.art import FALCON
from sal_ros.humanoid.anatomy import MAX_TURN_RATE
from sal_ros.humanoid.footprints import Point
from sal_ros.humanoid.poses import Pose, wrapped
from sal_ros.humanoid.roaming.echoes import Echoes
from sal_ros.humanoid.roaming.policy import STEP, load_policy, survey
from sal_ros.humanoid.senses import Walk
from sal_ros.robot.setting import MAX_SPEED

ALIGNED = 0.2
"""It walks only while it faces its heading this well."""
TURN_GAIN = 3.0
HELD_TICKS = 15
"""Calls of `steer` by which a step may overrun, before it takes the way to be barred."""
FASTEST_TICK = 0.1
PATIENCE = 14
"""Choices that bring an aim no nearer, before it makes for somewhere else."""
TRIP = 1.5
"""How far off it sets an aim of its own."""
OPENNESS = 4
"""The metres of novelty that a metre of free way is worth, in choosing such an aim."""
REACHED = 0.3
TRAIL = 400
"""Steps that it remembers, so as to go where it has not been."""


class _Step(NamedTuple):
    start: Point
    heading: float


class _Aim:
    """A point to make for, and whether that is getting anywhere."""

    def __init__(self, point: Point) -> None:
        self.point = point
        self._nearest = math.inf
        self._choices = 0

    def stalled(self, pose: Pose) -> bool:
        """Counts a choice."""
        self._choices += 1
        if pose.distance(self.point) < self._nearest - STEP / 2:
            self._nearest, self._choices = pose.distance(self.point), 0
        return self._choices > PATIENCE


class Roamer:
    """Call `hear` and `steer` five to ten times a second. It never walks backwards or sideways."""

    def __init__(
        self,
        rng: np.random.Generator,
        speed: float = MAX_SPEED,
        turn_rate: float = MAX_TURN_RATE,
        policy: FALCON | None = None,
    ) -> None:
        self._rng, self._speed, self._turn_rate = rng, speed, turn_rate
        self._policy = load_policy() if policy is None else policy
        self.forget()

    def forget(self) -> None:
        """Start afresh, as after a stop or a jump of the odometry."""
        self._echoes = Echoes()
        self._trail: deque[complex] = deque(maxlen=TRAIL)
        self._errand: _Aim | None = None
        self._trip: _Aim | None = None
        self._step: _Step | None = None
        self._pushes = self._refusals = 0

    def hear(self, pose: Pose | tuple[float, float, float], left: float, right: float) -> None:
        """The sonars' distances, infinite for no echo."""
        self._echoes.hear(Pose(*pose), left, right)

    def steer(self, pose: Pose | tuple[float, float, float], target: Point | None) -> Walk:
        """The walk towards the target, or to explore if there is none. The caller ends it."""
        pose = Pose(*pose)
        if self._step and pose.distance(self._step.start) >= STEP:
            self._trail.append(complex(pose.x, pose.y))
            self._step, self._refusals = None, 0
        step = self._step = self._step or self._choose(pose, target)
        error = wrapped(step.heading - pose.yaw)
        turn = min(max(TURN_GAIN * error, -self._turn_rate), self._turn_rate)
        if abs(error) > ALIGNED:
            return Walk(0.0, turn)
        self._pushes += 1
        if self._pushes > HELD_TICKS + STEP / self._speed / FASTEST_TICK:
            self._echoes.block(pose)
        elif self._echoes.clearances(pose, [step.heading])[0] > STEP - pose.distance(step.start):
            return Walk(self._speed, turn)
        self._step = None
        self._refusals += 1
        return Walk()

    def _choose(self, pose: Pose, target: Point | None) -> _Step:
        ways = survey(self._echoes, pose, self._aim(pose, target))
        # A fixed policy could otherwise turn to and fro for ever between two barred ways.
        exploration = 0.5 if self._refusals > 3 else 0.0
        action = self._policy.choose(ways.state, self._rng, exploration)
        self._pushes = 0
        return _Step(pose.point, ways.headings[action])

    def _aim(self, pose: Pose, target: Point | None) -> Point:
        """The target, unless it is exploring or has to get out of a dead end first."""
        if target and not (self._errand and math.dist(target, self._errand.point) < REACHED):
            self._errand, self._trip = _Aim(target), None
        if self._trip:
            if self._worth_going_on(pose, self._trip):
                return self._trip.point
            # What lies behind a wall is never visited, and must not stay the newest place.
            self._trail.append(complex(*self._trip.point))
        self._trip = None
        if target and self._errand and not self._errand.stalled(pose):
            return target
        self._errand = _Aim(target) if target else None
        self._trip = _Aim(self._somewhere_new(pose, target))
        return self._trip.point

    def _worth_going_on(self, pose: Pose, trip: _Aim) -> bool:
        """An aim of its own may well lie behind a wall, so it is given up at the first obstacle."""
        (clearance,) = self._echoes.clearances(pose, [pose.yaw + pose.bearing(trip.point)])
        return pose.distance(trip.point) > REACHED and clearance > STEP and not trip.stalled(pose)

    def _somewhere_new(self, pose: Pose, target: Point | None) -> Point:
        """A point in an open direction, far from the trail, and rather towards any target."""
        headings = self._rng.uniform(-math.pi, math.pi, 16)
        points = complex(pose.x, pose.y) + TRIP * np.exp(1j * headings)
        novelty = abs(points[:, None] - np.array(self._trail)).min(axis=1, initial=TRIP)
        room = np.minimum(self._echoes.clearances(pose, headings.tolist()), 0.5)
        detour = abs(points - complex(*target)) if target else 0.0
        straight_on = np.cos(headings - pose.yaw)
        best = points[(novelty + OPENNESS * room + straight_on / 4 - detour / 4).argmax()]
        return (float(best.real), float(best.imag))
