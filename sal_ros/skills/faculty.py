"""Carries out the steps that are a lab's own skills: one Outcome for each.

A failure is no mishap to try again: only a person knows whether that would be safe.
"""

from collections import deque
from collections.abc import Iterator

from sal_ros.faculty import Faculty
from sal_ros.innerese import spell
from sal_ros.messages import Message
from sal_ros.messages.decision import Step
from sal_ros.messages.envelope import Restarted
from sal_ros.messages.executor import Outcome
from sal_ros.messages.guard import Arming, Halted
from sal_ros.skills.runner import Runner
from sal_ros.world.actions import Skillset

REMEMBERED_IDS = 2000
STOPPED = "I was stopped"
DISARMED = "my motors are disarmed"


class Skills(Faculty):
    def __init__(self, skillset: Skillset, runner: Runner, *, guarded: bool = True) -> None:
        """With no guard it is armed from the start, and waits for each function to return."""
        self._skillset = skillset
        self._runner = runner
        self._guarded = guarded
        self._objection = DISARMED if guarded else ""
        self._running: Step | None = None
        self._taken: deque[str] = deque(maxlen=REMEMBERED_IDS)
        self._voided: deque[str] = deque(maxlen=REMEMBERED_IDS)

    def receive(self, message: Message) -> Iterator[Message]:
        match message:
            case Step() if message.id in self._taken:
                pass
            case Step() if self._skillset.offers(message.operator):
                self._taken.append(message.id)
                yield from self._cancel(STOPPED)
                yield from self._begin(message)
            case Halted():
                self._voided += message.voided
                yield from self._cancel(message.reason or STOPPED)
            case Arming(dry_run=True):
                self._objection = "this is a dry run, in which I call no skill"
            case Arming():
                self._objection = "" if message.armed else DISARMED
                if self._objection:
                    yield from self._cancel(message.reason or DISARMED)
            case Restarted() if message.node != "memory":
                yield from self._cancel(message.reason)

    def tick(self, now: float) -> Iterator[Message]:
        if self._running and (reason := self._runner.result(not self._guarded)) is not None:
            step, self._running = self._running, None
            yield Outcome.of(step, reason)

    def close(self) -> None:
        self._runner.cancel()

    def _begin(self, step: Step) -> Iterator[Message]:
        if reason := STOPPED if step.goal in self._voided else self._objection:
            yield Outcome.of(step, reason)
        else:
            action, *arguments = map(spell, step.operator)
            self._runner.begin(action, arguments)
            self._running = step

    def _cancel(self, reason: str) -> Iterator[Message]:
        if step := self._running:
            # A function that has already returned has had its effects.
            result, self._running = self._runner.result(), None
            if result is None:
                self._runner.cancel()
            yield Outcome.of(step, reason if result is None else result)
