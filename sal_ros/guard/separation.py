"""Keep a moving arm away from whatever has come into its way: a protective stop, which resumes."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.spatial import KDTree

from sal_ros.manipulation.motion import Array
from sal_ros.manipulation.sweep import Sweep
from sal_ros.world.things import Vector

HYSTERESIS = 0.03
"""Metres by which an intruder must draw back beyond the separation, for the way to be clear."""
LUNGE = 0.2
"""Metres that are added to the separation from what moves: how far it gets before an arm stops."""
STIRRED, LINGER = 0.045, 0.6
"""A point that is so many metres from all the last frame's is moving, for so many seconds."""


class Intruders:
    """Points (n, 3) on whatever has come in among the arms."""

    def __init__(self, steady: Callable[[], float]) -> None:
        self._steady, self._seen_at = steady, -np.inf
        self._points = self._moving = np.empty((0, 3))

    def see(self, points: Sequence[Vector]) -> None:
        before, self._points = self._points, np.reshape(points, (-1, 3))
        self._moving = self._points[KDTree(before).query(self._points)[0] > STIRRED]
        self._seen_at = self._steady()

    def distance(self, sweep: Sweep, angles: Array) -> float:
        """From what is left of the motion to the nearest that they may soon be."""
        moving = self._moving if self._steady() < self._seen_at + LINGER else self._moving[:0]
        return min(sweep.distance(self._points, angles), sweep.distance(moving, angles) - LUNGE)
