"""What the robot has yet to say, a block at a time."""

import re
import threading
from collections import deque
from collections.abc import Callable

import numpy as np

from sal_ros.speech.audio import BLOCK, Samples, silence

MAX_SENTENCES = 30
"""Waiting to be spoken. Past that, the oldest are left unsaid."""
BREATH = 0.25
"""Seconds after each sentence."""


class Playback:
    """Safe to use from the sound card's thread, a synthesising one and the node's at once."""

    def __init__(self, synthesise: Callable[[str], Samples]) -> None:
        self._synthesise = synthesise
        self._lock = threading.Lock()
        self._sentences: deque[str] = deque(maxlen=MAX_SENTENCES)
        self._blocks: deque[tuple[Samples, str]] = deque()
        self._hushes = 0
        self.held = False
        """While it is, sentences are prepared but not played."""

    @property
    def due(self) -> bool:
        """Whether to `prepare` now: a sentence waits, and under three seconds are ready."""
        return bool(self._sentences) and len(self._blocks) < 100

    def add(self, text: str) -> None:
        with self._lock:
            self._sentences += filter(None, re.split(r"(?<=[.?!])\s+", text))

    def prepare(self) -> None:
        """Synthesise the next sentence, which is slow."""
        with self._lock:
            if not self._sentences:
                return
            sentence, hushes = self._sentences.popleft(), self._hushes
        sound = np.concatenate([self._synthesise(sentence), silence(BREATH)])
        blocks = np.pad(sound, (0, -len(sound) % BLOCK)).reshape(-1, BLOCK)
        with self._lock:
            if hushes == self._hushes:
                # Breath is not speech: a quick answer must not count as talking over the robot.
                self._blocks += ((block, sentence if block.any() else "") for block in blocks)

    def next(self) -> tuple[Samples, str]:
        """The block to play now, and the sentence that it is from."""
        with self._lock:
            if self._blocks and not self.held:
                return self._blocks.popleft()
        return np.zeros(BLOCK, np.float32), ""

    def hush(self) -> None:
        with self._lock:
            self._hushes += 1
            self._sentences.clear()
            self._blocks.clear()
