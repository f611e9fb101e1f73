"""Help with a kind of goal that the shipped policy never trained on, and what comes of it."""

import math
from collections.abc import Callable
from functools import cache, partial
from itertools import islice
from random import Random

from sal_ros.benchmarks import intervals
from sal_ros.benchmarks.learner.asking import ordinary, pursue
from sal_ros.benchmarks.learner.shortest import shortest
from sal_ros.benchmarks.learner.solving import new_names
from sal_ros.benchmarks.run import Record, Run
from sal_ros.decision.help_learner import HelpLearner
from sal_ros.decision.lessons import Lesson
from sal_ros.domains import problems
from sal_ros.domains.domain import Task
from sal_ros.domains.workbench import Workbench
from sal_ros.innerese import Expr, read, substitute
from sal_ros.learner.checkpoint import load_policy
from sal_ros.learner.policy import Policy

KINDS = (
    "(and (beside a b) (beside a c))",
    "(and (beside a b) (on a workbench))",
    "(on a (right gripper))",
)
TIMES = 3
SEARCH = 20_000
"""The states through which the helper may look for its shortest plan."""


def _beyond(kind: str, rng: Random, *policies: Callable[[], Policy]) -> Task | None:
    """A problem of this kind, with new things, for which those policies ask for help."""
    for _ in range(30):
        names = new_names(rng.randint(3, 7), rng)
        goal = substitute(read(kind), dict(zip("abc", names, strict=False)))
        task = Task(problems.scene(names, rng), goal)
        if not _does(task, *policies):
            return task
    return None


def _help_through(task: Task, learner: HelpLearner, shipped: Callable[[], Policy]) -> None:
    """Give a step of a shortest plan for as long as the robot asks."""
    world = task.world
    assert isinstance(world, Workbench)
    plan: tuple[Expr, ...] = shortest(world, task.goal, SEARCH) or ()
    for step in plan:
        if _does(Task(world, task.goal), *_policies(shipped, learner)):
            break
        learner.note(Lesson.of(world, task.goal, (), step, goal=""))
        world = world.apply(step)
    learner.study(math.inf)


def _policies(shipped: Callable[[], Policy], learner: HelpLearner) -> list[Callable[[], Policy]]:
    return [shipped, lambda: learner.policy] if learner.lessons else [shipped]


def _trial(shipped: Callable[[], Policy], kind: str, count: int, seed: int) -> Record:
    rng, learner = Random(f"{kind} {seed}"), HelpLearner(None, seed, trained=shipped())
    for _ in range(TIMES):
        if task := _beyond(kind, rng, *_policies(shipped, learner)):
            _help_through(task, learner, shipped)
    tasks = iter(partial(_beyond, kind, rng, shipped), None)
    policies = _policies(shipped, learner)
    known = (task for task in iter(partial(ordinary, rng), None) if _does(task, shipped))
    return {
        "lessons": len(learner.lessons),
        "new": [_does(task, *policies) for task in islice(tasks, count)],
        "old": [_does(task, *policies) for task in islice(known, count // 3)],
    }


def _does(task: Task, *policies: Callable[[], Policy]) -> bool:
    return not pursue(task, *policies)["asked"]


def helping(run: Run) -> None:
    shipped, rows = cache(load_policy), []
    seeds, count = [1], 6 if run.quick else 30
    for index, kind in enumerate(KINDS):
        records = run.trials(f"helping-{index}", seeds, partial(_trial, shipped, kind, count))
        shares = (intervals.proportion(it for r in records for it in r[k]) for k in ("new", "old"))
        rows.append([f"`{kind}`", ", ".join(str(it["lessons"]) for it in records), *shares])
    header = ["Goal", "Steps of help", "New ones, unaided", "What it could do before"]
    run.table(f"After help with {TIMES} problems of a kind", header, rows)
