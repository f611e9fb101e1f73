"""The policy alone on a symbolic problem: for `sal solve` and for scoring."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random

from sal_ros.domains.domain import Task, World
from sal_ros.innerese import Expr
from sal_ros.learner.episode import Episode
from sal_ros.learner.operators import is_self_referential
from sal_ros.learner.policy import Policy


@dataclass(frozen=True)
class Attempt:
    solved: bool
    steps: tuple[Expr, ...]
    """The domain's operators that were tried, whether or not they worked."""
    choices: tuple[Expr, ...]
    """What the network chose, self-referential operators included."""
    confidences: tuple[float, ...]
    """That of each choice."""
    reason: str = ""
    """Why it is unsolved, as a clause."""


def step_cap(world: World) -> int:
    """Twice what it takes to move every thing twice, and a little."""
    return 10 + 8 * len({name for names in world.sorts.values() for name in names})


def attempt(
    policy: Policy, task: Task, cap: int = 0, seed: int = 0, allowed: Callable[[Expr], bool] = bool
) -> Attempt:
    """Follow the network's first choice, however unsure, with no help. Raises TooLargeError."""
    rng = Random(seed)
    episode = Episode(task, partial(policy.generate, rng=rng), None, rng)
    choices: list[Expr] = []
    visited, cap = set(), cap or step_cap(task.world)
    confidences, reason = list[float](), ""
    while not (episode.solved or reason):
        visited.add(episode.conditions.situation.gist)
        choice = policy.choose(episode.conditions, allowed)
        confidences.append(choice.confidence)
        choices.append(choice.operator)
        episode.perform(choice.operator)
        if episode.solved:
            break
        if len(choices) >= cap:
            reason = f"I reached the cap of {len(choices)} steps"
        elif not policy.recipe.sampled and episode.conditions.situation.gist in visited:
            asked = is_self_referential(choice.operator)
            reason = "I would need help" if asked else episode.refusal or "I am going in circles"
    return Attempt(episode.solved, tuple(episode.steps), tuple(choices), tuple(confidences), reason)
