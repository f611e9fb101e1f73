"""Choose among Whisper's guesses by what makes sense in the scene, and know when to doubt."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sal_ros.innerese import Expr, spell, substitute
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
    if not ranked or not unpunctuated(words_of(ranked[0].text)):
        return None
    scene = Scene(tuple(Thing(id=spell(name), name=name) for name in names))
    for guess in ranked:
        meaning, prior = _sense(guess.text, scene)
        rivals[meaning].append(guess)
        weights[meaning] += prior * math.exp(guess.log_probability - ranked[0].log_probability)
    total = sum(weights.values())
    if weights.get("stop", 0) >= STOP_SHARE * total:
        return Hearing(rivals["stop"][0].text, stop=True)
    meaning = max(weights, key=weights.__getitem__)
    best = rivals[meaning][0]
    token = math.exp(best.log_probability / best.tokens)
    if token < NOISE_TOKEN:
        return None
    # The person may really have said what Whisper liked best, so to overrule it is to doubt.
    sure = best is ranked[0] and token >= SURE_TOKEN and weights[meaning] >= SURE_SHARE * total
    return Hearing(best.text, doubtful=not sure)


def names_in(facts: Expr) -> tuple[Expr, ...]:
    """The things that a state speaks of, in an order that does not change as they move."""
    named = {name for fact in facts for name in fact[1:] if name[-1:] != ("gripper",)}
    return tuple(sorted(named - {"nothing"}, key=spell))


def _sense(text: str, scene: Scene) -> tuple[Expr, float]:
    """What the text means, and the odds that someone would say it against mere words."""
    words = words_of(text)
    if stop_request(text, scene.names) is not None:
        return "stop", SENSE
    if is_yes(words) or is_no(words):
        return "yes" if is_yes(words) else "no", SENSE
    # A prohibition is no command, but must weigh as much as the command that it forbids.
    odds = SENSE if "not" in words or "never" in words else 1.0
    senses: list[tuple[Expr, float]] = [(("words", "".join(unpunctuated(words))), odds)]
    with suppress(LanguageError):
        for reading in readings(text, scene.names):
            fits = {name: _fit(name, scene) for name in _mentioned(reading)}
            meaning = substitute(reading, {name: fit[0] for name, fit in fits.items()})
            senses.append((meaning, min(fit[1] for fit in fits.values())))
    return max(senses, key=lambda sense: sense[1])


def _fit(name: Expr, scene: Scene) -> tuple[Expr, float]:
    """The scene's own name for it, so that "tyre" is no rival of "tire", and the odds."""
    if name in _PRONOUNS:
        return name, SENSE
    if found := matches(name, scene):
        return name if found[1:] else found[0].name, SENSE
    # Only names are known here, so "the white cup" may well be there if a cup is.
    return name, math.sqrt(SENSE) if matches(spell(name).split()[-1], scene) else 1.0


def _mentioned(reading: Expr) -> Iterator[Expr]:
    match reading:
        case ("then" | "pick", *parts) | ("place", (_, *parts)):
            for part in parts:
                yield from _mentioned(part)
        case ("that", name, _, *_):
            yield name
        case _:
            yield reading
