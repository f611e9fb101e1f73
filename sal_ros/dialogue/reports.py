"""Tell the person how their goals are going."""

import math
import re
from collections import deque

from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.errands import Errand
from sal_ros.dialogue.halting import call_off
from sal_ros.dialogue.lesson import Stage
from sal_ros.dialogue.orders import advise
from sal_ros.dialogue.rephrasing import follow_up
from sal_ros.innerese import conjuncts
from sal_ros.language import english
from sal_ros.language.commands import sequence
from sal_ros.language.scene import relations
from sal_ros.messages.decision import Problem, Result
from sal_ros.messages.executor import Grip, Outcome
from sal_ros.messages.guard import Halted
from sal_ros.messages.perception import Percept

_DROPPED = "I dropped"

SIGHT_DELAY = 2.0
"""Seconds to wait for the percept that a report rests on."""


class Reports:
    """Holds each Result or Problem until the percept that caused it has come too.

    They have different senders, so the report can overtake it, and the turn would then end on
    what the robot believed before it moved.
    """

    def __init__(self, talk: Conversation) -> None:
        self._talk = talk
        self._percepts: deque[str] = deque(maxlen=256)
        self._held: deque[Result | Problem] = deque()
        self._deadline = math.inf

    def see(self, percept: Percept) -> None:
        self._percepts.append(percept.id)
        self._release()

    def add(self, report: Result | Problem) -> None:
        self._held.append(report)
        self._release()

    def tick(self, now: float) -> None:
        if self._held:
            # The clock may have jumped back.
            self._deadline = min(self._deadline, now + SIGHT_DELAY)
            self._release(late=now > self._deadline)

    def _release(self, late: bool = False) -> None:
        while self._held and (late or self._held[0].seen in ("", *self._percepts)):
            self._deadline = math.inf
            report = self._held.popleft()
            if isinstance(report, Result):
                report_result(report, self._talk)
            else:
                report_problem(report, self._talk)


def report_result(result: Result, talk: Conversation) -> None:
    errand = _take_up(result, talk)
    cancelled = talk.errands.finish(errand, done=result.status == "done") if errand else []
    if errand and talk.guidance and (result.operators or result.status == "done"):
        talk.guidance.record(Stage(talk.scene, result.operators, errand.asked))
    if result.status == "done":
        achieved = english.facts((*(errand.achieved if errand else ()), *conjuncts(result.want)))
        talk.say(achieved if result.operators else _already(achieved), result.goal)
        if errand and errand.afterwards:
            errand.afterwards()
        if errand and errand.asked.commands and not talk.errands.open:
            follow_up(errand.asked, result.want, talk)
    elif result.status == "declined":
        task = (errand and errand.title) or english.imperative(result.want)
        talk.say(f"I cannot {task}{_because(result.reason, talk)}", result.goal)
        if talk.agenda:
            talk.agenda.clear()
            talk.say("So I will not go on with the rest", result.goal)
        if cancelled:
            rest = english.imperative(sequence([later.want for later in cancelled]))
            talk.say(f"So I will not {rest}", result.goal)


def report_problem(problem: Problem, talk: Conversation) -> None:
    """Externalize: the state, the goal and the memories, and then the request."""
    errand = _take_up(problem, talk)
    if not errand or errand.abandoned:
        return
    errand.problem, steps, errand.steps = problem, errand.steps, None
    if steps and not problem.operators:
        advise(errand, steps, talk)
        return
    state = [fact for fact in relations(problem.facts) if fact[0] in ("on", "in")]
    explanation = [
        english.facts(state) if state else "",
        f"I want {english.goal(problem.want)}",
        *map(english.fact, problem.memories),
        problem.reason,
    ]
    parts = [*explanation * talk.study.explaining, "Can you help? Tell me what to do next"]
    talk.say(" ".join(english.sentence(part) for part in parts if part), problem.goal)


def report_outcome(outcome: Outcome, talk: Conversation) -> None:
    """Only a mishap is told at once."""
    errand = talk.errands.with_id(outcome.goal)
    if errand and outcome.done:
        errand.completed.append(outcome.operator)
    told = outcome.reason.startswith(_DROPPED)
    if errand and outcome.moved and not (outcome.done or errand.abandoned or told):
        talk.line = errand.line
        because = _because(outcome.reason, talk)
        talk.say(f"I failed to {english.imperative(outcome.operator)}{because}", outcome.goal)


def report_drop(grip: Grip, talk: Conversation) -> None:
    """A thing can slip between two steps, where no Outcome would tell of it."""
    if talk.errands.open:
        talk.line = talk.errands.open[0].line
    fallen = talk.scene.with_ids([grip.thing])
    talk.say(f"{_DROPPED} {english.names(fallen) if fallen else 'what I held'}", grip.goal)


def report_halt(halted: Halted, talk: Conversation, quietly: bool) -> None:
    """A stop that nobody in this conversation asked for."""
    if talk.errands.open:
        talk.line = talk.errands.open[0].line
    call_off(talk, halted.voided)
    if not quietly and halted.reason not in talk.recovering_from:
        talk.stopped_for = halted.reason
        talk.say(f"I have stopped: {halted.reason}" if halted.reason else "I have been stopped")


def _take_up(report: Result | Problem, talk: Conversation) -> Errand | None:
    """Go on with the turn that the report belongs to, and add its new operators to that."""
    talk.latest["report"] = report.id
    if errand := talk.errands.with_id(report.goal):
        talk.line = errand.line
        errand.line.operators += report.operators[errand.reported :]
        errand.reported = len(report.operators)
    return errand


def _because(reason: str, talk: Conversation) -> str:
    return f": {reason}" if reason and talk.study.explaining else ""


def _already(achieved: str) -> str:
    for verb in (" am ", " is ", " are "):
        achieved = achieved.replace(verb, f"{verb}already ")
    return re.sub(r"\bnothing is already\b", "there is already nothing", achieved)
