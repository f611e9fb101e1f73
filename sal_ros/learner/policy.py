"""A generator and a value network: all that SAL needs to choose."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random

import torch
from torch import nn

from sal_ros.innerese import Expr
from sal_ros.learner.conditions import MentalConditions, Situation
from sal_ros.learner.familiarity import Familiarity
from sal_ros.learner.generator import Predicate, enumerate_operators, sample_operators
from sal_ros.learner.graph_network import GraphNetwork
from sal_ros.learner.learned_generator import LearnedGenerator
from sal_ros.learner.merge_network import MergeNetwork
from sal_ros.learner.operators import ASK, Memory, is_self_referential
from sal_ros.learner.recipe import DEFAULT, Recipe
from sal_ros.learner.valuation import TEMPERATURE

AS_GOOD = 0.2
"""An operator at least this likely, relative to the best, is another way rather than a rival."""


@dataclass(frozen=True)
class Choice:
    ranking: tuple[tuple[Expr, float], ...]
    """The best few allowed operators with their values, best first."""
    confidence: float
    """From 0 to 1: how familiar the best is, times the chance that it or one as good is right."""
    barred: Expr | None = None
    """The operator that it would have been sure of, if that is not allowed."""

    @property
    def operator(self) -> Expr:
        return self.ranking[0][0]


class Policy(nn.Module):
    def __init__(
        self, domain: str, predicates: Sequence[str], recipe: Recipe = DEFAULT, seed: int = 0
    ) -> None:
        super().__init__()
        self.domain = domain
        self.predicates = [Predicate(text) for text in predicates]
        self.recipe = recipe
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(seed)
            self.network: GraphNetwork | MergeNetwork = (
                GraphNetwork(recipe.width, recipe.gap_scale, recipe.rounds)
                if recipe.network == "graph"
                else MergeNetwork(recipe.width)
            )
        self.familiarity = Familiarity(self.network.embedding_size)
        self.generator = LearnedGenerator(self.predicates) if recipe.learned_generator else None

    def generate(
        self, situation: Situation, memory: Memory, rng: Random, count: int = 0
    ) -> MentalConditions:
        """The candidates. Where they are sampled: `count`, or the number after training."""
        recipe, generator = self.recipe, self.generator
        if not recipe.sampled:
            operators = enumerate_operators(self.predicates, recipe, situation, memory)
            return MentalConditions(situation, operators)
        total, reflective = count or recipe.sampled_after_training, recipe.self_referential
        learned: list[Expr] = []
        if generator and self.predicates:
            # In training half of the draws stay random, so that anything may still be tried.
            learned = generator.draw(self.predicates, situation, total - count // 2, rng)
        if learned and not count:
            others: Sequence[Expr] = tuple(word for word in ASK[1:] if word in reflective)
        else:
            left = total - len(learned)
            others = sample_operators(self.predicates, reflective, situation, left, rng)
        return MentalConditions(situation, tuple(dict.fromkeys([*learned, *others])))

    @torch.inference_mode()
    def choose(
        self, conditions: MentalConditions, allowed: Callable[[Expr], bool] = lambda _: True
    ) -> Choice:
        """The allowed operator of the highest value; at least one must be allowed."""
        operators = conditions.operators
        valuation = self.network([conditions])
        values = valuation.values[0]
        order = values.argsort(descending=True, stable=True).tolist()
        ranked = list(islice((index for index in order if allowed(operators[index])), 5))
        chances = (values / TEMPERATURE).softmax(0)
        # Barred operators count here too: barring the good one must not make a poor one look good.
        ways = (chances >= AS_GOOD * chances.max()).nonzero()[:, 0].tolist()
        outward = [index for index in ways if not is_self_referential(operators[index])]

        def confidence(index: int) -> float:
            chance = float(chances[outward if index in outward else index].sum())
            return min(chance, 1.0) * self.familiarity(valuation.embeddings[index])

        best, wished = ranked[0], order[0]
        barred = wished != best and confidence(wished) >= self.recipe.caution
        return Choice(
            tuple((operators[index], float(values[index])) for index in ranked),
            confidence(best),
            operators[wished] if barred else None,
        )
