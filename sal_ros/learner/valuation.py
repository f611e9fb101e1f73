"""What either value network returns."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from sal_ros.learner.conditions import MentalConditions

TEMPERATURE = 0.02
"""An operator whose value is lower by this much is e times less likely to be the right one."""


class Valuation(NamedTuple):
    values: Tensor
    """A row for each situation and a column for each operator, padded with minus infinity."""
    embeddings: Tensor
    """A row for each operator of each situation in turn: the last layer before its value."""


def by_situation(scores: Tensor, batch: Sequence[MentalConditions]) -> Tensor:
    """One score for each operator of the batch, laid out as `Valuation.values`."""
    return padded(scores, [len(conditions.operators) for conditions in batch])


def padded(scores: Tensor, counts: Sequence[int]) -> Tensor:
    """Scores cut into rows of these lengths, which are filled up with minus infinity."""
    present = torch.arange(max(counts)) < torch.tensor(counts)[:, None]
    return torch.full(present.shape, -torch.inf).masked_scatter(present, scores)
