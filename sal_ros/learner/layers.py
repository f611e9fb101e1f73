"""What the networks that pass messages are made of."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn


def perceptron(inputs: int, hidden: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.ReLU(), nn.Linear(hidden, outputs))


def bag_max(messages: Tensor, indices: Tensor, offsets: Tensor) -> Tensor:
    """The elementwise maximum of each bag of rows, at least 0. Bags are as for embedding_bag."""
    if not len(indices):
        return torch.zeros(len(offsets), messages.shape[1])
    greatest, _, _, winners = torch.embedding_bag(messages.detach(), indices, offsets, mode=2)
    if not messages.requires_grad:
        return greatest.relu()
    # Several times faster to differentiate than embedding_bag or scatter_reduce.
    return messages.gather(0, winners) * (greatest > 0)


def maximum(rows: Tensor, groups: Tensor, count: int) -> Tensor:
    """The same for rows that are sorted by their group."""
    offsets = torch.searchsorted(groups, torch.arange(count))
    return bag_max(rows, torch.arange(len(rows)), offsets)


def along_chains(rows: Tensor, links: NDArray[np.int64]) -> Tensor:
    """For each row, the maximum of all that it leads to by its links, at least 0. -1 is no link.

    Each pass doubles the distance covered (pointer jumping), so a chain of n takes log n passes.
    """
    jumps = np.append(links, -1) % (len(links) + 1)
    greatest = nn.functional.pad(rows, (0, 0, 0, 1)).index_select(0, torch.from_numpy(jumps))
    for _ in range(len(links).bit_length()):
        if (jumps == len(links)).all():
            break
        greatest = torch.maximum(greatest, greatest.index_select(0, torch.from_numpy(jumps)))
        jumps = jumps[jumps]
    return greatest[:-1]
