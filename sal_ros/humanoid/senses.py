"""What the humanoid's body reports and is told, the same from Gazebo and from a real NAO.

Each `stamp` is in seconds on the body's own clock.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from sal_ros.humanoid.anatomy import MAX_TURN_RATE
from sal_ros.humanoid.poses import Pose
from sal_ros.perception.frames import Intrinsics
from sal_ros.robot.setting import MAX_SPEED

Side = Literal["left", "right"]
SIDES: tuple[Side, Side] = ("left", "right")


@dataclass(frozen=True)
class Odometry:
    stamp: float
    pose: Pose
    """From where the body was switched on. It drifts."""


@dataclass(frozen=True)
class Joints:
    stamp: float
    angles: Mapping[str, float]


@dataclass(frozen=True)
class Echo:
    stamp: float
    side: Side
    distance: float
    """In metres; infinite if nothing is in range."""


@dataclass(frozen=True, eq=False)
class Sight:
    stamp: float
    rgb: np.ndarray
    lens: Intrinsics


Reading = Odometry | Joints | Echo | Sight


class Walk(NamedTuple):
    forward: float = 0.0
    """Metres a second."""
    turn: float = 0.0
    """Radians a second, to the left."""

    @property
    def is_allowed(self) -> bool:
        """It has no sonar behind. No comparison holds for what is not a number."""
        return 0 <= self.forward <= MAX_SPEED and abs(self.turn) <= MAX_TURN_RATE


STAND = Walk()
