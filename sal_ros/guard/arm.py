"""One arm and its gripper, as the guard drives them."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from sal_ros.guard.freshness import Freshness
from sal_ros.guard.horizons import LAG, Horizons
from sal_ros.guard.inspection import ARM_TOLERANCE
from sal_ros.manipulation.limb import Limb
from sal_ros.manipulation.motion import Array, Trajectory
from sal_ros.manipulation.proprioception import BodyClock
from sal_ros.robot.profile import Limits

HOLD_TIME = 0.2
"""Seconds that a controller which interpolates is given to bring the arm back to a hold."""
SAG = 0.02
"""Radians. An arm that is further from its hold has been moved by something else."""
ENDING = 0.3
"""Seconds by which the executor may be ahead in seeing that a motion has ended."""
PATIENCE = 2.0
"""Seconds that an arm is given to get to where a motion goes on from."""


class DrivenArm:
    def __init__(
        self,
        limb: Limb,
        limits: Limits,
        command: Callable[[str, Trajectory], None],
        steady: Callable[[], float],
    ) -> None:
        self.limb = limb
        self.squeezing: bool | None = None
        """Whether the fingers were last told to close; None until they are told anything."""
        self._limits, self._command, self._steady = limits, command, steady
        self._clock = BodyClock()
        self._angles = limb.parked
        self._freshness = Freshness()
        self._horizons: Horizons | None = None
        self._stroke: Trajectory | None = None
        self._began = 0.0
        self._hold_owed = False
        self._held: Array | None = None
        self._held_at = -math.inf

    @property
    def moving(self) -> bool:
        return self._horizons is not None

    @property
    def free(self) -> bool:
        """Its last motion is over, or as good as over."""
        horizons = self._horizons
        return horizons is None or (
            horizons.complete and horizons.end < self._clock.now + ENDING and self._is_at(horizons)
        )

    def feel(self, stamp: float, angles: Array) -> bool:
        """Take in a joint state and act on it. False if the arm is off its course."""
        before = self._clock.now
        self._clock.follow(stamp)
        self._freshness.note(self._steady(), self._clock.now - before)
        self._angles = angles
        self._work_fingers()
        if self._hold_owed:
            self.hold()
        return self._go_on()

    def move(self, trajectory: Trajectory) -> None:
        self._horizons = Horizons(trajectory, self._limits)
        self._began, self._held, self._hold_owed = self._clock.now, None, False
        self._go_on()

    def move_fingers(self, stroke: Trajectory) -> None:
        """A stroke is short, and is never cut off: half a grasp would drop the thing."""
        gripper = self.limb.arm.gripper
        self.squeezing = bool(np.allclose(stroke.positions[-1], gripper.closed))
        if gripper.kind == "forward":
            self._stroke = replace(stroke, stamp=self._clock.now)
        else:
            self._command(gripper.topic, replace(stroke, stamp=0.0))

    def hold(self) -> None:
        """Keep the arm where it is, or where it was last held, since each new hold would sag.

        An old joint state would pull the arm back, so then the hold waits for a new one, and
        meanwhile the last horizon runs out.
        """
        self._horizons = None
        if self._held is not None and self._steady() < self._held_at + HOLD_TIME:
            return
        self._hold_owed = not self._is_fresh()
        if self._hold_owed:
            return
        if self._held is None or np.abs(self._angles - self._held).max() > SAG:
            self._held = self._angles
        self._held_at = self._steady()
        here, arm = self._held[None], self.limb.arm
        self._command(arm.topic, Trajectory(arm.joints, np.array([HOLD_TIME]), here, 0 * here))

    def _is_fresh(self) -> bool:
        return self._freshness.holds(self._steady())

    def _is_at(self, horizons: Horizons) -> bool:
        return bool(np.abs(self._angles - horizons.rest).max() <= ARM_TOLERANCE)

    def _go_on(self) -> bool:
        horizons, now = self._horizons, self._clock.now
        if horizons is None or not self._is_fresh():
            return True
        if horizons.error(now, self._angles) > self._limits.tracking_error:
            return False
        if horizons.complete and now > horizons.end + LAG:
            self._horizons = None
        elif horizons.is_due(now):
            if now >= horizons.end and not self._is_at(horizons):
                return now < max(horizons.end, self._began) + PATIENCE
            course = horizons.plan(now)
            # A horizon that comes after the arm has begun to brake would make it jump.
            if self._is_fresh():
                horizon = horizons.commit(course, now)
                stamp = self._clock.stamp_at(horizon.stamp)
                self._command(self.limb.arm.topic, replace(horizon, stamp=stamp))
        return True

    def _work_fingers(self) -> None:
        """A forward controller takes a position and no time, so it is fed point by point."""
        if (stroke := self._stroke) is None:
            return
        point = np.searchsorted(stroke.times[:-1], self._clock.now - stroke.stamp)
        there = stroke.positions[point][None]
        self._command(
            self.limb.arm.gripper.topic, Trajectory(stroke.joints, np.zeros(1), there, 0 * there)
        )
        if point == len(stroke.times) - 1:
            self._stroke = None
