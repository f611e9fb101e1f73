"""The executor: one Outcome for every Step."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator

from sal_ros.faculty import Faculty
from sal_ros.manipulation.body import Act, Body, MishapError, StoppedError
from sal_ros.manipulation.layout import Layout, the
from sal_ros.manipulation.motion import JointReading, Request
from sal_ros.manipulation.picking import reaches
from sal_ros.manipulation.plans import ImpossibleError
from sal_ros.manipulation.robot import Robot
from sal_ros.manipulation.routines import perform
from sal_ros.messages import Message
from sal_ros.messages.decision import Step
from sal_ros.messages.executor import Outcome, Reachable
from sal_ros.messages.guard import Halted, Verdict
from sal_ros.messages.memory import Reach
from sal_ros.messages.perception import Percept

REMEMBERED_IDS = 10_000
STOPPED = "I was stopped"
LONGEST_TICK = 1.0
"""A longer gap between ticks is a jump of the clock, or time spent planning, not waiting."""


class Executor(Faculty):
    def __init__(self, robot: Robot, submit: Callable[[Request], None]) -> None:
        """`submit` sends a trajectory to the guard, whose Verdict comes back as a message."""
        self._body = Body(robot, submit)
        self._waiting: deque[Step] = deque()
        self._taken: deque[str] = deque(maxlen=REMEMBERED_IDS)
        self._voided: deque[str] = deque(maxlen=REMEMBERED_IDS)
        self._now = 0.0
        self._work = self._serve()

    def receive(self, message: Message) -> Iterable[Message]:
        match message:
            case Step() if message.id not in self._taken:
                self._taken.append(message.id)
                self._waiting.append(message)
            case Percept():
                self._body.percept = message
            case Verdict():
                self._body.verdict = message
            case Halted():
                self._voided += message.voided
                if self._body.goal in message.voided:
                    self._body.stopped = message.reason or STOPPED
            case Reach():
                yield self._reachable(message)
        yield from self._advance()

    def feel(self, reading: JointReading) -> Iterable[Message]:
        yield from self._body.feel(reading)
        yield from self._advance()

    def tick(self, now: float) -> Iterable[Message]:
        self._body.wall_clock += min(max(now - self._now, 0.0), LONGEST_TICK)
        self._now = now
        return self._advance()

    def _advance(self) -> Iterator[Message]:
        while (message := next(self._work)) is not None:
            yield message

    def _serve(self) -> Act[None]:
        while True:
            while self._waiting:
                yield from self._carry_out(self._waiting.popleft())
            yield None

    def _carry_out(self, step: Step) -> Act[None]:
        self._body.begin(step.goal)
        reason, mishap = "", False
        try:
            if step.goal in self._voided:
                raise StoppedError(STOPPED)
            yield from perform(self._body, step.operator, step.want, barred=step.barred)
        except (ImpossibleError, MishapError, StoppedError) as failure:
            reason, mishap = str(failure), isinstance(failure, MishapError)
        self._body.slipped.clear()
        yield Outcome(
            id=step.id,
            goal=step.goal,
            speaker=step.speaker,
            operator=step.operator,
            done=not reason,
            moved=self._body.moved or mishap,
            reason=reason,
        )

    def _reachable(self, reach: Reach) -> Reachable:
        body = self._body
        layout = Layout(body.robot, body.percept, body.holds)
        holder = layout.holder(reach.thing)
        try:
            grippers = tuple(
                limb.gripper
                for limb in body.robot.limbs
                if (limb.name == holder if holder else reaches(limb, layout, reach.thing))
            )
            reason = "" if grippers else f"{the(reach.thing)} is out of my reach"
        except ImpossibleError as refusal:
            grippers, reason = (), str(refusal)
        return Reachable(id=reach.id, thing=reach.thing, grippers=grippers, reason=reason)
