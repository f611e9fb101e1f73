"""One arm and its gripper, as the guard drives them."""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from sal_ros.guard.freshness import Freshness
from sal_ros.guard.pacing import HOLD_TIME, Overlapping, State, Stepwise, one_point
from sal_ros.guard.sag import Sag
from sal_ros.manipulation.limb import Limb
from sal_ros.manipulation.motion import Array, Trajectory
from sal_ros.manipulation.proprioception import BodyClock
from sal_ros.manipulation.robot import Robot

DRIFT = 0.02
"""Radians. An arm that is further from its hold has been moved by something else."""
BASELINE = 0.035
"""Seconds over which velocities are measured, since not every driver reports them."""


class DrivenArm:
    def __init__(
        self,
        robot: Robot,
        limb: Limb,
        command: Callable[[str, Trajectory], None],
        steady: Callable[[], float],
    ) -> None:
        self.limb = limb
        self.squeezing: bool | None = None
        """Whether the fingers were last told to close; None until they are told anything."""
        self._limits, self._command, self._steady = robot.profile.limits, command, steady
        self._sag = Sag(robot, limb, limb.arm.stiffness) if limb.arm.stiffness else None
        self._clock = BodyClock()
        self._reported = self._angles = limb.parked
        """As the driver counts a continuous joint's turns, and as the motion does."""
        self._turns = 0 * limb.parked
        self._recent: deque[tuple[float, Array]] = deque(maxlen=1000)
        self._freshness = Freshness()
        self._course: Overlapping | Stepwise | None = None
        self._stroke: Trajectory | None = None
        self._hold_owed = False
        self._held: Array | None = None
        self._held_at = -math.inf

    @property
    def moving(self) -> bool:
        return self._course is not None

    @property
    def angles(self) -> Array:
        return self._angles

    @property
    def free(self) -> bool:
        """Its last motion is over, or as good as over."""
        return self._course is None or self._course.is_ending(self._state)

    def feel(self, stamp: float, angles: Array, may_go_on: bool = True) -> bool:
        """Take in a joint state and act on it. False if the arm is off its course."""
        before = self._clock.now
        self._clock.follow(stamp)
        self._freshness.note(self._steady(), self._clock.now - before)
        self._reported, self._angles = angles, self.limb.unwound(angles, self._angles)
        self._recent.append((self._clock.now, angles))
        while len(self._recent) > 1 and self._recent[1][0] < self._clock.now - BASELINE:
            self._recent.popleft()
        self._work_fingers()
        on_course = self._follow()
        if self._hold_owed:
            self.hold()
        elif may_go_on:
            self._go_on()
        return on_course

    def move(self, trajectory: Trajectory, keeps_time: bool, may_go_on: bool = True) -> None:
        """`keeps_time` if no speed slider can slow its controller."""
        limits, now = self._limits, self._clock.now
        if keeps_time:
            self._course = Overlapping(trajectory, limits, now)
        else:
            self._course = Stepwise(trajectory, limits, self.limb.speeds, now)
        self._angles = self.limb.unwound(self._angles, trajectory.positions[0])
        self._turns = self._reported - self._angles
        self._held, self._hold_owed = None, False
        if may_go_on:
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
        """Brake a motion along its path, or keep the arm where it is.

        An old joint state would pull the arm back, so then the hold waits for a new one, and
        meanwhile the last horizon runs out.
        """
        course = self._course
        if course and course.horizons.stopped:
            return
        if self._held is not None and self._steady() < self._held_at + HOLD_TIME:
            return
        self._hold_owed = not self._is_fresh()
        if self._hold_owed:
            return
        if course and course.is_under_way(self._state):
            self._send(course.brake(self._state))
            return
        # Where it was last held, if it is still there, since each new hold would droop.
        if self._held is None or np.abs(self._angles - self._held).max() > DRIFT:
            self._held = self._angles
        self._course, self._held_at = None, self._steady()
        self._turns = self._reported - self._angles
        self._send(one_point(self.limb.arm.joints, self._held))

    @property
    def _state(self) -> State:
        now = self._clock.now
        then, earlier = self._recent[0] if self._recent else (now, self._angles)
        change = self._angles - self.limb.unwound(earlier, self._angles)
        return State(now, self._angles, change / max(now - then, BASELINE))

    def _is_fresh(self) -> bool:
        return self._freshness.holds(self._steady())

    def _follow(self) -> bool:
        """Drop a course that is over, or that the arm has left; False for the second."""
        if self._course is None or not self._is_fresh():
            return True
        state = self._state
        on_course = self._course.follow(state)
        if not on_course or self._course.is_over(state):
            # A stop ends in a hold, which needs no stamp, whatever became of the braking.
            self._hold_owed |= not on_course or self._course.horizons.stopped
            self._course = None
        return on_course

    def _go_on(self) -> None:
        if self._course and self._is_fresh():
            self._send(self._course.renewal(self._state, self._is_fresh))

    def _send(self, motion: Trajectory | None) -> None:
        """In the driver's terms."""
        if motion is None:
            return
        if self._sag:
            motion = self._sag.offset(motion)
        stamp = self._clock.stamp_at(motion.stamp) if isinstance(self._course, Overlapping) else 0.0
        positions = motion.positions + self._turns
        self._command(self.limb.arm.topic, replace(motion, positions=positions, stamp=stamp))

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
