"""Triggers Gazebo's lookout: often while the robot moves, and seldom while it rests."""

import math
from collections.abc import Callable, Sequence

BUSY, IDLE = 0.06, 1.0
"""Simulated seconds between two frames."""
AFTERWARDS = 2.0
"""Seconds for which the robot still counts as moving."""
STILL = 0.02
"""Radians, or metres, a second."""


class Shutter:
    def __init__(self, trigger: Callable[[], None]) -> None:
        self._trigger = trigger
        self._moved_at = self._triggered_at = -math.inf

    def follow(self, now: float, velocities: Sequence[float]) -> None:
        """Take in a joint state."""
        if max(map(abs, velocities), default=0.0) > STILL:
            self._moved_at = now
        period = BUSY if now < self._moved_at + AFTERWARDS else IDLE
        if not 0 <= now - self._triggered_at < period:
            self._triggered_at = now
            self._trigger()
