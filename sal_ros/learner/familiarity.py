"""How like a mental condition is to those in which SAL has seen an operator work."""

import torch
from torch import Tensor, nn

PRIOR = 0.002
"""A unit embedding whose squared distance from all experience is this is half as familiar."""


class Familiarity(nn.Module):
    """1 / (1 + the variance of a Bayesian linear fit) on the value network's last layer.

    That is near 0 for a new kind of condition, 1/2 for one met once, and n/(n + 1) after n times.
    """

    scatter: Tensor

    def __init__(self, size: int) -> None:
        super().__init__()
        self.register_buffer("scatter", torch.zeros(size, size))

    def forward(self, embedding: Tensor) -> float:
        unit = nn.functional.normalize(embedding, dim=0)
        precision = self.scatter + PRIOR * torch.eye(len(unit))
        return 1 / (1 + float(unit @ torch.linalg.solve(precision, unit)))

    def fit(self, embeddings: Tensor) -> None:
        units = nn.functional.normalize(embeddings, dim=1)
        self.scatter.copy_(units.T @ units)
