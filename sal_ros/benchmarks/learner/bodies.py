"""The running robot's mind with one hand or two, and with every relation."""

from dataclasses import replace
from functools import partial
from random import Random

from sal_ros.benchmarks.learner.asking import pursue
from sal_ros.benchmarks.learner.shortest import shortest
from sal_ros.benchmarks.learner.solving import any_problem, excess, new_names, shipped
from sal_ros.benchmarks.run import Record, Run
from sal_ros.domains import problems
from sal_ros.domains.domain import Task
from sal_ros.domains.workbench import Workbench
from sal_ros.innerese import Expr
from sal_ros.world.possibility import impossibility
from sal_ros.world.relations import RELATIONS
from sal_ros.world.state import GRIPPERS

PLAIN = ("on", "in", "beside")


def _related(names: list[Expr], rng: Random) -> Task:
    relation = rng.choice([it for it in RELATIONS.values() if it.name not in PLAIN])
    fact = (relation.name, *rng.sample(names, 1 + relation.marks))
    return Task(problems.scene(names, rng), fact)


HANDS = {1: "one hand", 2: "two hands"}
DRAWS = {"on, in and beside": any_problem, "the other relations": _related}


def _trial(kind: str, hands: int, number: int) -> Record:
    rng = Random(f"{kind} {hands} {number}")
    while True:
        task = DRAWS[kind](new_names(rng.randint(3, 12), rng), rng)
        assert isinstance(task.world, Workbench)
        world = replace(task.world, grippers=GRIPPERS[:hands])
        if world.held == task.world.held and not impossibility(world, task.goal):
            break
    result = pursue(Task(world, task.goal), shipped)
    plans = [shortest(world, task.goal, either=either) or () for either in (True, False)]
    lengths = dict(zip(("shortest", "as said"), map(len, plans), strict=True))
    return {"solved": not result["asked"], "steps": result["moves"], **lengths}


def bodies(run: Run) -> None:
    cases = {f"{kind}, {HANDS[n]}": partial(_trial, kind, n) for kind in DRAWS for n in HANDS}
    rows = (
        {
            "Goals": name,
            "Solved": trials.proportion("solved"),
            "Steps above the shortest": excess(trials),
            "Above the shortest that moves X": excess(trials, "as said"),
        }
        for name, trials in run.groups("bodies", range(100), cases, quick=5).items()
    )
    run.tabulate("The robot's mind, on 3 to 12 objects", *rows)
