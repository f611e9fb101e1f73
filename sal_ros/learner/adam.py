"""Adam (Kingma and Ba, 2014) over one flat vector.

torch.optim imports torch's compiler on first use, which would freeze a running robot for seconds.
"""

from collections.abc import Iterable

import torch
from torch import Tensor, nn

BETAS = (0.9, 0.999)
EPSILON = 1e-8


class Adam(nn.Module):
    mean: Tensor
    square: Tensor
    steps: Tensor

    def __init__(self, parameters: Iterable[nn.Parameter]) -> None:
        super().__init__()
        self._weights = list(parameters)
        self._sizes = [weights.numel() for weights in self._weights]
        self.register_buffer("mean", torch.zeros(sum(self._sizes)))
        self.register_buffer("square", torch.zeros(sum(self._sizes)))
        self.register_buffer("steps", torch.zeros((), dtype=torch.int64))

    def descend(self, loss: Tensor, rate: float, max_norm: float = torch.inf) -> None:
        """One step down the loss, with the gradient clipped to `max_norm`."""
        parts = torch.autograd.grad(loss, self._weights, materialize_grads=True)
        gradient = torch.cat([part.flatten() for part in parts])
        gradient *= min(1.0, max_norm / (float(gradient.norm()) + EPSILON))
        self.steps += 1
        self.mean.lerp_(gradient, 1 - BETAS[0])
        self.square.lerp_(gradient.square(), 1 - BETAS[1])
        first, second = (1 - beta ** int(self.steps) for beta in BETAS)
        change = self.mean / ((self.square / second).sqrt() + EPSILON)
        for weights, part in zip(self._weights, change.split(self._sizes), strict=True):
            weights.data.sub_(part.view_as(weights), alpha=rate / first)
