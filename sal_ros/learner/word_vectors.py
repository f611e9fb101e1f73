"""Pre-trained word vectors for the merge network, in place of the thesis' GloVe.

They are the input table of a small sentence encoder, cut to 100 dimensions by PCA, and are
fetched from the model hub on first use.
"""

import importlib.util
import zlib
from collections.abc import Callable
from functools import cache, lru_cache

import safetensors
import torch
from tokenizers import Tokenizer
from torch import Tensor

from sal_ros.errors import SalError
from sal_ros.hub import model_folder

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
SIZE = 100
SPREAD = 0.5
"""The standard deviation of a component."""


def hashed(word: str) -> Tensor:
    """A random vector that is always the same for the word."""
    generator = torch.Generator().manual_seed(zlib.crc32(word.encode()))
    return SPREAD * torch.randn(SIZE, generator=generator)


@cache
def load() -> Callable[[str], Tensor]:
    """A function that gives any word a vector. Raises SalError if the model cannot be had."""
    if not importlib.util.find_spec("huggingface_hub"):
        raise SalError("The thesis configuration needs sal_ros with its extra `thesis`.")
    folder = model_folder(MODEL, ("tokenizer.json", "model.safetensors"))
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    with safetensors.safe_open(folder / "model.safetensors", "pt") as file:
        table = _principal_components(file.get_tensor("embeddings.word_embeddings.weight"))
    tokenizer.no_padding()
    unknown = tokenizer.token_to_id("[UNK]")

    @lru_cache(maxsize=10_000)
    def vector(word: str) -> Tensor:
        pieces = tokenizer.encode(word, add_special_tokens=False).ids
        return table[pieces].mean(0) if pieces and unknown not in pieces else hashed(word)

    return vector


def _principal_components(table: Tensor) -> Tensor:
    centred = table - table.mean(0)
    axes = torch.linalg.eigh((centred.T @ centred).double()).eigenvectors[:, -SIZE:].float()
    # An eigenvector's sign is arbitrary, and a saved policy must mean the same on every machine.
    axes *= axes.gather(0, axes.abs().argmax(0, keepdim=True)).sign()
    reduced = centred @ axes
    return reduced * (SPREAD / reduced.std())
