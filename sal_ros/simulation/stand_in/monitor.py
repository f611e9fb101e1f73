"""Watches what the joints really do, whatever they were told and whoever told them."""

from collections import deque

import numpy as np

from sal_ros.manipulation.clearance import RESOLUTION, Clearance
from sal_ros.manipulation.limb import LIMIT_MARGIN, Limb
from sal_ros.manipulation.motion import Array
from sal_ros.manipulation.robot import Robot

SPEED_SLACK, ACCELERATION_SLACK = 1.05, 1.2
"""A controller's cubic bulges a little between points that are within the limits."""


class Monitor:
    """Of one arm, whose angles it must be shown every `period` seconds."""

    def __init__(self, robot: Robot, limb: Limb, period: float) -> None:
        self._robot, self._limb, self._period = robot, limb, period
        self._recent: deque[Array] = deque([limb.parked] * 3, maxlen=3)
        self._cleared = limb.parked
        self._clearance: Clearance | None = None

    def fault(self, posture: Array, holding: bool) -> str:
        """As a clause. An arm that is `holding` after a stop may brake as hard as it likes."""
        limb, angles = self._limb, posture[self._limb.indices]
        self._recent.append(angles)
        first, second, _ = self._recent
        if (angles == first).all():
            self._clearance = None
            return ""
        if not (np.abs(angles - angles.clip(limb.lower, limb.upper)) <= 2 * LIMIT_MARGIN).all():
            return "left its joints' range"
        if (np.abs(angles - second) > SPEED_SLACK * limb.speeds * self._period).any():
            return "moved too fast"
        bend = np.abs(angles - 2 * second + first).max() / self._period**2
        if bend > ACCELERATION_SLACK * limb.acceleration and not holding:
            return "jerked"
        return self._collision(posture) if np.abs(angles - self._cleared).max() > RESOLUTION else ""

    def _collision(self, posture: Array) -> str:
        robot, limb = self._robot, self._limb
        self._cleared = posture[limb.indices]
        if self._clearance is None:
            self._clearance = Clearance(robot, limb, posture, robot.furniture, {}, margin=0.0)
        self._clearance.spread(limb.gap(posture))
        if obstacle := self._clearance.obstacle(self._cleared):
            return f"hit {obstacle}"
        box, hand = robot.profile.workspace, limb.hand(self._cleared).translation
        return "left its workspace" if box and not box.holds(hand) else ""
