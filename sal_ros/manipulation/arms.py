"""The arms' motions, one or two at a time, each until the joints say that it is over."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import numpy as np

from sal_ros.errors import SalError
from sal_ros.manipulation.acts import NUMB, Act, Actor, MishapError, RearrangedError, StoppedError
from sal_ros.manipulation.changes import is_rearranged
from sal_ros.manipulation.limb import Limb
from sal_ros.manipulation.motion import Array, Request, Trajectory
from sal_ros.manipulation.planner import tidy
from sal_ros.manipulation.plans import Hold, ImpossibleError, Stance
from sal_ros.manipulation.robot import Robot
from sal_ros.manipulation.sequel import ROOM, Sequel, sweep_of
from sal_ros.manipulation.sweep import Sweep
from sal_ros.manipulation.timing import GENTLE, gently, remainder
from sal_ros.messages.guard import Paused
from sal_ros.messages.memory import Notice
from sal_ros.messages.perception import Intrusion, Percept
from sal_ros.world.things import Vector

STILL_ARM = 0.08
"""Radians a second."""
BRIEF = 0.7
"""Seconds. A wait for an intruder that is over sooner is not worth a word."""
PRECARIOUS = 0.6
"""Metres a second. Such a hold works loose in a faster swing."""
COMPANY = 0.5
"""With an intruder within this many metres of where its hand is going, an arm moves gently."""


@dataclass
class Motion:
    """An arm's, from when the guard is asked for it until the arm is known to have arrived."""

    sweep: Sweep
    before: Percept
    id: str = ""
    began: float = 0.0
    """On the body's clock."""
    paused: Paused | None = None
    """The guard's last word on it."""

    @property
    def end(self) -> float:
        return self.began + self.sweep.trajectory.duration


class Arms(Actor):
    def __init__(self, robot: Robot, submit: Callable[[Request], None]) -> None:
        super().__init__(robot, submit)
        self.holds: dict[str, Hold] = {}
        self._motions: dict[Limb, Motion] = {}
        self.sequel: Sequel | None = None
        """The foreseen step for which an arm has set off."""
        self.hovering = False
        """An arm has risen clear after a step and stayed there, for the next to begin from."""
        self.intrusion = Intrusion()

    @property
    def stance(self) -> Stance:
        return Stance(self.posture, dict(self.holds))

    def heed(self, paused: Paused) -> None:
        if motion := next((it for it in self._motions.values() if it.id == paused.id), None):
            motion.paused = paused

    def forget_motions(self) -> None:
        """The arms have been held, and no motion that was under way will be taken up again."""
        self._motions.clear()
        self.sequel = None

    def come_to_rest(self) -> Act[None]:
        yield from self.until(lambda: self.senses.posture is not None, NUMB)
        for motion in list(self._motions.values()):
            yield from self._await(motion)
        arms = np.concatenate([limb.indices for limb in self.robot.limbs])
        yield from self._settle(arms, STILL_ARM, lambda: True, 0.0)

    def move(self, trajectory: Trajectory) -> Act[None]:
        """Move an arm, waiting for any intruder. Raises MishapError if it does not get there."""
        yield from self.finish((yield from self.start(trajectory)))

    def start(self, trajectory: Trajectory) -> Act[Limb]:
        """Set an arm going, as soon as the rest of the other's path is clear of this one."""
        limb, before, self.hovering = self._sweep(trajectory).limb, self.percept, False
        yield from self.await_room(trajectory)
        if (hold := self.holds.get(limb.name)) and hold.is_precarious:
            trajectory = gently(limb, trajectory, PRECARIOUS if hold.load.heap is None else GENTLE)
        if self._is_near(limb, trajectory.positions[:: len(trajectory.times) // 4 + 1], COMPANY):
            trajectory = gently(limb, trajectory, GENTLE)
        motion = Motion(self._sweep(trajectory), before)
        try:
            yield from self._set_going(motion)
        except StoppedError:
            if self.stopped or not self._motions:
                raise
            # The guard may have felt the other arm a moment earlier, and found it in the way.
            yield from self.finish(*self.robot.limbs)
            yield from self._set_going(motion)
        return limb

    def await_room(self, trajectory: Trajectory) -> Act[None]:
        """Until its arm is free, and the rest of the other's path is clear of it."""
        mine = self._sweep(trajectory)
        yield from self.finish(mine.limb)
        for other in list(self._motions.values()):
            yield from self._let_pass(other, mine)

    def finish(self, *limbs: Limb) -> Act[None]:
        """See those arms' motions to their ends, if they have any. Raises MishapError."""
        for limb in limbs:
            while motion := self._motions.get(limb):
                there = yield from self._await(motion)
                if motion.paused:
                    seen = yield from self._give_way(motion)
                    if is_rearranged(motion.before, seen):
                        self.forget_motions()
                        raise RearrangedError("things were moved while I waited")
                self._motions.pop(limb, None)
                if motion.paused and not self._has_arrived(motion):
                    angles = self.posture[limb.indices]
                    yield from self.start(remainder(limb, motion.sweep.trajectory, angles))
                elif not (there or motion.paused):
                    raise MishapError(f"something blocked {limb.my('arm')}")

    def leave(self, limb: Limb, place: Vector, distance: float) -> Act[None]:
        """Until a moving hand is that far from the place, or will get no further for now."""

        def is_far() -> bool:
            hand = limb.hand(self.posture[limb.indices]).translation
            return math.dist(hand, place) > distance

        if motion := self._motions.get(limb):
            yield from self._await_progress(motion, is_far)
        if not is_far():
            yield from self.finish(limb)

    def retreat(self, motion: Trajectory) -> Act[None]:
        """Park, by another way if this one may no longer be clear."""
        try:
            if not self.sequel:
                yield from self.move(motion)
                yield from self.finish(*self.robot.limbs)
                return
        except RearrangedError:
            pass
        yield from self.withdraw()

    def withdraw(self) -> Act[None]:
        """Clear the camera's view, if that can be done: a mishap before it is still the news."""
        with suppress(ImpossibleError, MishapError):
            if self._motions:
                yield from self.come_to_rest()
            self.forget_motions()
            for motion in tidy(self.robot, self.percept, self.stance):
                yield from self.move(motion)

    def _is_near(self, limb: Limb, angles: Array, distance: float) -> bool:
        """Whether an intruder is, to the fingertips at any of these angles."""
        hands = (limb.hand(each).translation for each in np.atleast_2d(angles))
        return any(math.dist(it, hand) < distance for hand in hands for it in self.intrusion.points)

    def _sweep(self, trajectory: Trajectory) -> Sweep:
        limb = next(limb for limb in self.robot.limbs if limb.arm.joints == trajectory.joints)
        return sweep_of(self.robot, limb, trajectory, self.stance)

    def _set_going(self, motion: Motion) -> Act[None]:
        limb = motion.sweep.limb
        motion.id = next(self._request_ids)
        self._motions[limb] = motion
        try:
            yield from self.submit(motion.sweep.trajectory, motion.id)
        except SalError:
            self._motions.pop(limb, None)
            raise
        motion.began = self.senses.clock

    def _let_pass(self, other: Motion, mine: Sweep) -> Act[None]:
        sweep = other.sweep
        needed = sweep.clears(mine, ROOM)

        def has_passed() -> bool:
            return sweep.progress(self.posture[sweep.limb.indices]) >= needed

        yield from self._await_progress(other, has_passed)
        if not has_passed():
            yield from self.finish(sweep.limb)

    def _await_progress(self, motion: Motion, is_enough: Callable[[], bool]) -> Act[None]:
        """Or until it is paused, or should be over."""
        while not (is_enough() or motion.paused or self.senses.clock > motion.end):
            yield from self.pause()

    def _has_arrived(self, motion: Motion) -> bool:
        self._heed_stop()
        limb, trajectory = motion.sweep.limb, motion.sweep.trajectory
        error = self.posture[limb.indices] - trajectory.positions[-1]
        return bool(np.abs(error).max() < self.robot.profile.limits.resting_error)

    def _await(self, motion: Motion) -> Act[bool]:
        """False if the arm is paused, or too late."""
        joints, duration = motion.sweep.limb.indices, motion.sweep.trajectory.duration
        arrived, paused = partial(self._has_arrived, motion), lambda: motion.paused is not None
        return self._settle(joints, STILL_ARM, arrived, duration, motion.began, paused)

    def _give_way(self, motion: Motion) -> Act[Percept]:
        """Wait until the guard finds the way clear, and look."""

        def is_over() -> bool:
            return bool(self.stopped or (motion.paused and motion.paused.clear))

        since, arm = self.senses.clock, motion.sweep.limb.my("arm")
        yield from self.until(lambda: is_over() or self.senses.clock > since + BRIEF, NUMB)
        if not is_over():
            yield Notice(goal=self.goal, text=f"I am waiting: something is in the way of {arm}.")
            yield from self.until(is_over, f"something stays in the way of {arm}")
        self._heed_stop()
        yield from self.come_to_rest()
        return (yield from self.look())
