"""Tables 3.1 and 3.2: the thesis' problem with other words in it."""

import copy
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sal_ros.domains.catalogue import oil_jug_problem
from sal_ros.domains.domain import Task, World
from sal_ros.innerese import Expr, substitute, write
from sal_ros.learner.attempt import Attempt, attempt
from sal_ros.learner.generator import Predicate
from sal_ros.learner.policy import Policy

# The words of Thrush (2019).
RELATED_VERBS = (
    "grab set, pluck rest, grip put, get leave, acquire deposit, grasp lay, clasp position, "
    "clutch situate, grapple settle, take sit"
)
UNRELATED_VERBS = (
    "guiltiest phishers, 98-93 kranhold, swineflu fanck, toner assizes, titanosaur märjamaa, "
    "archeparchy grella, bacteroidetes cowered, maritza stylinski, siniora maurycy, "
    "scrophularia attests"
)
RELATED_NOUNS = "petroleum petrol gasoline fuel lubricant grease lubrication kerosene diesel napalm"
UNRELATED_NOUNS = "ivic showed murigande chelios aricie ligule oom fedorchenko haugesund compilers"


@dataclass(frozen=True)
class _Reworded:
    """A world that answers to other verbs."""

    world: World
    meanings: Mapping[Expr, Expr]

    @property
    def facts(self) -> Sequence[Expr]:
        return self.world.facts

    @property
    def sorts(self) -> Mapping[str, Sequence[Expr]]:
        return self.world.sorts

    def apply(self, operator: Expr) -> "_Reworded":
        return _Reworded(self.world.apply(substitute(operator, self.meanings)), self.meanings)

    def satisfies(self, goal: Expr) -> bool:
        return self.world.satisfies(goal)


def is_best_plan(result: Attempt) -> bool:
    return result.solved and len(result.steps) == 2


def finds_best_plan(policy: Policy, task: Task, seed: int = 0) -> bool:
    """Whether it is done in two choices and two moves, where the thesis cut its attempts off."""
    return is_best_plan(attempt(policy, task, cap=2, seed=seed))


def with_verbs(policy: Policy, pick: str, place: str, seed: int = 0) -> bool:
    reworded = copy.copy(policy)
    reworded.predicates = [
        Predicate(write(substitute(predicate.template, {"pick": pick, "place": place})))
        for predicate in policy.predicates
    ]
    task = oil_jug_problem()
    world = _Reworded(task.world, {pick: "pick", place: "place"})
    return finds_best_plan(reworded, Task(world, task.goal), seed)


def swap_words(policy: Policy) -> dict[str, list[bool]]:
    """Whether it finds the best plan after each swap, for each half of each table."""

    def verbs(pairs: str) -> list[bool]:
        listed = (pair.split() for pair in pairs.split(", "))
        return [with_verbs(policy, pick, place, seed) for seed, (pick, place) in enumerate(listed)]

    def nouns(words: str) -> list[bool]:
        tasks = (oil_jug_problem((word, "jug")) for word in words.split())
        return [finds_best_plan(policy, task, seed) for seed, task in enumerate(tasks)]

    return {
        "related verbs": verbs(RELATED_VERBS),
        "unrelated verbs": verbs(UNRELATED_VERBS),
        "related nouns": nouns(RELATED_NOUNS),
        "unrelated nouns": nouns(UNRELATED_NOUNS),
    }
