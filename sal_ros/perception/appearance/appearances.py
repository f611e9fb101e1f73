"""What is kept of a thing's pixels once the network has seen them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from sal_ros.perception.appearance.crops import Crop
from sal_ros.perception.appearance.signatures import Codes, signature
from sal_ros.perception.colours import colour_words
from sal_ros.world.things import Vector


class Networks(Protocol):
    def codes(self, crops: Sequence[Crop]) -> list[Codes]: ...


@dataclass(frozen=True, eq=False)
class Appearance:
    meaning: np.ndarray
    """SigLIP's code, which can be compared with those of nouns."""
    size: Vector
    colours: frozenset[str]
    """The colour words that fit it."""
    signature: bytes
    """What tells this very thing from others."""


def appearances(crops: Sequence[Crop], networks: Networks) -> list[Appearance]:
    """Raises SalError if the networks cannot be had."""
    if not crops:
        return []
    return [
        Appearance(codes.meaning, size, colour_words(colours), signature(codes, colours, size))
        for (_, _, colours, size), codes in zip(crops, networks.codes(crops), strict=True)
    ]
