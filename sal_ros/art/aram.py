"""The Adaptive Resonance Associative Map (Tan, 1995): a classifier that learns from one showing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from sal_ros.art.channel import ArtError, Channel, Vector
from sal_ros.art.fusion import FusionART

# A label is presented as the bits of its number, so the field never has to grow.
_LABEL_BITS = 16


@dataclass(frozen=True)
class Prediction:
    label: str
    match: float
    """How much of the input the node covers, from 0 to 1."""


class ARAM:
    """A fusion ART of two channels, input and label, with match tracking on the input."""

    def __init__(
        self, size: int, vigilance: float = 0.9, learning_rate: float = 1.0, choice: float = 0.001
    ) -> None:
        """Inputs have `size` features from 0 to 1; anything else raises ArtError."""
        self.network = FusionART(
            [
                Channel("input", size, vigilance, choice=choice, learning_rate=learning_rate),
                Channel("label", _LABEL_BITS, vigilance=1.0, contribution=0.0),
            ]
        )
        self.labels: list[str] = []
        """By number; empty text where one was forgotten."""

    def learn(self, features: ArrayLike, label: str) -> int:
        """Associate the features with the label, and return the node that now codes them."""
        if not label:
            raise ArtError("A label cannot be empty.")
        if label not in self.labels:
            # Features that do not fit must not leave a label that no node has.
            self.network.channels["input"].code(features)
            if len(self.labels) == 2**_LABEL_BITS:
                raise ArtError(f"An ARAM holds at most {2**_LABEL_BITS:,} labels.")
            self.labels.append(label)
        pattern = {"input": features, "label": self._bits(label)}
        return self.network.learn(pattern, tracking=["input"])

    def predict(self, features: ArrayLike, vigilance: float | None = None) -> Prediction | None:
        """The label of the node that resonates, or None if the input is like nothing known."""
        rho = {} if vigilance is None else {"input": vigilance}
        node = self.network.search({"input": features}, rho)
        if node is None:
            return None
        match = self.network.activate({"input": features}).match["input"][node]
        return Prediction(self.label(node), float(match))

    def matches(self, features: ArrayLike) -> dict[str, float]:
        """Each label's best match, best first: for a margin, or to assign several at once."""
        match = self.network.activate({"input": features}).match["input"]
        best: dict[str, float] = {}
        for node in sorted(self.network.nodes.tolist(), key=lambda node: -match[node]):
            best.setdefault(self.label(node), float(match[node]))
        return best

    def label(self, node: int) -> str:
        return self.labels[int(self.network.readout(node, "label") @ 2 ** np.arange(_LABEL_BITS))]

    def forget(self, label: str) -> None:
        """Erase a label and all its nodes, if it is known."""
        if label in self.labels:
            self.network.forget(self.network.resonant({"label": self._bits(label)}))
            self.labels[self.labels.index(label)] = ""

    def arrays(self) -> dict[str, Vector]:
        """The weights as plain float32 arrays. Save `labels` beside them."""
        return self.network.arrays()

    def restore(self, arrays: Mapping[str, ArrayLike], labels: Sequence[str]) -> None:
        """The inverse of `arrays` and `labels`. Raises ArtError if they do not fit."""
        network = FusionART(self.network.channels.values())
        network.restore(arrays)
        numbers = network.arrays()["weights/label"][:, :_LABEL_BITS] @ 2 ** np.arange(_LABEL_BITS)
        if (numbers[network.nodes] >= len(labels)).any():
            raise ArtError("The saved weights name a label that is not among the saved labels.")
        self.network, self.labels = network, list(labels)

    def _bits(self, label: str) -> ArrayLike:
        return self.labels.index(label) >> np.arange(_LABEL_BITS) & 1
