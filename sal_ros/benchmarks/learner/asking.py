"""The running robot's mind on the symbolic world: when it asks, and what help does to it."""

import math
from collections.abc import Callable
from functools import cache, partial
from random import Random

from sal_ros.benchmarks import intervals
from sal_ros.benchmarks.learner.solving import any_problem, new_names
from sal_ros.benchmarks.learner.teachers import WRONG, wrong_steps
from sal_ros.benchmarks.run import Record, Run
from sal_ros.decision.deliberation import UNSURE, Act, Deliberation
from sal_ros.decision.help_learner import HelpLearner
from sal_ros.decision.lessons import Lesson
from sal_ros.domains import problems
from sal_ros.domains.catalogue import WORKBENCH
from sal_ros.domains.domain import Task
from sal_ros.domains.expert import good_steps
from sal_ros.domains.workbench import Workbench
from sal_ros.innerese import Expr
from sal_ros.learner.attempt import attempt
from sal_ros.learner.checkpoint import load_policy
from sal_ros.learner.policy import Policy
from sal_ros.learner.training import Training
from sal_ros.world.state import GRIPPERS


def pursue(task: Task, *policies: Callable[[], Policy]) -> Record:
    """Until the goal is reached or the robot asks."""
    world, deliberation = task.world, Deliberation(task.goal, task.memories)
    assert isinstance(world, Workbench)
    while not world.satisfies(task.goal):
        act = deliberation.next(world, policies, lambda *_: "")
        if not isinstance(act, Act):
            return {"asked": act.reason, "moves": len(deliberation.operators)}
        if refusal := world.refusal(act.operator):
            deliberation.refused(act, refusal)
        else:
            deliberation.completed(act, world)
            world = world.apply(act.operator)
    return {"asked": "", "moves": len(deliberation.operators)}


def _ordinary(rng: Random) -> Task:
    return any_problem(new_names(rng.randint(3, 10), rng), rng)


def _strange(rng: Random) -> Task:
    """Goals of kinds that it never trained on, some of them impossible."""
    a, b, c, *_ = names = new_names(rng.randint(3, 10), rng)
    goals: list[Expr] = [
        ("and", ("beside", a, b), ("beside", a, c)),
        ("and", ("beside", a, b), ("on", a, "workbench")),
        ("and", ("on", a, b), ("on", b, a)),
        ("on", a, rng.choice(GRIPPERS)),
        ("under", a, b),
        ("not", ("on", a, b)),
    ]
    return Task(problems.scene(names, rng), rng.choice(goals))


def _half_trained(steps: int) -> Policy:
    training = Training(WORKBENCH, seed=steps, steps=steps)
    while not training.finished:
        training.run_episode()
    return training.policy


def _case(policy: Callable[[], Policy], draw: Callable[[Random], Task], number: int) -> Record:
    task = draw(Random(f"asking {number}"))
    return {"fails": not attempt(policy(), task).solved, **pursue(task, policy)}


def asking(run: Run) -> None:
    shipped = cache(load_policy)
    groups: dict[str, tuple[Callable[[], Policy], Callable[[Random], Task]]] = {
        f"trained for {steps:,} steps": (cache(partial(_half_trained, steps)), _ordinary)
        for steps in ((100,) if run.quick else (500, 2000))
    }
    groups |= {"shipped": (shipped, _ordinary), "shipped, strange goals": (shipped, _strange)}
    results = {
        name: run.trials(f"asking-{index}", range(10 if run.quick else 200), partial(_case, *group))
        for index, (name, group) in enumerate(groups.items())
    }
    results["all"] = [record for records in results.values() for record in records]
    rows = []
    for name, records in results.items():
        failures = [record for record in records if record["fails"]]
        rows.append(
            [
                name,
                intervals.proportion(record["asked"] for record in failures),
                sum(record["asked"] == UNSURE for record in failures),
                intervals.mean((record["moves"] for record in failures), 1),
                intervals.proportion(r["asked"] for r in records if not r["fails"]),
            ]
        )
    header = ["Policy", "Asks where it would fail", "Of those, as unsure", "Moves before it asks"]
    run.table("Knowing when it does not know", [*header, "Asks where it would succeed"], rows)


def _taught(count: int) -> HelpLearner:
    help_learner, rng = HelpLearner(None, seed=0), Random("online")
    for _ in range(count):
        task = _ordinary(rng)
        assert isinstance(task.world, Workbench)
        wrong = wrong_steps(task.world, task.goal) if rng.random() < WRONG else []
        step = rng.choice(wrong or good_steps(task.world, task.goal))
        help_learner.note(Lesson.of(task.world, task.goal, (), step, goal=""))
        help_learner.study(math.inf)
    return help_learner


def online(run: Run) -> None:
    lessons, count = (2, 10) if run.quick else (20, 100)
    shipped, taught = cache(load_policy), cache(partial(_taught, lessons))

    def trial(number: int) -> Record:
        task = _ordinary(Random(f"online {number}"))
        after = pursue(task, shipped, lambda: taught().policy)
        return {"before": not pursue(task, shipped)["asked"], "after": not after["asked"]}

    records = run.trials("online", range(count), trial)
    run.table(
        f"Solved without asking, before and after {lessons} steps of help, three in ten wrong",
        ["Before", "After"],
        [
            [
                intervals.proportion(record[when] for record in records)
                for when in ("before", "after")
            ]
        ],
    )
