"""The thesis' value network (figure 2-2): a BiLSTM, a max-pool and a linear layer, recursively."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from sal_ros.innerese import Expr
from sal_ros.learner import word_vectors
from sal_ros.learner.conditions import MentalConditions
from sal_ros.learner.valuation import Valuation, by_situation

Rows = NDArray[np.int64]


class MergeNetwork(nn.Module):
    """Merges each distinct constituent once, and all those of one height and length together."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.width = width
        self.embedding_size = word_vectors.SIZE
        self.vocabulary: dict[str, int] = {}
        """Stays empty: its word vectors are given, not learned."""
        self.vector = word_vectors.load()
        # Forwards and backwards. Each has its gates in the order input, forget, output, cell.
        self.inputs = nn.ModuleList(nn.Linear(word_vectors.SIZE, 4 * width) for _ in range(2))
        self.recurrences = nn.ModuleList(nn.Linear(width, 4 * width, bias=False) for _ in range(2))
        self.linear = nn.Linear(2 * width, word_vectors.SIZE)

    def forward(self, batch: Sequence[MentalConditions], rng: Random | None = None) -> Valuation:
        forest = _Forest()
        will, i = forest.add("will"), forest.add("i")
        sentences = [[forest.add(part) for part in each.situation.sentences] for each in batch]
        operators = [forest.add(operator) for each in batch for operator in each.operators]

        table = torch.empty(len(forest.heights), word_vectors.SIZE)
        table[list(forest.words.values())] = torch.stack(list(map(self.vector, forest.words)))
        for _, group in sorted(forest.groups.items()):
            nodes, *columns = np.array(group).T
            table[nodes] = self._merge([_gather(table, column) for column in columns])

        intents = self._merge([table[will, None], table[i, None], table[operators]])
        embeddings = self._merge_roots(table, sentences, intents, batch)
        return Valuation(by_situation(embeddings[:, 0], batch), embeddings)

    def _merge_roots(
        self,
        table: Tensor,
        sentences: list[list[int]],
        intents: Tensor,
        batch: Sequence[MentalConditions],
    ) -> Tensor:
        """Each mental condition: its situation's sentences, then `(will i OPERATOR)`."""
        owners = np.repeat(np.arange(len(batch)), [len(each.operators) for each in batch])
        lengths = np.array([len(listed) for listed in sentences])
        roots = torch.empty_like(intents)
        for length in np.unique(lengths):
            padded = np.array(
                [listed if len(listed) == length else [0] * length for listed in sentences]
            )
            (rows,) = np.nonzero(lengths[owners] == length)
            columns = [_gather(table, column) for column in padded[owners[rows]].T]
            roots[rows] = self._merge([*columns, intents[rows]])
        return roots

    def _merge(self, parts: list[Tensor]) -> Tensor:
        """Merge many lists of one length. A part that they all share is given as one row."""
        pooled = torch.broadcast_tensors(self._sweep(0, parts), self._sweep(1, parts[::-1]))
        return self.linear(torch.cat(pooled, 1))

    def _sweep(self, direction: int, parts: list[Tensor]) -> Tensor:
        """The LSTM's greatest outputs. A shared start is worked out once, by broadcasting."""
        project, recur, width = self.inputs[direction], self.recurrences[direction], self.width
        output = cell = greatest = torch.empty(0)
        for position, part in enumerate(parts):
            gates = project(part) + recur(output) if position else project(part)
            admit, keep, show = gates[:, : 3 * width].sigmoid().chunk(3, 1)
            news = admit * gates[:, 3 * width :].tanh()
            cell = torch.addcmul(news, keep, cell) if position else news
            output = show * cell.tanh()
            greatest = torch.maximum(greatest, output) if position else output
        return greatest


def _gather(table: Tensor, rows: Rows) -> Tensor:
    return table.index_select(0, torch.tensor(rows[:1] if (rows == rows[0]).all() else rows))


class _Forest:
    """Distinct constituents, numbered."""

    def __init__(self) -> None:
        self.words: dict[str, int] = {}
        self.heights: list[int] = []
        self.groups: dict[tuple[int, int], list[list[int]]] = defaultdict(list)
        """By height and length: each list's number, then those of its parts."""
        self._numbers: dict[Expr, int] = {}

    def add(self, expression: Expr) -> int:
        number = self._numbers.get(expression)
        if number is not None:
            return number
        if expression and isinstance(expression, tuple):
            parts = [self.add(part) for part in expression]
            number, height = len(self.heights), 1 + max([self.heights[part] for part in parts])
            self.groups[height, len(parts)].append([number, *parts])
        else:
            number, height = len(self.heights), 0
            self.words[str(expression)] = number
        self.heights.append(height)
        self._numbers[expression] = number
        return number
