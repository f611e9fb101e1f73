"""PDDL domains: SAL trains on each and solves its test problems, beside Fast Downward.

A domain's folder has domain.pddl, training/ and testing/, as in ipc2023-learning/benchmarks.
"""

import importlib.util
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import torch

from sal_ros.benchmarks.run import Record, Run
from sal_ros.benchmarks.timing import Stopwatch, children_time
from sal_ros.benchmarks.trials import Trials
from sal_ros.errors import SalError
from sal_ros.innerese import write
from sal_ros.learner.strips.policy import Plan, StripsPolicy
from sal_ros.learner.strips.training import StripsRecipe, train
from sal_ros.pddl.grounding import ground
from sal_ros.pddl.model import PddlError
from sal_ros.pddl.reader import problems_in, read_domain, read_problem

SECONDS = 60
"""Of CPU for a problem, for SAL and for the peer."""
LEVELS = ("easy", "medium")
SAMPLE = slice(7, None, 8)
"""The problems of each level that the peer is given in a quick run."""
PEER = "fast-downward.py"
_PEER_UNSOLVED = range(10, 30)
"""Its exit statuses for no plan, no time and no memory."""


def compare(run: Run) -> None:
    torch.set_num_threads(1)
    if not importlib.util.find_spec("plado"):
        raise SalError("This benchmark checks plans with plado: `pip install sal_ros[bench]`.")
    folders = [path.parent for path in sorted(run.path.glob("*/domain.pddl"))]
    folders = [run.path] if (run.path / "domain.pddl").is_file() else folders
    if not folders:
        raise SalError(f"There is no domain.pddl in {run.path}, or in a folder in it.")
    if not (peer := shutil.which(PEER)):
        print(f"There is no {PEER} on the PATH, so SAL runs alone.", file=sys.stderr)
    alone, beside, everything = [], [], []
    for folder in folders:
        name, domain = folder.resolve().name, folder / "domain.pddl"
        policy = run.folder / f"{name}.safetensors"
        (training,) = run.trials(f"{name}-training", [0], partial(_train, folder, policy))
        pairs: list[tuple[Record, Record]] = []
        for level, files in _levels(folder):
            ours = run.trials(f"{name}-{level}", files, partial(_solve, domain, policy))
            alone.append([name, f"{training['seconds']:.0f}", level, *_summary(ours)])
            if peer:
                given = run.size(slice(None), quick=SAMPLE)
                trial = partial(_ask_peer, peer, domain)
                theirs = run.trials(f"{name}-{level}-peer", files[given], trial)
                pairs += zip(ours[given], theirs, strict=True)
        beside.append([name, *_comparison(pairs)])
        everything += pairs
    header = ["Domain", "Training, s", "Level", "Solved", "Invalid plans", "Steps", "Solving, s"]
    run.table("SAL", header, alone)
    if peer:
        header = ["Domain", "Problems", "Solved", "Time, s", "Steps, where both solve"]
        run.table("SAL : lama-first", header, [*beside, ["all", *_comparison(everything)]])


def _levels(folder: Path) -> Iterator[tuple[str, list[Path]]]:
    testing = folder / "testing"
    for place in [testing / name for name in LEVELS if (testing / name).is_dir()] or [testing]:
        yield place.name, problems_in(place, folder / "domain.pddl")


def _train(folder: Path, out: Path, seed: int) -> Record:
    watch, path = Stopwatch(), folder / "domain.pddl"
    domain = read_domain(path)
    problems = [read_problem(file, domain) for file in problems_in(folder / "training", path)]
    train(problems, StripsRecipe(), seed, lambda *_: None).save(out)
    return {"seconds": watch.seconds}


def _solve(domain_file: Path, policy_file: Path, problem: Path) -> Record:
    watch = Stopwatch()
    domain = read_domain(domain_file)
    policy = StripsPolicy.load(policy_file, domain)
    try:
        task = ground(read_problem(problem, domain))
        plan = policy.attempt(task, SECONDS - watch.seconds)
    except PddlError as error:
        plan = Plan((), str(error))
    steps = [write(step) for step in plan.steps] if plan.solved else None
    seconds = watch.seconds
    return {**_checked(domain_file, problem, steps, seconds), "reason": plan.reason}


def _ask_peer(peer: str, domain: Path, problem: Path) -> Record:
    options = ["--alias", "lama-first", "--overall-time-limit", f"{SECONDS}s"]
    script, *files = (os.path.realpath(path) for path in (peer, domain, problem))
    command = [sys.executable, script, *options, *files]
    with tempfile.TemporaryDirectory() as folder:
        watch = Stopwatch(children_time)
        result = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
        seconds, found = watch.seconds, Path(folder, "sas_plan")
        if found.exists():
            steps = [line for line in found.read_text().splitlines() if line.startswith("(")]
            return _checked(domain, problem, steps, seconds)
    if result.returncode not in _PEER_UNSOLVED and seconds < SECONDS - 5:
        last = (result.stderr or result.stdout).strip().rpartition("\n")[2]
        raise SalError(f"{peer} failed on {problem} with status {result.returncode}: {last}")
    return _checked(domain, problem, None, seconds)


def _checked(domain: Path, problem: Path, plan: list[str] | None, seconds: float) -> Record:
    from sal_ros.benchmarks.pddl.validator import is_valid

    valid = plan is not None and is_valid(domain, problem, plan)
    invalid = plan is not None and not valid
    return {"solved": valid, "invalid": invalid, "seconds": seconds, "plan": plan}


def _summary(trials: Trials) -> list[object]:
    solved = trials.where(solved=True)
    share, seconds = f"{len(solved)} of {len(trials)}", f"{trials.total('seconds'):.1f}"
    return [share, trials.total("invalid"), len(solved.of("plan")), seconds]


def _comparison(pairs: Sequence[tuple[Record, Record]]) -> list[object]:
    both = [pair for pair in pairs if all(record["solved"] for record in pair)]
    return [
        len(pairs),
        " : ".join(str(sum(pair[side]["solved"] for pair in pairs)) for side in (0, 1)),
        " : ".join(f"{sum(pair[side]['seconds'] for pair in pairs):.1f}" for side in (0, 1)),
        " : ".join(str(sum(len(pair[side]["plan"]) for pair in both)) for side in (0, 1)),
    ]


PARTS = {"compare": compare}
