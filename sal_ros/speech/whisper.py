"""Whisper, run for short commands: a short window, the scene's names, and rival transcripts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from pathlib import Path

import ctranslate2
import numpy as np
import tokenizers
from faster_whisper.feature_extractor import FeatureExtractor
from faster_whisper.tokenizer import Tokenizer

from sal_ros.errors import SalError
from sal_ros.innerese import Expr, spell
from sal_ros.speech.audio import RATE, Samples

BEAMS = 4
MIN_WINDOW, MAX_WINDOW, PADDING = 10, 30, 4
"""Seconds. Whisper was trained on 30, but hears a command nearly as well in 10, thrice as fast."""
FRAMES_PER_SECOND = 100
MAX_PROMPT, MAX_TOKENS, TOKENS_PER_SECOND = 160, 448, 7

_EXAMPLES = (
    "Stop. Put {} on {}. Pick {} up. Move {} into {}. Can you take {}? Set {} beside {}. Get {}. "
    "Please place {} next to {}. Grab it and put it in there. Lift {}. Where is {}?"
)
_PLAIN = "Stop. Pick it up. Could you put it beside that one? Grab this and place it onto that."
"""With no name in an order, it is less apt to make one of "who put the cup on the spool?"."""


@dataclass(frozen=True)
class Guess:
    text: str
    log_probability: float
    """Of the whole text."""
    tokens: int
    no_speech: float = 0.0
    """The probability that the sound was no speech at all."""
    second_opinion: bool = False
    """It is the best guess under a prompt that leads less, and no rival of the others."""


class Whisper:
    def __init__(self, folder: Path, threads: int = 2) -> None:
        """`folder` is in CTranslate2's format. Raises SalError."""
        try:
            self._model = ctranslate2.models.Whisper(
                str(folder), compute_type="int8", intra_threads=threads
            )
            pieces = tokenizers.Tokenizer.from_file(str(folder / "tokenizer.json"))
        except Exception as error:  # The tokenizer raises nothing narrower.
            raise SalError(f"The Whisper model in {folder} is damaged: {error}") from error
        self._tokenizer = Tokenizer(pieces, self._model.is_multilingual, "transcribe", "en")
        self._spectrogram = FeatureExtractor(feature_size=self._model.n_mels)

    def guesses(
        self, speech: Samples, names: Sequence[Expr], *, closely: bool = False
    ) -> list[Guess]:
        """What may have been said in at most 30 s of speech. Given silence, it invents words.

        To listen `closely` is to use the full window.
        """
        seconds = len(speech) // RATE + 1
        window = MAX_WINDOW if closely else min(max(seconds + PADDING, MIN_WINDOW), MAX_WINDOW)
        padded = np.pad(speech, (0, window * RATE - len(speech)))
        features = self._spectrogram(padded)[None, :, : window * FRAMES_PER_SECOND]
        sound = self._model.encode(ctranslate2.StorageView.from_array(features.copy()))
        guesses = self._decode(sound, seconds, self._prompt(_EXAMPLES, names))
        if len(guesses[0].text.split()) > 1:  # A bare "stop" does not wait for it.
            plain = self._decode(sound, seconds, self._prompt(_PLAIN, names))
            guesses.append(replace(plain[0], second_opinion=True))
        return guesses

    def _decode(
        self, sound: ctranslate2.StorageView, seconds: int, prompt: list[int]
    ) -> list[Guess]:
        # Whisper can fall into a loop; nobody speaks faster than this.
        longest = TOKENS_PER_SECOND * (seconds + 1)
        [result] = self._model.generate(
            sound,
            [prompt],
            beam_size=BEAMS,
            num_hypotheses=BEAMS,
            length_penalty=0,
            max_length=min(longest + max(longest, len(prompt)), MAX_TOKENS),
            return_scores=True,
            return_no_speech_prob=True,
        )
        return [
            Guess(self._tokenizer.decode(ids).strip(), score, len(ids) + 1, result.no_speech_prob)
            for ids, score in zip(result.sequences_ids, result.scores, strict=True)
        ]

    def _prompt(self, examples: str, names: Sequence[Expr]) -> list[int]:
        """Whisper takes it for what was said before, and then hears "jug" rather than "chuck"."""
        words = self._tokenizer
        things, slots = [f"the {spell(name)}" for name in names], examples.count("{}")
        said = examples.format(*islice(cycle(things or ["that", "this"]), slots))
        if things[slots:]:
            said += f" I see {', '.join(things[slots:])}."
        context = words.encode(f" {said}")[:MAX_PROMPT]
        return [words.sot_prev, *context, *words.sot_sequence, words.no_timestamps]
