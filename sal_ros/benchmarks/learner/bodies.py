"""The running robot's mind with one hand or two, and with every relation."""

from dataclasses import replace
from functools import cache, partial
from random import Random

from sal_ros.benchmarks.learner.asking import pursue
from sal_ros.benchmarks.learner.shortest import shortest
from sal_ros.benchmarks.learner.solving import any_problem, excess, new_names, row
from sal_ros.benchmarks.run import Record, Run
from sal_ros.domains import problems
from sal_ros.domains.domain import Task
from sal_ros.domains.workbench import Workbench
from sal_ros.innerese import Expr
from sal_ros.learner.checkpoint import load_policy
from sal_ros.world.possibility import impossibility
from sal_ros.world.relations import RELATIONS
from sal_ros.world.state import GRIPPERS

PLAIN = ("on", "in", "beside")


def _related(names: list[Expr], rng: Random) -> Task:
    relation = rng.choice([it for it in RELATIONS.values() if it.name not in PLAIN])
    fact = (relation.name, *rng.sample(names, 1 + relation.marks))
    return Task(problems.scene(names, rng), fact)


DRAWS = {"on, in and beside": any_problem, "the other relations": _related}


def bodies(run: Run) -> None:
    shipped = cache(load_policy)

    def trial(kind: str, hands: int, number: int) -> Record:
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

    rows = []
    for index, kind in enumerate(DRAWS):
        for hands in (1, 2):
            numbers = range(5 if run.quick else 100)
            records = run.trials(f"bodies-{index}-{hands}", numbers, partial(trial, kind, hands))
            name = f"{kind}, {'one hand' if hands == 1 else 'two hands'}"
            rows.append([*row(name, records), excess(records, "as said")])
    header = ["Goals", "Solved", "Steps above the shortest", "Above the shortest that moves X"]
    run.table("The robot's mind, on 3 to 12 objects", header, rows)
