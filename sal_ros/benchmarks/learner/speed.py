"""Time and memory on one thread. It measures in a new process, which has its own peak."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from random import Random

from sal_ros.benchmarks import intervals
from sal_ros.benchmarks.learner.solving import new_names
from sal_ros.benchmarks.run import Record, Run
from sal_ros.benchmarks.timing import Stopwatch, peak_megabytes
from sal_ros.domains import problems
from sal_ros.domains.domain import Task
from sal_ros.domains.workbench import Workbench
from sal_ros.learner.checkpoint import load_policy
from sal_ros.learner.conditions import Situation
from sal_ros.learner.operators import Memory
from sal_ros.learner.policy import Policy

SIZES = (6, 20, 60, 200, 500)
CHOICES = 50


def _choice_time(policy: Policy, task: Task, rng: Random) -> float:
    """Milliseconds of CPU from a world to a choice: generating, interning and valuing."""
    watch = Stopwatch()
    situation = Situation.of(task.world, task.goal, Memory())
    policy.choose(policy.generate(situation, Memory(), rng))
    return watch.ms


def _tower(size: int, rng: Random) -> Task:
    """Past 60 things, nothing is beside anything: those facts would grow with the square."""
    task = problems.draw(problems.tower, new_names(size, rng), rng)
    assert isinstance(task.world, Workbench)
    return task if size <= 60 else replace(task, world=replace(task.world, lateral=()))


def _choices(seed: int) -> Record:
    policy, rng, sizes = load_policy(), Random(seed), []
    for size in SIZES:
        tasks = [_tower(size, rng) for _ in range(CHOICES)]
        times = [_choice_time(policy, task, rng) for task in tasks]
        sizes.append({"times": times, "megabytes": round(peak_megabytes())})
    return {"sizes": sizes}


def speed(run: Run) -> None:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        (ours,) = run.trials("speed", [0], lambda seed: pool.submit(_choices, seed).result())
    run.table(
        "A choice by the shipped policy",
        ["Objects", "Median, ms", "Peak memory, MB"],
        [
            [size, intervals.percentile(record["times"]), record["megabytes"]]
            for size, record in zip(SIZES, ours["sizes"], strict=True)
        ],
    )
