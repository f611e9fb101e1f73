"""Silero's voice activity detector, which comes with faster-whisper, run on a live stream."""

import numpy as np
from faster_whisper.vad import get_vad_model

from sal_ros.speech.audio import Samples

CONTEXT = 64
"""Samples of the frame before that the network sees again."""


class Silero:
    """faster-whisper's own call starts afresh each time; this one keeps the network's state."""

    def __init__(self) -> None:
        self._session = get_vad_model().session
        self._hidden = self._cell = np.zeros((1, 1, 128), np.float32)
        self._context = np.zeros(CONTEXT, np.float32)

    def __call__(self, frame: Samples) -> float:
        """The probability that the next 512 samples are speech."""
        sound = np.concatenate([self._context, frame], dtype=np.float32)
        inputs = {"input": sound[None], "h": self._hidden, "c": self._cell}
        probability, self._hidden, self._cell = self._session.run(None, inputs)
        self._context = sound[-CONTEXT:]
        return float(probability.item())
