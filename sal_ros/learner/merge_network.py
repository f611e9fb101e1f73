"""The thesis' value network (figure 2-2): a BiLSTM, a max-pool and a linear layer, recursively."""

from collections.abc import Sequence
from itertools import chain
from random import Random

import torch
from torch import nn

from sal_ros.innerese import Expr
from sal_ros.learner import word_vectors
from sal_ros.learner.conditions import MentalConditions
from sal_ros.learner.pooled_lstm import PooledLSTM
from sal_ros.learner.valuation import Valuation, by_situation


class MergeNetwork(nn.Module):
    """Merges each distinct constituent once, and all those of one height together."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.embedding_size = word_vectors.SIZE
        self.vocabulary: dict[str, int] = {}
        """Stays empty: its word vectors are given, not learned."""
        self.vector = word_vectors.load()
        self.lstm = PooledLSTM(word_vectors.SIZE, width)
        self.linear = nn.Linear(2 * width, word_vectors.SIZE)

    def forward(self, batch: Sequence[MentalConditions], rng: Random | None = None) -> Valuation:
        forest = _Forest()
        will, i = forest.add("will"), forest.add("i")
        situations = [[forest.add(part) for part in each.situation.sentences] for each in batch]
        intents = [[will, i, forest.add(operator)] for each in batch for operator in each.operators]

        table = torch.empty(len(forest.heights), word_vectors.SIZE)
        table[list(forest.words.values())] = torch.stack(list(map(self.vector, forest.words)))
        for level in forest.levels:
            table[list(level)] = self.linear(self.lstm(table, list(level.values())))

        # Each `(will i OPERATOR)` joins the table, to follow the sentences of its situation.
        repeated = ([s] * len(each.operators) for s, each in zip(situations, batch, strict=True))
        roots = [[*sentences, row] for row, sentences in enumerate(chain(*repeated), len(table))]
        table = torch.cat([table, self.linear(self.lstm(table, intents))])
        embeddings = self.linear(self.lstm(table, roots))
        return Valuation(by_situation(embeddings[:, 0], batch), embeddings)


class _Forest:
    """Distinct constituents, numbered."""

    def __init__(self) -> None:
        self.words: dict[str, int] = {}
        self.heights: list[int] = []
        self.levels: list[dict[int, list[int]]] = []
        """From the lowest up: the number of each list, with those of its parts."""
        self._numbers: dict[Expr, int] = {}

    def add(self, expression: Expr) -> int:
        number = self._numbers.get(expression)
        if number is not None:
            return number
        if expression and isinstance(expression, tuple):
            parts = [self.add(part) for part in expression]
            number, height = len(self.heights), 1 + max([self.heights[part] for part in parts])
            if height > len(self.levels):
                self.levels.append({})
            self.levels[height - 1][number] = parts
        else:
            number, height = len(self.heights), 0
            self.words[str(expression)] = number
        self.heights.append(height)
        self._numbers[expression] = number
        return number
