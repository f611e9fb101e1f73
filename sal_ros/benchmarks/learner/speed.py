"""Time and memory on one thread. Each configuration has a new process, and so its own peak."""

import multiprocessing
import re
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from sal_ros.benchmarks import intervals
from sal_ros.benchmarks.learner.solving import new_names
from sal_ros.benchmarks.run import Record, Run
from sal_ros.benchmarks.thesis import EPISODES, train
from sal_ros.domains import problems
from sal_ros.domains.catalogue import oil_jug_problem
from sal_ros.domains.domain import Task
from sal_ros.learner.checkpoint import load_policy
from sal_ros.learner.conditions import Situation
from sal_ros.learner.operators import Memory
from sal_ros.learner.policy import Policy
from sal_ros.learner.recipe import THESIS

SIZES = (6, 20, 40, 60)
CHOICES = 50


def _peak_megabytes() -> int:
    status = Path("/proc/self/status").read_text()
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) // 1024


def _choice_time(policy: Policy, task: Task, rng: Random) -> float:
    """Milliseconds of CPU from a world to a choice: generating, interning and valuing."""
    start = time.process_time()
    situation = Situation.of(task.world, task.goal, Memory())
    policy.choose(policy.generate(situation, Memory(), rng))
    return 1000 * (time.process_time() - start)


def _default() -> Record:
    policy, rng, sizes = load_policy(), Random(0), []
    for size in SIZES:
        tasks = [problems.draw(problems.tower, new_names(size, rng), rng) for _ in range(CHOICES)]
        times = [_choice_time(policy, task, rng) for task in tasks]
        sizes.append({"times": times, "megabytes": _peak_megabytes()})
    return {"sizes": sizes}


def _thesis(episodes: int) -> Record:
    start = time.process_time()
    training = train(THESIS, 0, episodes)
    seconds, rng = time.process_time() - start, Random(0)
    times = [_choice_time(training.policy, oil_jug_problem(), rng) for _ in range(CHOICES)]
    return {
        "seconds": seconds,
        "steps": training.step,
        "times": times,
        "megabytes": _peak_megabytes(),
    }


def _apart(measure: Callable[[], Record], _: Any) -> Record:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(measure).result()


def speed(run: Run) -> None:
    (ours,) = run.trials("speed-default", [0], partial(_apart, _default))
    run.table(
        "A choice by the shipped policy",
        ["Objects", "Median, ms", "Peak memory, MB"],
        [
            [size, intervals.percentile(record["times"]), record["megabytes"]]
            for size, record in zip(SIZES, ours["sizes"], strict=True)
        ],
    )
    episodes = 1 if run.quick else EPISODES
    (theirs,) = run.trials("speed-thesis", [0], partial(_apart, partial(_thesis, episodes)))
    run.table(
        "The thesis configuration",
        ["A choice among 1,000, ms", f"{episodes} episodes, s", "Their steps", "Peak memory, MB"],
        [
            [
                intervals.percentile(theirs["times"]),
                f"{theirs['seconds']:.1f}",
                theirs["steps"],
                theirs["megabytes"],
            ]
        ],
    )
