"""A line in other words, by the learned reader or a language model, as the grammar reads those."""

from collections.abc import Sequence
from dataclasses import replace

from sal_ros.dialogue.choosing import choose
from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.nonunderstanding import is_aside
from sal_ros.dialogue.script import Lapsed, Request, Script
from sal_ros.innerese import Expr, spell
from sal_ros.language.clauses import noun_phrase
from sal_ros.language.intents import Part
from sal_ros.language.learned.labels import Clause
from sal_ros.language.learned.reader import SURE, guess
from sal_ros.language.omissions import left_out
from sal_ros.language.reader import read
from sal_ros.language.words import Words, spoken, words_of
from sal_ros.messages.dialogue import Restate, Restated
from sal_ros.reply import RefusedError, Reply
from sal_ros.world.naming import is_descriptive, names_something
from sal_ros.world.selectors import PRONOUNS, Scope
from sal_ros.world.skills import moved_in

ORDERS = ("order", "call", "behave", "handle")
QUESTIONS = ("look-for", "see", "recall")
PLAIN = 7
"""Words in a line that is too short to be disputed."""


def typed(parts: Sequence[Part]) -> str:
    return "".join(part.joint + part.text for part in parts).strip()


def by_learned_reader(parts: Sequence[Part], talk: Conversation) -> Script[tuple[Part, ...]]:
    yield from ()
    found = guess(words_of(typed(parts))) if talk.bodies.arms else None
    if not found:
        return ()
    clauses = tuple(_fitted(clause, talk) for clause in found.clauses)
    return _usable(replace(found, clauses=clauses).english(), parts, talk)


def by_its_orders(parts: Sequence[Part], talk: Conversation) -> Script[tuple[Part, ...]]:
    """Those that the grammar has found, if the rest could change nothing in them."""
    yield from ()
    orders = tuple(part for part in parts if part.kind == "order")
    idle = all(is_aside(part, talk) for part in parts if part not in orders)
    return orders if idle and len(orders) < len(parts) else ()


def by_language_model(parts: Sequence[Part], talk: Conversation) -> Script[tuple[Part, ...]]:
    """Later lines do not wait for it. Raises Lapsed if one has come meanwhile."""
    if not talk.has_language_model:
        return ()
    said, things = talk.now, tuple(map(spell, talk.world.names))
    answer = yield Request(Restate(text=typed(parts), things=things), Restated, None)
    if talk.now is not said:
        raise Lapsed
    if answer.trouble:
        yield Reply("no-language-model", why=answer.trouble)
    return _usable(answer.text, parts, talk)


READERS = (by_learned_reader, by_its_orders, by_language_model)


def omitted(parts: Sequence[Part], restated: Sequence[Part], reader: object) -> list[Reply]:
    """That a guess leaves out some words, if it does. A language model may have translated them."""
    said, meant = words_of(typed(parts)), words_of(typed(restated))
    translated = reader is by_language_model and set(said).isdisjoint(meant)
    stretches = [] if translated else left_out(said, meant)
    return [Reply("leaving-out", stretches=stretches)] if stretches else []


def disputes(parts: Sequence[Part], facts: Sequence[Expr], talk: Conversation) -> bool:
    """Whether the learned reader would leave a thing where it is that the grammar would move.

    Raises RefusedError if it finds a left or a right that the grammar has lost.
    """
    words = words_of(typed(parts))
    taught = any(part.readings[0].source == "wording" for part in parts)
    if taught or len(words) <= PLAIN or not (found := guess(words)) or found.confidence < SURE:
        return False
    if found.side and all(fact[0] == "beside" for fact in facts):
        raise RefusedError("what-where")
    meant: set[Expr] = {"nothing"}
    for clause in found.clauses:
        named, spared = (
            [_things(it, talk) for it in clause.phrases[role]] for role in ("thing", "except")
        )
        vague = any(it[-1] in (*PRONOUNS, "that", "this") for it in clause.phrases["thing"])
        if clause.act not in ("pick", "put") or vague or not (named and all(named)):
            return False
        meant |= set().union(*named) - set().union(*spared)
    return not meant.issuperset(map(moved_in, facts))


def _things(phrase: Words, talk: Conversation) -> set[Expr]:
    return {it for each in noun_phrase(phrase, talk.lexicon) for it in talk.scope.select(each)}


def _fitted(clause: Clause, talk: Conversation) -> Clause:
    """With a thing's own name for each phrase that fits nothing as it stands, but has its noun."""

    def fitted(phrase: Words) -> Words:
        thing = None if _things(phrase, talk) else _hinted(phrase, talk.scope)
        return ("the", *spell(thing).split()) if thing else phrase

    return replace(clause, phrases={r: [*map(fitted, it)] for r, it in clause.phrases.items()})


def _hinted(phrase: Words, scope: Scope) -> Expr | None:
    known = tuple(word for word in phrase if names_something(word, scope.world))
    found = scope.select(known) if not all(map(is_descriptive, known)) else ()
    return found[0] if len(found) == 1 else None


def _usable(text: str, first: Sequence[Part], talk: Conversation) -> tuple[Part, ...]:
    """Some orders, one question or one rule, which the grammar did not find by itself."""
    parts = read(spoken(words_of(text)), talk.lexicon)
    kinds = [choose(part, talk) for part in parts]
    fits = all(it in ORDERS for it in kinds) or (
        not kinds[1:] and kinds[0] in (*QUESTIONS, "forbid")
    )
    return parts if fits and [it.readings for it in parts] != [it.readings for it in first] else ()
