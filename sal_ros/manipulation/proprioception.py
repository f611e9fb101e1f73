"""Where the joints are, and what time it is for the body."""

import math

from sal_ros.manipulation.motion import Array, JointReading
from sal_ros.manipulation.robot import Robot

LEAP = 1.0


class Proprioception:
    def __init__(self, robot: Robot) -> None:
        self.posture: Array | None = None
        """None until every driven joint has been heard of."""
        self.clock = 0.0
        """Seconds that the body has lived through. It never runs back, even if the stamps do."""
        self._robot = robot
        self._positions: dict[str, float] = {}
        self._stamp = math.inf

    def feel(self, reading: JointReading) -> None:
        """Arms and grippers may report apart. A position that is not finite is passed over."""
        self._positions |= {j: p for j, p in reading.positions.items() if math.isfinite(p)}
        self.posture = self._robot.posture(self._positions)
        self.clock += max(0.0, reading.stamp - self._stamp)
        # Two senders' stamps may interleave; only a leap back is the clock being set.
        if not 0.0 < self._stamp - reading.stamp < LEAP:
            self._stamp = reading.stamp
