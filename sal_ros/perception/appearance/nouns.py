"""The words that fit a thing, and the things that some words fit."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import logsumexp, softmax

from sal_ros.innerese.spelling import singulars
from sal_ros.perception.appearance.appearances import Appearance
from sal_ros.perception.appearance.vocabulary import FILLERS, SCALE, entries, vocabulary
from sal_ros.perception.colours import COLOUR_WORDS

# How likely a word must be to be acted on, and to be asked about.
SURE, LIKELY = 0.25, 0.04
# How likely a noun must be for the robot to call a thing by it, unasked.
CALLED = 0.4
_ANY = {"thing", "object", "one", "item"}


@dataclass(frozen=True)
class Nouns:
    noun: str = ""
    """What to call it, if anything is likely enough."""
    sure: frozenset[str] = frozenset()
    """The words that fit it: its noun's, its kinds and its colours."""
    doubtful: frozenset[str] = frozenset()

    def without(self, words: Collection[str]) -> "Nouns":
        """Once a person has said that it is not that. Its colour is not in question."""
        wrong = set(words) - COLOUR_WORDS
        noun = "" if wrong & set(self.noun.split()) else self.noun
        return replace(self, noun=noun, sure=self.sure - wrong, doubtful=self.doubtful - wrong)


def nouns_of(appearance: Appearance) -> Nouns:
    known = vocabulary()
    chances = softmax(known.logits(appearance.meaning, appearance.size))
    words = {word: chances[fits].sum() for word, fits in known.words.items()}
    best = known.nouns[int(chances.argmax())]
    # Where no noun stands out, as among cartons of unknown food, their common head may.
    head = best.partition(" of ")[0].split()[-1]
    noun = best if chances.max() > CALLED else head if words.get(head, 0) > CALLED else ""
    sure = {word for word, chance in words.items() if chance > SURE} - COLOUR_WORDS
    doubtful = {word for word, chance in words.items() if LIKELY < chance <= SURE}
    return Nouns(noun, frozenset(sure | appearance.colours), frozenset(doubtful - COLOUR_WORDS))


def nouns_given(label: str, sure: bool) -> Nouns:
    """From a detector's class, such as `mug` or `006_mustard_bottle`."""
    noun = " ".join(re.findall(r"[a-z]+", label.lower())[:5])
    words = frozenset(entries()[noun].words if noun in entries() else set(noun.split()) - FILLERS)
    return Nouns(noun, words) if sure else Nouns(doubtful=words)


def chances_of(
    text: str, things: Sequence[Appearance], encode: Callable[[Sequence[str]], np.ndarray]
) -> list[float]:
    """How likely each thing is to be what the text says. `encode` gives the codes of new nouns.

    SigLIP hardly heeds a colour word, so that is checked against the pixels.
    """
    words = [
        word for word in re.findall(r"[\w'-]+", text.lower()) if word not in ("a", "an", "the")
    ]
    # The last word is a noun even if it is "orange".
    colours = {word for word in words[:-1] if word in COLOUR_WORDS}
    if not (things and words):
        return [0.0] * len(things)
    words = [word for word in words if word not in colours | _ANY]
    known = vocabulary()
    fits = np.ones(len(known.nouns), bool)
    for word in set(words) - FILLERS:
        forms = [form for form in (word, *singulars(word)) if form in known.words]
        fits &= known.words[forms[0]] if forms else False
    code = None if fits.any() else encode([" ".join(words)])[0]

    def chance(thing: Appearance) -> float:
        if code is None:
            return float(softmax(known.logits(thing.meaning, thing.size))[fits].sum())
        logits = SCALE * np.append(known.codes @ thing.meaning, code @ thing.meaning)
        return float(np.exp(logits[-1] - logsumexp(logits)))

    return [chance(thing) if colours <= thing.colours else 0.0 for thing in things]
