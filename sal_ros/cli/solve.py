"""`sal solve FILE`: run the policy, unaided, on symbolic problems."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

import torch

from sal_ros.domains.goals import impossibility
from sal_ros.domains.problem_file import read_problem
from sal_ros.domains.workbench import NAME, Workbench
from sal_ros.errors import SalError
from sal_ros.innerese import write
from sal_ros.learner.attempt import attempt
from sal_ros.learner.checkpoint import SHIPPED, load_policy
from sal_ros.learner.policy import Policy


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="problems as JSON Lines, or - for stdin")
    parser.add_argument(
        "--policy", type=Path, default=SHIPPED, help="from `sal train` (default: the shipped one)"
    )


def run(options: argparse.Namespace) -> int:
    torch.set_num_threads(1)
    policy = load_policy(options.policy, NAME)
    source = sys.stdin.fileno() if options.file == "-" else options.file
    try:
        lines = open(source, encoding="utf-8-sig", errors="replace")  # noqa: SIM115, PTH123
    except OSError as error:
        raise SalError(f"Cannot read {options.file}: {error.strerror}.") from error
    with lines:
        for line in lines:
            if line.strip():
                print(json.dumps(answer(policy, line)), flush=True)
    return 0


def answer(policy: Policy, line: str) -> dict[str, Any]:
    try:
        task = read_problem(line)
        assert isinstance(task.world, Workbench)
        if not task.world.satisfies(task.goal) and (flaw := impossibility(task.world, task.goal)):
            raise SalError(f"The goal is impossible: {flaw}.")
        result = attempt(policy, task)
    except SalError as error:
        return {"solved": False, "operators": [], "reason": str(error)}
    fields = {"solved": result.solved, "operators": [write(step) for step in result.steps]}
    return fields if result.solved else {**fields, "reason": result.reason}
