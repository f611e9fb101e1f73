"""From the microphone's sound to what a person said."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np
from pywebrtc_audio import AudioProcessor

from sal_ros.innerese import Expr
from sal_ros.language.stopping import stop_request
from sal_ros.speech.audio import RATE, Block, Samples, silence
from sal_ros.speech.echo import without_echo
from sal_ros.speech.hearing import Hearing, choose
from sal_ros.speech.silero import Silero
from sal_ros.speech.utterances import LONGEST, Segmenter, Utterance
from sal_ros.speech.whisper import Guess, Whisper

REVERBERATION = round(0.3 * RATE)
"""Samples for which the robot's voice may still arrive after it was played."""


class Listener:
    """While the robot speaks it listens for "stop" alone. Use it from one thread at a time."""

    def __init__(self, whisper: Whisper) -> None:
        self._whisper = whisper
        self._canceller = AudioProcessor(sample_rate=RATE, echo_cancellation=True)
        self._segmenter = Segmenter(Silero())
        self._now = 0
        self._own: list[tuple[str, int, int]] = []
        """Its recent sentences, each with the first and last sample that it can be heard in."""
        self._draft: tuple[tuple[int, int], list[Guess]] | None = None
        self._stopped_in: int | None = None
        """The start of the latest utterance in which a stop was heard."""

    def hear(self, blocks: Iterable[Block], names: Sequence[Expr]) -> list[Hearing]:
        """Take all the sound since the last call. `names` are those of the things in the scene."""
        cleaned = np.concatenate([silence(0), *map(self._clean, blocks)])
        # Only the latest draft of each, so that a listener that has fallen behind catches up.
        latest = {utterance.start: utterance for utterance in self._segmenter.feed(cleaned)}
        hearings = [hearing for each in latest.values() for hearing in self._judge(each, names)]
        self._own = [own for own in self._own if own[2] > self._now - 2 * LONGEST]
        return hearings

    def _clean(self, block: Block) -> Samples:
        first, self._now = self._now, self._now + len(block.heard)
        if block.saying:
            if self._own and self._own[-1][0] == block.saying and self._own[-1][2] >= first:
                first = self._own.pop()[1]
            self._own.append((block.saying, first, self._now + REVERBERATION))
        return self._canceller.process(block.heard, block.played)

    def _judge(self, utterance: Utterance, names: Sequence[Expr]) -> Iterator[Hearing]:
        guesses = self._guesses(utterance, names)
        own = [o for o in self._own if o[1] < utterance.end and o[2] > utterance.start]
        if own:
            said = " ".join(sentence for sentence, _, _ in own)
            guesses = [replace(guess, text=without_echo(guess.text, said)) for guess in guesses]
        if not (hearing := choose(guesses, names)):
            return
        stopped = self._stopped_in == utterance.start
        if hearing.stop:
            self._stopped_in = utterance.start
            if utterance.finished and not own and stop_request(hearing.text, names):
                yield hearing  # "Stop, and put it down": dialogue offers the rest.
            elif not stopped:
                yield Hearing("Stop.", stop=True)
        elif utterance.finished and (not own or utterance.end > own[-1][2] + REVERBERATION):
            # The word that turns a sentence round may be in the part that was lost.
            partial = bool(own) or stopped or not utterance.whole
            yield replace(hearing, doubtful=hearing.doubtful or partial)

    def _guesses(self, utterance: Utterance, names: Sequence[Expr]) -> list[Guess]:
        """A finished utterance is most often its last draft, whose work is done."""
        span = (utterance.start, len(utterance.samples))
        if not self._draft or self._draft[0] != span:
            self._draft = (span, self._whisper.guesses(utterance.samples, names))
        return self._draft[1]


def hear_recording(whisper: Whisper, samples: Samples, names: Sequence[Expr]) -> Hearing:
    """All that is said in it, as one line. That is empty if nobody speaks."""
    utterances = Segmenter(Silero()).feed(np.concatenate([samples, silence(1)]))
    choices = (choose(whisper.guesses(u.samples, names), names) for u in utterances if u.finished)
    parts = [hearing for hearing in choices if hearing]
    return Hearing(
        " ".join(part.text for part in parts),
        doubtful=any(part.doubtful for part in parts),
        stop=any(part.stop for part in parts),
    )
