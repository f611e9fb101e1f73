"""The two ways to lead a controller along a trajectory, a horizon at a time.

Times are seconds on the body's clock, and so is the stamp of what is to be sent, if it has one.
"""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sal_ros.guard.horizons import LAG, Horizons
from sal_ros.manipulation.motion import CREEP, Array, Trajectory
from sal_ros.robot.profile import Limits

HOLD_TIME = 0.2
"""Seconds that a controller which interpolates is given to bring the arm back to a hold."""
ENDING = 0.3
"""Seconds by which the executor may be ahead in seeing that a motion has ended."""
PATIENCE = 2.0
"""Seconds that an arm is given to get to where a motion goes on from, or to get any further."""
LEAD_IN = 0.04
"""The least time in which a controller is to go from where the arm is to a first point."""


class State(NamedTuple):
    now: float
    angles: Array
    velocities: Array


def one_point(joints: tuple[str, ...], angles: Array, due: float = HOLD_TIME) -> Trajectory:
    """A stop at those angles, from wherever the arm is when it arrives."""
    return Trajectory(joints, np.array([due]), angles[None], 0 * angles[None], stops=True)


def stopping_time(trajectory: Trajectory, limits: Limits, keeps_time: bool) -> float:
    """Seconds from the guard's word to rest, at the motion's top speed."""
    speed = float(trajectory.peak_speeds().max())
    braking = speed / limits.acceleration if keeps_time else _cubic_braking(speed, limits)
    return limits.latency + braking


def _cubic_braking(speed: float, limits: Limits) -> float:
    most = limits.acceleration
    due = (speed + math.sqrt(speed**2 + 24 * most * speed * limits.latency)) / (2 * most)
    return max(due, HOLD_TIME)


def _distance(one: Array, other: Array) -> float:
    return float(np.abs(one - other).max())


class Overlapping:
    """For a controller that keeps time: each horizon replaces the last before that brakes."""

    def __init__(self, trajectory: Trajectory, limits: Limits, now: float) -> None:
        self.horizons = Horizons(trajectory, limits)
        self._limits, self._began = limits, now

    def is_under_way(self, state: State) -> bool:
        """The controller has been sent something that it has not finished."""
        return state.now < self.horizons.end

    def is_ending(self, state: State) -> bool:
        horizons = self.horizons
        return horizons.complete and horizons.end < state.now + ENDING and self._is_at_rest(state)

    def is_over(self, state: State) -> bool:
        return self.horizons.complete and state.now > self.horizons.end + LAG

    def follow(self, state: State) -> bool:
        """False if the arm is off its course."""
        late = state.now >= max(self.horizons.end, self._began) + PATIENCE
        if late and not self._is_at_rest(state):
            return False
        return self.horizons.error(state.now, state.angles) <= self._limits.tracking_error

    def renewal(self, state: State, is_fresh: Callable[[], bool]) -> Trajectory | None:
        """What is to be sent now, if anything."""
        horizons, now = self.horizons, state.now
        if not horizons.is_due(now) or (now >= horizons.end and not self._is_at_rest(state)):
            return None
        course = horizons.plan(now)
        # A horizon that comes after the arm has begun to brake would make it jump.
        return horizons.commit(course, now) if is_fresh() else None

    def brake(self, state: State) -> Trajectory | None:
        """What brings the arm to rest on its path, within the acceleration limit."""
        self.horizons.stopped = True
        return replace(
            self.horizons.commit(self.horizons.plan_stop(state.now), state.now), stops=True
        )

    def _is_at_rest(self, state: State) -> bool:
        return _distance(state.angles, self.horizons.rest) <= self._limits.starting_error


class Stepwise:
    """For a controller that a speed slider may slow: each horizon waits for the last to end.

    Such a controller sets its slowed clock back to the true time at each message. So no stamp can
    join two horizons in mid-motion, and its command would jump by all that it had fallen behind.
    """

    def __init__(self, trajectory: Trajectory, limits: Limits, speeds: Array, now: float) -> None:
        self.horizons = Horizons(trajectory, limits.model_copy(update={"latency": 0.0}))
        self._limits, self._speeds = limits, speeds
        self._points, self._earliest = trajectory.positions[:1], np.array([now])
        """The arm is to pass these, and none before its time."""
        self._reached, self._stood, self._advanced = 0, trajectory.positions[0], now
        """Which of them it has come to, and where and when it last got further."""

    def is_under_way(self, state: State) -> bool:
        return not self._has_arrived(state)

    def is_ending(self, state: State) -> bool:
        in_time = self._earliest[-1] < state.now + ENDING
        return self.horizons.complete and in_time and self._is_near_rest(state)

    def is_over(self, state: State) -> bool:
        return self.horizons.complete and self._has_arrived(state)

    def follow(self, state: State) -> bool:
        """The arm may be as slow as it likes, while it keeps to the path and gets further."""
        possible = max(int(np.searchsorted(self._earliest, state.now)), self._reached) + 1
        ahead = self._points[self._reached : possible]
        further = int(np.linalg.norm(ahead - state.angles, axis=1).argmin())
        if further or _distance(state.angles, self._stood) > CREEP:
            self._reached += further
            self._stood, self._advanced = state.angles, state.now
        if state.now > self._advanced + PATIENCE and not self._is_near_rest(state):
            return False
        return _distance(state.angles, self._points[self._reached]) <= self._limits.tracking_error

    def renewal(self, state: State, is_fresh: Callable[[], bool]) -> Trajectory | None:
        if self.horizons.complete or not self._has_arrived(state):
            return None
        # The horizons' own clock stands still between two of them.
        start = max(self.horizons.end, 0.0)
        horizon = self.horizons.commit(self.horizons.plan(start, crumb=ENDING), start)
        times = horizon.times + self._lead_in(state, horizon.positions[0])
        self._expect(horizon.positions, state.now + times, state.now)
        return replace(horizon, times=times, stamp=0.0)

    def brake(self, state: State) -> Trajectory | None:
        """One point further along the path, or nothing if the motion's own end is as near.

        The controller draws a cubic to it, which has time enough whenever the message arrives.
        """
        self.horizons.stopped, limits = True, self._limits
        speed = np.abs(state.velocities).max()
        bound = min(speed + limits.acceleration * limits.latency, self._speeds.max())
        due = _cubic_braking(bound, limits)
        whole = self.horizons.trajectory
        here = self.horizons.point - (len(self._points) - 1 - self._reached)
        path = np.vstack([state.angles, whole.positions[here + 1 :]])
        gone = np.append(0.0, np.cumsum(np.abs(np.diff(path, axis=0)).max(axis=1)))
        if gone[-1] < speed * due / 2:
            return None
        path = path[: np.searchsorted(gone, speed * due / 2) + 1]
        earliest = np.append(np.full(len(path) - 1, state.now), state.now + limits.latency + due)
        self._expect(path, earliest, state.now)
        return one_point(whole.joints, path[-1], due)

    def _expect(self, points: Array, earliest: Array, now: float) -> None:
        self._points, self._earliest = points, earliest
        self._reached, self._advanced = 0, now

    def _is_near_rest(self, state: State) -> bool:
        return _distance(state.angles, self._points[-1]) <= self._limits.starting_error

    def _has_arrived(self, state: State) -> bool:
        """A servo with an offset never gets nearest to the very last point."""
        stands = self._reached == len(self._points) - 1 or state.now > self._advanced + ENDING
        return stands and state.now >= self._earliest[-1] and self._is_near_rest(state)

    def _lead_in(self, state: State, first: Array) -> float:
        """Seconds in which a cubic from the arm to that point keeps the limits."""
        gaps, most = np.abs(first - state.angles), self._limits.acceleration
        gently = np.sqrt(6 * gaps / most) + 4 * np.abs(state.velocities) / most
        return float(max(LEAD_IN, gently.max(), (2 * gaps / self._speeds).max()))
