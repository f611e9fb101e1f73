"""From the microphone's sound to what a person said."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from sal_ros.innerese import Expr
from sal_ros.language.stopping import stop_request
from sal_ros.language.words import unpunctuated
from sal_ros.speech.audio import RATE, Block, Samples, silence
from sal_ros.speech.canceller import Canceller
from sal_ros.speech.echo import without_echo
from sal_ros.speech.hearing import Hearing, choose, only_asks
from sal_ros.speech.silero import Silero
from sal_ros.speech.utterances import LONGEST, ONSET, Segmenter, Utterance
from sal_ros.speech.whisper import Guess, Whisper

REVERBERATION = round(0.3 * RATE)
"""Samples for which the robot's voice may still arrive after it was played."""
HESITATION = round(1.5 * RATE)
"""Samples of silence within which an utterance may continue the last: "don't ... lift it"."""
NO_SPEECH = 0.35
"""Whisper's probability of that, above which it is believed if Silero found no voice either."""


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

    def __init__(self, whisper: Whisper, *, early: bool = True) -> None:
        """If `early`, a question is passed on at the first lull. An order never is: what follows
        a lull may be "no, in the bin".
        """
        self._whisper, self._early = whisper, early
        self._canceller, self._silero = Canceller(), Silero()
        self._segmenter = Segmenter(self._detect)
        self._now = 0
        self._voiced = 0
        """When Silero last found a voice that was not only the echo."""
        self._own: list[_Sentence] = []
        self._draft: tuple[tuple[int, int], list[Guess]] | None = None
        self._last_end = -HESITATION
        self._stopped_in: int | None = None
        """The start of the latest utterance in which a stop was heard."""
        self._asked = ""
        """The question that was passed on early from the utterance in progress."""

    @property
    def may_go_on(self) -> bool:
        """Whether a question was passed on whose speaker may not have finished."""
        return bool(self._asked)

    def hear(self, blocks: Iterable[Block], names: Sequence[Expr]) -> list[Hearing]:
        """Take all the sound since the last call. `names` are those of the things in the scene."""
        drafts = (draft for block in blocks for draft in self._segmenter.feed(self._clean(block)))
        # Only the latest draft of each, so that a listener that has fallen behind catches up.
        latest = {utterance.start: utterance for utterance in drafts}
        hearings = [hearing for each in latest.values() if (hearing := self._judge(each, names))]
        self._own = [own for own in self._own if own.end > self._now - 2 * LONGEST]
        return hearings

    def _clean(self, block: Block) -> Samples:
        first, self._now = self._now, self._now + len(block.heard)
        if self._own and (self._own[-1].text, self._own[-1].end) == (block.saying, first):
            self._own[-1].end = self._now
        elif block.saying:
            self._own.append(_Sentence(block.saying, first, self._now))
        return self._canceller.clean(block)

    def _detect(self, frame: Samples) -> float:
        """Silero finds speech in the faintest echo, and may then miss a person's."""
        probability, double_talk = self._silero(frame), self._canceller.double_talk
        if probability >= ONSET and (double_talk.present or not double_talk.echoing):
            self._voiced = self._now
        return float(double_talk.present) if double_talk.echoing else probability

    def _judge(self, utterance: Utterance, names: Sequence[Expr]) -> Hearing | None:
        asked = self._asked
        if utterance.finished:
            self._asked = ""
        own = self._spoken_during(utterance)
        if not (hearing := self._hearing(utterance, own, names)):
            return None
        stopped = self._stopped_in == utterance.start
        resumed = utterance.start - self._last_end < HESITATION
        if utterance.finished and not own:
            self._last_end = utterance.end
        if hearing.stop:
            self._stopped_in = utterance.start
            if utterance.finished and not own and _says_more(hearing.text, names):
                return hearing  # "Stop, and put it down": dialogue offers the rest.
            return None if stopped else Hearing("Stop.", stop=True)
        if hearing.text == asked:
            return None
        # The word that turns a sentence round may be in the part that was lost.
        doubtful = hearing.doubtful or bool(own) or stopped or resumed or not utterance.whole
        if utterance.finished:
            outlasts = not own or utterance.end > own[-1].faded + REVERBERATION
            return replace(hearing, doubtful=doubtful) if outlasts else None
        if self._early and utterance.lull and not doubtful and only_asks(hearing.text, names):
            self._asked = hearing.text
            return hearing
        return None

    def _hearing(
        self, utterance: Utterance, own: Sequence[_Sentence], names: Sequence[Expr]
    ) -> Hearing | None:
        guesses = self._guesses(utterance, names)
        if self._voiced <= utterance.start and guesses[0].no_speech > NO_SPEECH:
            return None  # A clank over its own voice, in which Whisper would read "stop".
        said = " ".join(dict.fromkeys(sentence.text for sentence in own))
        if utterance.finished:
            return _settled(self._whisper, utterance.samples, guesses, names, said)
        return choose(_not_its_own(guesses, said), names)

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


def _settled(
    whisper: Whisper, speech: Samples, guesses: list[Guess], names: Sequence[Expr], said: str = ""
) -> Hearing | None:
    """In doubt it listens again, which is quicker than to ask. It `said` something meanwhile."""
    hearing = choose(_not_its_own(guesses, said), names)
    if hearing and hearing.doubtful:
        guesses = guesses + whisper.guesses(speech, names, closely=True)
        return choose(_not_its_own(guesses, said), names)
    return hearing


def _not_its_own(guesses: list[Guess], said: str) -> list[Guess]:
    return [replace(it, text=without_echo(it.text, said)) for it in guesses] if said else guesses


def _says_more(stop: str, names: Sequence[Expr]) -> bool:
    rest = " ".join(unpunctuated(stop_request(stop, names) or ()))
    return bool(rest) and stop_request(rest, names) is None


def hear_recording(whisper: Whisper, samples: Samples, names: Sequence[Expr]) -> Hearing:
    """All that is said in it, as one line. That is empty if nobody speaks."""
    drafts = Segmenter(Silero()).feed(np.concatenate([samples, silence(1)]))
    spoken = [utterance.samples for utterance in drafts if utterance.finished]
    choices = [_settled(whisper, it, whisper.guesses(it, names), names) for it in spoken]
    parts = [hearing for hearing in choices if hearing]
    return Hearing(
        " ".join(part.text for part in parts),
        doubtful=any(not part or part.doubtful for part in choices),
        stop=any(part.stop for part in parts),
    )
