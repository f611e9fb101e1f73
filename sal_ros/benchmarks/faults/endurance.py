"""One robot kept at work for long, and the memory that each of its processes takes."""

import json
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count
from random import Random
from typing import Any

import psutil

from sal_ros.benchmarks.faults.chores import next_chore
from sal_ros.benchmarks.run import Record, Run
from sal_ros.benchmarks.timing import Stopwatch
from sal_ros.benchmarks.trial_robot import TURN_TIMEOUT, trial_robot
from sal_ros.benchmarks.trials import Trials
from sal_ros.bringup.robot import SimulatedRobot
from sal_ros.errors import RobotFailedError
from sal_ros.resources import share

QUESTIONS = (
    "what did you just do?",
    "where is the {}?",
    "why did you do that?",
    "what do you see?",
)
QUESTION_EVERY = 3


def tasks(run: Run) -> None:
    total = run.size(1000, quick=40)
    scene = share() / "worlds/scenes/three_blocks.yaml"
    _endure(run, "tasks", lambda last: last["task"] >= total, body="symbolic", scene=scene)


def hour(run: Run) -> None:
    seconds = run.size(3600, quick=120)
    _endure(run, "hour", lambda last: last["seconds"] >= seconds, speed=1, no_console=False)


def _endure(run: Run, name: str, enough: Callable[[Record], bool], **options: Any) -> None:
    """It cannot be taken up again, so one that is cut short reports as far as it came."""
    samples = Trials()
    try:
        with (
            trial_robot(restarts=True, **options) as robot,
            (run.folder / f"{name}.jsonl").open("w") as file,
        ):
            for sample in _work(robot):
                samples.append(sample)
                print(json.dumps(sample), file=file, flush=True)
                print(f"{name}: task {sample['task']}", end="\r", file=sys.stderr, flush=True)
                if enough(sample):
                    return
    finally:
        if samples:
            report(run, name, samples)


def _work(robot: SimulatedRobot) -> Iterator[Record]:
    rng, watch = Random(0), Stopwatch(time.monotonic)
    for number in count(1):
        chore, said = next_chore(robot, rng), "Its turn did not end."
        with suppress(RobotFailedError):
            said = " ".join(robot.client.say(chore.command, TURN_TIMEOUT).said)
        robot.supervisor.check()
        if not (done := chore.is_done(robot)):
            robot.client.say("stop", TURN_TIMEOUT)
        elif number % QUESTION_EVERY == 0:
            robot.client.say(rng.choice(QUESTIONS).format(chore.thing), TURN_TIMEOUT)
        pids = robot.supervisor.pids
        yield {
            "task": number,
            "seconds": round(watch.seconds, 1),
            "command": chore.command,
            "said": said,
            "done": done,
            "pids": pids,
            "megabytes": {name: _megabytes(pid) for name, pid in pids.items()},
        }


def _megabytes(pid: int) -> float:
    """Resident and private, with its children's: without libraries' code or DDS's shared memory."""
    total = 0
    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(pid)
        for process in (parent, *parent.children(recursive=True)):
            memory = process.memory_info()
            total += memory.rss - memory.shared
    return round(total / 1e6, 2)


def report(run: Run, name: str, samples: Trials) -> None:
    """Each process's memory after the first task and after each quarter of them."""
    last = samples[-1]
    lives = {(process, pid) for sample in samples for process, pid in sample["pids"].items()}
    row = {
        "Tasks done": samples.proportion("done"),
        "Minutes": f"{last['seconds'] / 60:.1f}",
        "Restarts": len(lives) - len(samples[0]["pids"]),
    }
    run.tabulate(f"Endurance: {name}", row)
    marks = [samples[max(len(samples) * quarters // 4 - 1, 0)] for quarters in range(5)]
    run.table(
        f"Memory in MB: {name}",
        ("Process", *(f"Task {mark['task']:,}" for mark in marks)),
        [(p, *(f"{mark['megabytes'][p]:.1f}" for mark in marks)) for p in last["megabytes"]],
    )
    failures = (
        {"Task": it["task"], "Command": it["command"], "What it said": it["said"]}
        for it in samples.where(done=False)
    )
    run.tabulate(f"Failures: {name}", *failures)
