"""The value network for a STRIPS domain: objects pass messages, then operators read them."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from sal_ros.learner.layers import bag_max, maximum, perceptron
from sal_ros.learner.strips.conditions import Conditions, Features


class ObjectNetwork(nn.Module):
    def __init__(self, features: Features, width: int) -> None:
        super().__init__()
        self.hidden = hidden = 2 * width
        self.marks = nn.Parameter(torch.randn(features.marks, width) / 2)
        self.edges = nn.Parameter(torch.randn(features.edges, hidden) / 2)
        self.traits = nn.Parameter(torch.randn(features.traits, hidden) / 4)
        self.speak = nn.Linear(width, hidden, bias=False)
        self.send = nn.Linear(hidden, width)
        self.update = perceptron(2 * width, hidden, width)
        self.norm = nn.LayerNorm(width)
        self.roles = nn.Linear(width, max(features.roles, 1) * hidden, bias=False)
        self.context = nn.Linear(width, hidden)
        self.value = perceptron(hidden, hidden, 1)

    def forward(self, batch: Sequence[Conditions], rounds: int) -> Tensor:
        """A score for each candidate of each state in turn."""
        objects = np.array([conditions.objects for conditions in batch])
        candidates = np.array([len(conditions.candidates) for conditions in batch])
        speakers = np.array([conditions.senders.shape[1] for conditions in batch])
        none = np.zeros_like(objects)
        marks = _joined([it.marks for it in batch], objects, none)
        senders = _joined([it.senders for it in batch], objects, none)
        edges = _joined([it.edges for it in batch], objects, speakers)
        roles = _joined([it.roles for it in batch], candidates, none, objects)
        traits = _joined([it.traits for it in batch], candidates, none)

        inputs = _sums(self.marks.index_select(0, marks[1]), marks[0], int(objects.sum()))
        kinds = self.edges.index_select(0, senders[1])
        offsets = torch.searchsorted(edges[0], torch.arange(len(inputs)))
        states = self.norm(inputs)
        for _ in range(rounds):
            said = self.send((self.speak(states).index_select(0, senders[0]) + kinds).relu())
            heard = bag_max(said, edges[1], offsets)
            states = self.norm(states + inputs + self.update(torch.cat([states, heard], 1)))

        whole = self.context(maximum(states, _owners(objects), len(batch)))
        cast = self.roles(states).view(-1, self.hidden)
        played = cast.index_select(
            0, roles[2] * (self.roles.out_features // self.hidden) + roles[1]
        )
        merged = whole.index_select(0, _owners(candidates)).index_add(0, roles[0], played)
        merged = merged.index_add(0, traits[0], self.traits.index_select(0, traits[1]))
        return self.value(merged.relu())[:, 0]


def _joined(parts: Sequence[np.ndarray], *sizes: np.ndarray) -> Tensor:
    """Arrays side by side, with each row's numbers moved past those of the graphs before."""
    counts = np.stack(sizes)
    shifts = np.repeat(counts.cumsum(1) - counts, [part.shape[1] for part in parts], 1)
    return torch.from_numpy(np.ascontiguousarray(np.concatenate(parts, 1) + shifts))


def _owners(counts: np.ndarray) -> Tensor:
    return torch.from_numpy(np.arange(len(counts)).repeat(counts))


def _sums(rows: Tensor, groups: Tensor, count: int) -> Tensor:
    return torch.zeros(count, rows.shape[1]).index_add(0, groups, rows)
