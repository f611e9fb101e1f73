"""Take the robot's own voice out of what the microphone picks up."""

from collections import deque

import numpy as np

from sal_ros.speech.audio import BLOCK, Block, Samples
from sal_ros.speech.double_talk import DoubleTalk

PARTITIONS = 16
"""Blocks for which an echo is followed: 0.48 s, the sound card's delay included."""
DRIFT = 0.002
"""The share of the echo path that is expected to change with each block."""
REUSED = (7, 23, 61)
"""The ages at which a block is learned from again, so that one sentence teaches it the room."""


class Canceller:
    """Subtracts the echo that a partitioned Kalman filter for each frequency predicts.

    A second voice does not throw the filter off. What is left is not suppressed, as a telephone
    would: that also mangles a person who is no louder than the loudspeaker, "stop" and all.
    """

    def __init__(self) -> None:
        shape = (PARTITIONS, BLOCK + 1)
        self._played = np.zeros(shape, np.complex64)
        self._path = np.zeros(shape, np.complex64)
        # An echo arrives within the first few blocks, and then dies away.
        decay = 0.7 ** np.maximum(np.arange(PARTITIONS) - 4, 0)
        self._uncertainty = np.outer(decay, np.ones(BLOCK + 1)).astype(np.float32)
        self._unexplained = np.zeros(BLOCK + 1, np.float32)
        self._previous = np.zeros(BLOCK, np.float32)
        self._past: deque[tuple[np.ndarray, Samples]] = deque(maxlen=max(REUSED))
        self.double_talk = DoubleTalk()

    def clean(self, block: Block) -> Samples:
        spectrum = np.fft.rfft(np.concatenate([self._previous, block.played]))
        self._played = played = np.vstack([spectrum, self._played[:-1]])
        self._previous = block.played
        if not played.any():
            self.double_talk.feed(block.heard, np.zeros(BLOCK, np.float32), np.zeros(BLOCK + 1))
            return block.heard
        echo, doubt = self._echo(played), self._doubt(played)
        rest = block.heard - echo
        self.double_talk.feed(rest, echo, doubt.sum(axis=0))
        error = _spectrum(rest)
        self._unexplained = (self._unexplained + np.abs(error) ** 2) / 2
        expected = self._learn(played, error, self._unexplained)
        self._uncertainty *= (1 - DRIFT) * (1 - doubt / expected / 4)
        self._uncertainty += DRIFT * (np.abs(self._path) ** 2 + 1e-4)
        for earlier, heard in (self._past[-age] for age in REUSED if age <= len(self._past)):
            error = _spectrum(heard - self._echo(earlier))
            self._learn(earlier, error, np.abs(error) ** 2)
        self._past.append((played, block.heard))
        return rest

    def _echo(self, played: np.ndarray) -> Samples:
        return np.fft.irfft((played * self._path).sum(axis=0))[BLOCK:].astype(np.float32)

    def _doubt(self, played: np.ndarray) -> np.ndarray:
        """The variance of the predicted echo, by partition and frequency."""
        doubt: np.ndarray = self._uncertainty * np.abs(played) ** 2
        return doubt

    def _learn(self, played: np.ndarray, error: np.ndarray, noise: np.ndarray) -> np.ndarray:
        """Correct the path, and return the power that the error was expected to have."""
        total = self._doubt(played).sum(axis=0)
        # A loud frequency leaks into quiet ones, which must not learn from that.
        leaked = np.convolve(total, np.array([0.25, 0.5, 0.25], np.float32), "same")
        expected: np.ndarray = (np.maximum(total, leaked) + total.mean() / 100) / 2 + noise + 1e-10
        step = np.fft.irfft(self._uncertainty * played.conj() * (error / expected))
        # Cut to one block, so that the convolution stays linear rather than circular.
        self._path += np.fft.rfft(step[:, :BLOCK], 2 * BLOCK)
        return expected


def _spectrum(rest: Samples) -> np.ndarray:
    return np.fft.rfft(np.concatenate([np.zeros_like(rest), rest]))
