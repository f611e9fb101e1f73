"""`sal solve FILE`: run the policy, unaided, on symbolic problems."""

import argparse
import json
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import torch

from sal_ros.domains.problem_file import read_problem
from sal_ros.domains.workbench import NAME, Workbench
from sal_ros.errors import SalError
from sal_ros.innerese import write
from sal_ros.learner.attempt import Attempt, attempt
from sal_ros.learner.checkpoint import SHIPPED, load_policy
from sal_ros.learner.policy import Policy
from sal_ros.learner.strips.policy import Plan, StripsPolicy
from sal_ros.pddl import reader
from sal_ros.pddl.grounding import ground
from sal_ros.pddl.model import PddlError
from sal_ros.world.possibility import impossibility


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="JSON Lines, - for stdin, or PDDL problems")
    add("--policy", type=Path, help="from `sal train` (default: the shipped one)")
    add("--domain", type=Path, help="the PDDL domain of the problems")


def run(options: argparse.Namespace) -> int:
    torch.set_num_threads(1)
    if options.domain:
        return _solve_pddl(options.domain, options.policy, map(Path, options.files))
    if any(reader.is_pddl(Path(file)) for file in options.files):
        raise SalError("PDDL problems need their --domain and a --policy for it.")
    policy = load_policy(options.policy or SHIPPED, NAME)
    for file in options.files:
        _solve_lines(policy, file)
    return 0


def _solve_pddl(domain_file: Path, policy_file: Path | None, files: Iterable[Path]) -> int:
    domain = reader.read_domain(domain_file)
    if not policy_file:
        raise SalError("Give the --policy that `sal train --domain` made for this domain.")
    policy, status = StripsPolicy.load(policy_file, domain), 0
    for file in files:
        try:
            plan = policy.attempt(ground(reader.read_problem(file, domain)))
        except PddlError as error:
            print(f"sal: {error}", file=sys.stderr)
            plan, status = Plan((), str(error)), 2
        print(json.dumps(_fields(plan)), flush=True)
    return status


def _solve_lines(policy: Policy, file: str) -> None:
    source = sys.stdin.fileno() if file == "-" else file
    try:
        lines = open(source, encoding="utf-8-sig", errors="replace")  # noqa: SIM115, PTH123
    except OSError as error:
        raise SalError(f"Cannot read {file}: {error.strerror}.") from error
    with lines:
        for line in lines:
            if line.strip():
                print(json.dumps(answer(policy, line)), flush=True)


def answer(policy: Policy, line: str) -> dict[str, Any]:
    try:
        task = read_problem(line)
        assert isinstance(task.world, Workbench)
        if not task.world.satisfies(task.goal) and (flaw := impossibility(task.world, task.goal)):
            raise SalError(f"The goal is impossible: {flaw}.")
        result = attempt(policy, task)
    except SalError as error:
        return {"solved": False, "operators": [], "reason": str(error)}
    return _fields(result)


def _fields(result: Attempt | Plan) -> dict[str, Any]:
    fields = {"solved": result.solved, "operators": [write(step) for step in result.steps]}
    return fields if result.solved else {**fields, "reason": result.reason}
