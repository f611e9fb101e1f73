"""The trained encoder, in NumPy: BERT's layers, with weights that are stored in eight bits."""

from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path

import numpy as np
from safetensors import safe_open
from scipy.special import erf, softmax
from tokenizers.models import WordPiece

from sal_ros.language.learned.labels import HEADS

SHIPPED = Path(__file__).with_name("reader.safetensors")
VERSION = "1"
ATTENTION_HEADS = 12
MAX_PIECES = 96


class Pieces:
    """Cuts words into the pieces of a vocabulary."""

    def __init__(self, vocabulary: Sequence[str]) -> None:
        self._ids = {piece: at for at, piece in enumerate(vocabulary)}
        self._model = WordPiece(self._ids, unk_token="[UNK]")

    def of(self, words: Sequence[str]) -> tuple[list[int], list[int]]:
        """The line's pieces, and where among them it starts and then each word does."""
        cut = [[piece.id for piece in self._model.tokenize(word)] for word in words]
        ids = [self._ids["[CLS]"], *(it for pieces in cut for it in pieces), self._ids["[SEP]"]]
        return ids, [0, *accumulate(map(len, cut[:-1]), initial=1)]


class Network:
    def __init__(self, path: Path = SHIPPED) -> None:
        with safe_open(path, "np") as file:
            self._pieces = Pieces(file.metadata()["vocabulary"].split("\n"))
            self._layers = int(file.metadata()["layers"])
            stored = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
        self._weights = {
            name: weight * stored[f"{name}.scale"] if weight.dtype == np.int8 else weight
            for name, weight in stored.items()
        }

    def scores(self, words: Sequence[str]) -> dict[str, np.ndarray] | None:
        """For each head, the chances at the start and at each word. None for too long a line."""
        ids, starts = self._pieces.of(words)
        if len(ids) > MAX_PIECES:
            return None
        table = self._weights
        x = table["embeddings.word_embeddings.weight"][ids]
        x += table["embeddings.position_embeddings.weight"][: len(ids)]
        x = self._norm(x + table["embeddings.token_type_embeddings.weight"][0], "embeddings")
        for layer in range(self._layers):
            x = self._layer(x, f"encoder.layer.{layer}")
        return {head: softmax(self._linear(x[starts], head), axis=1) for head in HEADS}

    def _layer(self, x: np.ndarray, name: str) -> np.ndarray:
        query, key, value = (
            self._linear(x, f"{name}.attention.self.{it}")
            .reshape(len(x), ATTENTION_HEADS, -1)
            .swapaxes(0, 1)
            for it in ("query", "key", "value")
        )
        attention = softmax(query @ key.swapaxes(1, 2) / query.shape[2] ** 0.5, axis=2)
        mixed = (attention @ value).swapaxes(0, 1).reshape(x.shape)
        x = x + self._linear(mixed, f"{name}.attention.output.dense")
        x = self._norm(x, f"{name}.attention.output")
        wide = self._linear(x, f"{name}.intermediate.dense")
        wide *= 0.5 + 0.5 * erf(wide / 2**0.5)
        return self._norm(x + self._linear(wide, f"{name}.output.dense"), f"{name}.output")

    def _linear(self, x: np.ndarray, name: str) -> np.ndarray:
        return (self._weights[f"{name}.weight"] @ x.T).T + self._weights[f"{name}.bias"]

    def _norm(self, x: np.ndarray, name: str) -> np.ndarray:
        x = (x - x.mean(axis=1, keepdims=True)) / (x.std(axis=1, keepdims=True) + 1e-6)
        return (
            x * self._weights[f"{name}.LayerNorm.weight"] + self._weights[f"{name}.LayerNorm.bias"]
        )
