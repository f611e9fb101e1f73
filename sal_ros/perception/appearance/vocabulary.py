"""The nouns that things get with no priming, and how likely each is for a thing."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load_file

from sal_ros.world.things import Vector

NOUNS = Path(__file__).with_name("nouns.txt")
CODES = NOUNS.with_suffix(".safetensors")
# SigLIP's own scale, from a cosine to a logit.
SCALE = 112.7
# How much the logarithms of a thing's longest and shortest extents vary, and the most that an odd
# size counts against a noun: it may be a toy, or half hidden.
SPREAD, ODDEST = np.array([0.35, 0.5]), 4.0
FILLERS = {"a", "an", "the", "some", "of", "pair", "piece"}


class Entry(NamedTuple):
    extents: tuple[float, float]
    """In metres."""
    words: set[str]


@dataclass(frozen=True, eq=False)
class Vocabulary:
    nouns: tuple[str, ...]
    codes: np.ndarray
    extents: np.ndarray
    words: dict[str, np.ndarray]
    """For each word, which of the nouns it fits."""

    def logits(self, meaning: np.ndarray, size: Vector) -> np.ndarray:
        """For each noun, from the code of a thing's picture and from its box."""
        misfit = np.log(np.maximum((max(size), min(size)), 0.01) / self.extents) / SPREAD
        return np.asarray(SCALE * self.codes @ meaning - np.minimum((misfit**2).sum(1) / 2, ODDEST))


def entries() -> dict[str, Entry]:
    lines = (line for line in NOUNS.read_text().splitlines() if line and line[0] != "#")
    return {
        text.partition(":")[0]: Entry(
            (float(longest) / 100, float(shortest) / 100),
            {*text.replace(":", "").split()} - FILLERS,
        )
        for longest, shortest, text in (line.split(maxsplit=2) for line in lines)
    }


@cache
def vocabulary() -> Vocabulary:
    listed, codes = entries(), load_file(CODES)
    return Vocabulary(
        tuple(listed),
        np.array([codes[noun] for noun in listed], np.float32),
        np.array([entry.extents for entry in listed.values()]),
        {
            word: np.array([word in entry.words for entry in listed.values()])
            for word in sorted({word for entry in listed.values() for word in entry.words})
        },
    )
