"""The cheapest pairing of two sets."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np
from scipy.optimize import linear_sum_assignment

A = TypeVar("A")
B = TypeVar("B")


def assign(
    ones: Sequence[A], others: Sequence[B], cost: Callable[[A, B], float], unpaired: float = 1e3
) -> dict[A, B]:
    """The pairs of finite cost that cost least in all, where going without costs `unpaired`."""
    costs = np.full((len(ones), len(others) + len(ones)), unpaired)
    for row, one in enumerate(ones):
        costs[row, : len(others)] = [min(cost(one, other), 2 * unpaired) for other in others]
    pairs = zip(*linear_sum_assignment(costs), strict=True)
    return {ones[row]: others[column] for row, column in pairs if column < len(others)}
