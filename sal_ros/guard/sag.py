"""How far gravity pulls servos that are only springs, and commands that allow for it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pinocchio as pin

from sal_ros.manipulation.limb import Limb
from sal_ros.manipulation.motion import Array, Trajectory
from sal_ros.manipulation.robot import Robot

INSTANT = 1e-4


class Sag:
    """By the URDF's masses, so what the hand holds is not counted."""

    def __init__(self, robot: Robot, limb: Limb, stiffness: Sequence[float] | Array) -> None:
        """`stiffness` is in newton metres a radian."""
        self._model, self._data = robot.model, robot.model.createData()
        self._posture, self._indices = robot.parked.copy(), limb.indices
        self._stiffness = np.array(stiffness)

    def at(self, angles: Array) -> Array:
        """By how much a command must lead for the arm to rest at these angles."""
        self._posture[self._indices] = angles
        torques = pin.computeGeneralizedGravity(self._model, self._data, self._posture)
        return np.asarray(torques[self._indices] / self._stiffness)

    def offset(self, motion: Trajectory) -> Trajectory:
        """The commands under which the arm makes this motion."""
        now, next = (
            np.array([self.at(angles) for angles in motion.positions + after * motion.velocities])
            for after in (0.0, INSTANT)
        )
        velocities = motion.velocities + (next - now) / INSTANT
        return replace(motion, positions=motion.positions + now, velocities=velocities)
