"""The shipped policy on the competition's Blocksworld, as lines for `sal solve`."""

import json
from functools import partial
from pathlib import Path

from sal_ros.benchmarks.learner.bodies import HANDS
from sal_ros.benchmarks.learner.solving import shipped
from sal_ros.benchmarks.run import Record, Run
from sal_ros.benchmarks.timing import Stopwatch
from sal_ros.decision.unaided import answer
from sal_ros.errors import SalError
from sal_ros.innerese import Expr, conjoin, write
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


def _trial(folder: Path, grippers: int, file: Path) -> Record:
    problem = read_problem(file, read_domain(folder / "domain.pddl"))
    policy, watch = shipped(), Stopwatch()
    result = answer(policy, as_line(problem, grippers))
    return {
        "blocks": len(problem.objects),
        "solved": result["solved"],
        "reason": result.get("reason", ""),
        "steps": len(result["operators"]),
        "seconds": watch.seconds,
    }


def blocksworld(run: Run, grippers: int) -> None:
    def row(level: str) -> dict[str, str]:
        if not (files := sorted((run.path / "testing" / level).glob("*.pddl"))):
            raise SalError(f"{run.path} has no problems in testing/{level}.")
        trial = partial(_trial, run.path, grippers)
        trials = run.trials(f"{level}-{grippers}", run.size(files, quick=files[9::10]), trial)
        return {
            "Problems": level,
            "Blocks": f"{min(trials.of('blocks'))} to {max(trials.of('blocks'))}",
            "Solved": trials.proportion("solved"),
            "Steps a block": f"{trials.total('steps') / trials.total('blocks'):.2f}",
            "CPU s in all": f"{trials.total('seconds'):.0f}",
        }

    run.tabulate(f"Blocksworld with {HANDS[grippers]}", *map(row, LEVELS))
