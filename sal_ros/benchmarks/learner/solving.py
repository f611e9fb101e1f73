"""The shipped policy, unaided, on problems that it never trained on."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from random import Random

from sal_ros.benchmarks.learner.shortest import shortest
from sal_ros.benchmarks.run import Record, Run
from sal_ros.benchmarks.trials import Trials
from sal_ros.domains import problems
from sal_ros.domains.catalogue import FAMILIES
from sal_ros.domains.domain import Task
from sal_ros.domains.workbench import Workbench
from sal_ros.innerese import Expr
from sal_ros.learner.attempt import attempt
from sal_ros.learner.checkpoint import load_policy

OWN_WORDS: tuple[Expr, ...] = (
    *("i", "on", "in", "beside", "want", "will", "and", "pick", "place", "holding", "remember"),
    *("forget", "then", "externalize", "internalize", "left", "gripper", "thing"),
    *(("want", "i"), ("pick", "on"), ("on", "i", "stool")),
)


shipped = cache(load_policy)


def new_names(count: int, rng: Random) -> list[Expr]:
    """Made-up names of one word or two."""
    words = ["".join(rng.choices("bdgklmnprstvz", k=4)) + str(number) for number in range(count)]
    return [word if rng.random() < 0.5 else ("odd", word) for word in words]


def _of(family: problems.Family, fewest: int = 3, most: int = 20) -> Callable[[Random], Task]:
    return lambda rng: problems.draw(family, new_names(rng.randint(fewest, most), rng), rng)


def any_problem(names: Sequence[Expr], rng: Random) -> Task:
    return problems.draw(rng.choice(list(FAMILIES)), names, rng)


def _with_memories(rng: Random) -> Task:
    names = new_names(rng.randint(3, 20), rng)
    return problems.with_memories(any_problem(names, rng), names, rng)


KINDS: dict[str, tuple[Callable[[Random], Task], int]] = {
    "one fact, 3 to 6 objects": (_of(problems.one_fact, 3, 6), 500),
    "one fact": (_of(problems.one_fact), 200),
    "several facts of any relation": (_of(problems.several_facts), 200),
    "rearrangements": (_of(problems.rearrangement), 100),
    "whole towers": (_of(problems.tower), 100),
    "nearly built towers": (_of(problems.faulty_base), 100),
    "named like its own words": (
        lambda rng: any_problem(rng.sample(OWN_WORDS, rng.randint(3, 20)), rng),
        100,
    ),
    "with memories": (_with_memories, 100),
}


def _trial(kind: str, number: int) -> Record:
    task = KINDS[kind][0](Random(f"{kind} {number}"))
    assert isinstance(task.world, Workbench)
    result = attempt(shipped(), task)
    return {
        "objects": len(task.world.supports),
        "solved": result.solved,
        "steps": len(result.steps),
        "shortest": len(shortest(task.world, task.goal) or ()),
        "reason": result.reason,
    }


def excess(trials: Trials, key: str = "shortest") -> str:
    """The share of steps above those of the plans under this key."""
    if not (known := trials.where(lambda it: it[key], solved=True)):
        return "none found"
    return f"{known.total('steps') / known.total(key) - 1:.1%} over {len(known):,} problems"


def solving(run: Run) -> None:
    results = {
        kind: run.trials(f"solving-{index}", range(count), partial(_trial, kind), quick=5)
        for index, (kind, (_, count)) in enumerate(KINDS.items())
    }
    results["all"] = Trials.pooled(results.values())
    results["all of 16 to 20 objects"] = results["all"].where(lambda it: it["objects"] >= 16)
    run.table(
        "The shipped policy, unaided, on 3 to 20 objects",
        ["Problems", "Solved", "Steps above the shortest, in total"],
        [[kind, it.proportion("solved"), excess(it)] for kind, it in results.items()],
    )
