"""One clause or one noun phrase, by grammar.lark, for every kind of sentence."""

from contextlib import suppress

from lark import Token

from sal_ros.innerese import Expr, conjoin, conjuncts
from sal_ros.language.attachment import goals_of, selectors_of
from sal_ros.language.lexicon import DETERMINERS, IDIOMS, PREPOSITIONS, VERBS, Lexicon
from sal_ros.language.syntax import parse_command, parse_groups
from sal_ros.language.tagging import CLASSES, mend_verb, tag
from sal_ros.language.words import Words
from sal_ros.reply import RefusedError
from sal_ros.world.selectors import Selector


def order_in(words: Words, known: Lexicon) -> tuple[Expr, ...]:
    """The goals that one clause with a verb may ask for. Raises RefusedError."""
    at = 0
    if is_fronted(words):  # "on the stool, put the jug"
        at = next((at for at in range(2, len(words)) if VERBS.at(words, at)), 0)
    elif words and not VERBS.at(words):
        words = (mend_verb(words[0]), *words[1:])
    if not (verb := VERBS.at(words, at)):
        raise RefusedError("unknown-verb" if opens_with_verb(words, known) else "no-command")
    rest = words[at + len(verb) :]
    if IDIOMS.at(words, at):
        raise RefusedError("unknown-verb")
    if rest[:1] in (("me",), ("us",)):
        raise RefusedError("elsewhere")
    rest = rest[:-1] if rest[1:] and rest[-1] in ("first", "next") else rest
    tokens = [*tag(words[:at], known), Token("VERB", VERBS[verb]), *tag(rest, known)]
    return goals_of(parse_command(tokens))


def is_fronted(words: Words) -> bool:
    """Whether a place or an exception comes before the verb."""
    return CLASSES.get(CLASSES.at(words)) in ("PREPOSITION", "EXCEPT") and not VERBS.at(words)


def opens_with_verb(words: Words, known: Lexicon) -> bool:
    """Whether the first word can only be a verb, known or not. "Bin" is one in "bin the cup"."""
    if not words or CLASSES.at(words):
        return bool(VERBS.at(words))
    return words[0] not in known.labels or bool(DETERMINERS.at(words, 1)) or words[1:2] == ("it",)


def noun_phrase(words: Words, known: Lexicon) -> tuple[Selector, ...]:
    """What the words may describe; none unless they are one noun phrase."""
    groups = noun_phrases(words, known)
    return groups[0] if len(groups) == 1 else ()


def noun_phrases(words: Words, known: Lexicon) -> tuple[tuple[Selector, ...], ...]:
    """The same for each of several, with "and" between them."""
    with suppress(RefusedError):
        if all(found := tuple(map(selectors_of, parse_groups(tag(words, known))))):
            return found
    return ()


def placings_in(words: Words, known: Lexicon) -> tuple[Expr, ...]:
    """The goals of an order that has no verb: "the cup on the stool"."""
    with suppress(RefusedError):
        if not VERBS.at(words) or known.names.at(words):
            goals = goals_of(parse_command([Token("VERB", "put"), *tag(words, known)]))
            return tuple(it for it in goals if conjuncts(it)[0][0] != "move")
    return ()


def places_in(words: Words, known: Lexicon) -> tuple[Expr, ...]:
    """Each `(RELATION MARK...)` that "on the stool" or "there" may be."""
    if CLASSES.get(CLASSES.at(words)) not in ("PREPOSITION", "THERE") and words[0] not in _SIDES:
        return ()
    goals = placings_in(("it", *words), known)
    return tuple((it[0], *it[2:]) for it in goals if it[0] != "and" and it[1] == "it" and it[2:])


def deeds_in(words: Words, known: Lexicon) -> tuple[Expr, ...]:
    """The goals of a clause under a negation, where "or" forbids both."""
    words = tuple("or" if word == "nor" else word for word in words)
    verb = VERBS.at(words)
    rest = words[len(verb) :]
    if rest[:1] in (("or",), (",",)) and VERBS.at(rest, 1):  # "move or touch the tire"
        return deeds_in(rest[1:], known)
    if verb[:1] in (("stack",), ("stacking",)) and not PREPOSITIONS.first_in(rest):
        words = (*verb, *(rest or ("anything",)), "on", "anything")
    found = _deed(tuple("and" if word == "or" else word for word in words), known)
    cuts = [at for at, word in enumerate(words) if word in ("or", "and", ",") and words[at + 1 :]]
    lost = any(it[0] == "move" for goal in found[:1] for it in conjuncts(goal))
    if found and not (lost and cuts and PREPOSITIONS.first_in(words[: cuts[-1]])):
        return found
    if not cuts or cuts[3:]:
        return ()
    head, tail = words[: cuts[-1] - (words[cuts[-1] - 1] == ",")], words[cuts[-1] + 1 :]
    if head[-1:] in PREPOSITIONS and (second := PREPOSITIONS.at(tail)):  # "on or in the bin"
        one, other = (*head, *tail[len(second) :]), (*head[:-1], *tail)
        return tuple(map(conjoin, zip(_deed(one, known), _deed(other, known), strict=False)))
    firsts = deeds_in(head, known)
    return tuple(conjoin((goal, more)) for goal in firsts for more in _also(goal, tail, known)[:2])


def _deed(words: Words, known: Lexicon) -> tuple[Expr, ...]:
    """ "Move the tire on the stool" more likely says which tire than where to."""
    try:
        goals = order_in(words, known)
    except RefusedError:
        return ()
    if VERBS.get(verb := VERBS.at(words)) == "move":
        with suppress(RefusedError):
            return order_in(("touch", *words[len(verb) :]), known) + goals
    return goals


def _also(goal: Expr, words: Words, known: Lexicon) -> list[Expr]:
    """What "or in the bin", "or the tire" or "or lift it" adds to a deed."""
    last = conjuncts(goal)[-1]
    if VERBS.at(words):
        return list(_deed(words, known))
    if places := places_in(words, known):
        return [(place[0], last[1], *place[1:]) for place in places]
    others = placings_in(words, known) if last[2:] else ()
    return [*others, *((*last[:-1], other) for other in noun_phrase(words, known))]


_SIDES = ("left", "right")
