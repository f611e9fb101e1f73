"""Learning with no teacher: SAL tries a problem, and then imitates the best of what it did.

That is self-imitation (Oh et al., 2018), with hindsight goals (Andrychowicz et al., 2017) where it
fails. This serves training only.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from random import Random

import torch

from sal_ros.domains.domain import RefusalError, Task, World
from sal_ros.innerese import Expr, conjuncts
from sal_ros.learner.conditions import MentalConditions, Situation
from sal_ros.learner.episode import Episode
from sal_ros.learner.operators import Memory, is_self_referential
from sal_ros.learner.policy import Policy
from sal_ros.learner.replay import Transition
from sal_ros.learner.valuation import TEMPERATURE


@dataclass(frozen=True)
class Trial:
    steps: tuple[Expr, ...]
    """The operators that worked."""
    end: World


def explore(
    policy: Policy, task: Task, cap: int, rng: Random, allowed: Callable[[Expr], bool] = bool
) -> Trial:
    """Take at most `cap` steps, each by its odds, and none to a state that it has been in."""
    world, memory = task.world, Memory(task.memories)
    visited, steps = {frozenset(world.facts)}, list[Expr]()
    while len(steps) < cap and not world.satisfies(task.goal):
        conditions = policy.generate(Situation.of(world, task.goal, memory), memory, rng)
        for operator in filter(allowed, _by_chance(policy, conditions, rng)):
            after = _after(world, operator)
            if after is not world and frozenset(after.facts) not in visited:
                break
        else:
            break
        world = after
        visited.add(frozenset(world.facts))
        steps.append(operator)
    return Trial(tuple(steps), world)


def in_hindsight(task: Task, trial: Trial) -> list[Task]:
    """The problems that a trial did solve: each fact like the goal's that it made true."""
    verbs = {fact[:1] for fact in conjuncts(task.goal)}
    new = (it for it in trial.end.facts if it[:1] in verbs and it not in task.world.facts)
    met = (it for it in new if trial.end.satisfies(it) and not task.world.satisfies(it))
    return [replace(task, goal=fact) for fact in met]


def shortened(task: Task, steps: Sequence[Expr]) -> list[Expr]:
    """A solution less each step that it can do without, and any that then no longer work."""
    kept, world = list[Expr](), task.world
    rest = _solution(world, task.goal, steps) or []
    while rest:
        if (fewer := _solution(world, task.goal, rest[1:])) is None:
            kept.append(rest.pop(0))
            world = _after(world, kept[-1])
        else:
            rest = fewer
    return kept


def demonstration(
    policy: Policy, task: Task, steps: Sequence[Expr], rng: Random
) -> list[Transition]:
    """The transitions of a shortened solution, to be imitated as a teacher's steps are."""
    episode = Episode(task, partial(policy.generate, rng=rng), None, rng)
    return [replace(episode.perform(it)[-1], helped=True) for it in shortened(task, steps)]


@torch.inference_mode()
def _by_chance(policy: Policy, conditions: MentalConditions, rng: Random) -> Iterator[Expr]:
    """The domain's operators, drawn one after another by their odds (the Gumbel trick)."""
    values = policy.network([conditions]).values[0].tolist()
    keys = [math.log(rng.expovariate(1)) - value / TEMPERATURE for value in values]
    drawn = (conditions.operators[at] for at in sorted(range(len(keys)), key=keys.__getitem__))
    return (operator for operator in drawn if not is_self_referential(operator))


def _after(world: World, operator: Expr) -> World:
    with suppress(RefusalError):
        return world.apply(operator)
    return world


def _solution(world: World, goal: Expr, steps: Sequence[Expr]) -> list[Expr] | None:
    """Those of the steps that work, up to the goal; None if they do not reach it."""
    taken = []
    for step in steps:
        if (after := _after(world, step)) is not world:
            world = after
            taken.append(step)
            if world.satisfies(goal):
                return taken
    return None
