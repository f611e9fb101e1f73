"""Whether anyone else is heard in what the echo canceller leaves."""

from collections import deque

import numpy as np

from sal_ros.speech.audio import BLOCK, Samples

BANDS = np.array([4, 10, 16, 24, 34, 48, 66, 90, 120, 150, 180, 210])
"""The first bin of each, in a block's spectrum: from 130 Hz to 7 kHz."""
SYLLABLE = 4
"""Blocks over which the excess is averaged, and for which it then counts."""
MARGIN, EXCESS = 1.5, 0.45
"""In nats: by how much a band's power exceeds what was expected by chance, and by how much more
the mean band's does when someone speaks."""
DISTORTION, SPREAD = 1e-3, 5e-5
"""The share of the echo's power that no linear filter removes: in its own band, and in each."""

_WINDOW = np.hanning(BLOCK)


class DoubleTalk:
    """Compares what is left with what the echo and the room's noise should leave, band by band.

    So the hiss of a "stop" stands out even under a louder vowel of the robot's.
    """

    def __init__(self) -> None:
        self._noise = np.full(len(BANDS), 1e-2)
        self._leak = np.full(len(BANDS), 0.03)
        """The median power left for each unit of the filter's doubt."""
        self._echo = np.zeros(len(BANDS))
        self._excess = deque([0.0] * 2 * SYLLABLE, maxlen=2 * SYLLABLE)
        self.echoing = False
        """Whether more is left of the echo than there is noise."""

    @property
    def present(self) -> bool:
        """Whether something was heard just now besides the echo and the noise."""
        return bool(np.convolve(self._excess, np.ones(SYLLABLE), "valid").max() > SYLLABLE * EXCESS)

    def feed(self, rest: Samples, echo: Samples, doubt: np.ndarray) -> None:
        """Take the next block: what is left of it, what was taken out, and the variance of that
        at each frequency of a spectrum of two blocks.
        """
        power = _power(rest) + 1e-12
        self._echo = np.maximum(_power(echo), 0.7 * self._echo)
        missed = self._leak * np.add.reduceat(doubt, 2 * BANDS)
        residue = missed + DISTORTION * self._echo + SPREAD * self._echo.sum()
        expected = residue + self._noise
        self._excess.append(np.maximum(np.log(power / expected) - MARGIN, 0).mean())
        self.echoing = bool(residue.sum() > self._noise.sum())

        step = 0.03 * np.sign(power - expected) * residue / expected
        self._leak = np.clip(self._leak * np.exp(step), 1e-4, 1)
        self._noise *= np.where(power < self._noise, 0.9, 1.03)


def _power(block: Samples) -> np.ndarray:
    return np.add.reduceat(np.abs(np.fft.rfft(block * _WINDOW)) ** 2, BANDS)
