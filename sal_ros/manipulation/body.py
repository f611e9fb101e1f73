"""The body's simplest acts, each of which lasts until the senses say that it is over.

An act is a generator. It yields a message to have it sent, and None to wait for the next news.
"""

from collections.abc import Callable, Generator, Iterator
from typing import TypeAlias, TypeVar

import numpy as np

from sal_ros.errors import SalError
from sal_ros.manipulation.limb import Limb
from sal_ros.manipulation.motion import Array, JointReading, Request, Trajectory
from sal_ros.manipulation.plans import Hold, ImpossibleError, Stance
from sal_ros.manipulation.proprioception import Proprioception
from sal_ros.manipulation.robot import Robot
from sal_ros.manipulation.timing import move_fingers
from sal_ros.messages import Message, new_id
from sal_ros.messages.executor import Glance, Grip
from sal_ros.messages.guard import Verdict
from sal_ros.messages.perception import Percept, Vector

T = TypeVar("T")
Act: TypeAlias = Generator[Message | None, None, T]

EMPTY = 0.004
"""Closed fingers that are less than this many metres apart hold nothing."""
STIRRED = 0.001
"""Fingers that have closed by less than this have not yet heard their command."""
ARRIVED = 0.012
"""Radians from the end of a trajectory."""
STILL_ARM, STILL_FINGERS = 0.08, 0.01
"""Radians, and metres, a second."""
STILL_FOR = 0.035
LATE = 2.5
"""Seconds of the body's clock by which a motion may outlast its trajectory."""
SILENCE = 30.0
"""Seconds, on both the body's clock and the wall's, before an answer is given up on."""
NUMB = "I cannot feel my joints"


class MishapError(SalError):
    """Something went wrong under way. The message says what, as a clause."""


class StoppedError(SalError):
    """Nothing more may move for this goal. The message says why, as a clause."""


class Body:
    def __init__(self, robot: Robot, submit: Callable[[Request], None]) -> None:
        """`submit` sends a trajectory to the guard."""
        self.robot = robot
        self.senses = Proprioception(robot)
        self.holds: dict[str, Hold] = {}
        self.slipped: set[str] = set()
        """The names of what has slipped from the fingers since the last Outcome."""
        self.percept = Percept(facts=(), things=())
        self.verdict: Verdict | None = None
        self.wall_clock = 0.0
        self.goal = ""
        self.stopped = ""
        """Why the present goal may not go on, if it may not."""
        self.moved = False
        self._submit = submit

    @property
    def posture(self) -> Array:
        assert self.senses.posture is not None, "every step begins by coming to rest"
        return self.senses.posture

    @property
    def stance(self) -> Stance:
        return Stance(self.posture, dict(self.holds))

    def begin(self, goal: str) -> None:
        self.goal, self.stopped, self.moved = goal, "", False

    def feel(self, reading: JointReading) -> Iterator[Grip]:
        """Take in a reading, and report whatever has slipped from the fingers."""
        self.senses.feel(reading)
        for limb in self.robot.limbs:
            if limb.name in self.holds and limb.gap(self.posture) < EMPTY:
                self.slipped.add(self.holds[limb.name].load.name)
                yield self._let_go(limb, None)

    def look(self) -> Act[Percept]:
        """What is seen after this moment."""
        glance = Glance(goal=self.goal)
        yield glance
        yield from self._await(
            lambda: self.percept.after == glance.id or bool(self.stopped), "I cannot see anything"
        )
        self._heed_stop()
        return self.percept

    def come_to_rest(self) -> Act[None]:
        yield from self._await(lambda: self.senses.posture is not None, NUMB)
        arms = np.concatenate([limb.indices for limb in self.robot.limbs])
        yield from self._settle(arms, STILL_ARM, lambda: True, 0.0)

    def move(self, trajectory: Trajectory) -> Act[None]:
        """Move an arm. Raises MishapError if it does not get there."""
        limb = next(limb for limb in self.robot.limbs if limb.arm.joints == trajectory.joints)

        def arrived() -> bool:
            self._heed_stop()
            error = self.posture[limb.indices] - trajectory.positions[-1]
            return bool(np.abs(error).max() < ARRIVED)

        yield from self._send(trajectory)
        if not (yield from self._settle(limb.indices, STILL_ARM, arrived, trajectory.duration)):
            raise MishapError(f"something blocked my {limb.name} arm")

    def spread(self, limb: Limb, gap: float) -> Act[float]:
        """Start the fingers towards a gap, and return how many seconds they will take."""
        trajectory = move_fingers(limb, self.posture, gap)
        yield from self._send(trajectory)
        return trajectory.duration

    def grip(self, limb: Limb, hold: Hold) -> Act[bool]:
        """Close the fingers, and return whether something is between them.

        A stop leaves fingers to finish, so this and `release` see them through and report it.
        """
        start = limb.gap(self.posture)
        duration = yield from self.spread(limb, 0.0)
        closed = yield from self._settle(
            limb.fingers, STILL_FINGERS, lambda: limb.gap(self.posture) < start - STIRRED, duration
        )
        if not closed or limb.gap(self.posture) < EMPTY:
            return False
        self.holds[limb.name] = hold
        depth = -hold.load.centre[2]
        yield Grip(goal=self.goal, gripper=limb.gripper, thing=hold.thing, held=True, depth=depth)
        return True

    def release(self, limb: Limb, gap: float, position: Vector | None = None) -> Act[None]:
        """Open the fingers, leaving at the position whatever they hold."""
        gap = max(gap, limb.gap(self.posture) + 2 * EMPTY)
        gap = min(gap, limb.arm.gripper.opening)
        duration = yield from self.spread(limb, gap)
        yield from self._settle(
            limb.fingers, STILL_FINGERS, lambda: limb.gap(self.posture) > gap - EMPTY, duration
        )
        if limb.name in self.holds:
            yield self._let_go(limb, position)

    def _let_go(self, limb: Limb, position: Vector | None) -> Grip:
        thing = self.holds.pop(limb.name).thing
        return Grip(
            goal=self.goal, gripper=limb.gripper, thing=thing, held=False, position=position
        )

    def _send(self, trajectory: Trajectory) -> Act[None]:
        self._heed_stop()
        request = Request(new_id(), self.goal, trajectory)
        self._submit(request)
        yield from self._await(
            lambda: self.verdict is not None and self.verdict.id == request.id,
            "my motors do not answer",
        )
        if self.verdict and self.verdict.refusal:
            raise StoppedError(self.verdict.refusal)
        self.moved = True

    def _settle(
        self, joints: np.ndarray, still: float, ready: Callable[[], bool], duration: float
    ) -> Act[bool]:
        """Wait out the duration, and for the joints to be ready and still; False if too late."""
        end = self.senses.clock + duration
        while self.senses.clock < end + LATE:
            speed = yield from self._speed(joints)
            if ready() and speed < still and self.senses.clock >= end:
                return True
        return False

    def _speed(self, joints: np.ndarray) -> Act[float]:
        """Of the fastest of them, from positions, since not every body reports velocities."""
        since, earlier = self.senses.clock, self.posture[joints]
        yield from self._await(lambda: self.senses.clock > since + STILL_FOR, NUMB)
        return float(np.abs(self.posture[joints] - earlier).max() / (self.senses.clock - since))

    def _await(self, happened: Callable[[], bool], failure: str) -> Act[None]:
        """A slow simulation may take all the time it likes, as long as its clock moves."""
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
