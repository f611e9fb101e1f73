"""A line of English commands as Innerese."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain, islice, product

from lark import Token

from sal_ros.innerese import Expr, spell
from sal_ros.language import lexicon
from sal_ros.language.attachment import (
    MAX_READINGS,
    WHERE,
    Act,
    Reading,
    command_readings,
    group_readings,
)
from sal_ros.language.lexicon import longest
from sal_ros.language.sentences import has_preposition, orders_in
from sal_ros.language.syntax import parse_command, parse_groups
from sal_ros.language.tagging import mend_verb, tag, verb_at
from sal_ros.language.words import LanguageError, Words, check_line, unpunctuated, words_of

MAX_CLAUSES = 20

Clause = tuple[Reading, ...]
"""The readings of one clause, the likeliest first."""


class UnknownVerbError(LanguageError):
    """An order to do something that is neither picking nor placing."""

    def __init__(self, words: Words) -> None:
        super().__init__(f'I do not know what "{words[0][:40]}" means; say "help" for what I do.')
        self.words = words


def clauses(text: str, names: Iterable[Expr] = ()) -> tuple[Clause, ...]:
    """The line's clauses in order. Raises LanguageError unless all of it is a plain command.

    The scene's `names` are read as names even where they hold a word such as "up" or "and".
    """
    check_line(text)
    return _clauses(words_of(text), _spelt(names))


def readings(text: str, names: Iterable[Expr] = ()) -> tuple[Expr, ...]:
    """What a command may mean where no scene can choose, likeliest first. Raises LanguageError."""
    choices = islice(product(*clauses(text, names)), MAX_READINGS)
    return tuple(sequence([*_plain([*chain(*choice)])]) for choice in choices)


def descriptions(words: Words, names: Iterable[Expr] = ()) -> tuple[Expr, ...]:
    """The readings of one noun phrase. Raises LanguageError."""
    group, *others = parse_groups(tag(unpunctuated(words), _spelt(names)))
    if others or not (found := group_readings(group)):
        raise LanguageError("Please name one thing at a time.")
    return found


def destinations(words: Words, names: Iterable[Expr] = ()) -> tuple[Act, ...]:
    """The readings of "on the stool" or "the stool" as a place for "it", if it has any."""
    lead = ("put", "it") if longest(lexicon.PREPOSITIONS, words) else ("put", "it", "to")
    try:
        clause, *more = _clauses((*lead, *words), _spelt(names))
    except LanguageError:
        return ()
    acts = (act for act, *others in clause if not (others or more))
    return tuple(act for act in acts if act.theme == "it" and WHERE not in act.places)


def sequence(steps: Sequence[Expr]) -> Expr:
    """The one step, or `(then FIRST REST)`, which joins two as in the thesis."""
    return steps[0] if len(steps) == 1 else ("then", steps[0], sequence(steps[1:]))


def _spelt(names: Iterable[Expr]) -> frozenset[Words]:
    return frozenset(tuple(spell(name).split()) for name in names)


@lru_cache(maxsize=1024)
def _clauses(words: Words, names: frozenset[Words]) -> tuple[Clause, ...]:
    parts = list(orders_in(words, names))
    if not parts:
        raise LanguageError("You did not say what I should do.")
    if len(parts) > MAX_CLAUSES:
        raise LanguageError(f"That is more than {MAX_CLAUSES} commands in one line.")
    found: list[Clause] = []
    for part in parts:
        # After a full stop, "The red one." is more likely to say which thing was meant.
        joined = found and " ".join((".", *part)) not in " ".join(words)
        gapped = joined and longest(lexicon.DETERMINERS, part) and not _as_order(part)
        found.append(_likewise(part, found[-1], names) if gapped else _clause(part, names))
    if sum(map(len, found)) > 2 * MAX_READINGS:
        raise LanguageError("That line can be read in too many ways; please say it in steps.")
    return tuple(found)


def _clause(words: Words, names: frozenset[Words]) -> Clause:
    return command_readings(parse_command(_tokens(words, names)))


def _likewise(words: Words, before: Clause, names: frozenset[Words]) -> Clause:
    """A clause with no verb, as in "..., then the tire", takes what it lacks from the last."""
    if before[0][-1].places and has_preposition(words):
        return _clause(("put", *words), names)
    models = dict.fromkeys(reading[-1] for reading in before)
    themes = _clause(("pick", *words), names)
    alike = (tuple(replace(m, theme=act.theme) for act in acts) for m in models for acts in themes)
    return tuple(dict.fromkeys(islice(alike, MAX_READINGS)))


def _tokens(clause: Words, names: frozenset[Words]) -> list[Token]:
    at = 0
    if longest(lexicon.PREPOSITIONS, clause):
        at = next((at for at in range(2, len(clause)) if verb_at(clause, at)), 0)
    elif not verb_at(clause):
        clause = _as_order(clause) or (mend_verb(clause[0]), *clause[1:])
    if not (verb := verb_at(clause, at)):
        # "Bin" is a verb in "bin the cup".
        is_name = any(clause[0] in name for name in names)
        is_name &= not longest(lexicon.DETERMINERS, clause, 1)
        if not is_name and [token.type for token in tag(clause[:1])] == ["WORD"]:
            raise UnknownVerbError(clause)
        raise LanguageError('I found no command in that; say "help" for what I understand.')
    rest = clause[at + len(verb) :]
    handing = verb[0] in ("hand", "pass") and ("over",) in (rest[:1], rest[-1:])
    if rest[:1] in (("me",), ("us",)) or (handing and "to" not in rest):
        raise LanguageError("I cannot hand things to people, only pick them up and put them down.")
    return [*tag(clause[:at], names), Token("VERB", lexicon.VERBS[verb]), *tag(rest, names)]


def _as_order(clause: Words) -> Words:
    """Reword "the jug should go on the stool" as "put the jug on the stool"."""
    for at in range(1, len(clause) if longest(lexicon.DETERMINERS, clause) else 0):
        if obligation := longest(lexicon.OBLIGATIONS, clause, at):
            return ("put", *clause[:at], *clause[at + len(obligation) :])
    return ()


def _plain(acts: Sequence[Act]) -> Iterator[Expr]:
    """Their operators, with "it" spelt out where the line itself says what it is."""
    last: Expr = "it"
    for at, act in enumerate(acts):
        if WHERE in act.places:
            raise LanguageError("You did not say where it should go.")
        places = tuple(last if place == "it" else place for place in act.places)
        last = last if act.theme in ("it", "them") and at else act.theme
        yield _definite(Act(last, act.relation, places).operator)


def _definite(expression: Expr) -> Expr:
    """Without a scene to choose from, "a cup" says no more than "cup"."""
    match expression:
        case ("any", noun):
            return noun
        case ("any", *words):
            return tuple(words)
        case tuple():
            return tuple(map(_definite, expression))
    return expression
