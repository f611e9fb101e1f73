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
        # tanh x is 2σ(2x) − 1, so with the cell's weights doubled one sigmoid serves all four.
        self.inputs = nn.ModuleList(nn.Linear(word_vectors.SIZE, 4 * width) for _ in range(2))
        self.recurrences = nn.ModuleList(nn.Linear(width, 4 * width, bias=False) for _ in range(2))
        for layer in (*self.inputs, *self.recurrences):
            for weights in layer.parameters():
                weights.data[3 * width :] *= 2
        self.linear = nn.Linear(2 * width, word_vectors.SIZE)

    def forward(self, batch: Sequence[MentalConditions], rng: Random | None = None) -> Valuation:
        forest = _Forest()
        will, i = forest.add("will"), forest.add("i")
        sentences = [[forest.add(part) for part in each.situation.sentences] for each in batch]
        operators = [forest.add(operator) for each in batch for operator in each.operators]

        # After the constituents, the table has a row for each `(will i OPERATOR)`.
        intents = len(forest.heights) + np.arange(len(operators))
        table = torch.empty(intents[-1] + 1, word_vectors.SIZE)
        table[list(forest.words.values())] = torch.stack(list(map(self.vector, forest.words)))
        for _, group in sorted(forest.groups.items()):
            listed = np.array(group).T
            table[listed[0]] = self._merge(table, listed[1:])
        table[intents] = self._merge(table, np.stack(np.broadcast_arrays(will, i, operators)))

        owners = np.repeat(np.arange(len(batch)), [len(each.operators) for each in batch])
        lengths = np.array([len(listed) for listed in sentences])
        roots = torch.empty(len(operators), word_vectors.SIZE)
        for length in np.unique(lengths):
            (rows,) = np.nonzero(lengths[owners] == length)
            padded = np.array([(listed + [0] * length)[:length] for listed in sentences])
            roots[rows] = self._merge(table, np.vstack([padded[owners[rows]].T, intents[rows]]))
        return Valuation(by_situation(roots[:, 0], batch), roots)

    def _merge(self, table: Tensor, parts: Rows) -> Tensor:
        """Merge lists of one length. Each is a column of `parts`, which are rows of the table."""
        pooled = [self._sweep(0, table, parts), self._sweep(1, table, parts[::-1])]
        return self.linear(torch.cat(pooled, 1))

    def _sweep(self, direction: int, table: Tensor, parts: Rows) -> Tensor:
        """The LSTM's greatest outputs. Lists that start alike share the work on that start."""
        prefixes = np.zeros(parts.shape[1], np.int64)
        output = cell = greatest = torch.empty(0)
        for position, rows in enumerate(parts):
            distinct, prefixes = np.unique(prefixes * len(table) + rows, return_inverse=True)
            shorter, latest = np.divmod(distinct, len(table))
            gates = _through(self.inputs[direction], table, latest)
            if position:
                gates = _sum(gates, _through(self.recurrences[direction], output, shorter))
            admit, keep, show, news = gates.sigmoid_().chunk(4, 1)
            news = admit * (2 * news - 1)
            cell = torch.addcmul(news, keep, _rows(cell, shorter)) if position else news
            output = show * _tanh(cell)
            greatest = torch.maximum(_rows(greatest, shorter), output) if position else output
        return greatest.index_select(0, torch.from_numpy(prefixes))


def _tanh(values: Tensor) -> Tensor:
    """Three times as fast as torch's own, on an AMD processor."""
    return (2 * values).sigmoid_().mul(2).sub_(1)


def _rows(table: Tensor, rows: Rows) -> Tensor:
    """Those rows of the table; only one if they are all the same, for broadcasting."""
    if len(rows) == len(table) and (rows == np.arange(len(rows))).all():
        return table
    return table.index_select(0, torch.from_numpy(rows[:1] if (rows == rows[0]).all() else rows))


def _through(layer: nn.Module, table: Tensor, rows: Rows) -> Tensor:
    """`layer(_rows(table, rows))`, without working out a repeated row again."""
    distinct, places = np.unique(rows, return_inverse=True)
    if 2 * len(distinct) > len(rows):
        return layer(_rows(table, rows))
    return _rows(layer(_rows(table, distinct)), places)


def _sum(one: Tensor, other: Tensor) -> Tensor:
    """In place in the larger, since fresh memory of this size is slow to come by."""
    return one.add_(other) if len(one) >= len(other) else other.add_(one)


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
