"""The reflex between whatever steers and the legs: it stops the body short of any contact."""

import math

from sal_ros.humanoid.poses import Pose
from sal_ros.humanoid.roaming.echoes import Echoes
from sal_ros.humanoid.senses import Walk

NEAREST = 0.25
"""Metres from a sonar to an echo, which leaves 0.08 to the edge of the body's disc."""
STALE = 0.6
"""Seconds after which a sonar's reading no longer vouches for the way ahead."""
LEEWAY = 0.03
"""How far it may go into the margin that is kept round remembered echoes."""


class Reflex:
    """Only forward speed is ever withheld: the body turns within its own disc."""

    def __init__(self) -> None:
        self._echoes = Echoes()
        self._nearest = 0.0
        self._heard_at = -math.inf

    def hear(self, stamp: float, odometry: Pose, left: float, right: float) -> None:
        self._echoes.hear(odometry, left, right)
        self._nearest, self._heard_at = min(left, right), stamp

    def silence(self, now: float) -> float:
        """Seconds since both sonars were heard."""
        return abs(now - self._heard_at)

    def check(self, now: float, odometry: Pose, walk: Walk) -> Walk:
        """The walk, or its turn alone."""
        # The cones miss what is beside the shoulders, which is remembered from when they did not.
        barred = (
            self.silence(now) > STALE
            or self._nearest <= NEAREST
            or self._echoes.clearances(odometry, [odometry.yaw])[0] < -LEEWAY
        )
        return Walk(0.0, walk.turn) if barred else walk
