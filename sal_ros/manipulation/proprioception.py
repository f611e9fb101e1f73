"""Where the joints are, and what time it is for the body."""

import math
from collections import Counter

from sal_ros.manipulation.motion import Array, JointReading
from sal_ros.manipulation.robot import Robot


class BodyClock:
    """Follows one sender's stamps, but never runs back, even if they do."""

    def __init__(self) -> None:
        self.now = 0.0
        """Seconds that the body has lived through."""
        self._stamp = math.inf
        self._period = 0.0

    def follow(self, stamp: float) -> None:
        # Across a setting of the clock, the best guess is that the usual time has passed.
        if stamp >= self._stamp:
            self._period = stamp - self._stamp
        self.now += self._period
        self._stamp = stamp

    def stamp_at(self, time: float) -> float:
        """What the sender's clock shows at this time of ours."""
        return self._stamp + time - self.now


class Proprioception:
    def __init__(self, robot: Robot) -> None:
        self.posture: Array | None = None
        """None until every driven joint has been heard of."""
        self.reports: Counter[str] = Counter()
        """How often each joint has been heard of. A gripper may report far less than its arm."""
        self._robot = robot
        self._positions: dict[str, float] = {}
        self._clock = BodyClock()

    @property
    def clock(self) -> float:
        """The first arm's, since parts that report apart may keep different times."""
        return self._clock.now

    def feel(self, reading: JointReading) -> None:
        """A position that is not finite is passed over."""
        self._positions |= {j: p for j, p in reading.positions.items() if math.isfinite(p)}
        self.posture = self._robot.posture(self._positions, self.posture)
        self.reports.update(reading.positions.keys())
        if self._robot.limbs[0].arm.joints[0] in reading.positions:
            self._clock.follow(reading.stamp)
