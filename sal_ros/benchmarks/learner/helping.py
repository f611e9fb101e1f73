"""Help with a kind of goal that the shipped policy never trained on, and what comes of it."""

import math
from collections.abc import Callable
from functools import partial
from itertools import islice
from random import Random

from sal_ros.benchmarks.learner.asking import ordinary, pursue
from sal_ros.benchmarks.learner.shortest import shortest
from sal_ros.benchmarks.learner.solving import new_names, shipped
from sal_ros.benchmarks.run import Record, Run
from sal_ros.decision.help_learner import HelpLearner
from sal_ros.decision.lessons import Lesson
from sal_ros.domains import problems
from sal_ros.domains.domain import Task
from sal_ros.domains.workbench import Workbench
from sal_ros.innerese import Expr, read, substitute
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


def _help_through(task: Task, learner: HelpLearner) -> None:
    """Give a step of a shortest plan for as long as the robot asks."""
    world = task.world
    assert isinstance(world, Workbench)
    plan: tuple[Expr, ...] = shortest(world, task.goal, SEARCH) or ()
    for step in plan:
        if _does(Task(world, task.goal), *_policies(learner)):
            break
        learner.note(Lesson.of(world, task.goal, (), step, goal=""))
        world = world.apply(step)
    learner.study(math.inf)


def _policies(learner: HelpLearner) -> list[Callable[[], Policy]]:
    return [shipped, lambda: learner.policy] if learner.lessons else [shipped]


def _trial(kind: str, count: int, seed: int) -> Record:
    rng, learner = Random(f"{kind} {seed}"), HelpLearner(None, seed, trained=shipped())
    for _ in range(TIMES):
        if task := _beyond(kind, rng, *_policies(learner)):
            _help_through(task, learner)
    tasks = iter(partial(_beyond, kind, rng, shipped), None)
    policies = _policies(learner)
    known = (task for task in iter(partial(ordinary, rng), None) if _does(task, shipped))
    return {
        "lessons": len(learner.lessons),
        "new": [_does(task, *policies) for task in islice(tasks, count)],
        "old": [_does(task, *policies) for task in islice(known, count // 3)],
    }


def _does(task: Task, *policies: Callable[[], Policy]) -> bool:
    return not pursue(task, *policies)["asked"]


def helping(run: Run) -> None:
    cases = {kind: partial(_trial, kind, run.size(30, quick=6)) for kind in KINDS}
    rows = (
        {
            "Goal": f"`{kind}`",
            "Steps of help": trials.total("lessons"),
            "New ones, unaided": trials.proportion("new"),
            "What it could do before": trials.proportion("old"),
        }
        for kind, trials in run.groups("helping", [1], cases).items()
    )
    run.tabulate(f"After help with {TIMES} problems of a kind", *rows)
