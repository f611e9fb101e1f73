"""Cut a stream of sound into utterances, by a voice activity detector."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from sal_ros.speech.audio import RATE, Samples, silence

FRAME = 512
"""Samples that the detector judges at once: 32 ms. The durations below are in samples too."""
LEAD_IN = 10 * FRAME
PAUSE = 3 * FRAME
"""Silence after which Whisper starts work, so that it is done when the utterance proves over."""
LULL = 8 * FRAME
"""Silence after which a question may be answered, though the speaker may yet go on."""
ENDING = 22 * FRAME
CHECK_EVERY = 2 * RATE
"""In unbroken talk, how often a draft is made in which to look for a "stop"."""
LONGEST = 25 * RATE
ONSET, OFFSET = 0.5, 0.35
"""Probabilities of speech above which it begins, and below which it has paused."""


@dataclass(frozen=True, eq=False)
class Utterance:
    samples: Samples
    """With a little of the quiet before and after."""
    start: int
    """Where the speech begins, in samples since the stream did."""
    end: int
    finished: bool
    """If not, this is a draft, and the same utterance will come again."""
    lull: bool = False
    """Whether the speaker has been silent for LULL."""
    whole: bool = True
    """False for each piece of one that was too long."""


class Segmenter:
    """Holds no more sound than the utterance in progress."""

    def __init__(self, detect: Callable[[Samples], float]) -> None:
        """`detect` gives the probability that the next frame is speech."""
        self._detect = detect
        self._sound = silence(0)
        self._origin = 0  # Where `_sound` begins in the stream.
        self._judged = 0
        self._start: int | None = None
        self._end = self._drafted = 0
        self._whole = True

    def feed(self, samples: Samples) -> Iterator[Utterance]:
        self._sound = np.concatenate([self._sound, samples])
        while self._judged + FRAME <= self._origin + len(self._sound):
            frame = self._between(self._judged, self._judged + FRAME)
            yield from self._advance(self._detect(frame))
        keep = max((self._judged if self._start is None else self._start) - LEAD_IN, self._origin)
        self._sound, self._origin = self._sound[keep - self._origin :], keep

    def _advance(self, probability: float) -> Iterator[Utterance]:
        if self._start is None and probability >= ONSET:
            self._start = self._drafted = self._judged
        now = self._judged = self._judged + FRAME
        if self._start is None:
            return
        if probability >= OFFSET:
            self._end = now
        if now - self._end >= ENDING:
            if self._end > self._start:
                yield self._utterance(self._start, finished=True)
            self._start, self._whole = None, True
        elif self._end - self._start >= LONGEST:
            self._whole = False
            yield self._utterance(self._start, finished=True)
            self._start = self._drafted = now
        elif now - self._end in (PAUSE, LULL) or self._end - self._drafted >= CHECK_EVERY:
            self._drafted = now
            yield self._utterance(self._start, finished=False)

    def _utterance(self, start: int, *, finished: bool) -> Utterance:
        samples = self._between(start - LEAD_IN, min(self._end + PAUSE, self._judged))
        lull = self._judged - self._end >= LULL
        return Utterance(samples, start, self._end, finished, lull, self._whole)

    def _between(self, first: int, last: int) -> Samples:
        return self._sound[max(first - self._origin, 0) : last - self._origin]
