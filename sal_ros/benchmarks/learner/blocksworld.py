"""The shipped policy on the competition's Blocksworld, as lines for `sal solve`."""

import json
import time
from functools import partial
from pathlib import Path

from sal_ros.benchmarks import intervals
from sal_ros.benchmarks.run import Record, Run
from sal_ros.decision.unaided import answer
from sal_ros.errors import SalError
from sal_ros.innerese import Expr, conjoin, write
from sal_ros.learner.checkpoint import load_policy
from sal_ros.learner.policy import Policy
from sal_ros.pddl.model import Atom, Problem
from sal_ros.pddl.reader import read_domain, read_problem

LEVELS = ("medium", "hard")


def as_line(problem: Problem, grippers: int) -> str:
    state = [fact for fact in map(_fact, problem.facts) if fact and fact[1] != "nothing"]
    goal = conjoin(filter(None, (_fact(wish.atom) for wish in problem.goal)))
    fields = {"state": list(map(write, state)), "fixed": ["table"], "goal": write(goal)}
    return json.dumps({**fields, "grippers": grippers})


def _fact(atom: Atom) -> Expr:
    match atom:
        case ("on-table", block):
            return ("on", block, "table")
        case ("clear", block):
            return ("on", "nothing", block)
    return atom if atom[0] == "on" else ()


def _trial(policy: Policy, folder: Path, grippers: int, file: Path) -> Record:
    problem = read_problem(file, read_domain(folder / "domain.pddl"))
    start = time.process_time()
    result = answer(policy, as_line(problem, grippers))
    return {
        "blocks": len(problem.objects),
        "solved": result["solved"],
        "reason": result.get("reason", ""),
        "steps": len(result["operators"]),
        "seconds": time.process_time() - start,
    }


def blocksworld(run: Run, grippers: int) -> None:
    assert run.data
    policy, rows = load_policy(), []
    for level in LEVELS:
        if not (files := sorted((run.data / "testing" / level).glob("*.pddl"))):
            raise SalError(f"{run.data} has no problems in testing/{level}.")
        files = files[9::10] if run.quick else files
        trial = partial(_trial, policy, run.data, grippers)
        records = run.trials(f"blocksworld-{level}-{grippers}", files, trial)
        sizes = [record["blocks"] for record in records]
        steps, seconds = (sum(record[key] for record in records) for key in ("steps", "seconds"))
        solved = intervals.proportion(record["solved"] for record in records)
        per_block = f"{steps / sum(sizes):.2f}"
        rows.append([level, f"{min(sizes)} to {max(sizes)}", solved, per_block, f"{seconds:.0f}"])
    header = ["Problems", "Blocks", "Solved", "Steps a block", "CPU s in all"]
    run.table(f"Blocksworld with {'one hand' if grippers == 1 else 'two hands'}", header, rows)
