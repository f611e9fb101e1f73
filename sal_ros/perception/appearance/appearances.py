"""What is kept of a thing's pixels once the networks have seen them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from sal_ros.perception.appearance.crops import Crop
from sal_ros.perception.colours import PAINTS, colour_words, paint_shares, tone_of
from sal_ros.world.things import Vector

MEANING, LOOK = 768, 384
SIGNATURE = (MEANING, LOOK, len(PAINTS), 3)
"""The lengths of a signature's parts."""


class Networks(Protocol):
    def meanings(self, pictures: Sequence[np.ndarray]) -> np.ndarray: ...
    def looks(self, pictures: Sequence[np.ndarray]) -> np.ndarray: ...


@dataclass(frozen=True, eq=False)
class Appearance:
    meaning: np.ndarray
    """SigLIP's code, which can be compared with those of nouns."""
    size: Vector
    colours: frozenset[str]
    """The colour words that fit it."""
    signature: bytes
    """What tells this very thing from others: SigLIP's and DINOv2's codes, its paints and size."""


def appearances(crops: Sequence[Crop], networks: Networks) -> list[Appearance]:
    """Raises SalError if the networks cannot be had."""
    if not crops:
        return []
    meanings = networks.meanings([crop.in_place for crop in crops])
    looks = networks.looks([crop.alone for crop in crops])
    return list(map(_appearance, crops, meanings, looks))


def _appearance(crop: Crop, meaning: np.ndarray, look: np.ndarray) -> Appearance:
    parts = [
        *(0.5 + code * np.sqrt(len(code)) / 6 for code in (meaning, look)),
        np.sqrt(paint_shares(tone_of(crop.colours)).mean(axis=0)),
        np.log(np.maximum(sorted(crop.size), 0.01) / 0.01) / 4,
    ]
    signature = np.rint(255 * np.concatenate(parts).clip(0, 1)).astype(np.uint8).tobytes()
    return Appearance(meaning, crop.size, colour_words(crop.colours), signature)
