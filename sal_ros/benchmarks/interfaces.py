"""`sal bench interfaces`: what a user waits for, and what an idle robot costs.

Each robot is started by its checkout's own command, so another checkout can be measured in turns
with this one. Both run in this environment.
"""

import json
import os
import resource
import subprocess
import tempfile
import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import product
from pathlib import Path
from random import Random

import psutil
import yaml

import sal_ros
from sal_ros import client
from sal_ros.benchmarks import intervals
from sal_ros.benchmarks.run import Record, Run
from sal_ros.benchmarks.trial_robot import TURN_TIMEOUT
from sal_ros.bringup.processes import PYTHON
from sal_ros.errors import RobotFailedError, SalError
from sal_ros.language.english import listing
from sal_ros.nodes.client import START_TIMEOUT, connect

JUG = "put the oil jug on the stool"
SIZES = {"small": (2, 1), "large": (12, 6)}
"""How many things there are, and how many of them each order moves."""
COLOURS = ("red", "blue", "green", "yellow", "white", "black")
NOUNS = ("block", "brick", "cube", "die")
SETTLING, IDLE = 3.0, 10.0

Say = Callable[[str], Sequence[object]]
"""Gives the steps that a line led to."""


@dataclass(frozen=True)
class Checkout:
    title: str
    folder: Path

    @contextmanager
    def running(self, *arguments: object) -> Iterator[subprocess.Popen[str]]:
        """Its `sal`, which is ended on leaving."""
        command = [*PYTHON, "sal_ros", *map(str, arguments)]
        variables = os.environ | {"PYTHONPATH": str(self.folder)}
        with subprocess.Popen(
            command, env=variables, text=True, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE
        ) as process:
            try:
                yield process
            finally:
                process.terminate()

    def say(self, line: str, *arguments: object) -> Sequence[object]:
        with self.running(*arguments, "--say", line, "--json") as process:
            printed, _ = process.communicate()
        if process.returncode:
            raise RobotFailedError(f"`sal` of {self.folder} ended with {process.returncode}.")
        return list(json.loads(printed)["turns"][0]["operators"])

    @contextmanager
    def serving(self, *arguments: object) -> Iterator[tuple[str, psutil.Process]]:
        """A robot that is ready, by its namespace and its command's process."""
        with _apart() as apart, self.running("sim", "--serve", *arguments, *apart) as process:
            if not (process.stdout and process.stdout.readline()):
                raise RobotFailedError(f"The robot of {self.folder} did not start.")
            yield apart[-1], psutil.Process(process.pid)


OWN = Checkout("This", Path(sal_ros.__file__).parent.parent)


def start(run: Run) -> None:
    def trial(checkout: Checkout, body: str) -> Record:
        with _apart() as apart:
            before = _childrens_cpu()
            seconds = _timed(lambda line: checkout.say(line, "sim", "--body", body, *apart), JUG)
        return {"seconds": seconds, "cpu": _childrens_cpu() - before}

    bodies = ["symbolic"] if run.quick else ["symbolic", "gazebo"]
    found = _in_turns(run, "start", bodies, 1 if run.quick else 4, trial)
    run.table(
        f'`sal sim --say "{JUG}"`, from start to exit',
        ["Body", "Checkout", "Seconds", "CPU seconds"],
        (
            [
                *key,
                *(intervals.mean((it[field] for it in trials), 1) for field in ("seconds", "cpu")),
            ]
            for key, trials in found.items()
        ),
    )


def idle(run: Run) -> None:
    def trial(checkout: Checkout, body: str) -> Record:
        with checkout.serving("--body", body) as (_, command):
            time.sleep(SETTLING)
            everyone = [command, *command.children(recursive=True)]
            before = sum(sum(it.cpu_times()[:2]) for it in everyone)
            time.sleep(IDLE)
            used = sum(sum(it.cpu_times()[:2]) for it in everyone) - before
            megabytes = sum(it.memory_full_info().pss for it in everyone) / 1e6
        return {"percent": 100 * used / IDLE, "megabytes": megabytes}

    bodies = ["stand-in"] if run.quick else ["stand-in", "gazebo"]
    found = _in_turns(run, "idle", bodies, 1 if run.quick else 2, trial)
    run.table(
        "An idle robot, all processes, with shared pages counted once",
        ["Body", "Checkout", "% of a core", "MB"],
        (
            [*key, *(intervals.mean((it[f] for it in trials), 0) for f in ("percent", "megabytes"))]
            for key, trials in found.items()
        ),
    )


def orders(run: Run) -> None:
    def trial(checkout: Checkout, size: str) -> Record:
        scene = run.folder.resolve() / f"{size}.yaml"
        moved = _write_scene(scene, *SIZES[size])
        lines = [f"put {moved} on the {place}" for place in ("stool", "workbench")]
        lines *= 1 if run.quick else 5
        with checkout.serving("--body", "symbolic", "--scene", scene) as (namespace, _):
            return {
                name: [1000 * _timed(say, line) for line in lines]
                for name, say in _interfaces(checkout, namespace, scene)
            }

    names = ("Terminal", "Topic", "Action", "Python")
    run.table(
        "An order on the symbolic body, until it is done: median milliseconds",
        ["Input", "Checkout", *names],
        (
            [*key, *(intervals.percentile(found.get(name, ()), digits=0) for name in names)]
            for key, [found] in _in_turns(run, "orders", list(SIZES), 1, trial).items()
        ),
    )


def _interfaces(checkout: Checkout, namespace: str, scene: Path) -> Iterator[tuple[str, Say]]:
    """Each is open until the next is asked for."""
    yield "Terminal", lambda line: checkout.say(line, "chat", "--namespace", namespace)
    with connect(namespace) as topics:
        topics.wait_until_ready(START_TIMEOUT)
        yield "Topic", lambda line: topics.say(line, TURN_TIMEOUT).operators
    if (checkout.folder / "interfaces" / "sal_interfaces").is_dir():
        with client.connect(namespace) as remote:
            yield "Action", lambda line: remote.do(line).operators
    if checkout is OWN:
        with client.SymbolicRobot(scene) as robot:
            yield "Python", lambda line: robot.do(line).operators


def _in_turns(
    run: Run, name: str, cases: Sequence[str], count: int, trial: Callable[[Checkout, str], Record]
) -> dict[tuple[str, str], list[Record]]:
    """The trials of each case and checkout. They alternate, so that all meet the same machine."""
    checkouts = [OWN]
    if run.data:
        if not (run.data / "sal_ros" / "__main__.py").is_file():
            raise SalError(f"{run.data} is not a checkout of sal_ros.")
        checkouts.append(Checkout("The other", run.data.resolve()))
    trials = {
        (case, checkout.title, number): partial(trial, checkout, case)
        for case, number, checkout in product(cases, range(count), checkouts)
    }
    found: dict[tuple[str, str], list[Record]] = {}
    for key, record in zip(trials, run.trials(name, trials, lambda it: trials[it]()), strict=True):
        found.setdefault(key[:2], []).append(record)
    return found


def _write_scene(path: Path, things: int, moved: int) -> str:
    """Boxes on the workbench. Gives the names of some, as a noun phrase."""
    names = Random(things).sample(list(product(COLOURS, NOUNS)), things)
    box = {"model": "box", "size": 0.03, "rests_on": "workbench"}
    objects = [{"name": f"{colour} {noun}", "colour": colour, **box} for colour, noun in names]
    path.write_text(yaml.safe_dump({"objects": objects}))
    return listing(f"the {colour} {noun}" for colour, noun in names[:moved])


@contextmanager
def _apart() -> Iterator[tuple[str, ...]]:
    """The options for a robot that neither recalls nor meets another."""
    with tempfile.TemporaryDirectory(prefix="sal_ros-home-") as home:
        yield "--home", home, "--namespace", f"trial_{uuid.uuid4().hex[:8]}"


def _timed(say: Say, line: str) -> float:
    """Seconds. Raises RobotFailedError if nothing moved, since a refusal is quicker."""
    began = time.monotonic()
    if not say(line):
        raise RobotFailedError(f"The robot did nothing on hearing {line!r}.")
    return time.monotonic() - began


def _childrens_cpu() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


PARTS = DATA_PARTS = {"start": start, "orders": orders, "idle": idle}
