"""The update of section 2.1.3: replay memory, a target network and the Huber loss."""

import copy
from collections import defaultdict
from collections.abc import Sequence
from random import Random

import torch
from torch import Tensor, nn

from sal_ros.innerese import Expr
from sal_ros.learner.adam import Adam
from sal_ros.learner.conditions import MentalConditions, Situation
from sal_ros.learner.operators import Memory
from sal_ros.learner.policy import Policy
from sal_ros.learner.replay import Replay, Transition
from sal_ros.learner.valuation import TEMPERATURE

SAMPLE = 500
"""Familiarity rests on this many experiences at most, so that the unusual stays unusual."""
FINAL_SAMPLE = 4000
"""At the end of a training, so that what is rare but was learned is familiar too."""


class Learner(nn.Module):
    """Improves a policy from transitions."""

    def __init__(self, policy: Policy) -> None:
        super().__init__()
        self.policy = policy
        self.recipe = policy.recipe
        self.target = copy.deepcopy(policy.network).requires_grad_(False)
        self.target.vocabulary = policy.network.vocabulary
        self.adam = Adam(policy.network.parameters())
        self.replay = Replay(self.recipe.replay)
        self.practice = Replay(self.recipe.replay)
        """What it has found by itself, where that must not crowd out what it was told."""
        self._maxima: dict[Situation, float] = {}

    def add(self, transitions: Sequence[Transition]) -> None:
        """Keep transitions that are to be drawn together."""
        self.replay.extend([tuple(transitions)])

    def update(self, rng: Random, pace: float = 1.0) -> float:
        """One gradient step, at `pace` times the learning rate. Returns the loss."""
        recipe = self.recipe
        transitions = self._sample(recipe.batch, rng)
        batch, rows, columns = self._lay_out(transitions)
        values = self.policy.network(batch, rng).values
        loss = nn.functional.huber_loss(values[rows, columns], self._returns(transitions, rng))
        # Help that the generator would not have offered cannot be ranked against its offers.
        helped = [t.helped and t.operator in t.before.operators for t in transitions]
        if recipe.imitation and any(helped):
            margin = nn.functional.cross_entropy(
                values[rows[helped]] / TEMPERATURE, columns[helped]
            )
            loss = loss + recipe.imitation * margin
        self.adam.descend(loss, pace * recipe.learning_rate, recipe.max_gradient)
        if int(self.adam.steps) % self._target_period() == 0:
            self.target.load_state_dict(self.policy.network.state_dict())
            self.clear_cache()
        return loss.item()

    @torch.no_grad()
    def fit_familiarity(self, rng: Random, count: int = SAMPLE) -> None:
        """Bring the policy's sense of what is familiar up to date with its weights."""
        # Scenes of one size go together, since a network's rounds may depend on the size.
        by_size = defaultdict(list)
        for transition in self._sample(count, rng):
            if transition.worked:
                conditions = MentalConditions(transition.before.situation, (transition.operator,))
                by_size[conditions.graph.things].append(conditions)
        if by_size:
            embeddings = [self.policy.network(batch).embeddings for batch in by_size.values()]
            self.policy.familiarity.fit(torch.cat(embeddings))

    def clear_cache(self) -> None:
        self._maxima.clear()

    def _sample(self, count: int, rng: Random) -> list[Transition]:
        told = self.replay.sample(count // 4 if len(self.practice) else count, rng)
        return told + self.practice.sample(count - count // 4, rng)

    def _target_period(self) -> int:
        """Short at first, so that a reward soon reaches the steps before it."""
        young = int(self.adam.steps) < 2 * self.recipe.target_period
        return min(10, self.recipe.target_period) if young else self.recipe.target_period

    def _lay_out(
        self, transitions: Sequence[Transition]
    ) -> tuple[list[MentalConditions], Tensor, Tensor]:
        """The conditions to value, and the row and column of each transition among them."""
        taken: dict[MentalConditions, list[Expr]] = {}
        for transition in transitions:
            taken.setdefault(transition.before, []).append(transition.operator)
        valued = {}
        # The merge network values each operator alone, so only the margin needs its rivals.
        ranked = self.recipe.network == "graph" or self.recipe.imitation
        for before, operators in taken.items():
            rivals = before.operators if ranked else ()
            extra = tuple(dict.fromkeys(op for op in operators if op not in rivals))
            valued[before] = MentalConditions(before.situation, rivals + extra) if extra else before
        rows = {before: row for row, before in enumerate(valued)}
        return (
            list(valued.values()),
            torch.tensor([rows[t.before] for t in transitions]),
            torch.tensor([valued[t.before].operators.index(t.operator) for t in transitions]),
        )

    @torch.no_grad()
    def _returns(self, transitions: Sequence[Transition], rng: Random) -> Tensor:
        """r + γ max V′ of equation 2.1. A maximum is kept until the target network changes."""
        ended = [t.solved and self.recipe.terminal for t in transitions]
        going = [None if end else t.after for t, end in zip(transitions, ended, strict=True)]
        afters = {after.situation: after for after in going if after}
        unknown = [after for situation, after in afters.items() if situation not in self._maxima]
        if self.recipe.sampled:
            count = self.recipe.sampled
            unknown = [self.policy.generate(it.situation, Memory(), rng, count) for it in unknown]
        if unknown:
            maxima = self.target(unknown).values.amax(1).tolist()
            self._maxima.update(zip((after.situation for after in unknown), maxima, strict=True))
        future = [self._maxima[after.situation] if after else 0.0 for after in going]
        rewards = torch.tensor(
            [transition.reward(self.recipe.itemised) for transition in transitions]
        )
        return rewards + self.recipe.discount * torch.tensor(future)
