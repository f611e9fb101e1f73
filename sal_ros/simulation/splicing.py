"""Gives Gazebo's trajectory controller the stamps that joint_trajectory_controller honours.

Gazebo's starts a trajectory when it arrives (with `use_header_start_time`, never). So a stamped
one waits here for the next reading of the clock, and goes on without the points that are past.
"""

import threading
from collections import deque
from collections.abc import Callable
from typing import Any

BILLION = 10**9
MAX_WAITING = 20


class Splicer:
    """Times are nanoseconds of simulated time. Trajectories are gz.msgs.JointTrajectory."""

    def __init__(self, publish: Callable[[Any], None]) -> None:
        self._publish = publish
        self._waiting: deque[tuple[int, Any]] = deque(maxlen=MAX_WAITING)
        self._delay = 0
        self._now = 0
        self._lock = threading.Lock()

    def add(self, trajectory: Any, stamp: int) -> None:
        with self._lock:
            if stamp and trajectory.points:
                self._waiting.append((stamp, trajectory))
            else:
                self._waiting.clear()
                self._publish(trajectory)

    def tick(self, now: int) -> None:
        with self._lock:
            if now < self._now:
                self._waiting.clear()
            self._now = now
            while self._waiting:
                stamp, trajectory = self._waiting[0]
                # A start from rest is never cut short, however busy the machine is. What follows
                # on from it is late by the same time.
                if not any(trajectory.points[0].velocities):
                    self._delay = max(now - stamp, 0)
                if (past := now - self._delay - stamp) < 0:
                    return
                self._waiting.popleft()
                self._publish(_shortened(trajectory, past))


def _shortened(trajectory: Any, past: int) -> Any:
    points = trajectory.points
    times = [p.time_from_start.sec * BILLION + p.time_from_start.nsec - past for p in points]
    gone = min(sum(time < 0 for time in times), len(times) - 1)
    del points[:gone]
    for point, time in zip(points, times[gone:], strict=True):
        point.time_from_start.sec, point.time_from_start.nsec = divmod(max(time, 0), BILLION)
    return trajectory
