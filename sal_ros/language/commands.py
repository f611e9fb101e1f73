"""A line of English commands as Innerese."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice, product

from lark import Token

from sal_ros.innerese import Expr, spell
from sal_ros.language import lexicon
from sal_ros.language.attachment import MAX_READINGS, WHERE, Steps, command_readings, group_readings
from sal_ros.language.lexicon import longest
from sal_ros.language.syntax import parse_command, parse_groups
from sal_ros.language.tagging import mend_verb, tag, verb_at
from sal_ros.language.words import LanguageError, Words, check_line, unpunctuated, words_of

MAX_CLAUSES = 20

Clause = tuple[Steps, ...]
"""The readings of one clause, the likeliest first."""

_COURTESIES = lexicon.OPENERS | lexicon.FILLERS | {(",",)}
_JOINTS = lexicon.phrases("and, then, after that, afterwards") | {(",",)}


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
    return tuple(sequence(_plain([s for steps in choice for s in steps])) for choice in choices)


def descriptions(words: Words, names: Iterable[Expr] = ()) -> tuple[Expr, ...]:
    """The readings of one noun phrase. Raises LanguageError."""
    group, *others = parse_groups(tag(unpunctuated(words), _spelt(names)))
    if others or not (found := group_readings(group)):
        raise LanguageError("Please name one thing at a time.")
    return found


def destinations(words: Words, names: Iterable[Expr] = ()) -> tuple[tuple[Expr, ...], ...]:
    """The readings of "on the stool" or "the stool" as `(RELATION DESCRIPTION)`, if it has any."""
    lead = ("put", "it") if longest(lexicon.PREPOSITIONS, words) else ("put", "it", "to")
    try:
        [clause] = _clauses((*lead, *words), _spelt(names))
    except (LanguageError, ValueError):
        return ()
    facts = (steps[0][1] for steps in clause if len(steps) == 1)
    return tuple((fact[0], *fact[2:]) for fact in facts if fact[1] == "it" and fact[2] != WHERE)


def sequence(steps: Sequence[Expr]) -> Expr:
    """The one step, or `(then FIRST REST)`, which joins two as in the thesis."""
    return steps[0] if len(steps) == 1 else ("then", steps[0], sequence(steps[1:]))


def without_courtesies(words: Words) -> Words:
    """The words less the "well, could you please" before them and the "thanks" after."""
    while opener := longest(_COURTESIES, words):
        words = words[len(opener) :]
    for at in range(len(words) - 1, max(0, len(words) - 12), -1):
        tail = words[at:]
        closes = tail in lexicon.CLOSERS and words[at - 1] == ","
        if closes or tail in lexicon.FILLERS or not unpunctuated(tail):
            words = words[:at]
    return words


def _spelt(names: Iterable[Expr]) -> frozenset[Words]:
    return frozenset(tuple(spell(name).split()) for name in names)


@lru_cache(maxsize=1024)
def _clauses(words: Words, names: frozenset[Words]) -> tuple[Clause, ...]:
    parts = []
    for sentence in _sentences(words):
        _check_mood(sentence, names)
        parts += filter(None, map(without_courtesies, _split(sentence)))
    if not parts:
        raise LanguageError("You did not say what I should do.")
    if len(parts) > MAX_CLAUSES:
        raise LanguageError(f"That is more than {MAX_CLAUSES} commands in one line.")
    return tuple(command_readings(parse_command(_tokens(part, names))) for part in parts)


def _sentences(words: Words) -> Iterator[Words]:
    start = 0
    for at, word in enumerate(words, 1):
        if word in ".?" or at == len(words):
            if unpunctuated(words[start:at]):
                yield words[start:at]
            start = at


def _check_mood(sentence: Words, names: frozenset[Words]) -> None:
    """Raises LanguageError for a question, a negation or a condition."""
    core = without_courtesies(sentence)
    harmless = (
        names | lexicon.FILLERS | lexicon.OPENERS | frozenset(lexicon.OTHER_CLASSES["EXCEPT"])
    )
    at = 0
    while at < len(core):
        if skipped := longest(harmless, core, at):
            at += len(skipped)
        elif longest(lexicon.NEGATIONS, core, at):
            raise LanguageError("That says what not to do, so I will not act on it.")
        elif at == 0 and core[:1] in lexicon.QUESTION_WORDS and core[:2] != ("do", "not"):
            raise LanguageError("That is a question that I do not know how to answer.")
        elif condition := longest(lexicon.CONDITIONS, core, at):
            said = " ".join(condition)
            raise LanguageError(
                f'I cannot act on a condition such as "{said}"; tell me when it is time.'
            )
        else:
            at += 1
    polite = any(longest(lexicon.REQUESTS, sentence, at) for at in range(len(sentence)))
    if sentence[-1] == "?" and not polite and verb_at(core):
        raise LanguageError("That is a question, so I will not act on it.")


def _split(sentence: Words) -> Iterator[Words]:
    """Cut before each verb that follows "and", "then" or a comma."""
    start = at = 0
    while at < len(sentence):
        if longest(_JOINTS, sentence, at):
            after = at
            while joint := longest(_COURTESIES, sentence, after):
                after += len(joint)
            before = sentence[start:at]
            if not without_courtesies(before) or _is_setting(before):
                at = after
                continue
            if "then" in sentence[at:after] or _opens_clause(sentence[after : after + 4]):
                yield before
                start = after
            at = after
        else:
            at += 1
    yield sentence[start:]


def _opens_clause(words: Words) -> bool:
    if verb_at(words):
        return True
    # "... and open the door": a bare word before an article can only be a verb.
    return [token.type for token in tag(words)[:2]] == ["WORD", "DETERMINER"] or words[1:2] == (
        "it",
    )


def _is_setting(words: Words) -> bool:
    """Whether this is the "on the stool" of "on the stool, put the jug"."""
    words = without_courtesies(words)
    if len(words) > 12 or not longest(lexicon.PREPOSITIONS, words):
        return False
    return not any(verb_at(words, at) for at in range(len(words)))


def _tokens(clause: Words, names: frozenset[Words]) -> list[Token]:
    at = 0
    if longest(lexicon.PREPOSITIONS, clause):
        at = next((at for at in range(2, len(clause)) if verb_at(clause, at)), 0)
    elif not verb_at(clause):
        clause = _as_order(clause) or (mend_verb(clause[0]), *clause[1:])
    if not (verb := verb_at(clause, at)):
        is_name = any(clause[0] in name for name in names)
        if not is_name and [token.type for token in tag(clause[:1])] == ["WORD"]:
            raise UnknownVerbError(clause)
        raise LanguageError('I found no command in that; say "help" for what I understand.')
    rest = clause[at + len(verb) :]
    if rest[:1] in (("me",), ("us",)):
        raise LanguageError("I cannot hand things to people, only pick them up and put them down.")
    return [*tag(clause[:at], names), Token("VERB", lexicon.VERBS[verb]), *tag(rest, names)]


def _as_order(clause: Words) -> Words:
    """ "The jug should go on the stool" as "put the jug on the stool"."""
    for at in range(1, len(clause) if longest(lexicon.DETERMINERS, clause) else 0):
        if obligation := longest(lexicon.OBLIGATIONS, clause, at):
            return ("put", *clause[:at], *clause[at + len(obligation) :])
    return ()


def _plain(steps: Sequence[Expr]) -> list[Expr]:
    """The steps with "it" spelt out where the line itself says what it is."""
    plain: list[Expr] = []
    last: Expr = "it"
    for step in map(_definite, steps):
        match step:
            case ("pick", thing):
                last = last if thing in ("it", "them") and plain else thing
                plain.append(("pick", last))
            case ("place", (relation, thing, *where)):
                if WHERE in where:
                    raise LanguageError("You did not say where it should go.")
                where = [last if place == "it" else place for place in where]
                last = last if thing in ("it", "them") and plain else thing
                plain.append(("place", (relation, last, *where)))
    return plain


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
