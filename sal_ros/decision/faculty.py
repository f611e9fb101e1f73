"""Owns the goal and the queue of goals, and turns each into steps for the body."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from sal_ros.decision.apprentice import Apprentice
from sal_ros.decision.lessons import Lesson, Notebook
from sal_ros.decision.outlook import Outlook
from sal_ros.decision.pursuit import Act, Ask, Decline, Policies, Pursuit
from sal_ros.domains.goals import impossibility
from sal_ros.domains.workbench import NAME, RefusalError, Workbench, WorldError
from sal_ros.faculty import Faculty
from sal_ros.innerese import Expr, constituents
from sal_ros.learner.checkpoint import SHIPPED, load_policy
from sal_ros.learner.policy import Policy
from sal_ros.messages import Message, new_id
from sal_ros.messages.decision import Candidate, Imagined, Problem, Result, Step
from sal_ros.messages.dialogue import Goal, Help, Imagine, Shown
from sal_ros.messages.executor import Glance, Outcome
from sal_ros.messages.guard import Halted
from sal_ros.messages.memory import Erased, Lessons
from sal_ros.messages.perception import Percept
from sal_ros.teaching.prohibitions import Rulebook
from sal_ros.teaching.tasks import TASK_KEY

STUDY_IN_A_TICK = 0.04
STUDY_BEFORE_A_CHOICE = 1.5
"""Seconds, at most. On a body that moves, the ticks have done it all by then."""
PATIENCE = 180.0
"""Seconds that it waits for the body to finish a step and look."""
REMEMBERED_STOPS = 1000

Status = Literal["done", "declined", "stopped", "replaced"]


@dataclass(eq=False)
class _Errand:
    goal: Goal
    pursuit: Pursuit
    problem: str = ""
    """The id of the Problem that awaits Help."""
    helper: str = ""
    ending: Status | None = None
    """It is over, but the body has yet to say what became of its last step."""
    reason: str = ""


@dataclass(frozen=True)
class _Sent:
    """The step that the body is busy with."""

    id: str
    errand: _Errand
    act: Act
    world: Workbench
    want: Expr


class Decision(Faculty):
    def __init__(
        self,
        home: Path | None = None,
        *,
        blank: bool = False,
        seed: int = 0,
        policy: Path = SHIPPED,
        remembers: bool = False,
    ) -> None:
        """Without a home, what it learns is not kept. Raises SalError for a damaged file.

        If it `remembers`, it takes no step until the journal has said which rules stand.
        """
        self._remembers = remembers
        self._rules = Rulebook()
        self._seed = seed
        self._trained = None if blank else load_policy(policy, NAME)
        self._apprentice = Apprentice(Notebook(home, blank) if home else None, seed)
        self._outlook = Outlook()
        self._errands: deque[_Errand] = deque()
        self._sent: _Sent | None = None
        self._voided: deque[str] = deque(maxlen=REMEMBERED_STOPS)
        self._waiting_since: float | None = None

    def objection(self, operator: Expr, world: Workbench) -> str:
        """Why a pick or place is forbidden, as a clause; empty if it is allowed.

        Every candidate, every told step and every imagined step passes through here.
        """
        return self._rules.against(operator, world.facts)

    def receive(self, message: Message) -> Iterator[Message]:
        self._rules.follow(message)
        match message:
            case Percept():
                if names := self._outlook.see(message):
                    for errand in self._errands:
                        errand.pursuit.rename(names)
            case Glance() if not self._sent:
                self._outlook.glanced(message.id)
            case Goal():
                self._take(message)
            case Help():
                self._take_help(message)
            case Outcome():
                self._take_outcome(message)
            case Halted():
                self._voided += message.voided
                self._end(
                    [e for e in self._errands if e.goal.goal in message.voided],
                    "stopped",
                    message.reason,
                )
            case Imagine():
                yield self._imagine(message)
            case Erased():
                self._apprentice.forget(message.goals)
            case Shown():
                self._take_shown(message)
            case Lessons():
                shown = {it.goal for it in self._apprentice.lessons if it.goal.startswith(TASK_KEY)}
                if forgotten := shown - {lesson.key for lesson in message.lessons}:
                    self._apprentice.forget(forgotten)
            case _:
                return
        yield from self._proceed(may_decline=False)

    def tick(self, now: float) -> Iterator[Message]:
        self._mind_the_time(now)
        yield from self._proceed(may_decline=True)
        self._apprentice.study(STUDY_IN_A_TICK)

    def close(self) -> None:
        self._apprentice.study(STUDY_BEFORE_A_CHOICE)

    def _take(self, goal: Goal) -> None:
        memories = [memory[-1] for memory in goal.memories]
        errand = _Errand(goal, Pursuit(goal.want, memories, self._seed))
        if goal.goal in self._voided:
            # The stop overtook the goal.
            errand.ending = "stopped"
        elif goal.replace:
            self._end(list(self._errands), "replaced")
        self._errands.append(errand)

    def _take_help(self, answer: Help) -> None:
        for errand in self._errands:
            if errand.problem == answer.id:
                errand.problem, errand.helper = "", answer.speaker
                if answer.step is None:
                    self._end([errand], "declined", "I do not know how without help")
                else:
                    errand.pursuit.helped(answer.step)

    def _take_shown(self, shown: Shown) -> None:
        if not (now := self._outlook.world):
            return
        with suppress(WorldError, RefusalError):
            world = Workbench.from_facts(shown.facts, now.fixed, now.containers)
            for operator in shown.operators:
                before, world = world, world.apply(operator)
                self._apprentice.note(Lesson.of(before, shown.want, (), operator, shown.task))

    def _take_outcome(self, outcome: Outcome) -> None:
        if not self._sent or self._sent.id != outcome.id:
            return
        sent, self._sent, self._waiting_since = self._sent, None, None
        pursuit, reason = sent.errand.pursuit, outcome.reason or "it did not work"
        if outcome.done:
            pursuit.completed(sent.act, sent.world)
            if not sent.act.choice:
                memories, goal = pursuit.memory.remembered, sent.errand.goal.goal
                self._apprentice.note(
                    Lesson.of(sent.world, sent.want, memories, sent.act.operator, goal)
                )
        elif outcome.moved:
            pursuit.failed(sent.act, reason)
        else:
            pursuit.refused(sent.act, reason)

    def _end(self, errands: list[_Errand], status: Status, reason: str = "") -> None:
        for errand in errands:
            if errand.ending in (None, "replaced"):
                errand.ending, errand.reason = status, reason
                self._waiting_since = None

    def _mind_the_time(self, now: float) -> None:
        """Every goal must end, even if the body falls silent."""
        if not self._errands or (self._outlook.fresh and not self._sent):
            self._waiting_since = None
        elif self._waiting_since is None:
            self._waiting_since = now
        elif now - self._waiting_since > PATIENCE:
            self._end(list(self._errands), "declined", "my body does not answer")
            self._sent = None

    def _proceed(self, may_decline: bool) -> Iterator[Message]:
        while True:
            for errand in [errand for errand in self._errands if errand.ending]:
                if not (self._sent and self._sent.errand is errand):
                    yield self._result(errand)
            if not self._errands or self._sent or not self._outlook.fresh:
                return
            if self._remembers and not self._rules.known:
                return
            errand = self._errands[0]
            yield from self._pursue(errand, may_decline)
            if not errand.ending:
                return

    def _pursue(self, errand: _Errand, may_decline: bool) -> Iterator[Message]:
        pursuit, world = errand.pursuit, self._outlook.world
        unseen = pursuit.doubt and self._outlook.hidden.intersection(constituents(pursuit.want))
        if world and world.satisfies(pursuit.want) and not unseen:
            errand.ending = "done"
        elif not world or (flaw := impossibility(world, pursuit.want)):
            # Wait for a tick: the Percept that names a new thing may be just behind the goal.
            if may_decline and not errand.problem:
                self._end([errand], "declined", flaw if world else self._outlook.confusion)
        elif rule := self._rules.against_goal(pursuit.want, world.facts):
            self._end([errand], "declined", rule)
        elif not errand.problem:
            match pursuit.next(world, self._policies(), self.objection):
                case Act() as act:
                    yield self._step(errand, act, world)
                case Ask(reason):
                    errand.problem = new_id()
                    yield Problem(
                        id=errand.problem,
                        facts=world.facts,
                        memories=pursuit.memory.facts,
                        reason=reason,
                        **self._report(errand),
                    )
                case Decline(reason):
                    self._end([errand], "declined", reason)

    def _policies(self) -> Policies:
        trained = self._trained
        taught = [self._studied] if self._apprentice.lessons else []
        return [lambda: trained, *taught] if trained else taught

    def _studied(self) -> Policy:
        self._apprentice.study(STUDY_BEFORE_A_CHOICE)
        return self._apprentice.policy

    def _step(self, errand: _Errand, act: Act, world: Workbench) -> Step:
        self._sent = _Sent(new_id(), errand, act, world, errand.pursuit.want)
        self._outlook.await_look(self._sent.id)
        ranking = act.choice.ranking if act.choice else ()
        return Step(
            id=self._sent.id,
            goal=errand.goal.goal,
            speaker=errand.goal.speaker if act.choice else errand.helper,
            operator=act.operator,
            want=errand.pursuit.want,
            facts=world.facts,
            candidates=tuple(Candidate(operator=op, value=value) for op, value in ranking),
            confidence=act.choice.confidence if act.choice else 1.0,
            told=not act.choice,
            barred=self._rules.barred(act.operator, world),
        )

    def _result(self, errand: _Errand) -> Result:
        self._errands.remove(errand)
        assert errand.ending
        return Result(status=errand.ending, reason=errand.reason, **self._report(errand))

    def _report(self, errand: _Errand) -> dict[str, Any]:
        return {
            "goal": errand.goal.goal,
            "speaker": errand.goal.speaker,
            "want": errand.pursuit.want,
            "operators": tuple(errand.pursuit.operators),
            "seen": self._outlook.percept_id,
        }

    def _imagine(self, request: Imagine) -> Imagined:
        """Pursue the goal in the symbolic world. What comes of it is told, and never used."""
        pursuit, world = Pursuit(request.want, seed=self._seed), self._outlook.world
        if world and not impossibility(world, request.want):
            while not world.satisfies(request.want):
                act = pursuit.next(world, self._policies(), self.objection)
                if not isinstance(act, Act) or world.refusal(act.operator):
                    break
                pursuit.completed(act, world)
                world = world.apply(act.operator)
        return Imagined(
            id=request.id,
            goal=request.goal,
            speaker=request.speaker,
            want=request.want,
            operators=tuple(pursuit.operators),
            solved=bool(world and world.satisfies(request.want)),
        )
