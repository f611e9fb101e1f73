"""Choose among Whisper's guesses by what makes sense in the scene, and know when to doubt."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sal_ros.innerese import Expr, conjuncts, spell
from sal_ros.language.intents import FRAGMENTS, MOVING, Part
from sal_ros.language.lexicon import Lexicon
from sal_ros.language.reader import read
from sal_ros.language.words import Words, unpunctuated, words_of
from sal_ros.world.goals import selectors_in, with_selectors
from sal_ros.world.selectors import ANYWHERE, PRONOUNS, Scope, Selector, head_of, notes_of, that
from sal_ros.world.state import World

if TYPE_CHECKING:
    from sal_ros.speech.whisper import Guess

USABLE, LACKING, MERE_WORDS = 1.0, 1 / 5, 1 / 30
"""Priors: of a line that the robot can use, of one with no place, a strange verb or a thing that is
not there, and of what is no sentence to the robot at all."""
STOP_SHARE = 0.1
"""A stop that is this likely is taken: a needless one costs little."""
SURE_ODDS = 4
"""Of one meaning against all others."""
SURE_TOKEN = 0.55
NOISE_TOKEN = 0.2
"""Mean probabilities of a token: below the first there is doubt, below the second no speech."""

_QUESTIONS = ("see", "look-for", "recall", "help")


@dataclass(frozen=True)
class Hearing:
    text: str
    doubtful: bool = False
    stop: bool = False


@dataclass(frozen=True)
class _Candidate:
    guess: "Guess"
    words: Words
    meaning: Expr
    prior: float

    def weight(self, prior: float = 0.0) -> float:
        return max(self.prior, prior) * math.exp(self.guess.log_probability)

    def adds_to(self, other: "_Candidate") -> bool:
        rest = iter(self.words)
        return all(word in rest for word in other.words)


def choose(guesses: Sequence["Guess"], names: Sequence[Expr]) -> Hearing | None:
    """The likeliest meaning's best wording, or None if the sound was no speech after all."""
    scope = Scope(World(dict.fromkeys(names, "")))
    heard = [_candidate(it, scope) for it in sorted(guesses, key=lambda it: -it.log_probability)]
    ranked = [it for it in heard if not it.guess.second_opinion]
    if not ranked or not ranked[0].words:
        return None
    weights: dict[Expr, float] = defaultdict(float)
    for candidate in ranked:
        weights[candidate.meaning] += candidate.weight()
    stop = weights.get("stop", 0) > STOP_SHARE * sum(weights.values())
    meaning = "stop" if stop else max(weights, key=weights.__getitem__)
    best = next(it for it in ranked if it.meaning == meaning)
    if stop:
        return Hearing(best.guess.text, stop=True)
    token = math.exp(best.guess.log_probability / best.guess.tokens)
    if token < NOISE_TOKEN:
        return None
    # Sense is no reason to drop a word: "she put it there" is no order.
    rivals = (it for it in ranked if it.meaning != meaning)
    against = sum(it.weight(USABLE if it.adds_to(best) else 0) for it in rivals)
    sure = token >= SURE_TOKEN and weights[meaning] >= SURE_ODDS * against
    if any(it.guess.second_opinion and it.meaning != meaning for it in heard):
        sure = sure and only_asks(best.guess.text, names)
    # The person may really have said what Whisper liked best, so to overrule it is to doubt.
    return Hearing(best.guess.text, doubtful=not sure or best is not ranked[0])


def only_asks(text: str, names: Sequence[Expr]) -> bool:
    """Whether it is a question however it is read, so that an answer too soon does no harm."""
    parts = read(text, Lexicon(tuple(names)))
    return bool(parts) and all(it.kind in _QUESTIONS and not it.of_kind(*MOVING) for it in parts)


def names_in(facts: Expr) -> tuple[Expr, ...]:
    """The things that a state speaks of, in an order that does not change as they move."""
    named = {name for fact in facts for name in fact[1:] if name[-1:] != ("gripper",)}
    return tuple(sorted(named - {"nothing"}, key=spell))


def _candidate(guess: "Guess", scope: Scope) -> _Candidate:
    words = unpunctuated(words_of(guess.text))
    parts = read(guess.text, Lexicon(scope.world.names))
    if len(parts) == 1 and (short := parts[0].of_kind("stop", "yes", "no")):
        return _Candidate(guess, words, short[0].kind, USABLE)
    senses = [_sense(part, scope) for part in parts if not part.is_courtesy]
    prior = min((prior for _, prior in senses), default=LACKING)
    # A prohibition, understood or not, must weigh as much as the order that it forbids.
    if "not" in words or "never" in words:
        prior = USABLE
    return _Candidate(guess, words, tuple(meaning for meaning, _ in senses) or words, prior)


def _sense(part: Part, scope: Scope) -> tuple[Expr, float]:
    """What the part means, and its prior."""
    if orders := part.of_kind("order"):
        return max((_order(it.parts[0], scope) for it in orders), key=lambda sense: sense[1])
    first = part.readings[0]
    if first.kind in _QUESTIONS:
        return first.meaning, USABLE
    # "Hit the bolt" may well be meant, and may have been taught.
    unread = first.kind == "unread" and not first.parts[0].kind.startswith("unknown-verb")
    letters = "".join(unpunctuated(part.words))
    return letters, MERE_WORDS if unread or first.kind in FRAGMENTS else LACKING


def _order(goal: Expr, scope: Scope) -> tuple[Expr, float]:
    clauses = conjuncts(goal)
    named = {it: _named(it, scope) for clause in clauses for it in selectors_in(clause)}
    whole = all(named.values()) and all(clause[0] != "move" for clause in clauses)
    return with_selectors(goal, lambda it: named[it] or it), USABLE if whole else LACKING


def _named(selector: Selector, scope: Scope) -> Selector | None:
    """By the world's own name, so that "tyre" is no rival of "tire". None if nothing fits."""
    head = head_of(selector)
    if head in (*PRONOUNS, ANYWHERE):
        return selector
    found = scope.select(head)
    return that(head if found[1:] else found[0], *notes_of(selector)) if found else None
