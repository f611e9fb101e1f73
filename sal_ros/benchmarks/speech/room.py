"""Simulated sound on its way to the microphone."""

import numpy as np
from scipy.signal import fftconvolve

from sal_ros.speech.audio import BLOCK, RATE, Block, Samples, silence


def level(sound: Samples) -> float:
    """The root mean square from the first to the last of it that is not faint."""
    first, last = extent(sound)
    return float(np.sqrt(np.mean(sound[first:last] ** 2)))


def extent(sound: Samples) -> tuple[int, int]:
    loud = np.flatnonzero(np.abs(sound) >= 0.03 * np.abs(sound).max())
    return int(loud[0]), int(loud[-1]) + 1


def in_noise(speech: Samples, decibels: float, rng: np.random.Generator) -> Samples:
    """With white noise so far below it, from a second before until a second after."""
    padded = np.concatenate([silence(1), speech, silence(1)])
    noise = rng.normal(0, level(speech) / 10 ** (decibels / 20), len(padded))
    return (0.5 * (padded + noise)).astype(np.float32)


def echo(played: Samples, rng: np.random.Generator) -> Samples:
    """It arrives 60 ms late, with reflections 6 dB weaker in all that die away in 0.3 s."""
    seconds = np.arange(round(0.3 * RATE)) / RATE
    reflections = rng.normal(size=len(seconds)) * 10 ** (-3 * seconds / 0.3)
    response = np.concatenate([silence(0.06), [1], 0.5 * reflections / np.linalg.norm(reflections)])
    return fftconvolve(played, response)[: len(played)].astype(np.float32)


def blocks(heard: Samples, played: Samples | None = None, saying: str = "") -> list[Block]:
    """As the sound card would deliver them."""
    played = np.zeros_like(heard) if played is None else played
    spans = (slice(at, at + BLOCK) for at in range(0, len(heard) - BLOCK + 1, BLOCK))
    return [
        Block(heard[span], played[span], saying if played[span].any() else "") for span in spans
    ]
