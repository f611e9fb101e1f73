"""Choose among Whisper's guesses by what makes sense in the scene, and know when to doubt."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sal_ros.innerese import Expr, conjuncts, spell
from sal_ros.language.intents import Part
from sal_ros.language.lexicon import Lexicon
from sal_ros.language.reader import read
from sal_ros.language.words import unpunctuated, words_of
from sal_ros.world.goals import selectors_in, with_selectors
from sal_ros.world.naming import words_in
from sal_ros.world.selectors import ANYWHERE, PRONOUNS, Scope, Selector, head_of, notes_of, that
from sal_ros.world.state import World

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
    scope = Scope(World(dict.fromkeys(names, "")))
    for guess in ranked:
        meaning, prior = _sense(guess.text, scope)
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


def _sense(text: str, scope: Scope) -> tuple[Expr, float]:
    """What the text means, and the odds that someone would say it against mere words."""
    words, parts = words_of(text), read(text, Lexicon(scope.world.names))
    if not parts[1:] and (short := parts[0].of_kind("stop", "yes", "no")):
        return short[0].kind, SENSE
    orders = [_order(part, scope) for part in parts if not part.of_kind("courtesy", "social")]
    if orders and (odds := min(odds for _, odds in orders)) > 1:
        return tuple(goal for goal, _ in orders), odds
    # A prohibition is no order, but must weigh as much as the order that it forbids.
    odds = SENSE if "not" in words or "never" in words else 1.0
    return ("words", "".join(unpunctuated(words))), odds


def _order(part: Part, scope: Scope) -> tuple[Expr, float]:
    """The goal that fits the world best, with its odds."""
    senses: list[tuple[Expr, float]] = [((), 1.0)]
    for goal in (reading.parts[0] for reading in part.of_kind("order")):
        fits = {it: _fit(it, scope) for clause in conjuncts(goal) for it in selectors_in(clause)}
        meant = with_selectors(goal, {it: name for it, (name, _) in fits.items()}.__getitem__)
        senses.append((meant, min(odds for _, odds in fits.values())))
    return max(senses, key=lambda sense: sense[1])


def _fit(selector: Selector, scope: Scope) -> tuple[Expr, float]:
    """The world's own name for it, so that "tyre" is no rival of "tire", and the odds."""
    head = head_of(selector)
    if head in (*PRONOUNS, ANYWHERE):
        return selector, SENSE
    if found := scope.select(head):
        return that(head if found[1:] else found[0], *notes_of(selector)), SENSE
    # Only names are known here, so "the white cup" may well be there if a cup is.
    return selector, math.sqrt(SENSE) if scope.select(words_in(head)[-1]) else 1.0
