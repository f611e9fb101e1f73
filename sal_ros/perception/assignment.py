"""The cheapest pairing of two sets, by the Hungarian method.

SciPy has it, in a package whose import would double the time that the node takes to start.
"""

from collections.abc import Callable, Sequence
from math import inf
from typing import TypeVar

import numpy as np

A = TypeVar("A")
B = TypeVar("B")


def assign(
    ones: Sequence[A], others: Sequence[B], cost: Callable[[A, B], float], unpaired: float = 1e3
) -> dict[A, B]:
    """The pairs of finite cost that cost least in all, where going without costs `unpaired`."""
    costs = np.full((len(ones), len(others) + len(ones)), unpaired)
    for row, one in enumerate(ones):
        costs[row, : len(others)] = [min(cost(one, other), 2 * unpaired) for other in others]
    owners = _owners(costs)
    pairs = sorted((row, column) for column, row in enumerate(owners[: len(others)]) if row >= 0)
    return {ones[row]: others[column] for row, column in pairs}


def _owners(costs: np.ndarray) -> list[int]:
    """Each column's row, or -1. Each row in turn joins by the shortest augmenting path."""
    rows, columns = costs.shape
    row_price, price = np.zeros(rows), np.zeros(columns + 1)
    # The path starts from an extra column, the last.
    owner = np.full(columns + 1, -1)
    for row in range(rows):
        owner[-1], column = row, columns
        slack, came_from = np.full(columns + 1, inf), np.zeros(columns + 1, int)
        reached = np.zeros(columns + 1, bool)
        while owner[column] >= 0:
            reached[column] = True
            reduced = np.append(costs[owner[column]], inf) - row_price[owner[column]] - price
            shorter = ~reached & (reduced < slack)
            slack[shorter], came_from[shorter] = reduced[shorter], column
            column = int(np.where(reached, inf, slack).argmin())
            step = slack[column]
            row_price[owner[reached]] += step
            price[reached] -= step
            slack[~reached] -= step
        while column != columns:
            owner[column], column = owner[came_from[column]], int(came_from[column])
    return list(owner[:-1].tolist())
