"""SigLIP, whose codes of pictures and of words can be compared, and DINOv2."""

import importlib.util
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.numpy import load_file, save_file

from sal_ros.errors import SalError
from sal_ros.hub import model_folder
from sal_ros.perception.appearance.vocabulary import CODES, entries

SIGLIP, DINO = "google/siglip-base-patch16-224", "facebook/dinov2-small"
_WEIGHTS = ("config.json", "model.safetensors")
_TOKENS, _PAD = 64, 1


class Encoders:
    """Each network is loaded on first use. Codes are rows of unit length. Raises SalError."""

    def __init__(self, folder: Path | None = None) -> None:
        """With no folder, the models come from the model hub."""
        self._folder = folder

    def meanings(self, pictures: Sequence[np.ndarray]) -> np.ndarray:
        pixels = _pixels(pictures, (0.5,) * 3, (0.5,) * 3)
        return _codes(self._vision, pixel_values=pixels, interpolate_pos_encoding=True)

    def looks(self, pictures: Sequence[np.ndarray]) -> np.ndarray:
        pixels = _pixels(pictures, (0.485, 0.456, 0.406), (0.229, 0.224, 0.225))
        return _codes(self._dino, pixel_values=pixels)

    def phrases(self, nouns: Sequence[str]) -> np.ndarray:
        """Comparable with `meanings`."""
        network = self._text
        tokenizer = importlib.import_module("tokenizers").Tokenizer.from_file(
            str(self._siglip / "tokenizer.json")
        )
        tokenizer.enable_truncation(_TOKENS)
        tokenizer.enable_padding(length=_TOKENS, pad_id=_PAD)
        captions = [f"a photo of {'an' if n[0] in 'aeiou' else 'a'} {n}." for n in nouns]
        ids = torch.tensor([encoding.ids for encoding in tokenizer.encode_batch(captions)])
        return np.vstack([_codes(network, input_ids=batch) for batch in ids.split(16)])

    @cached_property
    def _siglip(self) -> Path:
        return self._find(SIGLIP, "tokenizer.json")

    @cached_property
    def _vision(self) -> Any:
        return _load("SiglipVisionModel", self._siglip)

    @cached_property
    def _text(self) -> Any:
        return _load("SiglipTextModel", self._siglip)

    @cached_property
    def _dino(self) -> Any:
        return _load("Dinov2Model", self._find(DINO))

    def _find(self, repository: str, *more: str) -> Path:
        if not importlib.util.find_spec("transformers"):
            raise SalError("Nouns need transformers: install sal_ros with its extra `nouns`.")
        return model_folder(repository, (*_WEIGHTS, *more), self._folder)


def _load(kind: str, folder: Path) -> Any:
    transformers = importlib.import_module("transformers")
    # It would list the weights of SigLIP's other half as unexpected.
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        network, report = getattr(transformers, kind).from_pretrained(
            folder, output_loading_info=True
        )
    except Exception as error:  # A damaged file fails in any of three libraries.
        raise SalError(f"The model in {folder} is damaged; fetch it again.") from error
    if report["missing_keys"]:
        raise SalError(f"The model in {folder} is not a {kind}.")
    return network


def _pixels(
    pictures: Sequence[np.ndarray], mean: Sequence[float], spread: Sequence[float]
) -> torch.Tensor:
    scaled = (np.array(pictures) / 255 - mean) / spread
    return torch.from_numpy(scaled.astype(np.float32)).permute(0, 3, 1, 2)


def _codes(network: Any, **inputs: object) -> np.ndarray:
    with torch.inference_mode():
        return torch.nn.functional.normalize(network(**inputs).pooler_output).numpy()


def encode_nouns() -> None:
    """Bring the shipped codes up to date with nouns.txt, so that no robot has to compute them."""
    codes = load_file(CODES) if CODES.exists() else {}
    if new := [noun for noun in entries() if noun not in codes]:
        codes |= zip(new, Encoders().phrases(new).astype(np.float16), strict=True)
    save_file({noun: codes[noun] for noun in entries()}, CODES)


if __name__ == "__main__":
    encode_nouns()
