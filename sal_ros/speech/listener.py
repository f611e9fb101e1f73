"""From the microphone's sound to what a person said."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from sal_ros.innerese import Expr
from sal_ros.language.stopping import stop_request
from sal_ros.language.words import unpunctuated
from sal_ros.speech.audio import RATE, Block, Samples, silence
from sal_ros.speech.canceller import Canceller
from sal_ros.speech.echo import without_echo
from sal_ros.speech.hearing import Hearing, choose
from sal_ros.speech.silero import Silero
from sal_ros.speech.utterances import LONGEST, Segmenter, Utterance
from sal_ros.speech.whisper import Guess, Whisper

REVERBERATION = round(0.3 * RATE)
"""Samples for which the robot's voice may still arrive after it was played."""
HESITATION = round(1.5 * RATE)
"""Samples of silence within which an utterance may continue the last: "don't ... lift it"."""


@dataclass
class _Sentence:
    """One of the robot's own, and the samples from and until which it was played."""

    text: str
    start: int
    end: int

    @property
    def faded(self) -> int:
        return self.end + REVERBERATION


class Listener:
    """While the robot speaks it listens for "stop" alone. Use it from one thread at a time."""

    def __init__(self, whisper: Whisper) -> None:
        self._whisper = whisper
        self._canceller = Canceller()
        self._segmenter = Segmenter(Silero())
        self._now = 0
        self._own: list[_Sentence] = []
        self._others: list[int] = []
        """Where each recent block begins that held more than its own echo."""
        self._draft: tuple[tuple[int, int], list[Guess]] | None = None
        self._last_end = -HESITATION
        self._stopped_in: int | None = None
        """The start of the latest utterance in which a stop was heard."""

    def hear(self, blocks: Iterable[Block], names: Sequence[Expr]) -> list[Hearing]:
        """Take all the sound since the last call. `names` are those of the things in the scene."""
        cleaned = np.concatenate([silence(0), *map(self._clean, blocks)])
        # Only the latest draft of each, so that a listener that has fallen behind catches up.
        latest = {utterance.start: utterance for utterance in self._segmenter.feed(cleaned)}
        spoken = filter(self._is_anothers, latest.values())
        hearings = [hearing for each in spoken for hearing in self._judge(each, names)]
        self._own = [own for own in self._own if own.end > self._now - 2 * LONGEST]
        del self._others[: bisect_left(self._others, self._now - 2 * LONGEST)]
        return hearings

    def _clean(self, block: Block) -> Samples:
        first, self._now = self._now, self._now + len(block.heard)
        if self._own and (self._own[-1].text, self._own[-1].end) == (block.saying, first):
            self._own[-1].end = self._now
        elif block.saying:
            self._own.append(_Sentence(block.saying, first, self._now))
        cleaned = self._canceller.clean(block)
        if self._canceller.hears_another:
            self._others.append(first)
        return cleaned

    def _is_anothers(self, utterance: Utterance) -> bool:
        """The detector and Whisper ignore loudness, so both find words in the faintest echo."""
        return bisect_left(self._others, utterance.start) < bisect_left(self._others, utterance.end)

    def _judge(self, utterance: Utterance, names: Sequence[Expr]) -> Iterator[Hearing]:
        guesses = self._guesses(utterance, names)
        if own := self._spoken_during(utterance):
            said = " ".join(dict.fromkeys(sentence.text for sentence in own))
            guesses = [replace(guess, text=without_echo(guess.text, said)) for guess in guesses]
        if not (hearing := choose(guesses, names)):
            return
        stopped = self._stopped_in == utterance.start
        resumed = utterance.start - self._last_end < HESITATION
        if utterance.finished and not own:
            self._last_end = utterance.end
        if hearing.stop:
            self._stopped_in = utterance.start
            if utterance.finished and not own and _says_more(hearing.text, names):
                yield hearing  # "Stop, and put it down": dialogue offers the rest.
            elif not stopped:
                yield Hearing("Stop.", stop=True)
        elif utterance.finished and (not own or utterance.end > own[-1].faded + REVERBERATION):
            # The word that turns a sentence round may be in the part that was lost.
            partial = bool(own) or stopped or resumed or not utterance.whole
            yield replace(hearing, doubtful=hearing.doubtful or partial)

    def _spoken_during(self, utterance: Utterance) -> list[_Sentence]:
        own = [s for s in self._own if s.start < utterance.end and s.faded > utterance.start]
        # What begins after its last word and outlasts the echo is a prompt answer.
        prompt = own and utterance.start >= own[-1].end and utterance.end > own[-1].faded
        return [] if prompt else own

    def _guesses(self, utterance: Utterance, names: Sequence[Expr]) -> list[Guess]:
        """A finished utterance is most often its last draft, whose work is done."""
        span = (utterance.start, len(utterance.samples))
        if not self._draft or self._draft[0] != span:
            self._draft = (span, self._whisper.guesses(utterance.samples, names))
        return self._draft[1]


def _says_more(stop: str, names: Sequence[Expr]) -> bool:
    rest = " ".join(unpunctuated(stop_request(stop, names) or ()))
    return bool(rest) and stop_request(rest, names) is None


def hear_recording(whisper: Whisper, samples: Samples, names: Sequence[Expr]) -> Hearing:
    """All that is said in it, as one line. That is empty if nobody speaks."""
    drafts = Segmenter(Silero()).feed(np.concatenate([samples, silence(1)]))
    utterances = [utterance for utterance in drafts if utterance.finished]
    choices = [choose(whisper.guesses(each.samples, names), names) for each in utterances]
    parts = [hearing for hearing in choices if hearing]
    return Hearing(
        " ".join(part.text for part in parts),
        doubtful=any(not part or part.doubtful for part in choices),
        stop=any(part.stop for part in parts),
    )
