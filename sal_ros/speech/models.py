"""Whisper and Piper's voices: from the model hub on first use, or from a folder."""

import importlib.util
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

from sal_ros.errors import SalError
from sal_ros.hub import download

WHISPER = "openai/whisper-base.en"
VOICE = "en_US-ljspeech-medium"
VOICES = "rhasspy/piper-voices"

_LIBRARIES = ("faster_whisper", "sounddevice", "soundfile", "soxr")


@dataclass(frozen=True)
class Models:
    whisper: Path
    """A folder in CTranslate2's format."""
    voice: Path | None
    """A Piper voice's ONNX file, unless there is no voice or no Piper."""


def fetch(folder: Path | None = None) -> Models:
    """All that the speech node needs, with progress on stderr. Raises SalError.

    With a `folder`, or once the models are in the cache, nothing uses the network.
    """
    whisper = fetch_whisper(folder)
    if not importlib.util.find_spec("piper"):
        return Models(whisper, None)
    if folder is None:
        return Models(whisper, fetch_voice(VOICE))
    voices = [file.with_suffix("") for file in sorted(folder.expanduser().rglob("*.onnx.json"))]
    return Models(whisper, next(filter(Path.exists, voices), None))


def fetch_whisper(folder: Path | None = None) -> Path:
    """The default Whisper, or the one in `folder` or just below it. Raises SalError."""
    if missing := [name for name in _LIBRARIES if not importlib.util.find_spec(name)]:
        raise SalError(f"Speech needs {missing[0]}: install sal_ros with its extra `voice`.")
    if folder is not None:
        return _whisper_in(folder.expanduser())
    converted = _cache() / WHISPER.replace("/", "--")
    if not converted.exists():
        _convert(download(WHISPER, ["*.json", "merges.txt", "model.safetensors"]), converted)
    return converted


def fetch_voice(name: str) -> Path:
    """One of Piper's voices, such as `en_US-john-medium`. Raises SalError."""
    locale, speaker, quality = name.split("-")
    file = f"{locale.partition('_')[0]}/{locale}/{speaker}/{quality}/{name}.onnx"
    from huggingface_hub import try_to_load_from_cache

    files = [file, f"{file}.json"]
    model, settings = (try_to_load_from_cache(VOICES, each) for each in files)
    if isinstance(model, str) and isinstance(settings, str):
        return Path(model)
    return download(VOICES, files) / file


def _cache() -> Path:
    return user_cache_path("sal_ros") / "whisper-int8-v1"


def _whisper_in(folder: Path) -> Path:
    for tokenizer in (folder / "tokenizer.json", *sorted(folder.glob("*/tokenizer.json"))):
        source = tokenizer.parent
        if tokenizer.exists() and (source / "model.bin").exists():
            return source
        if tokenizer.exists() and (weights := source / "model.safetensors").exists():
            stat = weights.stat()
            converted = _cache() / f"own-{stat.st_size}-{stat.st_mtime_ns}"
            if not converted.exists():
                _convert(source, converted)
            return converted
    raise SalError(
        f"{folder} holds no Whisper model: tokenizer.json with model.safetensors or model.bin."
    )


def _convert(source: Path, target: Path) -> None:
    """To 8-bit weights. `target` appears whole or not at all."""
    print("Preparing Whisper for the CPU (once) ...", file=sys.stderr, flush=True)
    from ctranslate2.converters import TransformersConverter

    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            made = Path(scratch) / "model"
            converter = TransformersConverter(str(source), copy_files=["tokenizer.json"])
            converter.convert(str(made), quantization="int8")
            if not target.exists():
                made.rename(target)
    except Exception as error:  # A damaged file fails in any of three libraries.
        reason = str(error).partition("\n")[0]
        raise SalError(f"Cannot prepare the Whisper model in {source}: {reason}") from error
