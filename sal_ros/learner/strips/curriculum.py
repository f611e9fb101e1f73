"""Lessons from a set of problems: states, each with the planner's advice.

The planner is exact, so it needs small problems. Larger ones are cut down by leaving objects out,
and if one is still too large, only the part of its goal that lies near is taught.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass, replace
from functools import lru_cache
from random import Random

import numpy as np

from sal_ros.learner.strips.conditions import Conditions, Features
from sal_ros.learner.strips.planner import Advice, Costs, StateSpace
from sal_ros.pddl.grounding import ABSENT, GroundProblem, Indices, Mask, ground
from sal_ros.pddl.model import PddlError, Problem

TRANSITIONS = 300_000
"""The most work that the planner spends on the states of one problem."""
MAX_OPERATORS, MAX_TO_CUT = 20_000, 300_000
LESSONS = 24
OTHER_GOALS = 2
MISSES = 4
"""After this many problems in a row that are too large, it goes on with cut ones."""
WALKS = 3
STRAYING = 0.15
"""The share of a walk's steps that are random, so that SAL learns to recover."""
_LESSON_WORK, _CUT_WORK = 1500, 60_000

Sort = tuple[str, ...]
"""An object's type, and what is always true of it alone."""
Visit = tuple[int, int | None]
"""A state's number, and the operator that led to it."""


@dataclass(frozen=True)
class Lesson:
    conditions: Conditions
    advice: Advice


class Tutorial:
    """The planner's lessons on one problem's states, for any goals."""

    def __init__(
        self, task: GroundProblem, features: Features, rng: Random, among: Indices
    ) -> None:
        """The planner tries only the operators `among`; the others must serve no goal of it."""
        self._among = among
        space = StateSpace(replace(task, operators=task.operators.select(among)), TRANSITIONS)
        self.space, self.complete = space, space.complete
        self._features, self._rng = features, rng
        self._costs = lru_cache(1)(space.costs)
        self._taught = 0

    @classmethod
    def on(
        cls,
        task: GroundProblem | None,
        features: Features,
        rng: Random,
        among: Indices | None = None,
    ) -> "Tutorial | None":
        """None if the problem is too large to begin on."""
        if task and among is None:
            among = np.arange(len(task.operators.actions))
        if task and among is not None and 0 < len(among) <= MAX_OPERATORS:
            return cls(task, features, rng, among)
        return None

    @property
    def work(self) -> int:
        return self.space.work + _LESSON_WORK * self._taught

    def has_plan(self, task: GroundProblem) -> bool:
        """Whether the goal is unmet at the start, and a shortest plan for it is known."""
        steps = self._costs(task)[0] - 1
        return bool(0.5 < steps < (np.inf if self.complete else self.space.horizon + 0.5))

    def lessons(self, task: GroundProblem, count: int) -> list[Lesson]:
        """Up to `count` from each of two ways of drawing states."""
        space, costs, lessons = self.space, self._costs(task), []
        for number, last in self._visits(costs, count):
            advice = space.advice(number, costs)
            before = None if last is None else int(self._among[last])
            conditions = self._features.conditions(task, space.state(number), before)
            tried = self._among[space.transitions(number)[0]]
            masks = (np.isin(conditions.candidates, tried[mask]) for mask in astuple(advice))
            if not (advice := Advice(*masks)).soonest.all():
                lessons.append(Lesson(conditions, advice))
        self._taught += len(lessons)
        return lessons

    def _visits(self, costs: Costs, count: int) -> list[Visit]:
        """Some on the way from the start, and some from all over, as many far as near."""
        space, rng, drawn = self.space, self._rng, dict[int, int | None]()
        unsolved = np.isfinite(costs) & (costs > 1.5)

        def onward(number: int, straying: float) -> Visit:
            advice = space.advice(number, costs)
            strays = space.complete and rng.random() < straying
            way = rng.choice(np.flatnonzero(~advice.fatal if strays else advice.soonest).tolist())
            operators, targets = space.transitions(number)
            return int(targets[way]), int(operators[way])

        for _ in range(WALKS):
            number, last = 0, None
            while unsolved[number]:
                drawn[number] = last
                number, last = onward(number, STRAYING)
        visits = rng.sample(list(drawn.items()), min(count, len(drawn)))
        if space.complete and unsolved.any():
            numbers = np.flatnonzero(unsolved)
            steps = costs[numbers].astype(int)
            weights = (1 / np.bincount(steps)[steps]).cumsum()
            draws = [rng.random() * weights[-1] for _ in range(count)]
            visits += [onward(number, 0.5) for number in numbers[weights.searchsorted(draws)]]
        return [visit for visit in dict.fromkeys(visits) if unsolved[visit[0]]]


class Curriculum:
    def __init__(self, problems: Sequence[Problem], features: Features, rng: Random) -> None:
        self._problems = sorted(problems, key=lambda it: (len(it.objects), len(it.goal)))
        self._features = features
        self._rng = rng
        self._ground = lru_cache(128)(self._ground_anew)
        self.work = 0
        """In the planner's units, which unlike seconds are the same on every machine."""

    def lessons(self, effort: int) -> Iterator[list[Lesson]]:
        """Those of one problem after another, until it has done this much work."""
        misses = 0
        for number in range(len(self._problems)):
            if misses == MISSES or self.work > effort / 2:
                break
            tutorial = self._explore(self._ground(number))
            misses = 0 if tutorial and tutorial.complete else misses + 1
            yield self._teach(tutorial)
        yield from self._from_cuts(effort)

    def _from_cuts(self, effort: int) -> Iterator[list[Lesson]]:
        """The number of each sort to keep wanders along the edge of what the planner can do."""
        rng, quotas = self._rng, Counter[Sort]()
        while self.work < effort:
            self.work += _CUT_WORK
            if not (task := self._ground(rng.randrange(len(self._problems)))):
                continue
            sorts = _sorts(task.problem)
            present = Counter(sorts.values())
            quotas.update({sort: 3 for sort in present if sort not in quotas})
            cut = _cut(task, sorts, quotas, rng)
            self.work += len(sorts) * len(task.operators.actions) // 5
            tutorial = self._explore(ground(cut))
            if tutorial and tutorial.complete:
                if short := [sort for sort in present if present[sort] > quotas[sort]]:
                    quotas[rng.choice(short)] += 1
            else:
                spare = [sort for sort in present if quotas[sort] > 1]
                for sort in rng.sample(spare, min(2, len(spare))):
                    quotas[sort] = max(min(quotas[sort], present[sort]) - 1, 1)
            yield self._teach(tutorial)

    def _ground_anew(self, number: int) -> GroundProblem | None:
        """None if it is too large even to cut down."""
        try:
            task = ground(self._problems[number], MAX_TO_CUT)
        except PddlError:
            return None
        self.work += 5 * len(task.operators.actions)
        return task

    def _explore(self, task: GroundProblem | None) -> Tutorial | None:
        return Tutorial.on(task, self._features, self._rng)

    def _teach(self, tutorial: Tutorial | None) -> list[Lesson]:
        if not tutorial:
            return []
        goals = self._goals(tutorial.space)
        lessons = [lesson for task in goals for lesson in tutorial.lessons(task, LESSONS)]
        self.work += tutorial.work
        return lessons

    def _goals(self, space: StateSpace) -> Iterator[GroundProblem]:
        task, rng = space.task, self._rng
        if not space.complete:
            unmet = np.where(space.depths <= space.horizon, space.unmet(task), np.inf)
            state = space.state(rng.choice(np.flatnonzero(unmet == unmet.min()).tolist()))
            yield task.aiming_at(task.wanted & state, task.unwanted & ~state)
            return
        yield task
        like = _like_the_goal(task)
        for _ in range(OTHER_GOALS if len(space) > LESSONS else 0):
            state = space.state(rng.randrange(len(space)))
            share = rng.choice((1.0, 1.0, 0.6))
            kept = np.array([rng.random() < share for _ in state])
            yield task.aiming_at(like & state & kept, task.unwanted & ~state & kept)


def _sorts(problem: Problem) -> dict[str, Sort]:
    sorts: dict[str, Sort] = {name: (kind,) for name, kind in problem.objects.items()}
    for fact in sorted(problem.facts):
        if len(fact) == 2 and fact[0] not in problem.domain.fluents:
            sorts[fact[1]] += fact[:1]
    return sorts


def _like_the_goal(task: GroundProblem) -> Mask:
    """The atoms that say of any objects what the goal says of others of their sorts."""
    numbers: dict[Sort, int] = {}
    sorts = [numbers.setdefault(sort, len(numbers)) for sort in _sorts(task.problem).values()]
    forms = np.column_stack([task.predicates, np.array([*sorts, ABSENT])[task.arguments]])
    kinds = np.unique(forms, axis=0, return_inverse=True)[1].ravel()
    return np.isin(kinds, kinds[task.wanted])


def _cut(
    task: GroundProblem, sorts: dict[str, Sort], quotas: Counter[Sort], rng: Random
) -> Problem:
    """Leaves objects out, down to the quotas, but none that the remaining goal plainly needs."""
    problem, operators = task.problem, task.operators
    wanted, unwanted = task.wanted, task.unwanted
    counts, gone = Counter(sorts.values()), set[str]()
    for number, name in rng.sample(list(enumerate(problem.objects)), len(problem.objects)):
        if counts[sorts[name]] <= quotas[sorts[name]] or name in problem.domain.constants:
            continue
        fewer = operators.select((operators.arguments != number).all(0))
        others = (task.arguments != number).all(1)
        unsolved = np.where(task.start, unwanted, wanted) & others
        if unsolved.any() and fewer.reach(task.start)[wanted & others].all():
            operators, wanted, unwanted = fewer, wanted & others, unwanted & others
            counts[sorts[name]] -= 1
            gone.add(name)
    return problem.without(gone)
