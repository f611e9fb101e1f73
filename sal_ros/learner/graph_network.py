"""Our value network: messages pass over interned Innerese, then operators merge over its nodes."""

from collections.abc import Sequence
from random import Random

import numpy as np
import torch
from torch import Tensor, nn

from sal_ros.learner.conditions import MentalConditions
from sal_ros.learner.graph import NO_CHILD, VERB, Graph, Kind
from sal_ros.learner.layers import along_chains, bag_max, maximum, perceptron
from sal_ros.learner.valuation import Valuation, by_situation

VOCABULARY_SIZE = 1024
VERB_DROPOUT = 0.05
"""Hiding verbs now and then teaches it to know an operator by its shape, too."""
EXTRA_ROUNDS = 2
CHAIN_WIDTH = 8


class GraphNetwork(nn.Module):
    def __init__(self, width: int, gap_scale: float, rounds: int) -> None:
        """With 0 `rounds` it has no shortcut along chains, and needs a round for each thing."""
        super().__init__()
        self.rounds = rounds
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
        self.chains = _Chains(width) if rounds else None

    def forward(self, batch: Sequence[MentalConditions], rng: Random | None = None) -> Valuation:
        """With `rng` it is being trained: it takes in new words, and may vary its rounds."""
        graphs = [conditions.graph for conditions in batch]
        nodes = _Nodes(graphs)
        inputs = self._inputs(nodes, rng).split(nodes.level_sizes)
        children = nodes.children.split(nodes.level_sizes)
        rounds = self.rounds or nodes.most_things + EXTRA_ROUNDS
        if rng and not self.rounds:
            rounds = max(rounds + rng.randint(-4, 2), 4)
        states = self._pass_messages(inputs[0], children[0], nodes, rounds)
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

    def _inputs(self, nodes: "_Nodes", rng: Random | None) -> Tensor:
        """The sum of each node's features' vectors."""
        rows = dict.fromkeys(feature for kind in nodes.kinds for feature in kind)
        for feature in rows:
            if (
                rng
                and feature not in self.vocabulary
                and len(self.vocabulary) + 1 < VOCABULARY_SIZE
            ):
                self.vocabulary[feature] = len(self.vocabulary) + 1
            hidden = rng and feature.startswith(VERB) and rng.random() < VERB_DROPOUT
            rows[feature] = 0 if hidden else self.vocabulary.get(feature, 0)
        features = np.array([rows[feature] for kind in nodes.kinds for feature in kind], np.int64)
        offsets = np.cumsum([0, *map(len, nodes.kinds[:-1])])
        sums = nn.functional.embedding_bag(
            torch.from_numpy(features),
            self.vectors,
            torch.from_numpy(offsets),
            mode="sum",
            padding_idx=0,
        )
        return sums.index_select(0, nodes.kind_of)

    def _pass_messages(
        self, inputs: Tensor, children: Tensor, nodes: "_Nodes", rounds: int
    ) -> Tensor:
        """In a round each node reads its children, then writes to itself and to each of them."""
        count = len(inputs)
        # Of the three messages that each node writes, those that have a child to go to.
        parents, slots = children.numpy().nonzero()
        receivers = children.numpy()[parents, slots]
        order = receivers.argsort(kind="stable")
        indices = torch.from_numpy((3 * parents + slots + 1)[order])
        offsets = torch.from_numpy(receivers[order].searchsorted(np.arange(count)))
        read = torch.cat([torch.arange(count)[:, None], children], 1).flatten()
        states = inputs
        for turn in range(rounds):
            written = self.messages(states.index_select(0, read).view(count, -1))
            heard = bag_max(written.view(-1, self.width), indices, offsets)
            total = states + inputs + written[:, : self.width] + heard
            if self.chains and turn % 2:
                total = total.index_add(0, nodes.things, self.chains(states, nodes))
            states = self.norm(total)
        return states


class _Chains(nn.Module):
    """Lets each thing hear at once from all that follow it in its chain, however long that is."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.speak = nn.Linear(width, CHAIN_WIDTH)
        self.hear = nn.Linear(CHAIN_WIDTH, width, bias=False)

    def forward(self, states: Tensor, nodes: "_Nodes") -> Tensor:
        said = self.speak(states.index_select(0, nodes.things)).relu()
        return self.hear(along_chains(said, nodes.links))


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
        roots = np.concatenate([graph.roots + start for graph, start in placed])
        things = np.concatenate([np.arange(graph.things) + start for graph, start in placed])
        kinds: dict[Kind, int] = {(): 0}
        known = [[kinds.setdefault(kind, len(kinds)) for kind in it.kinds] for it in graphs]
        own = (np.array(rows)[graph.kind_of] for rows, graph in zip(known, graphs, strict=True))
        counts = [graph.things for graph in graphs]
        links = np.concatenate([graph.links for graph in graphs])
        self.level_sizes: list[int] = np.bincount(levels).tolist()
        self.children = torch.from_numpy(place[children[order]])
        self.owners = torch.from_numpy(owners[order])
        self.kinds = list(kinds)
        self.kind_of = torch.from_numpy(np.concatenate([[0], *own])[order])
        self.roots = torch.from_numpy(place[roots])
        self.things = torch.from_numpy(place[things])
        self.links = np.where(links < 0, links, links + np.cumsum([0, *counts[:-1]]).repeat(counts))
        """For each of those things, the place among them of the next of its chain."""
        self.most_things = max(counts)
