"""Choose among Whisper's guesses by what makes sense in the scene, and know when to doubt."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sal_ros.innerese import Expr, spell
from sal_ros.language import LanguageError, Scene, matches, readings, words_of
from sal_ros.language.replies import is_no, is_yes
from sal_ros.language.stopping import stop_request
from sal_ros.language.words import unpunctuated
from sal_ros.messages.perception import Thing

if TYPE_CHECKING:
    from sal_ros.speech.whisper import Guess

SENSE = 20.0
"""How many times as often people say what the robot can use as what only sounds like it."""
STOP_SHARE = 0.1
"""A stop that is this likely is taken: a needless one costs little."""
SURE_SHARE = 0.8
SURE_TOKEN = 0.55
NOISE_TOKEN = 0.2
"""Mean probabilities of a token: below the first there is doubt, below the second no speech."""

_PRONOUNS = ("it", "them", "somewhere", "where")


@dataclass(frozen=True)
class Hearing:
    text: str
    doubtful: bool = False
    stop: bool = False


def choose(guesses: Sequence["Guess"], names: Sequence[Expr]) -> Hearing | None:
    """The likeliest meaning's best wording, or None if the sound was no speech after all."""
    rivals: dict[Expr, list[Guess]] = defaultdict(list)
    weights: dict[Expr, float] = defaultdict(float)
    ranked = sorted(guesses, key=lambda guess: -guess.log_probability)
    if not ranked or not _words(ranked[0].text):
        return None
    for guess in ranked:
        sense = _sense(guess.text, names)
        meaning = sense or ("words", *_words(guess.text))
        rivals[meaning].append(guess)
        odds = math.exp(guess.log_probability - ranked[0].log_probability)
        weights[meaning] += odds * (SENSE if sense else 1)
    total = sum(weights.values())
    if weights.get("stop", 0) >= STOP_SHARE * total:
        return Hearing(rivals["stop"][0].text, stop=True)
    meaning = max(weights, key=weights.__getitem__)
    best = rivals[meaning][0]
    token = math.exp(best.log_probability / best.tokens)
    if token < NOISE_TOKEN:
        return None
    # What Whisper liked best may be a "don't", so to overrule it is always to doubt.
    sure = best is ranked[0] and token >= SURE_TOKEN and weights[meaning] >= SURE_SHARE * total
    return Hearing(best.text, doubtful=not sure)


def names_in(facts: Expr) -> tuple[Expr, ...]:
    """The things that a state speaks of, in an order that does not change as they move."""
    named = {name for fact in facts for name in fact[1:] if name[-1:] != ("gripper",)}
    return tuple(sorted(named - {"nothing"}, key=spell))


def _words(text: str) -> tuple[str, ...]:
    return unpunctuated(words_of(text))


def _sense(text: str, names: Sequence[Expr]) -> Expr | None:
    """A stop, a yes, a no, or a command about things that are there."""
    if stop_request(text, names) is not None:
        return "stop"
    if is_yes(words := words_of(text)) or is_no(words):
        return "yes" if is_yes(words) else "no"
    scene = Scene(tuple(Thing(id=spell(name), name=name) for name in names))
    try:
        for reading in readings(text, names):
            if all(_may_be_there(name, scene) for name in _mentioned(reading)):
                return reading
    except LanguageError:
        pass
    return None


def _may_be_there(name: Expr, scene: Scene) -> bool:
    """Only names are known here, so of "the white cup" the noun alone is checked."""
    noun = spell(name).split()[-1]
    return not scene.things or noun in _PRONOUNS or bool(matches(noun, scene))


def _mentioned(reading: Expr) -> Iterator[Expr]:
    match reading:
        case ("then" | "pick", *parts) | ("place", (_, *parts)):
            for part in parts:
                yield from _mentioned(part)
        case ("that", name, _, *_):
            yield name
        case _:
            yield reading
