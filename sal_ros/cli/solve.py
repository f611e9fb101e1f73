"""`sal solve FILE`: run the policy, unaided, on symbolic problems."""

import argparse
import json
import sys
from collections.abc import Iterable
from pathlib import Path

import torch

from sal_ros.decision.unaided import answer, outcome
from sal_ros.domains.workbench import NAME
from sal_ros.errors import SalError
from sal_ros.learner.checkpoint import SHIPPED, load_policy
from sal_ros.learner.policy import Policy
from sal_ros.learner.strips.policy import Plan, StripsPolicy
from sal_ros.pddl import reader
from sal_ros.pddl.grounding import ground
from sal_ros.pddl.model import PddlError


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
        print(json.dumps(outcome(plan)), flush=True)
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
