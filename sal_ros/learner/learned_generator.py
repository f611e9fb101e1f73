"""The generator that the thesis' last chapter proposes: one that learns which operators are useful.

It draws a predicate, and then each argument, from a softmax. An argument is known only by where it
occurs in the situation, such as first in an `on` that is wanted, so no name matters.
"""

import zlib
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from random import Random

import torch
from torch import Tensor, nn

from sal_ros.innerese import Expr
from sal_ros.learner.conditions import Situation
from sal_ros.learner.generator import Predicate

FEATURES = 512
"""The places where a constituent can occur are hashed to this many."""
LEARNING_RATE = 0.5


class LearnedGenerator(nn.Module):
    predicates: Tensor
    """The logarithm of each predicate's odds."""
    arguments: Tensor
    """For each argument of each predicate in turn, the weight of each place."""

    def __init__(self, predicates: Sequence[Predicate]) -> None:
        super().__init__()
        self._first = [0, *accumulate(len(predicate.sorts) for predicate in predicates)]
        self.register_buffer("predicates", torch.zeros(len(predicates)))
        self.register_buffer("arguments", torch.zeros(self._first[-1], FEATURES))

    def draw(
        self, predicates: Sequence[Predicate], situation: Situation, count: int, rng: Random
    ) -> list[Expr]:
        """That many operators, not all distinct."""
        parts, places = _places(situation.sentences)
        odds = (self.arguments @ places.T).softmax(1).tolist()
        kinds = rng.choices(range(len(predicates)), self.predicates.softmax(0).tolist(), k=count)
        return [
            predicates[kind].fill([rng.choices(parts, row)[0] for row in odds[self._slots(kind)]])
            for kind in kinds
        ]

    def learn(self, predicates: Sequence[Predicate], situation: Situation, useful: Expr) -> None:
        """One step up the log likelihood of an operator, if it is one that could be drawn."""
        parts, places = _places(situation.sentences)
        for kind, predicate in enumerate(predicates):
            arguments = predicate.arguments_of(useful)
            if arguments is not None and all(argument in parts for argument in arguments):
                weights = self.arguments[self._slots(kind)]
                seen = places[[parts.index(argument) for argument in arguments]]
                weights += LEARNING_RATE * (seen - (weights @ places.T).softmax(1) @ places)
                self.predicates -= LEARNING_RATE * self.predicates.softmax(0)
                self.predicates[kind] += LEARNING_RATE
                return

    def _slots(self, kind: int) -> slice:
        return slice(self._first[kind], self._first[kind + 1])


@lru_cache(maxsize=256)
def _places(sentences: tuple[Expr, ...]) -> tuple[list[Expr], Tensor]:
    """The constituents, and for each a row with a 1 for every place where it occurs."""
    found: dict[Expr, set[int]] = {}

    def visit(part: Expr, path: str) -> None:
        found.setdefault(part, set()).add(zlib.crc32(path.encode()) % FEATURES)
        if isinstance(part, tuple):
            # A pair of words may be a name, whose first word says nothing of the place.
            head = part[0] if part[2:] else ""
            for position, child in enumerate(part):
                visit(child, f"{path} {head} {position}")

    for sentence in sentences:
        # Memories pile up in a long episode, and their parts would crowd out the things.
        if sentence[0] != "remember":
            visit(sentence, "")
    places = torch.zeros(len(found), FEATURES)
    for row, columns in zip(places, found.values(), strict=True):
        row[list(columns)] = 1
    return list(found), places
