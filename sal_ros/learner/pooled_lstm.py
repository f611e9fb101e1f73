"""A bidirectional LSTM with a max-pool over its outputs, for many short lists at once."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

Rows = NDArray[np.int64]

MANY = 100
"""With fewer lists than this the cost is in the number of torch calls; with more, in arithmetic."""

_TWO = torch.tensor(2.0)
_MINUS_ONE = torch.tensor(-1.0)


class PooledLSTM(nn.Module):
    """Weights are stacked forwards then backwards, with the gates input, forget, output, cell.

    tanh x is 2σ(2x) − 1, so with the cell gate's weights doubled one fast sigmoid serves all four.
    """

    def __init__(self, inputs: int, width: int) -> None:
        super().__init__()
        self.width = width
        self.inputs = self._weights(inputs)
        self.recurrences = self._weights(width)
        self.biases = self._weights(1)

    def _weights(self, rows: int) -> nn.Parameter:
        weights = (2 * torch.rand(2, rows, 4 * self.width) - 1) / self.width**0.5
        weights[..., 3 * self.width :] *= 2
        return nn.Parameter(weights)

    def forward(self, table: Tensor, lists: list[list[int]]) -> Tensor:
        """The greatest outputs of both directions, for each list of rows of the table."""
        if len(lists) < MANY:
            return self._padded(table, lists)
        pooled = torch.empty(len(lists), 2 * self.width)
        lengths = np.fromiter(map(len, lists), np.int64)
        for length in np.unique(lengths):
            (chosen,) = np.nonzero(lengths == length)
            parts = np.array([rows for rows in lists if len(rows) == length]).T
            halves = [self._shared(0, table, parts), self._shared(1, table, parts[::-1])]
            pooled.index_copy_(0, torch.from_numpy(chosen), torch.cat(halves, 1))
        return pooled

    def _padded(self, table: Tensor, lists: list[list[int]]) -> Tensor:
        """All lengths and both directions together."""
        longest = max(map(len, lists))
        padded = [[rows[::way] + [-1] * (longest - len(rows)) for rows in lists] for way in (1, -1)]
        parts = torch.from_numpy(np.array(padded).transpose(0, 2, 1).copy())
        inputs = table.index_select(0, parts.clamp(min=0).flatten()).view(2, -1, table.shape[1])
        outputs: list[Tensor] = []
        cell = None
        for gates in torch.baddbmm(self.biases, inputs, self.inputs).split(len(lists), 1):
            total = torch.baddbmm(gates, outputs[-1], self.recurrences) if outputs else gates
            output, cell = _step(total.sigmoid(), cell)
            outputs.append(output)
        greatest = torch.stack(outputs, 1).masked_fill(parts[..., None] < 0, -1.0).amax(1)
        return torch.cat(greatest.unbind(), 1)

    def _shared(self, direction: int, table: Tensor, parts: Rows) -> Tensor:
        """One direction over lists of one length, a column each. A common start is run once."""
        inputs, recurrences = self.inputs[direction], self.recurrences[direction]
        prefixes = np.zeros(parts.shape[1], np.int64)
        output = cell = greatest = torch.empty(0)
        for position, rows in enumerate(parts):
            distinct, prefixes = np.unique(prefixes * len(table) + rows, return_inverse=True)
            shorter, latest = np.divmod(distinct, len(table))
            terms = [(table, latest, inputs), (output, shorter, recurrences)]
            gates = _affine(self.biases[direction], terms if position else terms[:1]).sigmoid_()
            output, cell = _step(gates, _rows(cell, shorter) if position else None)
            greatest = torch.maximum(_rows(greatest, shorter), output) if position else output
        return _rows(greatest, prefixes).expand(len(prefixes), -1)


def _step(gates: Tensor, cell: Tensor | None) -> tuple[Tensor, Tensor]:
    """The next output and cell, from the sigmoids of the gates."""
    admit, keep, show, news = gates.chunk(4, -1)
    admitted = admit * torch.addcmul(_MINUS_ONE, news, _TWO)
    cell = admitted if cell is None else torch.addcmul(admitted, keep, cell)
    return show * torch.addcmul(_MINUS_ONE, (cell + cell).sigmoid_(), _TWO), cell


def _rows(table: Tensor, rows: Rows) -> Tensor:
    """Those rows of the table; only one if they are all the same, for broadcasting."""
    if len(rows) == len(table) and (rows == np.arange(len(rows))).all():
        return table
    return table.index_select(0, torch.from_numpy(rows[:1] if (rows == rows[0]).all() else rows))


def _affine(bias: Tensor, terms: list[tuple[Tensor, Rows, Tensor]]) -> Tensor:
    """The bias plus each term's `table[rows] @ weights`. Much repeated rows are multiplied once."""
    total, direct = bias, []
    for table, rows, weights in terms:
        distinct, places = np.unique(rows, return_inverse=True)
        if 2 * len(distinct) > len(rows):
            direct.append((_rows(table, rows), weights))
        else:
            total = total + _rows(_rows(table, distinct) @ weights, places)
    for inputs, weights in direct:
        total = torch.addmm(total, inputs, weights)
    return total
