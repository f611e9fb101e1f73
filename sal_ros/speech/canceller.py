"""Take the robot's own voice out of what the microphone picks up."""

from collections import deque

import numpy as np
from pywebrtc_audio import AudioProcessor

from sal_ros.speech.audio import BLOCK, RATE, Block, Samples

PARTITIONS = 16
"""Blocks for which an echo is followed: 0.48 s, the sound card's delay included."""
DRIFT = 0.002
"""The share of the echo path that is expected to change with each block."""
SYLLABLE = 4
"""Blocks over which the power of what is left is averaged."""
RESIDUE = 10 ** (-17 / 10)
"""What is left of an echo has less than this share of the power that the filter is unsure of."""


class Canceller:
    """Subtracts the echo that it predicts, and lets WebRTC's canceller mute what is left.

    WebRTC's alone also mutes a person who is no louder than the loudspeaker, "stop" and all. The
    prediction is a partitioned Kalman filter for each frequency, which a second voice does not
    throw off.
    """

    def __init__(self) -> None:
        shape = (PARTITIONS, BLOCK + 1)
        self._played = np.zeros(shape, complex)
        self._path = np.zeros(shape, complex)
        # An echo arrives within the first few blocks, and then dies away.
        self._uncertainty = (
            np.ones(shape) * 0.7 ** np.maximum(np.arange(PARTITIONS) - 4, 0)[:, None]
        )
        self._unexplained = np.zeros(BLOCK + 1)
        self._previous = np.zeros(BLOCK, np.float32)
        self._webrtc = AudioProcessor(sample_rate=RATE, echo_cancellation=True)
        self._left: deque[float] = deque(maxlen=SYLLABLE)
        self._doubt = 0.0

    @property
    def hears_another(self) -> bool:
        """Whether more was left of the last block than its own echo can account for."""
        return sum(self._left) / SYLLABLE > RESIDUE * self._doubt

    def clean(self, block: Block) -> Samples:
        spectrum = np.fft.rfft(np.concatenate([self._previous, block.played]))
        self._played = np.vstack([spectrum, self._played[:-1]])
        self._previous = block.played
        rest, self._doubt = block.heard, 0.0
        if self._played.any():
            echo = np.fft.irfft((self._played * self._path).sum(axis=0))[BLOCK:]
            rest = (block.heard - echo).astype(np.float32)
            self._learn(rest)
        cleaned: Samples = self._webrtc.process(rest, block.played)
        self._left.append(float(np.mean(cleaned**2)))
        return cleaned

    def _learn(self, rest: Samples) -> None:
        error = np.fft.rfft(np.pad(rest, (BLOCK, 0)))
        self._unexplained = (self._unexplained + np.abs(error) ** 2) / 2
        doubt = self._uncertainty * np.abs(self._played) ** 2
        total = doubt.sum(axis=0)
        self._doubt = float(total.mean()) / (2 * BLOCK)
        # A loud frequency leaks into quiet ones, which must not learn from that.
        total = (
            np.maximum(total, np.convolve(total, (0.25, 0.5, 0.25), "same")) + total.mean() / 100
        )
        expected = total / 2 + self._unexplained + 1e-10
        step = np.fft.irfft(self._uncertainty * self._played.conj() * error / expected)
        # Cut to one block, so that the convolution stays linear rather than circular.
        self._path += np.fft.rfft(step[:, :BLOCK], 2 * BLOCK)
        self._uncertainty *= (1 - DRIFT) * (1 - doubt / expected / 10)
        self._uncertainty += DRIFT * (np.abs(self._path) ** 2 + 1e-4)
