"""Speed and separation monitoring: an arm stops for what is in its way, or is coming into it."""

from collections import deque
from collections.abc import Callable, Sequence

import numpy as np
from scipy.spatial import KDTree

from sal_ros.manipulation.motion import Array
from sal_ros.manipulation.sweep import Sweep
from sal_ros.world.things import Vector

HYSTERESIS = 0.03
"""Metres by which an intruder must draw back beyond the separation, for the way to be clear."""
REACTION = 0.25
"""Seconds from a hand's move to the guard's hearing of it: a frame's period, and its search."""
FASTEST = 1.6
"""Metres a second. What has only just been seen is taken to come at this speed."""
BASELINE = 0.3
"""Seconds over which an intruder's speed is measured."""
STIRRED = 0.045
"""A point that is within so many metres of an earlier one has not moved."""


class Intruders:
    """Points (n, 3) on whatever has come in among the arms."""

    def __init__(self, clock: Callable[[], float]) -> None:
        """The `clock` is the body's."""
        self._clock = clock
        self._seen: deque[tuple[float, Array]] = deque([(-np.inf, np.empty((0, 3)))], maxlen=100)
        """People. Each holds from its time until the next."""
        self._things: Array = np.empty((0, 3))

    def see(self, people: Sequence[Vector], things: Sequence[Vector] = ()) -> None:
        self._seen.append((self._clock(), np.reshape(people, (-1, 3))))
        self._things = np.reshape(things, (-1, 3))

    def distance(self, sweep: Sweep, angles: Array, stopping: float) -> float:
        """From what is left of the motion to the nearest that they may be once it has stopped.

        That takes `stopping` seconds.
        """
        things = sweep.distances(self._things, angles).min() if len(self._things) else np.inf
        return min(float(things), self._from_people(sweep, angles, stopping))

    def _from_people(self, sweep: Sweep, angles: Array, stopping: float) -> float:
        """Each point is taken to go on closing in on that path as fast as it has been."""
        while len(self._seen) > 1 and self._seen[1][0] <= self._clock() - BASELINE:
            self._seen.popleft()
        before, now = self._seen[0][1], self._seen[-1][1]
        if not len(now):
            return np.inf
        distances, speeds = sweep.distances(now, angles), np.full(len(now), FASTEST)
        steps, origins = KDTree(before).query(now)
        if (traced := steps < FASTEST * BASELINE).any():
            gained = sweep.distances(before[origins[traced]], angles) - distances[traced]
            speeds[traced] = np.where(steps[traced] > STIRRED, gained.clip(0.0) / BASELINE, 0.0)
        return float((distances - speeds * (REACTION + stopping)).min())
