"""Our value network: messages pass over interned Innerese, then operators merge over its nodes."""

from collections.abc import Sequence
from random import Random

import numpy as np
import torch
from torch import Tensor, nn

from sal_ros.learner.conditions import MentalConditions
from sal_ros.learner.graph import NO_CHILD, VERB, Graph
from sal_ros.learner.layers import loudest, maximum, perceptron
from sal_ros.learner.valuation import Valuation, by_situation

VOCABULARY_SIZE = 1024
VERB_DROPOUT = 0.05
"""Hiding verbs now and then teaches it to know an operator by its shape, too."""
EXTRA_ROUNDS = 2


class GraphNetwork(nn.Module):
    def __init__(self, width: int, gap_scale: float) -> None:
        super().__init__()
        self.gap_scale = gap_scale
        self.width = width
        self.embedding_size = 2 * width
        self.vocabulary: dict[str, int] = {}
        """Each feature's row of `vectors`. All that it has not learned from share row 0."""
        self.vectors = nn.Parameter(torch.randn(VOCABULARY_SIZE, width) / 2)
        self.vectors.data[0] = 0
        self.messages = perceptron(3 * width, 2 * width, 3 * width)
        self.norm = nn.LayerNorm(width)
        self.merge = nn.Sequential(perceptron(3 * width, 2 * width, width), nn.LayerNorm(width))
        self.embed = nn.Sequential(nn.Linear(2 * width, self.embedding_size), nn.ReLU())
        self.advantage = nn.Linear(self.embedding_size, 1)
        self.worth = perceptron(width, width, 1)

    def forward(self, batch: Sequence[MentalConditions], rng: Random | None = None) -> Valuation:
        """With `rng` it is being trained: it takes in new words and varies its rounds."""
        graphs = [conditions.graph for conditions in batch]
        nodes = _Nodes(graphs)
        inputs = self._inputs(graphs, nodes, rng).split(nodes.level_sizes)
        children = nodes.children.split(nodes.level_sizes)
        # News must be able to travel from the base of a tower of everything to its top.
        rounds = max(graph.things for graph in graphs) + EXTRA_ROUNDS
        if rng:
            rounds = max(rounds + rng.randint(-4, 2), 4)
        states = self._pass_messages(inputs[0], children[0], rounds)
        whole = maximum(states[1:], nodes.owners[1 : len(states)], len(graphs))
        for own, below in zip(inputs[1:], children[1:], strict=True):
            merged = self.merge(torch.cat([own, _pairs(states, below)], 1))
            states = torch.cat([states, merged])
        context = whole.index_select(0, nodes.owners[nodes.roots])
        embeddings = self.embed(torch.cat([states.index_select(0, nodes.roots), context], 1))
        advantages = by_situation(self.advantage(embeddings)[:, 0], batch)
        # The situation's worth needs counting, and the ranking does not: apart, errors in the
        # first cannot upset the second in scenes larger than any that it has seen.
        gaps = advantages - advantages.max(1, keepdim=True).values
        return Valuation(self.worth(whole) + self.gap_scale * gaps, embeddings)

    def _inputs(self, graphs: Sequence[Graph], nodes: "_Nodes", rng: Random | None) -> Tensor:
        """The sum of each node's features' vectors."""
        rows = dict.fromkeys(feature for graph in graphs for feature in graph.features)
        for feature in rows:
            if (
                rng
                and feature not in self.vocabulary
                and len(self.vocabulary) + 1 < VOCABULARY_SIZE
            ):
                self.vocabulary[feature] = len(self.vocabulary) + 1
            hidden = rng and feature.startswith(VERB) and rng.random() < VERB_DROPOUT
            rows[feature] = 0 if hidden else self.vocabulary.get(feature, 0)
        marked = np.concatenate(
            [
                np.array([rows[name] for name in graph.features])[graph.marks[:, 1]]
                for graph in graphs
            ]
        )
        vectors = nn.functional.embedding(torch.from_numpy(marked), self.vectors, padding_idx=0)
        return torch.zeros(len(nodes.owners), self.width).index_add(0, nodes.marked, vectors)

    def _pass_messages(self, inputs: Tensor, children: Tensor, rounds: int) -> Tensor:
        """In a round each node reads its children, then writes to itself and to each of them."""
        count = len(inputs)
        # Of the three messages that each node writes, those that have a child to go to.
        parents, slots = children.nonzero().T
        receivers, order = children[parents, slots].sort(stable=True)
        letters = (3 * parents + slots + 1)[order]
        offsets = torch.searchsorted(receivers, torch.arange(count))
        read = torch.cat([torch.arange(count)[:, None], children], 1).flatten()
        states = inputs
        for _ in range(rounds):
            written = self.messages(states.index_select(0, read).view(count, -1))
            heard = loudest(written.view(-1, self.width), letters, offsets)
            states = self.norm(states + inputs + written[:, : self.width] + heard)
        return states


def _pairs(states: Tensor, children: Tensor) -> Tensor:
    return states.index_select(0, children.flatten()).view(len(children), -1)


class _Nodes:
    """The nodes of several graphs, sorted by level, after a node 0 that stands for no child."""

    def __init__(self, graphs: Sequence[Graph]) -> None:
        sizes = [len(graph.levels) for graph in graphs]
        starts = np.cumsum([1, *sizes[:-1]])
        levels = np.concatenate([[0], *(graph.levels for graph in graphs)])
        owners = np.repeat([0, *range(len(graphs))], [1, *sizes])
        children = np.concatenate([[[NO_CHILD] * 2], *(graph.children for graph in graphs)])
        children = np.where(children == NO_CHILD, 0, children + starts[owners, None])
        order = np.argsort(levels, kind="stable")
        place = np.empty_like(order)
        place[order] = np.arange(len(order))
        placed = list(zip(graphs, starts, strict=True))
        marked = np.concatenate([graph.marks[:, 0] + start for graph, start in placed])
        roots = np.concatenate([graph.roots + start for graph, start in placed])
        self.level_sizes: list[int] = np.bincount(levels).tolist()
        self.children = torch.from_numpy(place[children[order]])
        self.owners = torch.from_numpy(owners[order])
        self.marked = torch.from_numpy(place[marked])
        self.roots = torch.from_numpy(place[roots])
