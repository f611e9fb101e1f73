"""Symbols as patterns, for channels whose vocabulary is open."""

import random
from collections.abc import Hashable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from sal_ros.art.channel import Channel, Vector

WIDTH = 32
ACTIVE = 8


class Codebook:
    """Gives each symbol its own 8 of 32 features, so that a field need not grow with its words.

    At vigilance 1 a symbol resonates only with itself, while two symbols share a quarter of their
    features on average. There are ten million codes.
    """

    def __init__(self) -> None:
        self._codes: dict[Hashable, int] = {}
        self._symbols: dict[int, Any] = {}
        self._random = random.Random(0)

    def __contains__(self, symbol: Hashable) -> bool:
        return symbol in self._codes

    @staticmethod
    def channel(name: str, vigilance: float = 1.0, contribution: float = 1.0) -> Channel:
        """A field that takes these patterns."""
        return Channel(name, WIDTH, vigilance, contribution, complement=False)

    def code(self, symbol: Hashable) -> int:
        """The symbol's features as the bits of a number. Codes joined by `|` stand for a set."""
        while symbol not in self._codes:
            code = sum(1 << feature for feature in self._random.sample(range(WIDTH), ACTIVE))
            if code not in self._symbols:
                self._codes[symbol], self._symbols[code] = code, symbol
        return self._codes[symbol]

    def pattern(self, symbol: Hashable) -> Vector:
        return self.features(self.code(symbol))

    def symbol(self, pattern: Vector) -> Any:
        """The inverse of `pattern`."""
        return self._symbols[sum(1 << feature for feature in np.flatnonzero(pattern).tolist())]

    @staticmethod
    def features(codes: ArrayLike) -> Vector:
        """The pattern of a code, or a row for each of several."""
        bits = np.asarray(codes, np.uint32)[..., None] >> np.arange(WIDTH, dtype=np.uint32)
        return (bits & 1).astype(np.float32)
