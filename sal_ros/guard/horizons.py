"""A trajectory, handed to its controller a little at a time.

Each horizon follows the trajectory for a while, and then brakes to rest along the same path. If
the next comes in time, the two agree where they meet, and the braking never happens. They are
stamped on the controller's clock, so it does not matter how long each is on its way.
"""

import math
from bisect import bisect_left, bisect_right
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from sal_ros.manipulation.motion import Array, Trajectory
from sal_ros.robot.profile import Limits

LAG = 0.2
"""Seconds by which a servo may trail its command, and not be counted as off course."""
RENEWALS = 4
"""In the length of one horizon."""
GENTLE = 0.1
"""The most that the squared rate changes between two points, for the sums below to hold."""
HEADROOM = 0.97
"""The share of the acceleration limit that a change of rate may use; the rest is for rounding."""


class Mark(NamedTuple):
    """When one point of the trajectory is passed, and at what share of its planned speed."""

    point: int
    time: float
    rate: float


_TIME = attrgetter("time")


class Horizons:
    """Times are seconds on any one clock that keeps the controller's pace."""

    def __init__(self, trajectory: Trajectory, limits: Limits) -> None:
        self.trajectory = trajectory
        self._limit = HEADROOM * limits.acceleration
        self._length, self._latency = limits.horizon, limits.latency
        self._spans = np.diff(trajectory.times)
        velocities, spans = trajectory.velocities, self._spans[:, None]
        # Between two points, a joint accelerates by  planned * rate² + leverage * Δ(rate²).
        self._planned = np.diff(velocities, axis=0) / spans
        self._leverage = ((velocities[1:] + velocities[:-1]) / (2 * spans) + self._planned) / 2
        self._course = [Mark(0, -math.inf, 1.0)]
        self._renew_at = -math.inf
        self.stopped = False
        """No more of it is handed over."""

    @property
    def end(self) -> float:
        """When what has been handed over comes to rest."""
        return self._course[-1].time

    @property
    def point(self) -> int:
        """At which of the trajectory's points."""
        return self._course[-1].point

    @property
    def rest(self) -> Array:
        """And where."""
        return np.asarray(self.trajectory.positions[self.point])

    @property
    def complete(self) -> bool:
        return self.stopped or self.point == len(self._spans)

    def is_due(self, now: float) -> bool:
        return now >= self._renew_at and not self.complete

    def error(self, now: float, angles: Array) -> float:
        """How far the arm is from anywhere that it could rightly be now, by its worst joint."""
        points = [mark.point for mark in self._between(now - LAG, now)]
        return float(np.abs(self.trajectory.positions[points] - angles).max(axis=1).min())

    def plan(self, now: float, crumb: float = 0.0) -> list[Mark]:
        """The next course: the last one for as long as it is too late to change, then onwards.

        It leaves no `crumb` of the trajectory, in seconds, for yet another.
        """
        course = self._between(now - LAG, now + self._length / 2)
        if self.end < now + self._latency:
            start = course[-1]._replace(time=now + self._latency)
            course = [start] if self.end <= now else [*course, start]
        last = len(self._spans)
        while course[-1].point < last and course[-1].time < now + self._length:
            course.append(self._next(course[-1], +1))
        braked, times = self._braked(course), self.trajectory.times
        if times[braked[-1].point] < times[last] - crumb:
            return braked
        # The trajectory's own end is as near a place to rest as any.
        while course[-1].point < last:
            course.append(self._next(course[-1], +1))
        return course

    def plan_stop(self, now: float) -> list[Mark]:
        """The last course for as long as a message may take, then to rest as soon as may be."""
        return self._braked(self._between(now - LAG, now + self._latency))

    def commit(self, course: list[Mark], now: float) -> Trajectory:
        """Take a course as handed over, and return it with times counted from its `stamp`."""
        first = max(0, bisect_right(course, now, key=_TIME) - 1)
        self._course = course
        self._renew_at = now + self._length / RENEWALS
        points, times, rates = map(np.array, zip(*course[first:], strict=True))
        whole = self.trajectory
        velocities = whole.velocities[points] * rates[:, None]
        return Trajectory(
            whole.joints, times - times[0], whole.positions[points], velocities, float(times[0])
        )

    def _between(self, start: float, end: float) -> list[Mark]:
        """The marks of that time, and one more on either side."""
        first = max(0, bisect_right(self._course, start, key=_TIME) - 1)
        return self._course[first : bisect_left(self._course, end, key=_TIME) + 1]

    def _braked(self, course: list[Mark]) -> list[Mark]:
        course = course.copy()
        while course[-1].point < len(self._spans) and course[-1].rate > 0:
            course.append(self._next(course[-1], -1))
        return course

    def _next(self, mark: Mark, direction: int) -> Mark:
        """One point on, having sped up or slowed down as hard as every joint allows."""
        squared = mark.rate**2
        if direction < 0 or squared < 1.0:
            leverage = direction * self._leverage[mark.point]
            spare = self._limit - np.sign(leverage) * self._planned[mark.point] * squared
            most = min(max((spare / np.maximum(np.abs(leverage), 1e-9)).min(), 0.0), GENTLE)
            # A crumb of speed left over would make the last stretch take for ever.
            halfway = direction < 0 and most < squared < 2 * most
            squared += -squared / 2 if halfway else direction * most
        rate = math.sqrt(min(max(squared, 0.0), 1.0))
        time = mark.time + 2 * self._spans[mark.point] / (mark.rate + rate)
        return Mark(mark.point + 1, float(time), rate)
