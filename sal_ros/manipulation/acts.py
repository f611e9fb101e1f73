"""What every act of the body is made of: asking for a look or a motion, and waiting.

An act is a generator. It yields a message to have it sent, and None to wait for the next news.
"""

from collections.abc import Callable, Generator, Iterator
from itertools import count
from typing import TypeAlias, TypeVar

import numpy as np

from sal_ros.errors import SalError
from sal_ros.innerese import Expr
from sal_ros.manipulation.motion import CREEP, Array, Request, Trajectory
from sal_ros.manipulation.plans import ImpossibleError
from sal_ros.manipulation.proprioception import Proprioception
from sal_ros.manipulation.robot import Robot
from sal_ros.messages import Message
from sal_ros.messages.decision import Imagined
from sal_ros.messages.dialogue import Imagine
from sal_ros.messages.executor import Observe
from sal_ros.messages.guard import Verdict
from sal_ros.messages.perception import Percept

T = TypeVar("T")
Act: TypeAlias = Generator[Message | None, None, T]

STILL_FOR = 0.035
LATE = 2.5
"""Seconds of the body's clock for which joints may stand short of their trajectory's end."""
SLOWEST = 0.05
"""The least share of its planned speed at which a controller is waited for."""
SILENCE = 30.0
"""Seconds, on both the body's clock and the wall's, before an answer is given up on."""
BLIND = "I cannot see anything"
NUMB = "I cannot feel my joints"
UNANSWERED = "my motors do not answer"


class MishapError(SalError):
    """Something went wrong under way. The message says what, as a clause."""


class RearrangedError(MishapError):
    """Things were moved while an arm waited, so the rest of its path may no longer be clear."""


class StoppedError(SalError):
    """Nothing more may move for this goal. The message says why, as a clause."""


class Actor:
    def __init__(self, robot: Robot, submit: Callable[[Request], None]) -> None:
        """`submit` sends a trajectory to the guard."""
        self.robot = robot
        self.senses = Proprioception(robot)
        self.percept = Percept(facts=(), things=())
        self.unchanged_since = ""
        """The id of the percept of its last look, if it has not moved since."""
        self.request: Observe | None = None
        """Until it is answered."""
        self.verdict: Verdict | None = None
        self.undisturbed = False
        """Nothing has come into view, slipped or been ordered since the arms last stood idle."""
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

    def begin(self, step: Message) -> None:
        """Its motions are to serve that Step, or other word of decision's."""
        self.undisturbed &= step.goal == self.goal
        self.goal, self.stopped, self.moved = step.goal, "", False
        self.superseded, self.unchanged_since = False, ""
        self._request_ids = (f"{step.id}.{number}" for number in count())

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

    def forgo_verdict(self) -> None:
        """It will never come. The motion may have been made, so the senses must tell."""
        self.verdict = self.verdict or Verdict(id=self._asked)

    def pause(self) -> Act[None]:
        """Until the joints have been felt again. Raises StoppedError."""
        since = self.senses.clock
        yield from self.until(lambda: self.senses.clock > since or bool(self.stopped), NUMB)
        self._heed_stop()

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

    def _settle(
        self,
        joints: np.ndarray,
        still: float,
        ready: Callable[[], bool],
        duration: float,
        began: float | None = None,
        is_paused: Callable[[], bool] = lambda: False,
    ) -> Act[bool]:
        """Wait out the duration, which `began` now by default, and for ready and still joints.

        False if that is too late, or the guard has paused them.
        """
        end = (self.senses.clock if began is None else began) + duration
        stood, moving_until = self.posture[joints], max(end, self.senses.clock)
        limit = moving_until + duration / SLOWEST + SILENCE
        while self.senses.clock < min(moving_until + LATE, limit):
            speed = yield from self._speed(joints)
            # A guard that is held up, or a speed slider, makes a motion take longer.
            if speed >= still or np.abs(self.posture[joints] - stood).max() > CREEP:
                stood, moving_until = self.posture[joints], max(end, self.senses.clock)
            if ready() and speed < still and self.senses.clock >= end:
                return True
            if is_paused():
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

    def _heed_stop(self) -> None:
        if self.stopped:
            raise StoppedError(self.stopped)
