"""The nouns that things get with no priming, and how likely each is for a picture's code."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file
from scipy.special import softmax

NOUNS = Path(__file__).with_name("nouns.txt")
CODES = NOUNS.with_suffix(".safetensors")
# SigLIP's own scale, from a cosine to a logit.
SCALE = 117.3
_FILLERS = {"of", "pair", "piece"}


@dataclass(frozen=True, eq=False)
class Vocabulary:
    nouns: tuple[str, ...]
    codes: np.ndarray
    words: dict[str, np.ndarray]
    """For each word, which of the nouns it fits."""

    def logits(self, meaning: np.ndarray) -> np.ndarray:
        return np.asarray(SCALE * self.codes @ meaning)

    def chances(self, meaning: np.ndarray) -> np.ndarray:
        return np.asarray(softmax(self.logits(meaning)))


def entries() -> dict[str, set[str]]:
    """Each noun, with all the words that fit it."""
    lines = (line for line in NOUNS.read_text().splitlines() if line and line[0] != "#")
    return {line.partition(":")[0]: {*line.replace(":", "").split()} - _FILLERS for line in lines}


@cache
def vocabulary() -> Vocabulary:
    listed, codes = entries(), load_file(CODES)
    words = {
        word: np.array([word in fitting for fitting in listed.values()])
        for word in sorted(set().union(*listed.values()))
    }
    return Vocabulary(tuple(listed), np.array([codes[noun] for noun in listed], np.float32), words)
