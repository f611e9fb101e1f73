"""Fusion ART (Tan, Carpenter and Grossberg, 2007), vectorised over its nodes."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sal_ros.art.channel import ArtError, Channel, Vector
from sal_ros.art.rule import Rule

Pattern = Mapping[str, ArrayLike]
"""Features by channel name. A channel that is left out is masked: it neither counts nor learns."""

FIRST_CONFIDENCE = 0.5
LEAST_CONFIDENCE = 0.01
# Sums of float32 differ in their last bits with the order of adding.
_ROUNDING = 1e-6
_BLOCK = 320_000


@dataclass(frozen=True)
class Activation:
    """The response of every node to one pattern, by node number."""

    choice: Vector
    """T, or minus infinity where a node was forgotten."""
    match: dict[str, Vector]
    """m, for each channel that is not masked."""


class FusionART:
    """Category nodes over several channels.

    Nodes are numbered from 0 as they are committed. A forgotten node's number is used again.
    Methods that take a pattern raise ArtError if it does not fit the channels.
    """

    def __init__(self, channels: Iterable[Channel]) -> None:
        self.channels = {channel.name: channel for channel in channels}
        # A row for each feature, so that a sparse pattern reads only a few contiguous rows.
        self._weights = {
            name: np.zeros((channel.width, 0), np.float32)
            for name, channel in self.channels.items()
        }
        self._norms = {name: np.zeros(0, np.float32) for name in self.channels}
        self._confidence = np.zeros(0, np.float32)
        self._used = 0
        self._free: list[int] = []

    def __len__(self) -> int:
        return self._used - len(self._free)

    @property
    def extent(self) -> int:
        """One more than the highest node number, and so the length of an Activation's arrays."""
        return self._used

    @property
    def nodes(self) -> NDArray[np.intp]:
        """The numbers of the committed nodes."""
        return np.flatnonzero(self._confidence)

    def activate(self, pattern: Pattern) -> Activation:
        """T = Σ γ |x ∧ w| / (α + |w|) and m = |x ∧ w| / |x|, for all nodes at once."""
        choice = np.zeros(self._used, np.float32)
        match = {}
        for name, x in self._code(pattern).items():
            overlap = _overlap(x, self.weights(name))
            choice += self._share(name, overlap)
            match[name] = _match(x, overlap)
        choice[self._free] = -np.inf
        return Activation(choice, match)

    def choice(self, pattern: Pattern, first: int = 0) -> Vector:
        """An Activation's T alone. Nodes before `first` cost nothing, and are as if forgotten."""
        choice = np.full(self._used, -np.inf, np.float32)
        choice[first:] = 0
        for name, x in self._code(pattern).items():
            choice[first:] += self._share(name, _overlap(x, self.weights(name)[:, first:]), first)
        choice[self._free] = -np.inf
        return choice

    def match(self, pattern: Pattern) -> dict[str, Vector]:
        """An Activation's m alone."""
        coded = self._code(pattern)
        return {name: _match(x, _overlap(x, self.weights(name))) for name, x in coded.items()}

    def resonant(
        self, pattern: Pattern, vigilance: Mapping[str, float] | None = None
    ) -> NDArray[np.intp]:
        """Every node that resonates, by falling choice. `vigilance` overrides the channels' own."""
        activation = self.activate(pattern)
        nodes = np.flatnonzero(self._passing(activation.match, vigilance or {}))
        return nodes[np.argsort(-activation.choice[nodes], kind="stable")]

    def resonates(
        self, pattern: Pattern, vigilance: Mapping[str, float] | None = None
    ) -> NDArray[np.bool_]:
        """For each node, whether it does. Quicker than `resonant`, since none is chosen."""
        return self._passing(self.match(pattern), vigilance or {})

    def search(
        self,
        pattern: Pattern,
        vigilance: Mapping[str, float] | None = None,
        tracking: Collection[str] = (),
    ) -> int | None:
        """The first node, by falling choice, that resonates in every channel; None if none does.

        With match tracking, a node that passes in the `tracking` channels but fails in another
        raises their vigilance to just above its own match, for the rest of this search.
        """
        activation = self.activate(pattern)
        rho = dict(vigilance or {})
        resonates = self._passing(activation.match, rho)
        open_ = resonates
        if tracking:
            if absent := set(tracking) - activation.match.keys():
                raise ArtError(f"The pattern has no channel '{min(absent)}' to track.")
            others = dict.fromkeys(activation.match.keys() - tracking, 0.0)
            open_ = self._passing(activation.match, rho | others)
        while open_.any():
            node = int(np.where(open_, activation.choice, -np.inf).argmax())
            if resonates[node]:
                return node
            for name in tracking:
                open_ &= activation.match[name] > activation.match[name][node]
        return None

    def learn(
        self,
        pattern: Pattern,
        vigilance: Mapping[str, float] | None = None,
        tracking: Collection[str] = (),
    ) -> int:
        """Search as `search` does, and adapt the node that resonates or else commit a new one."""
        node = self.search(pattern, vigilance, tracking)
        if node is None:
            return self.commit(pattern)
        self.adapt(node, pattern)
        return node

    def adapt(self, node: int, pattern: Pattern) -> None:
        """w ← (1 − β) w + β (x ∧ w), in the channels that are not masked."""
        for name, x in self._code(pattern).items():
            w = self._weights[name][:, node]
            self._set(name, node, w + self.channels[name].learning_rate * (np.minimum(x, w) - w))
        self.reinforce(node)

    def commit(self, pattern: Pattern) -> int:
        """A new node whose weights are the pattern. Masked channels stay uncommitted: all ones."""
        coded = self._code(pattern)
        if self._free:
            node = self._free.pop()
        else:
            node = self._used
            self._reserve(node + 1)
            self._used += 1
        for name, channel in self.channels.items():
            self._set(name, node, coded.get(name, np.ones(channel.width, np.float32)))
        self._confidence[node] = FIRST_CONFIDENCE
        return node

    def commit_rows(self, patterns: Pattern, count: int) -> range:
        """New nodes, after all the others, for `count` rows of features in each channel given."""
        coded = self._code(patterns, count)
        nodes = range(self._used, self._used + count)
        self._reserve(nodes.stop)
        self._used = nodes.stop
        span = slice(nodes.start, nodes.stop)
        for name, weights in self._weights.items():
            weights[:, span] = coded[name].T if name in coded else 1
            self._norms[name][span] = weights[:, span].sum(axis=0)
        self._confidence[span] = FIRST_CONFIDENCE
        return nodes

    def insert(self, rule: Rule) -> int:
        """A new node that holds these ranges: the inverse of `rule`."""
        highs = self._code({name: high for name, (_, high) in rule.ranges.items()})
        node = self.commit({name: low for name, (low, _) in rule.ranges.items()})
        for name, x in highs.items():
            self._set(name, node, np.minimum(self._weights[name][:, node], x))
        return node

    def overwrite(self, node: int, pattern: Pattern) -> None:
        """w ← x, for what must be able to rise as well as fall, such as a running estimate."""
        for name, x in self._code(pattern).items():
            self._set(name, node, x)

    def weights(self, channel: str) -> Vector:
        """A read-only view, with a row for each weight and a column for each node."""
        view = self._weights[channel][:, : self._used]
        view.flags.writeable = False
        return view

    def readout(self, node: int, channel: str) -> Vector:
        """The features that a node holds; where it has learnt a range, the middle of that."""
        field = self.channels[channel]
        low, high = field.ranges(self._weights[channel][:, node])
        return (low + high) / 2 if field.complement else low.copy()

    def rule(self, node: int) -> Rule:
        """The node as ranges of features, which prints as a rule."""
        ranges = {
            name: channel.ranges(self._weights[name][:, node].copy())
            for name, channel in self.channels.items()
        }
        return Rule(ranges, float(self._confidence[node]))

    def reinforce(self, node: int) -> None:
        """Use of a node closes half of the gap between its confidence and 1."""
        self._confidence[node] += (1 - self._confidence[node]) / 2

    def fade(self, decay: float) -> list[int]:
        """Multiply each confidence by 1 − decay; forget, and return, the nodes left below 0.01."""
        nodes = self.nodes
        faded = nodes[self._confidence[nodes] * (1 - decay) < LEAST_CONFIDENCE].tolist()
        self.forget(faded)
        self._confidence *= 1 - decay
        return faded

    def forget(self, nodes: Iterable[int]) -> None:
        """Erase these nodes' weights."""
        for node in nodes:
            if self._confidence[node]:
                for name, channel in self.channels.items():
                    self._set(name, node, np.zeros(channel.width, np.float32))
                self._confidence[node] = 0
                self._free.append(int(node))

    def arrays(self) -> dict[str, Vector]:
        """The whole network as plain arrays with a row for each node, for `restore`."""
        weights = {f"weights/{n}": w[:, : self._used].T.copy() for n, w in self._weights.items()}
        return {"confidence": self._confidence[: self._used].copy(), **weights}

    def restore(self, arrays: Mapping[str, ArrayLike]) -> None:
        """Replace all nodes by those that `arrays` gave. Raises ArtError if they do not fit."""
        given = {name: np.array(array, np.float32) for name, array in arrays.items()}
        used = given["confidence"].size if "confidence" in given else 0
        shapes = {f"weights/{name}": (used, c.width) for name, c in self.channels.items()}
        for name, shape in {"confidence": (used,), **shapes}.items():
            array = given.get(name)
            if array is None or array.shape != shape or not ((array >= 0) & (array <= 1)).all():
                raise ArtError(f"The saved '{name}' is not {shape} values from 0 to 1.")
        self._weights = {name: given[f"weights/{name}"].T.copy() for name in self.channels}
        self._norms = {name: weights.sum(axis=0) for name, weights in self._weights.items()}
        self._confidence = given["confidence"]
        self._used = used
        self._free = np.flatnonzero(self._confidence == 0).tolist()

    def _code(self, pattern: Pattern, rows: int | None = None) -> dict[str, Vector]:
        self._check_names(pattern)
        return {name: self.channels[name].code(values, rows) for name, values in pattern.items()}

    def _share(self, name: str, overlap: Vector, first: int = 0) -> Vector:
        """One channel's term of T."""
        channel, norms = self.channels[name], self._norms[name][first : self._used]
        return channel.contribution * overlap / (channel.choice + norms)

    def _passing(
        self, matches: Mapping[str, Vector], vigilance: Mapping[str, float]
    ) -> NDArray[np.bool_]:
        self._check_names(vigilance)
        passing = np.ones(self._used, bool)
        passing[self._free] = False
        for name, match in matches.items():
            passing &= match >= vigilance.get(name, self.channels[name].vigilance) - _ROUNDING
        return passing

    def _check_names(self, by_channel: Mapping[str, object]) -> None:
        if unknown := by_channel.keys() - self.channels.keys():
            raise ArtError(f"No channel '{min(unknown)}'; choose from {', '.join(self.channels)}.")

    def _set(self, channel: str, node: int, weights: Vector) -> None:
        self._weights[channel][:, node] = weights
        self._norms[channel][node] = weights.sum()

    def _reserve(self, count: int) -> None:
        if count > len(self._confidence):
            more = count + max(16, count // 4) - len(self._confidence)
            self._confidence = np.pad(self._confidence, (0, more))
            for name in self.channels:
                self._weights[name] = np.pad(self._weights[name], ((0, 0), (0, more)))
                self._norms[name] = np.pad(self._norms[name], (0, more))


def _match(x: Vector, overlap: Vector) -> Vector:
    return overlap / x.sum() if x.any() else np.ones_like(overlap)


def _overlap(x: Vector, weights: Vector) -> Vector:
    """|x ∧ w| for each column w, a few rows at a time so that the work stays in the cache."""
    active, nodes = np.flatnonzero(x), weights.shape[1]
    rows = max(1, min(len(active), _BLOCK // max(1, nodes)))
    total, block = np.zeros(nodes, np.float32), np.empty((rows, nodes), np.float32)
    for start in range(0, len(active), rows):
        # A slice spares the copy that picking rows makes.
        features = (
            active[start : start + rows] if len(active) < len(x) else slice(start, start + rows)
        )
        bounds = x[features, None]
        # Weights are never negative, and these are twice as fast as `minimum` and `sum`.
        least = weights[features].clip(np.float32(0), bounds, out=block[: len(bounds)])
        total += np.ones(len(bounds), np.float32) @ least
    return total
