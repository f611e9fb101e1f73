"""Deliberation on one goal: what to do next, and when to ask instead."""

import copy
import math
from collections import Counter, deque
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random

from sal_ros.decision.view import Spots, View
from sal_ros.innerese import Expr, conjoin, conjuncts
from sal_ros.learner.attempt import step_cap
from sal_ros.learner.conditions import Situation, TooLargeError
from sal_ros.learner.graph import FIRST_PERSON
from sal_ros.learner.operators import Memory, is_self_referential, sequence
from sal_ros.learner.policy import Choice, Policy
from sal_ros.messages.decision import Candidate
from sal_ros.skills.chooser import CAUTION, Chooser, needs_skills
from sal_ros.world.actions import is_action
from sal_ros.world.goals import ways_down
from sal_ros.world.handlings import handling_of
from sal_ros.world.skills import is_step
from sal_ros.world.state import World
from sal_ros.world.things import Names

TRIES = 3
"""An operator that goes wrong this often is not tried again without help."""
CLOSE_ENOUGH = 0.015
"""Metres from its spot within which a thing need not be moved."""
FORESIGHT = 20_000
"""It tries as many steps in its head as this over the number of things, which bounds the time."""
UNSURE = "I am not sure what to do"
LOOPING = "I am going in circles"

Policies = Sequence[Callable[[], Policy]]
"""Each is fetched only if it is needed, since it may have to finish learning first."""
Objection = Callable[[Expr, World], str]
"""Why a pick or place is forbidden in a world, as a clause; empty if it is allowed."""


@dataclass(frozen=True)
class Act:
    operator: Expr
    choice: Choice | None
    """None for a step that a person told."""
    imposed: bool = False
    """It took the place of a proposed step. Unlike help, it is not learned from."""
    spot: complex | None = None


@dataclass(frozen=True)
class Ask:
    reason: str
    choice: Choice | None = None
    """The one that it does not trust."""
    foreseen: tuple[Expr, ...] = ()
    """The steps that it would take before it came to that."""


@dataclass(frozen=True)
class Decline:
    reason: str


@dataclass(frozen=True)
class Rollout:
    """What comes of following the policies in the symbolic world."""

    acts: tuple[Act, ...]
    impasse: Ask | Decline | None
    solved: bool
    help_first: bool

    @property
    def steps(self) -> tuple[Expr, ...]:
        return tuple(act.operator for act in self.acts)


def candidates(choice: Choice | None) -> tuple[Candidate, ...]:
    ranking = choice.ranking if choice else ()
    return tuple(Candidate(operator=operator, value=value) for operator, value in ranking)


class Deliberation:
    def __init__(
        self,
        want: Expr,
        memories: Sequence[Expr] = (),
        seed: int = 0,
        keep: Names = (),
        spots: Spots | None = None,
        chooser: Chooser | None = None,
        hand: Expr | None = None,
    ) -> None:
        """`keep` may stay in the grippers at the end. `chooser` is for a lab's own skills."""
        self._chooser = chooser
        self.want = want
        self._keep, self._hand = keep, hand
        self._spots = dict(spots or {})
        """Those that are still to be taken."""
        self.memory = Memory(tuple(memories))
        self.operators: list[Expr] = []
        """The picks and places completed."""
        self.doubt = ""
        """Why the body could not confirm its latest motion, if it could not."""
        self._rng = Random(seed)
        self._agenda: deque[Act] = deque()
        """What is left of a `then`, its own or a helper's."""
        self._trouble = ""
        """A reason to ask before anything else."""
        self._tried: dict[Hashable, str] = {}
        """Each choice made in each state, and what to say if it comes up again."""
        self._latest: Hashable = None
        self._mishaps: Counter[Expr] = Counter()
        self._expected: tuple[Expr, Hashable] | None = None
        self._choices = 0
        self._cleared = 0.0
        """How many choices it may make before it tries the rest in its head again."""
        self._rolled_out: tuple[Act, ...] = ()
        """The steps that it has tried in its head and not yet completed."""
        self._help_first = False
        """The policies are consulted in reverse, since only that reaches the goal."""
        self._request: Ask | None = None
        """The one that has had no step for an answer yet."""

    @property
    def pending(self) -> Expr:
        """What is wanted, unless that is a handling and has been done."""
        handled = handling_of(self.want) and any(it[0] == self.want[0] for it in self.operators)
        return conjoin(()) if handled else self.want

    def aim(self, world: World, objection: Objection) -> Expr:
        """What is wanted and, once that holds, each thing that is left in a gripper set down."""
        want = self.pending
        wanted = conjuncts(want)
        if not world.satisfies(want):
            return want
        spare = (it for it in world.held if it not in self._keep)
        for thing in (it for it in spare if world.after(("on", it, "")).satisfies(want)):
            ways = (it for it in ways_down(thing, world) if not objection(("place", it), world))
            wanted += tuple(it for it in ways if world.after(it).satisfies(want))[:1]
        return conjoin(wanted)

    def is_over(self, world: World, objection: Objection) -> bool:
        return world.satisfies(self.aim(world, objection)) and not self._vacant(world)

    def next(self, world: World, policies: Policies, objection: Objection) -> Act | Ask | Decline:
        """The next step of the first policy that is sure of one and does not repeat itself.

        It asks at once if following the policies in its head leads to an impasse.
        """
        outcome = self._request or self._next(world, policies, objection)
        if isinstance(outcome, Ask) and not self._request:
            self._request, self.memory = outcome, self.memory.after("externalize")
        return outcome

    def _next(self, world: World, policies: Policies, objection: Objection) -> Act | Ask | Decline:
        self._notice_surprise(world)
        while not self._trouble:
            if not self._agenda and (
                impasse := self._foresee(world, policies, objection)
                or self._choose(world, policies, objection)
            ):
                return impasse
            act = self._agenda.popleft()
            is_skill = world.skillset.offers(act.operator) or handling_of(act.operator)
            if is_skill or is_step(act.operator):
                self._trouble = objection(act.operator, world)
                self._trouble = self._trouble or (world.refusal(act.operator) if is_skill else "")
                if not self._trouble:
                    return act
            elif not is_self_referential(act.operator):
                self._trouble = world.refusal(act.operator)
            elif act.operator == "internalize":
                return Ask(UNSURE, act.choice)
            else:
                self.memory = self.memory.after(act.operator)
        return Ask(self._trouble)

    def _foresee(
        self, world: World, policies: Policies, objection: Objection
    ) -> Ask | Decline | None:
        """The impasse that lies ahead, if any. This decides whether to go on, never which step."""
        if self._choices < self._cleared:
            return None
        rollout = self.roll_out(world, policies, objection)
        impasse, steps = rollout.impasse, rollout.steps
        if impasse is None:
            self._cleared = math.inf if rollout.solved else self._choices + len(steps)
            self._help_first, self._rolled_out = rollout.help_first, rollout.acts
        elif isinstance(impasse, Ask) and steps:
            far = f"{len(steps)} steps" if steps[1:] else "one step"
            reason = f"in my head I get {far} further, and then {impasse.reason}"
            return Ask(reason, impasse.choice, steps)
        return impasse

    def foreseen(self, act: Act) -> Act | None:
        """What followed this step in the rollout, as long as things have gone as they did there."""
        match self._rolled_out:
            case (first, second, *_) if first.operator == act.operator:
                return second
        return None

    def roll_out(self, world: World, policies: Policies, objection: Objection) -> Rollout:
        """Take the steps in the symbolic world: if need be again, with what help taught first."""
        first = self._twin(help_first=False)._follow(world, policies, objection)
        if not (isinstance(first.impasse, Ask) and policies[1:]):
            return first
        second = self._twin(help_first=True)._follow(world, policies, objection)
        return first if second.impasse else second

    def _twin(self, help_first: bool) -> "Deliberation":
        twin = copy.copy(self)
        vars(twin).update((name, copy.copy(value)) for name, value in vars(self).items())
        twin._cleared, twin._help_first = math.inf, help_first
        return twin

    def _follow(self, world: World, policies: Policies, objection: Objection) -> Rollout:
        horizon = max(FORESIGHT // (len(world.names) + 1), 1)
        acts: list[Act] = []
        impasse = None
        while not ((solved := self.is_over(world, objection)) or impasse or len(acts) >= horizon):
            act = self._next(world, policies, objection)
            if not isinstance(act, Act):
                impasse = act
            elif refusal := world.refusal(act.operator):
                self.refused(act, refusal)
            else:
                self.completed(act, world)
                acts.append(act)
                world = world.apply(act.operator)
        return Rollout(tuple(acts), impasse, solved, self._help_first)

    def _choose(
        self, world: World, policies: Policies, objection: Objection
    ) -> Ask | Decline | None:
        """Put a choice on the agenda, or say why there is none."""
        if self.is_over(world, objection):
            return Ask(self.doubt)
        view = View(world, self.aim(world, objection), self._vacant(world), self._hand)
        self._choices += 1
        if self._choices > step_cap(view.world):
            return Ask("this is taking far too many steps")
        if self._chooser and needs_skills(world, self.want):
            return self._choose_with_skills(self._chooser, world, objection)
        try:
            situation = Situation.of(view.world, view.want, self.memory)
        except TooLargeError as error:
            return Decline(str(error))
        impasse: Ask | Decline | None = None
        doubted = None
        for consult in policies[::-1] if self._help_first else policies:
            policy = consult()
            choice = policy.choose(
                policy.generate(situation, self.memory, self._rng),
                lambda operator: (
                    view.is_real(operator) and not objection(view.step(operator), world)
                ),
            )
            attempt = (self._gist(world), self.memory.remembered, choice.operator)
            sure = choice.confidence >= policy.recipe.caution
            ranking = tuple((view.step(it), value) for it, value in choice.ranking)
            real = replace(choice, ranking=ranking)
            if sure and attempt not in self._tried:
                self._tried[attempt] = LOOPING
                self._latest = attempt
                steps = sequence(choice.operator)
                self._agenda += (Act(view.step(it), real, spot=view.spot(it)) for it in steps)
                return None
            doubted = doubted or real
            if sure:
                impasse = impasse or Ask(self._tried[attempt], real)
            elif choice.barred and view.is_real(choice.barred):
                impasse = impasse or Decline(objection(view.step(choice.barred), world))
        return impasse or Ask(UNSURE, doubted)

    def _choose_with_skills(
        self, chooser: Chooser, world: World, objection: Objection
    ) -> Ask | None:
        choice = chooser.choose(world, self.want, lambda operator: objection(operator, world))
        if not choice or choice.confidence < CAUTION:
            return Ask(UNSURE, choice)
        attempt = (self._gist(world), self.memory.remembered, choice.operator)
        if attempt in self._tried:
            return Ask(self._tried[attempt], choice)
        self._tried[attempt], self._latest = LOOPING, attempt
        self._agenda.append(Act(choice.operator, choice))
        return None

    def withdraw(self, act: Act) -> None:
        """The step that `next` gave was never taken."""
        if act.choice:
            self._agenda.clear()
            self._tried.pop(self._latest, None)
            self._choices -= 1
        else:
            self._agenda.appendleft(act)

    def overruled(self) -> None:
        """Another step is taken in place of the one that `next` gave, and of any to follow it."""
        self._start_afresh()

    def completed(self, act: Act, world: World) -> None:
        """The body has done the step, starting from this world."""
        self.operators.append(act.operator)
        self._rolled_out = self._rolled_out[1:] if self.foreseen(act) else ()
        self.doubt = ""
        self.memory = self.memory.after(act.operator)
        if act.operator[0] == "place" and (act.spot is not None or not act.choice):
            self._spots.pop(act.operator[1][1], None)
        if not world.refusal(act.operator):
            self._expected = (act.operator, self._gist(world.apply(act.operator)))

    def refused(self, act: Act, reason: str) -> None:
        """The body would not do the step, and did not move."""
        self._agenda.clear()
        if act.choice and not is_action(act.operator):
            self._tried[self._latest] = reason
        else:
            self._trouble = reason

    def failed(self, act: Act, reason: str) -> None:
        """The body moved, but the step went wrong."""
        self.doubt = reason
        if act.choice:
            self._agenda.clear()
        else:
            self._agenda.appendleft(act)
        self._count_mishap(act.operator, reason)

    def helped(self, step: Expr) -> None:
        """Take up a person's step, or `then` of steps, and give the policies a fresh start.

        Self-referential operators alone move nothing: it does them, and asks again.
        """
        if self._request and all(map(is_self_referential, sequence(step))):
            for operator in sequence(step):
                self.memory = self.memory.after(operator)
            return
        self._start_afresh()
        self._agenda += (Act(operator, None) for operator in sequence(step))

    def rename(self, names: Mapping[Expr, Expr]) -> None:
        self.want = renamed(self.want, names)
        self._keep = tuple(names.get(name, name) for name in self._keep)
        self._spots = {names.get(name, name): spot for name, spot in self._spots.items()}
        self.memory = Memory(tuple(renamed(past, names) for past in self.memory.remembered))
        self._agenda = deque(replace(a, operator=renamed(a.operator, names)) for a in self._agenda)
        self._expected, self._rolled_out = None, ()

    def reserved(self, act: Act, world: World) -> tuple[tuple[float, float, float], ...]:
        """The spots that a thing which is only put aside must not take, as circles."""
        aside = act.operator[0] == "place" and act.spot is None
        return tuple(
            (spot.real, spot.imag, math.hypot(*size[:2]) / 2)
            for name, spot in self._spots.items()
            if aside and name != act.operator[1][1] and name in world and (size := world[name].size)
        )

    def _vacant(self, world: World) -> Spots:
        """The spots on which their things do not stand."""
        there = {name: it.centre for name, it in world.footprints.items()}
        return {
            name: spot
            for name, spot in self._spots.items()
            if name not in there or abs(there[name] - spot) > CLOSE_ENOUGH
        }

    def _start_afresh(self) -> None:
        self._trouble, self._choices, self._cleared, self._request = "", 0, 0, None
        self._rolled_out = ()
        self._agenda.clear()
        self._tried.clear()
        self._mishaps.clear()

    def _notice_surprise(self, world: World) -> None:
        """Coming back to a state is no loop if something else took the world there."""
        if self._expected and self._expected[1] != self._gist(world):
            self._count_mishap(self._expected[0], "things do not stay where I put them")
            self._rolled_out = ()
        self._expected = None

    def _count_mishap(self, operator: Expr, reason: str) -> None:
        self._tried.clear()
        self._mishaps[operator] += 1
        if self._mishaps[operator] >= TRIES:
            self._trouble = f"I have tried {TRIES} times, but {reason}"

    def _gist(self, world: World) -> Hashable:
        """The state, apart from which gripper holds what and which things happen to be close."""
        resting = frozenset(pair for pair in world.supports.items() if pair[0] not in world.held)
        met = tuple(map(world.satisfies, conjuncts(self.want)))
        return resting, met, frozenset(world.states), len(self._spots)


def renamed(expression: Expr, names: Mapping[Expr, Expr]) -> Expr:
    """A goal, fact or operator with new names for its things, even ones called `on` or `i`."""
    if isinstance(expression, str) or not expression:
        return expression
    kept = 2 if expression[0] in FIRST_PERSON else 1
    arguments = (names.get(part) or renamed(part, names) for part in expression[kept:])
    return (*expression[:kept], *arguments)
