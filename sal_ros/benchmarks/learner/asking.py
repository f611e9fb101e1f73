"""The running robot's mind on the symbolic world: when it asks."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from random import Random

import numpy as np
from matplotlib.figure import Figure

from sal_ros.benchmarks.learner.solving import any_problem, new_names, shipped
from sal_ros.benchmarks.run import Record, Run
from sal_ros.benchmarks.trials import Trials
from sal_ros.decision.deliberation import UNSURE, Act, Deliberation
from sal_ros.domains import problems
from sal_ros.domains.catalogue import WORKBENCH
from sal_ros.domains.domain import Task
from sal_ros.domains.workbench import Workbench
from sal_ros.innerese import Expr
from sal_ros.learner.attempt import attempt
from sal_ros.learner.policy import Policy
from sal_ros.learner.training import Training
from sal_ros.world.state import GRIPPERS

BINS = 10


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


def ordinary(rng: Random) -> Task:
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
    ]
    return Task(problems.scene(names, rng), rng.choice(goals))


def _after(steps: int) -> Policy:
    return Training(WORKBENCH, seed=steps, steps=steps).run()


def _case(policy: Callable[[], Policy], draw: Callable[[Random], Task], number: int) -> Record:
    task = draw(Random(f"asking {number}"))
    alone = attempt(policy(), task)
    confidences = {"first": alone.confidences[:1], "lowest": sorted(alone.confidences)[:1]}
    return {"fails": not alone.solved, **confidences, **pursue(task, policy)}


def _plot(records: list[Record], path: Path) -> None:
    figure = Figure(figsize=(9, 3.2), layout="constrained")
    titles = {"first": "Confidence of the first choice", "lowest": "Lowest confidence on the way"}
    for axes, (key, title) in zip(figure.subplots(1, 2), titles.items(), strict=True):
        pairs = np.array([(*it[key], not it["fails"]) for it in records if it[key]])
        bins = np.minimum(pairs[:, 0] * BINS, BINS - 1).astype(int)
        counts = np.bincount(bins, minlength=BINS)
        shares = np.bincount(bins, pairs[:, 1], BINS) / np.maximum(counts, 1)
        bars = axes.bar((np.arange(BINS) + 0.5) / BINS, shares, 0.9 / BINS)
        axes.bar_label(bars, [f"n={count}" for count in counts], fontsize=7)
        axes.set(xlabel=title, ylabel="share solved unaided", xlim=(0, 1), ylim=(0, 1.1))
    figure.savefig(path)


def asking(run: Run) -> None:
    cases = {
        f"trained for {steps:,} steps": partial(_case, cache(partial(_after, steps)), ordinary)
        for steps in run.size((200, 500, 2000), quick=(100,))
    }
    cases["shipped"] = partial(_case, shipped, ordinary)
    cases["shipped, strange goals"] = partial(_case, shipped, _strange)
    results = run.groups("asking", range(100), cases, quick=10)
    results["all"] = Trials.pooled(results.values())
    _plot(results["all"], run.folder / "confidence.png")
    rows = (
        {
            "Policy": name,
            "Asks before it moves, where it would fail": trials.where(fails=True).proportion(
                lambda it: it["asked"] and not it["moves"]
            ),
            "Of those, as unsure": sum(
                it["fails"] and it["asked"].endswith(UNSURE) for it in trials
            ),
            "Asks where it would succeed": trials.where(fails=False).proportion("asked"),
        }
        for name, trials in results.items()
    )
    run.tabulate("Knowing when it does not know", *rows)
