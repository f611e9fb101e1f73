"""Sound as the robot handles it: one channel of floats from -1 to 1, at 16 kHz."""

import io
import os
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from sal_ros.errors import SalError

Samples = NDArray[np.float32]

RATE = 16_000
BLOCK = 480
"""Samples that pass to and from a sound card at once: three of the echo canceller's frames."""
MAX_MINUTES = 30
RATES = range(4_000, 384_001)
HEADER = 8192
TRAILERS = (b"LIST", b"id3 ", b"ID3 ", b"JUNK")
"""Chunks that may follow the samples of a WAV file that really has none."""


@dataclass(frozen=True, eq=False)
class Block:
    """What the microphone picked up, and what went to the loudspeaker in the same time."""

    heard: Samples
    played: Samples
    saying: str = ""
    """The sentence of which `played` is a part."""


def silence(seconds: float) -> Samples:
    return np.zeros(round(seconds * RATE), np.float32)


def resampled(samples: Samples, rate: int) -> Samples:
    """From `rate` in Hz to ours."""
    import soxr

    return soxr.resample(samples, rate, RATE)


def read_wav(path: Path) -> Samples:
    """A recording of any rate, width and channel count. Raises SalError."""
    import soundfile

    try:
        with path.open("rb") as file, soundfile.SoundFile(_measured(file), closefd=False) as sound:
            rate = sound.samplerate
            if rate not in RATES:
                raise SalError(f"{path} has a rate of {rate} Hz; I read 4 to 384 kHz.")
            if sound.frames > MAX_MINUTES * 60 * rate:
                raise SalError(f"{path} is longer than {MAX_MINUTES} minutes.")
            pieces = sound.blocks(rate, frames=sound.frames, dtype="float32", always_2d=True)
            samples = np.concatenate([silence(0), *map(_loudest_channel, pieces)])
    except OSError as error:
        raise SalError(f"Cannot read {path}: {error.strerror}.") from error
    except soundfile.LibsndfileError as error:
        raise SalError(f"{path} is not a WAV file that I can read: {error.error_string}") from error
    if not np.isfinite(samples).all():
        raise SalError(f"{path} has samples that are not numbers.")
    # Some editors write floats on the scale of integers.
    return resampled(samples / np.abs(samples).max(initial=1), rate)


def _measured(file: BinaryIO) -> int | BinaryIO:
    """For libsndfile, which believes the length of zero that a streaming recorder leaves."""
    head = os.pread(file.fileno(), HEADER, 0) if file.seekable() else b""
    at = head.find(b"data\0\0\0\0") + 4
    if not head.startswith(b"RIFF") or at < 4 or head[at + 4 : at + 8] in TRAILERS:
        return file.fileno()
    whole = bytearray(file.read())
    whole[4:8] = whole[at : at + 4] = b"\xff" * 4
    return io.BytesIO(whole)


def _loudest_channel(frames: Samples) -> Samples:
    """A mean would thin out one live channel among dead ones, and cancel a pair out of phase."""
    return frames[:, frames.std(axis=0).argmax()].copy()
