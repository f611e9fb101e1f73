"""SigLIP 2, whose codes of pictures and of words can be compared."""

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
from sal_ros.perception.appearance.crops import Crop
from sal_ros.perception.appearance.signatures import Codes
from sal_ros.perception.appearance.vocabulary import CODES, entries

SIGLIP = "google/siglip2-base-patch16-224"
_FILES = ("config.json", "model.safetensors", "tokenizer.json")
_TOKENS, _BATCH = 64, 12
# The attention's values in this layer tell prints and materials apart, whatever the thing is.
_TEXTURE_LAYER = 9


class Encoders:
    """Each network is loaded on first use. Raises SalError."""

    def __init__(self, folder: Path | None = None) -> None:
        """With no folder, the models come from the model hub."""
        self._folder = folder

    def codes(self, crops: Sequence[Crop]) -> list[Codes]:
        """The network sees each whole picture, but only the thing's own patches are pooled."""
        network, found = self._vision, []
        layer = network.encoder.layers[_TEXTURE_LAYER]
        pictures = torch.from_numpy(np.array([crop.picture for crop in crops]))
        with torch.inference_mode():
            for start in range(0, len(crops), _BATCH):
                pixels = pictures[start : start + _BATCH].permute(0, 3, 1, 2) / 127.5 - 1
                seen = network(pixels, interpolate_pos_encoding=True, output_hidden_states=True)
                for at, crop in enumerate(crops[start : start + _BATCH]):
                    meaning = network.head(seen.last_hidden_state[at, crop.patches][None])[0]
                    inner = layer.layer_norm1(seen.hidden_states[_TEXTURE_LAYER][at, crop.patches])
                    texture = _unit(layer.self_attn.v_proj(inner)).mean(axis=0)
                    found.append(Codes(_unit(meaning), texture))
        return found

    def phrases(self, nouns: Sequence[str]) -> np.ndarray:
        """A row of unit length for each, to be compared with a thing's meaning."""
        network = self._text
        captions = [f"a photo of {'an' if n[0] in 'aeiou' else 'a'} {n}." for n in nouns]
        ids = torch.tensor([encoding.ids for encoding in self._tokenizer.encode_batch(captions)])
        with torch.inference_mode():
            return np.vstack([_unit(network(batch).pooler_output) for batch in ids.split(_BATCH)])

    @cached_property
    def _siglip(self) -> Path:
        if not importlib.util.find_spec("transformers"):
            raise SalError("Nouns need transformers: install sal_ros with its extra `nouns`.")
        return model_folder(SIGLIP, _FILES, self._folder)

    @cached_property
    def _vision(self) -> Any:
        network = _load("SiglipVisionModel", self._siglip)
        network.use_head = False
        return network

    @cached_property
    def _text(self) -> Any:
        return _load("SiglipTextModel", self._siglip)

    @cached_property
    def _tokenizer(self) -> Any:
        path = self._siglip / "tokenizer.json"
        try:
            tokenizer = importlib.import_module("tokenizers").Tokenizer.from_file(str(path))
        except Exception as error:  # The library raises nothing narrower.
            raise SalError(f"{path} is damaged; fetch it again.") from error
        tokenizer.enable_truncation(_TOKENS)
        tokenizer.enable_padding(length=_TOKENS)
        return tokenizer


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


def _unit(codes: torch.Tensor) -> np.ndarray:
    return torch.nn.functional.normalize(codes, dim=-1).numpy()


def encode_nouns() -> None:
    """Bring the shipped codes up to date with nouns.txt, so that no robot has to compute them."""
    codes = load_file(CODES) if CODES.exists() else {}
    if new := [noun for noun in entries() if noun not in codes]:
        codes |= zip(new, Encoders().phrases(new).astype(np.float16), strict=True)
    save_file({noun: codes[noun] for noun in entries()}, CODES)


if __name__ == "__main__":
    encode_nouns()
