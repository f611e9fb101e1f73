"""A short memory of echoes, in the frame of the odometry. Metres and radians.

A sonar tells only how far the nearest thing in its wide cone is. So an echo may have come from
anywhere on an arc, and all that is nearer is empty. As the robot turns and walks, what it hears
to be empty wears the arcs away, and what is left lies about where the things are.
"""

import cmath
import math
from collections import deque
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sal_ros.humanoid.anatomy import LEFT_SONAR, RADIUS, SONAR_CONE, SONAR_RANGE
from sal_ros.humanoid.poses import Pose

CELL = 0.04
MEMORY = 3.0
"""How far the robot walks before it forgets a cell: odometry drifts, and people move."""
HALF_WIDTH = RADIUS + 0.05
NOSE = RADIUS + 0.09
"""The room that it keeps to each side and in front."""

# The grid wraps round, and is wide enough that a cell is forgotten before it is met again.
_CELLS = 128
_REACH = math.ceil(SONAR_RANGE[1] / CELL)
_STEPS = np.arange(-_REACH, _REACH + 1)
_OFFSETS = CELL * (_STEPS[:, None] + 1j * _STEPS)
_UNKNOWN, _EMPTY, _ECHO = range(3)


def sonars(pose: Pose) -> tuple[Pose, Pose]:
    """Where the left and the right sonar are, and which way they face."""
    x, y, yaw = LEFT_SONAR
    return pose.then(Pose(x, y, yaw)), pose.then(Pose(x, -y, -yaw))


def nearest_echoes(pose: Pose, surfaces: NDArray[np.complexfloating]) -> tuple[float, float]:
    """From each sonar to the nearest of these points in its cone, at any range; or infinity."""

    def echo(sonar: Pose) -> float:
        away, cone = _in_cone(sonar, surfaces)
        return float(away.min(where=cone, initial=math.inf))

    left, right = map(echo, sonars(pose))
    return left, right


def as_read(distance: float) -> float:
    """What a sonar reports for an echo from so far."""
    least, most = SONAR_RANGE
    return max(distance, least) if distance < most else math.inf


def _in_cone(sonar: Pose, points: NDArray[np.complexfloating]) -> tuple[np.ndarray, np.ndarray]:
    """How far each point is from the sonar, and whether it lies in its cone."""
    seen = (points - complex(sonar.x, sonar.y)) * cmath.exp(-1j * sonar.yaw)
    away = abs(seen)
    return away, seen.real >= away * math.cos(SONAR_CONE / 2)


class Echoes:
    def __init__(self) -> None:
        self._cells = np.full(_CELLS**2, _UNKNOWN, np.int8)
        self._heard_at = np.zeros(_CELLS**2)
        self._walked = 0.0
        self._pose: Pose | None = None
        # Apart from the grid, where the next ping would wipe them out.
        self._unheard: deque[complex] = deque(maxlen=4)

    def hear(self, pose: Pose, left: float, right: float) -> None:
        """A distance beyond the sonar's range is no echo, and NaN is no reading."""
        self._walked += pose.distance(self._pose.point) if self._pose else 0.0
        self._pose = pose
        if self._unheard and abs(self._unheard[0] - complex(pose.x, pose.y)) > SONAR_RANGE[1]:
            self._unheard.popleft()
        index, points, cells = self._around(pose)
        heard = np.zeros(cells.shape, bool)
        arcs = []
        for sonar, distance in zip(sonars(pose), (left, right), strict=True):
            away, cone = _in_cone(sonar, points)
            # At its least distance a sonar knows only that something is there.
            if distance > SONAR_RANGE[0]:
                empty = cone & (away < min(distance, SONAR_RANGE[1]) - CELL)
                cells[empty] = _EMPTY
                heard |= empty
            if distance < SONAR_RANGE[1]:
                arcs.append((distance, cone & (abs(away - distance - CELL / 4) < 0.75 * CELL)))
        for distance, arc in arcs:
            possible = arc & (cells != _EMPTY)
            # If it can be nowhere then something has moved; if it is close, take no chances.
            source = possible if possible.any() and distance > NOSE else arc
            cells[source] = _ECHO
            heard |= source
        self._cells[index] = cells
        self._heard_at[index[heard]] = self._walked

    def block(self, pose: Pose) -> None:
        """Remember that the way ahead is barred, though no sonar says so."""
        self._unheard.append(complex(*pose.then(Pose(NOSE)).point))

    def clearances(self, pose: Pose, headings: Sequence[float]) -> list[float]:
        """How far it could walk on each heading before a remembered echo; infinite if none."""
        _, points, cells = self._around(pose)
        echoes = np.append(points[cells == _ECHO], self._unheard) - complex(pose.x, pose.y)
        seen = np.exp(-1j * np.array(headings))[:, None] * echoes
        across = 1 - (seen.imag / HALF_WIDTH) ** 2
        free = seen.real - NOSE * np.sqrt(np.maximum(across, 0))
        in_the_way = (across > 0) & (seen.real > 0)
        return free.min(axis=1, where=in_the_way, initial=math.inf).tolist()

    def _around(
        self, pose: Pose
    ) -> tuple[NDArray[np.intp], NDArray[np.complexfloating], NDArray[np.int8]]:
        """The cells in the sonars' reach: their indices, their centres, and what they hold."""
        row, column = round(pose.x / CELL), round(pose.y / CELL)
        index = ((row + _STEPS) % _CELLS * _CELLS)[:, None] + (column + _STEPS) % _CELLS
        cells = self._cells[index]
        cells[self._heard_at[index] < self._walked - MEMORY] = _UNKNOWN
        return index, _OFFSETS + CELL * complex(row, column), cells
