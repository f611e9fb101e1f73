"""The body's simplest acts, each of which lasts until the senses say that it is over.

An act is a generator. It yields a message to have it sent, and None to wait for the next news.
"""

import math
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import TypeAlias, TypeVar

import numpy as np

from sal_ros.errors import SalError
from sal_ros.innerese import Expr, spell
from sal_ros.manipulation.changes import is_rearranged
from sal_ros.manipulation.limb import Limb
from sal_ros.manipulation.motion import CREEP, Array, JointReading, Request, Trajectory
from sal_ros.manipulation.planner import tidy
from sal_ros.manipulation.plans import Hold, ImpossibleError, Stance
from sal_ros.manipulation.proprioception import Proprioception
from sal_ros.manipulation.robot import Robot
from sal_ros.manipulation.sequel import ROOM, Sequel, sweep_of
from sal_ros.manipulation.sweep import Sweep
from sal_ros.manipulation.timing import GENTLE, gently, move_fingers, remainder
from sal_ros.messages import Message
from sal_ros.messages.decision import Imagined
from sal_ros.messages.dialogue import Imagine
from sal_ros.messages.executor import Grasping, Grip, Observe
from sal_ros.messages.guard import Paused, Verdict
from sal_ros.messages.memory import Notice
from sal_ros.messages.perception import Intrusion, Percept
from sal_ros.world.things import Thing, Vector

T = TypeVar("T")
Act: TypeAlias = Generator[Message | None, None, T]

EMPTY = 0.004
"""Closed fingers that are less than this many metres from their end stop hold nothing."""
PULLED = 0.15
"""A thing that leaves the fingers with an intruder this near has been taken, not dropped."""
STIRRED = 0.001
"""Fingers that have closed by less than this have not yet heard their command."""
PINCH = 0.15
"""The share of their travel by which a squeeze starts ahead of the fingers, so as not to relax."""
STILL_ARM, STILL_FINGERS = 0.08, 0.01
"""Radians, and metres, a second."""
STILL_FOR = 0.035
LATE = 2.5
"""Seconds of the body's clock for which joints may stand short of their trajectory's end."""
SLOWEST = 0.05
"""The least share of its planned speed at which a controller is waited for."""
SILENCE = 30.0
"""Seconds, on both the body's clock and the wall's, before an answer is given up on."""
BRIEF = 0.7
"""Seconds. A wait for an intruder that is over sooner is not worth a word."""
PRECARIOUS = 0.6
"""Metres a second. Such a hold works loose in a faster swing."""
COMPANY = 0.5
"""With an intruder within this many metres of where its hand is going, an arm moves gently."""
BLIND = "I cannot see anything"
NUMB = "I cannot feel my joints"
UNANSWERED = "my motors do not answer"


class MishapError(SalError):
    """Something went wrong under way. The message says what, as a clause."""


class RearrangedError(MishapError):
    """Things were moved while an arm waited, so the rest of its path may no longer be clear."""


class StoppedError(SalError):
    """Nothing more may move for this goal. The message says why, as a clause."""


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


class Body:
    def __init__(self, robot: Robot, submit: Callable[[Request], None]) -> None:
        """`submit` sends a trajectory to the guard."""
        self.robot = robot
        self.senses = Proprioception(robot)
        self.holds: dict[str, Hold] = {}
        self.grasping: dict[str, Grasping] = {}
        """What each arm last went for."""
        self.slipped: set[str] = set()
        """The names of what has slipped from the fingers since the last Outcome."""
        self.percept = Percept(facts=(), things=())
        self.unchanged_since = ""
        """The id of the percept of its last look, if it has not moved since."""
        self.request: Observe | None = None
        """Until it is answered."""
        self.verdict: Verdict | None = None
        self._motions: dict[Limb, Motion] = {}
        self.sequel: Sequel | None = None
        """The foreseen step for which an arm has set off."""
        self.undisturbed = False
        """Nothing has come into view, slipped or been ordered since the arms last stood idle."""
        self.hovering = False
        """An arm has risen clear after a step and stayed there, for the next to begin from."""
        self.intrusion = Intrusion()
        self.offering: Limb | None = None
        """The arm that is held out to a person."""
        self.cued = self.superseded = False
        """The person has said to open or close that hand; or has set another goal."""
        self.imagined: Imagined | None = None
        self.wall_clock = 0.0
        self.goal = ""
        self.stopped = ""
        """Why the present goal may not go on, if it may not."""
        self.moved = False
        self._submit = submit
        self._request_ids: Iterator[str] = iter(())
        self._asked = ""

    @property
    def posture(self) -> Array:
        assert self.senses.posture is not None, "every step begins by coming to rest"
        return self.senses.posture

    @property
    def stance(self) -> Stance:
        return Stance(self.posture, dict(self.holds))

    def begin(self, step: Message) -> None:
        """Its motions are to serve that Step, or other word of decision's."""
        self.undisturbed &= step.goal == self.goal
        self.goal, self.stopped, self.moved = step.goal, "", False
        self.superseded, self.unchanged_since = False, ""
        self._request_ids = (f"{step.id}.{number}" for number in count())

    def is_shut(self, limb: Limb) -> bool:
        """Nothing fits between its fingers."""
        return limb.gap(self.posture) < limb.arm.gripper.closed_gap + EMPTY

    def feel(self, reading: JointReading) -> Iterator[Message]:
        """Take in a reading, and report whatever has slipped from the fingers."""
        self.senses.feel(reading)
        for limb in self.robot.limbs:
            if limb.name in self.holds and self.is_shut(limb):
                if limb is self.offering and self._is_near(
                    limb, self.posture[limb.indices], PULLED
                ):
                    yield self._let_go(limb, None, taken=True)
                    continue
                self.undisturbed = False
                self.slipped.add(self.holds[limb.name].load.name)
                if self.holds[limb.name].guessed:
                    yield Notice(text=f"My {spell(limb.gripper)} is empty now.")
                yield self._let_go(limb, None)

    def look(self) -> Act[Percept]:
        """What is seen after this moment."""
        request = self.request = Observe(goal=self.goal)
        yield request
        try:
            yield from self.until(
                lambda: self.percept.after == request.id or bool(self.stopped), BLIND
            )
        finally:
            self.request = None
        self._heed_stop()
        self.unchanged_since = self.percept.id
        return self.percept

    def imagine(self, want: Expr) -> Act[Imagined]:
        """What decision would do for the goal."""
        question = Imagine(goal=self.goal, want=want)
        yield question
        yield from self.until(
            lambda: self.imagined is not None and self.imagined.id == question.id,
            "I cannot think ahead",
        )
        assert self.imagined
        return self.imagined

    def await_stop(self) -> Act[None]:
        """Raises StoppedError once the guard has ended the goal."""
        yield from self.until(lambda: bool(self.stopped), UNANSWERED)
        self._heed_stop()

    def heed(self, paused: Paused) -> None:
        if motion := next((it for it in self._motions.values() if it.id == paused.id), None):
            motion.paused = paused

    def forgo_verdict(self) -> None:
        """It will never come. The motion may have been made, so the senses must tell."""
        self.verdict = self.verdict or Verdict(id=self._asked)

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

    def await_fingers(self) -> Act[None]:
        """They finish a stroke whatever has become of whoever asked for it."""
        fingers = np.concatenate([limb.fingers for limb in self.robot.limbs])
        yield from self._settle(fingers, STILL_FINGERS, lambda: True, 0.0)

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

    def pause(self) -> Act[None]:
        """Until the joints have been felt again. Raises StoppedError."""
        since = self.senses.clock
        yield from self.until(lambda: self.senses.clock > since or bool(self.stopped), NUMB)
        self._heed_stop()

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
        return self._settle(joints, STILL_ARM, lambda: self._has_arrived(motion), duration, motion)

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

    def spread(self, limb: Limb, gap: float) -> Act[float]:
        """Start the fingers towards a gap, and return how many seconds they will take."""
        trajectory = move_fingers(limb, self.posture, gap)
        yield from self.submit(trajectory)
        return trajectory.duration

    def go_for(self, limb: Limb, hold: Hold, thing: Thing) -> Grasping:
        """Note what the fingers will close on."""
        self.grasping[limb.name] = Grasping(
            goal=self.goal,
            arm=limb.name,
            thing=thing,
            depth=hold.depth,
            aside=hold.offset[:2],
            plain=hold.load.is_plain,
            heap=hold.load.heap or 0.0,
        )
        return self.grasping[limb.name]

    def squeeze(self, limb: Limb) -> Act[bool]:
        """Close fingers that may be holding something already, and return whether they are."""
        gripper = limb.arm.gripper
        tighter = limb.gap(self.posture) - PINCH * (gripper.opening - gripper.closed_gap)
        stroke = move_fingers(limb, limb.posed(self.posture, gap=tighter), 0.0)
        yield from self.submit(stroke)
        yield from self._settle(
            limb.fingers, STILL_FINGERS, lambda: self.is_shut(limb), stroke.duration
        )
        return not self.is_shut(limb)

    def close(self, limb: Limb) -> Act[bool]:
        """Close the fingers, and return whether something is between them.

        A stop leaves fingers to finish, so this and `release` see them through.
        """
        start = limb.gap(self.posture)
        duration = yield from self.spread(limb, 0.0)
        closed = yield from self._settle(
            limb.fingers, STILL_FINGERS, lambda: limb.gap(self.posture) < start - STIRRED, duration
        )
        return closed and not self.is_shut(limb)

    def take(self, limb: Limb, hold: Hold, found: Thing | None = None) -> Grip:
        """Count the thing as held."""
        self.holds[limb.name] = hold
        return Grip(
            goal=self.goal,
            gripper=limb.gripper,
            thing=hold.thing,
            held=True,
            depth=hold.depth,
            aside=hold.offset[:2],
            found=found,
        )

    def release(
        self, limb: Limb, gap: float, position: Vector | None = None, taken: bool = False
    ) -> Act[None]:
        """Open the fingers, leaving what they hold at the position, or to whoever has `taken` it.

        Raises MishapError if they keep hold of it.
        """
        start = limb.gap(self.posture)
        gap = min(max(gap, start + 2 * EMPTY), limb.arm.gripper.opening)
        duration = yield from self.spread(limb, gap)
        opened = yield from self._settle(
            limb.fingers, STILL_FINGERS, lambda: limb.gap(self.posture) > gap - EMPTY, duration
        )
        if limb.name not in self.holds:
            return
        if not opened and limb.gap(self.posture) < start + EMPTY:
            self._heed_stop()
            # Fingers that something blocks may have loosened, and would never tell of a loss.
            yield from self.squeeze(limb)
            raise MishapError(f"{limb.my('gripper')} did not open")
        yield self._let_go(limb, position, taken)

    def _let_go(self, limb: Limb, position: Vector | None, taken: bool = False) -> Grip:
        thing = self.holds.pop(limb.name).thing
        return Grip(
            goal=self.goal,
            gripper=limb.gripper,
            thing=thing,
            held=False,
            position=position,
            taken=taken,
        )

    def submit(self, trajectory: Trajectory, id: str = "") -> Act[None]:
        """Ends once the guard has passed it. Raises StoppedError with the guard's refusal."""
        self._heed_stop()
        self._asked, self.verdict, self.unchanged_since = id or next(self._request_ids), None, ""
        self._submit(Request(self._asked, self.goal, trajectory))
        yield from self.until(
            lambda: self.verdict is not None and self.verdict.id == self._asked,
            UNANSWERED,
        )
        if self.verdict and self.verdict.refusal:
            raise StoppedError(self.verdict.refusal)
        self.moved = True

    def _settle(
        self,
        joints: np.ndarray,
        still: float,
        ready: Callable[[], bool],
        duration: float,
        motion: Motion | None = None,
    ) -> Act[bool]:
        """Wait out the duration, and for the joints to be ready and still.

        False if that is too late, or the guard has paused the motion that they are making.
        """
        end = motion.end if motion else self.senses.clock + duration
        stood, moving_until = self.posture[joints], max(end, self.senses.clock)
        limit = moving_until + duration / SLOWEST + SILENCE
        while self.senses.clock < min(moving_until + LATE, limit):
            speed = yield from self._speed(joints)
            # A guard that is held up, or a speed slider, makes a motion take longer.
            if speed >= still or np.abs(self.posture[joints] - stood).max() > CREEP:
                stood, moving_until = self.posture[joints], max(end, self.senses.clock)
            if ready() and speed < still and self.senses.clock >= end:
                return True
            if motion and motion.paused:
                return False
        return False

    def _speed(self, joints: np.ndarray) -> Act[float]:
        """Of the fastest of them, from positions, since not every body reports velocities."""
        since, earlier = self.senses.clock, self.posture[joints]
        reports = self.senses.reports
        counts = {
            name: reports[name] for name in (self.robot.model.names[j + 1] for j in joints.tolist())
        }

        def felt_again() -> bool:
            anew = all(reports[name] > count for name, count in counts.items())
            return anew and self.senses.clock > since + STILL_FOR

        yield from self.until(felt_again, NUMB)
        return float(np.abs(self.posture[joints] - earlier).max() / (self.senses.clock - since))

    def until(self, happened: Callable[[], bool], failure: str) -> Act[None]:
        """Raises ImpossibleError with the `failure` after a SILENCE.

        A slow simulation may take all the time it likes, as long as its clock moves.
        """
        asked, asked_wall = self.senses.clock, self.wall_clock
        felt, felt_wall = asked, asked_wall
        while not happened():
            yield None
            if self.senses.clock != felt:
                felt, felt_wall = self.senses.clock, self.wall_clock
            waited = min(felt - asked, self.wall_clock - asked_wall)
            if max(waited, self.wall_clock - felt_wall) > SILENCE:
                raise ImpossibleError(failure)

    def _heed_stop(self) -> None:
        if self.stopped:
            raise StoppedError(self.stopped)
