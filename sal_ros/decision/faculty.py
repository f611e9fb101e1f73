"""Owns the goal that is under way, and turns it into steps for the body."""

import hashlib
from collections import deque
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from sal_ros.decision.approval import Review
from sal_ros.decision.belief import Belief
from sal_ros.decision.deliberation import Act, Ask, Decline, Deliberation, Policies, candidates
from sal_ros.decision.errand import Errand, Sent, Status
from sal_ros.decision.help_learner import HelpLearner
from sal_ros.decision.lessons import Notebook
from sal_ros.domains.workbench import NAME
from sal_ros.faculty import Faculty
from sal_ros.innerese import Expr, constituents
from sal_ros.language.describing import cited
from sal_ros.learner.checkpoint import SHIPPED, load_policy
from sal_ros.learner.policy import Policy
from sal_ros.learner.strips.policy import StripsPolicy
from sal_ros.messages import Message, new_id
from sal_ros.messages.decision import Deciding, Foreseen, Imagined, Problem, Result, Ruling, Step
from sal_ros.messages.dialogue import Goal, Help, Imagine, Shown
from sal_ros.messages.envelope import Restarted
from sal_ros.messages.executor import Observe, Outcome
from sal_ros.messages.guard import Arming, Halted
from sal_ros.messages.memory import Erased, Lessons
from sal_ros.messages.perception import Percept
from sal_ros.skills.chooser import Chooser, hindrance, needs_skills
from sal_ros.study import NO_STUDY, Study
from sal_ros.teaching.standing import Standing
from sal_ros.world.actions import closure
from sal_ros.world.possibility import impossibility
from sal_ros.world.skills import is_step
from sal_ros.world.state import World

STUDY_IN_A_TICK = 0.04
STUDY_BEFORE_A_CHOICE = 1.5
"""Seconds, at most. On a body that moves, the ticks have done it all by then."""
PATIENCE = 180.0
"""Seconds that it waits for the body to finish a step and look, or for the standing rules."""
REMEMBERED_GOALS = 1000
DISARMED = "my motors are disabled; enable them, and then ask me again"
MOVERS = ("executor", "symbolic_body", "skills")


class Decision(Faculty):
    def __init__(
        self,
        home: Path | None = None,
        *,
        blank: bool = False,
        seed: int = 0,
        policy: Path = SHIPPED,
        remembers: bool = False,
        study: Study = NO_STUDY,
        skilled: StripsPolicy | None = None,
    ) -> None:
        """Without a home, what it learns is not kept. Raises SalError for a damaged file.

        If it `remembers`, it takes no step until the journal has said which rules stand.
        `skilled` is the policy for a lab's own skills.
        """
        self._skilled = skilled
        self._remembers = remembers
        self._standing = Standing()
        self._seed = seed
        self._trained = None if blank else load_policy(policy, NAME)
        self._version = "blank" if blank else hashlib.sha256(policy.read_bytes()).hexdigest()[:12]
        self._study = study
        notebook = Notebook(home, blank) if home else None
        self._help_learner = HelpLearner(notebook, seed, not study.learning, self._trained)
        self._announced = len(self._help_learner.lessons)
        self._belief = Belief()
        self._errands: list[Errand] = []
        """The last is under way. Any before it have ended, and wait only for their last step."""
        self._sent: Sent | None = None
        self._disarmed = False
        self._taken: deque[str] = deque(maxlen=REMEMBERED_GOALS)
        self._voided: deque[str] = deque(maxlen=REMEMBERED_GOALS)
        self._waiting_since: float | None = None

    def objection(self, operator: Expr, world: World) -> str:
        """Why a pick or place is forbidden, as a clause; empty if it is allowed.

        Every candidate, every told step and every imagined step passes through here.
        """
        shut = closure(world, operator) if world.shut and is_step(operator) else ""
        return self._rule_against(operator, world) or shut

    def _rule_against(self, operator: Expr, world: World) -> str:
        world = self._standing.named(world)
        rule = self._standing.rulebook.against(operator, world)
        return cited(rule, world) if rule else ""

    def receive(self, message: Message) -> Iterator[Message]:
        self._standing.follow(message)
        match message:
            case Percept():
                self._see(message)
            case Observe() if not self._sent:
                self._belief.requested(message.id)
            case Goal() if (message.goal or message.id) not in self._taken:
                self._take(message)
            case Help():
                self._take_help(message)
            case Ruling():
                yield from self._take_ruling(message)
            case Outcome():
                self._take_outcome(message)
            case Halted():
                self._voided += message.voided
                voided = [errand for errand in self._errands if errand.goal.goal in message.voided]
                self._end(voided, "stopped", message.reason)
            case Arming():
                self._disarmed = not (message.armed or message.dry_run)
            case Restarted() if message.node != "memory":
                self._recover(message)
            case Imagine():
                yield self._imagine(message)
            case Erased():
                self._help_learner.forget(message.goals)
            case Shown() if self._belief.world:
                self._help_learner.watch(message, self._belief.world)
            case Lessons():
                self._help_learner.keep_tasks({lesson.key for lesson in message.lessons})
            case _:
                return
        yield from self._proceed(may_decline=False)

    def status(self) -> Iterator[Deciding]:
        self._announced = len(self._help_learner.lessons)
        switches = {name: getattr(self._study, name) for name in ("learning", "asking", "approval")}
        yield Deciding(policy=self._version, lessons=self._announced, **switches)

    def tick(self, now: float) -> Iterator[Message]:
        self._mind_the_time(now)
        yield from self._proceed(may_decline=True)
        if self._errands and (review := self._errands[-1].review):
            yield from review.reminders(now)
        if self._announced != len(self._help_learner.lessons):
            yield from self.status()
        self._help_learner.study(STUDY_IN_A_TICK)

    def close(self) -> None:
        self._help_learner.study(STUDY_BEFORE_A_CHOICE)

    def _see(self, percept: Percept) -> None:
        names, world = self._belief.see(percept), self._belief.world
        for errand in self._errands:
            errand.follow(world, names)

    def _take(self, goal: Goal) -> None:
        self._taken.append(goal.goal or goal.id)
        memories = [memory[-1] for memory in goal.memories if memory]
        spots = {name: complex(x, y) for name, x, y in goal.spots}
        errand = Errand(
            goal,
            Deliberation(
                goal.want, memories, self._seed, goal.keep, spots, self._chooser(), goal.hand
            ),
        )
        if goal.goal in self._voided:
            # The stop overtook the goal.
            errand.end("stopped")
        else:
            self._end(self._errands, "replaced")
        self._errands.append(errand)

    def _take_help(self, answer: Help) -> None:
        for errand in self._errands:
            if errand.problem and errand.problem == answer.id:
                errand.problem, errand.helper = "", answer.speaker
                if answer.step is None:
                    self._end([errand], "declined", "I do not know how without help")
                else:
                    errand.deliberation.helped(answer.step)

    def _take_ruling(self, ruling: Ruling) -> Iterator[Message]:
        for errand in self._errands:
            if (review := errand.review) and review.proposal.id == ruling.id:
                if ruling.rejected:
                    self._end([errand], "declined", "my step was rejected")
                    return
                if not (act := review.rule(ruling)):
                    yield review.proposal
                    return
                errand.review, overruled = None, act is not review.act
                if overruled:
                    errand.deliberation.overruled()
                verdict = "replaced" if overruled else "approved"
                yield self._step(errand, act, review.world, id=ruling.id, review=verdict)

    def _take_outcome(self, outcome: Outcome) -> None:
        if self._sent and self._sent.id == outcome.id:
            sent, self._sent, self._waiting_since = self._sent, None, None
            if lesson := sent.conclude(outcome):
                self._help_learner.note(lesson)

    def _recover(self, restart: Restarted) -> None:
        """A node has lost what it knew, so no goal goes on, and the next begins with a look."""
        self._end(self._errands, "stopped", restart.reason)
        if restart.node in MOVERS:
            self._sent = None
        if restart.node in (*MOVERS, "perception", "decision"):
            self._belief.lose_track()

    def _end(self, errands: Iterable[Errand], status: Status, reason: str = "") -> None:
        for errand in errands:
            errand.end(status, reason)
            self._waiting_since = None

    def _mind_the_time(self, now: float) -> None:
        """Every goal must end, even if the body or the journal falls silent."""
        if not self._errands or not (silent := self._awaited()):
            self._waiting_since = None
        elif self._waiting_since is None or now < self._waiting_since:
            self._waiting_since = now
        elif now - self._waiting_since > PATIENCE:
            self._end(self._errands, "declined", f"my {silent} does not answer")
            self._sent = None
            self._belief.lose_track()

    def _awaited(self) -> str:
        """Which of its parts it must hear from before it can decide, if any."""
        if self._sent or not self._belief.fresh:
            return "body"
        return "memory" if self._remembers and not self._standing.known else ""

    def _proceed(self, may_decline: bool) -> Iterator[Message]:
        while True:
            for errand in [errand for errand in self._errands if errand.ending]:
                if not (self._sent and self._sent.errand is errand):
                    yield self._result(errand)
            if not self._errands or self._sent:
                return
            yield from self._belief.look_again()
            if self._awaited():
                return
            errand = self._errands[-1]
            yield from self._pursue(errand, may_decline)
            if not errand.ending:
                return

    def _pursue(self, errand: Errand, may_decline: bool) -> Iterator[Message]:
        deliberation, world = errand.deliberation, self._belief.world
        rulebook = self._standing.rulebook
        unseen = deliberation.doubt and self._belief.hidden.intersection(
            constituents(deliberation.want)
        )
        if world and deliberation.is_over(world, self.objection) and not unseen:
            errand.ending = "done"
        elif not world or (flaw := impossibility(world, deliberation.pending)):
            # Wait for a tick: the Percept that names a new thing may be just behind the goal.
            if may_decline and not errand.problem:
                self._end([errand], "declined", flaw if world else self._belief.confusion)
        elif rule := rulebook.against_goal(
            deliberation.pending, named := self._standing.named(world)
        ):
            self._end([errand], "declined", cited(rule, named))
        elif self._disarmed:
            # No step that a person could give would help.
            self._end([errand], "declined", DISARMED)
        elif errand.problem or errand.review:
            return
        elif reason := self._hindrance(world, deliberation.pending):
            self._end([errand], "declined", reason)
        else:
            match deliberation.next(world, self._policies(), self.objection):
                case Act() as act if self._study.approval:
                    errand.review = Review(
                        act, errand.goal, deliberation.want, world, self.objection
                    )
                    yield errand.review.proposal
                case Act() as act:
                    yield self._step(errand, act, world)
                case Ask(reason, choice, foreseen) if self._study.asking:
                    errand.problem = new_id()
                    yield Problem(
                        id=errand.problem,
                        facts=world.facts,
                        memories=deliberation.memory.facts,
                        reason=reason,
                        candidates=candidates(choice),
                        confidence=choice.confidence if choice else 0.0,
                        foreseen=foreseen,
                        **errand.report(self._belief.percept_id),
                    )
                case Ask(reason) | Decline(reason):
                    self._end([errand], "declined", reason)

    def _chooser(self) -> Chooser | None:
        return Chooser(self._skilled) if self._skilled else None

    def _hindrance(self, world: World, want: Expr) -> str:
        if not needs_skills(world, want):
            return ""
        return hindrance(world, want, lambda operator: self._rule_against(operator, world))

    def _policies(self) -> Policies:
        trained = self._trained
        taught = [cache(self._studied)] if self._help_learner.lessons else []
        return [lambda: trained, *taught] if trained else taught

    def _studied(self) -> Policy:
        self._help_learner.study(STUDY_BEFORE_A_CHOICE)
        return self._help_learner.policy

    def _step(self, errand: Errand, act: Act, world: World, **ruled: Any) -> Step:
        step = Step(
            goal=errand.goal.goal,
            speaker=errand.goal.speaker if act.choice or act.imposed else errand.helper,
            want=errand.deliberation.aim(world, self.objection),
            facts=world.facts,
            candidates=candidates(act.choice),
            confidence=act.choice.confidence if act.choice else 1.0,
            told=not act.choice,
            hand=errand.goal.hand,
            protected=self._standing.rulebook.protected(self._standing.named(world)),
            then=self._foreseen(errand.deliberation, act, world),
            **self._terms(errand.deliberation, act, world),
            **ruled,
        )
        self._sent = Sent(step.id, errand, act, world, step.want)
        self._belief.await_look(step.id)
        return step

    def _foreseen(self, deliberation: Deliberation, act: Act, world: World) -> Foreseen | None:
        """None where a person approves each step, or a lab's own machine may move between two."""
        then = None if self._study.approval or world.skillset else deliberation.foreseen(act)
        if not (then and is_step(act.operator) and is_step(then.operator)):
            return None
        if world.refusal(act.operator) or self.objection(
            then.operator, after := world.apply(act.operator)
        ):
            return None
        return Foreseen(**self._terms(deliberation, then, after))

    def _terms(self, deliberation: Deliberation, act: Act, world: World) -> dict[str, Any]:
        rulebook, named = self._standing.rulebook, self._standing.named(world)
        return {
            "operator": act.operator,
            "barred": rulebook.barred(act.operator, named),
            "avoided": rulebook.avoided(act.operator, named),
            "spot": None if act.spot is None else (act.spot.real, act.spot.imag),
            "reserved": deliberation.reserved(act, world),
        }

    def _result(self, errand: Errand) -> Result:
        self._errands.remove(errand)
        assert errand.ending
        report = errand.report(self._belief.percept_id)
        return Result(status=errand.ending, reason=errand.reason, **report)

    def _imagine(self, request: Imagine) -> Imagined:
        """Pursue the goal in the symbolic world. What comes of it is told, and never used."""
        world, want, rollout = self._belief.world, request.want, None
        if world and not impossibility(world, want):
            deliberation = Deliberation(want, (), self._seed, world.held, None, self._chooser())
            if not (needs_skills(world, want) and hindrance(world, want, lambda _: "")):
                rollout = deliberation.roll_out(world, self._policies(), self.objection)
        return Imagined(
            id=request.id,
            goal=request.goal,
            speaker=request.speaker,
            want=request.want,
            operators=rollout.steps if rollout else (),
            solved=bool(rollout and rollout.solved),
        )
