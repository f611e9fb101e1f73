"""The one recipe for a STRIPS domain: gather the planner's lessons, then imitate them."""

import math
from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import compress
from random import Random
from statistics import fmean

import numpy as np
import torch
from torch import Tensor

from sal_ros.errors import SalError
from sal_ros.learner.adam import Adam
from sal_ros.learner.strips.curriculum import Curriculum, Lesson
from sal_ros.learner.strips.policy import StripsPolicy
from sal_ros.learner.valuation import padded
from sal_ros.pddl.grounding import ground
from sal_ros.pddl.model import PddlError, Problem
from sal_ros.progress import Progress

REVIEWED = 400
EXAMINED = 20
EXAMINATION_SECONDS = 5.0


@dataclass(frozen=True)
class StripsRecipe:
    updates: int = 3000
    effort: int = 25_000
    """The planner's work for each update, in transitions."""
    batch: int = 24
    load: int = 5000
    """Where states are large a batch has fewer, so that their sizes add up to this."""
    review: int = 0
    """How many more of a batch are lessons that it lately got wrong."""
    learning_rate: float = 0.004
    rounds: tuple[int, int] = (5, 9)
    """Each update draws its number of rounds from these, so that more of them do no harm."""
    earliness_weight: float = 1.0
    """The weight on meeting the parts of the goal early. It keeps SAL to one job at a time."""
    dead_end_weight: float = 20.0
    """The weight on steps that leave no plan."""


def train(
    problems: Sequence[Problem], recipe: StripsRecipe, seed: int, progress: Progress
) -> StripsPolicy:
    """The same problems, recipe and seed give the same policy. Raises SalError."""
    policy, rng = StripsPolicy(problems[0].domain, seed), Random(seed)
    curriculum, effort = Curriculum(problems, policy.features, rng), recipe.effort * recipe.updates
    lessons: list[Lesson] = []
    for more in curriculum.lessons(effort):
        lessons += more
        progress("planning", min(curriculum.work / effort, 1.0))
    imitate(policy, lessons, recipe, rng, progress)
    return policy


def imitate(
    policy: StripsPolicy,
    lessons: Sequence[Lesson],
    recipe: StripsRecipe,
    rng: Random,
    progress: Progress,
) -> None:
    if not lessons:
        raise SalError("The planner found no choice to teach; add small problems that have a plan.")
    adam = Adam(policy.parameters())
    fitting = recipe.load / fmean(lesson.conditions.size for lesson in lessons)
    wrong: deque[Lesson] = deque(maxlen=REVIEWED)
    for update in range(recipe.updates):
        batch = rng.choices(lessons, k=min(recipe.batch, math.ceil(fitting)))
        batch += rng.choices(wrong, k=recipe.review) if recipe.review and wrong else ()
        scores = policy.network([it.conditions for it in batch], rng.randint(*recipe.rounds))
        pace = min((update + 1) / 30, (1 + math.cos(math.pi * update / recipe.updates)) / 2)
        losses = _losses(scores, batch, recipe)
        adam.descend(losses.mean(), pace * recipe.learning_rate, 1.0)
        wrong += compress(batch[: recipe.batch], (losses > 1).tolist())
        progress("learning", (update + 1) / recipe.updates)


def examine(
    policy: StripsPolicy, problems: Sequence[Problem], progress: Progress
) -> tuple[int, int]:
    """How many it solves unaided, of how many: an even spread, if the problems are many."""
    chosen = problems[:: -math.ceil(len(problems) / EXAMINED)]
    solved = 0
    for count, problem in enumerate(chosen, 1):
        with suppress(PddlError):
            solved += policy.attempt(ground(problem), EXAMINATION_SECONDS).solved
        progress("checking", count / len(chosen))
    return solved, len(chosen)


def _losses(scores: Tensor, batch: Sequence[Lesson], recipe: StripsRecipe) -> Tensor:
    counts = [len(lesson.conditions.candidates) for lesson in batch]
    everything = padded(scores, counts).logsumexp(1)

    def surprise(masks: Iterable[np.ndarray]) -> Tensor:
        """Minus the logarithm of the chance that it takes one of these steps."""
        others = torch.from_numpy(~np.concatenate(list(masks)))
        return everything - padded(scores.masked_fill(others, -torch.inf), counts).logsumexp(1)

    return (
        surprise(lesson.advice.shortest for lesson in batch)
        + recipe.earliness_weight * surprise(lesson.advice.soonest for lesson in batch)
        + recipe.dead_end_weight * surprise(~lesson.advice.fatal for lesson in batch)
    )
