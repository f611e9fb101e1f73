"""Two wordings of one thing as symbols for the rule learner, and the rules it forms as lessons.

A noun phrase is one symbol, and those symbols are the class whose members stand for each other.
"""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from sal_ros.language import lexicon
from sal_ros.language.tagging import CLASSES
from sal_ros.language.words import Phrases, Words, phrases
from sal_ros.rules import AbstractSequence, Symbols, TransformationRule, Variable, analogies
from sal_ros.rules.learning.analogy import NAMES, REST, START
from sal_ros.teaching.wordings import Scope, Wording

_STAND_INS = phrases("it, them, something, anything").keys()
_FUNCTION_WORDS = Phrases(
    {it: kind for it, kind in CLASSES.items() if kind != "DETERMINER" and it not in _STAND_INS}
)
_THING = "#"
"""What the symbol of a noun phrase starts with."""

_Cut = list[tuple[str, Words]]
"""A clause's symbols, each with its words."""


class _Noun(NamedTuple):
    """A noun phrase: where it stands, and its words less the determiner."""

    start: int
    end: int
    name: Words


def defined(phrase: Words, meaning: Words) -> Wording:
    """The two as whole clauses, with a slot for each thing that both name."""
    if not _nouns(phrase) and (theirs := _nouns(meaning)) and theirs[0].name in _STAND_INS:
        phrase = (*phrase, *theirs[0].name)  # "Stow means put it on the stool"
    found = _formed(*_cut(phrase, meaning), ())
    return next((it for it in found if it.scope == "clause"), Wording(phrase, meaning, "clause"))


def learned(
    unknown: Words, known: Words, examples: Iterable[tuple[Words, Collection[Words]]] = ()
) -> Wording | None:
    """The widest rule that makes one command the other, if they have anything in common.

    It goes against none of the `examples`: other commands, each with ways to say what it meant.
    """
    ours, theirs = _cut(unknown, known)
    things = [[it for it in side if it[0].startswith(_THING)] for side in (ours, theirs)]
    if lexicon.VERBS.at(unknown) and _STAND_INS.isdisjoint(it for _, it in things[0] + things[1]):
        # The verb is understood, so only a name can have been in the way.
        for lesson in _formed(things[0], things[1], ()):
            if lesson.scope == "words":
                return lesson
    if set(_symbols(things[0])).isdisjoint(_symbols(things[1])):
        return None
    cuts = ([_cut(words, meant) for meant in meanings] for words, meanings in examples)
    others = [(_symbols(each[0][0]), {_symbols(it[1]) for it in each}) for each in cuts]
    # A verb that the robot knows keeps its meaning in other sentences.
    scopes = ("clause",) if lexicon.VERBS.at(unknown) else ("clause", "verb")
    return next((it for it in _formed(ours, theirs, others) if it.scope in scopes), None)


def with_object(meaning: Words) -> Words:
    """ "Put on the stool" as "put it on the stool"; any other meaning as it is."""
    verb = lexicon.VERBS.at(meaning)
    if verb and lexicon.PREPOSITIONS.at(meaning, len(verb)) and _nouns(meaning):
        return (*verb, "it", *meaning[len(verb) :])
    return meaning


def by_words(phrase: Words, meaning: Words) -> Wording:
    """The two as words that may stand anywhere, less the articles before names."""
    phrase, meaning = (
        side[1:] if side[0] in ("the", "a", "an", "my") and side[1:] else side
        for side in (phrase, meaning)
    )
    return Wording(phrase, meaning, "words")


def names_nothing(words: Words) -> bool:
    """Whether the clause is only a verb, perhaps with particles."""
    return not _nouns(words)


def is_fragment(words: Words) -> bool:
    """Whether these could be a name or a place, unlike the "juggle the" of an unknown command."""
    opens_as_verb = not _FUNCTION_WORDS.at(words) and not lexicon.DETERMINERS.at(words)
    return not (opens_as_verb and (lexicon.DETERMINERS.at(words, 1) or words[1:2] == ("it",)))


def _formed(
    ours: _Cut, theirs: _Cut, others: Iterable[tuple[Symbols, Collection[Symbols]]]
) -> Iterator[Wording]:
    members = {symbol for symbol, _ in ours + theirs if symbol.startswith(_THING)}
    for rule in analogies(_symbols(ours), _symbols(theirs), members, list(others)):
        scope = _scope(rule)
        phrase, meaning = _words(rule.left, ours, scope), _words(rule.right, theirs, scope)
        if any(word not in NAMES for word in phrase):
            yield Wording(phrase, meaning, scope, examples=rule.evidence.hits)


def _scope(rule: TransformationRule) -> Scope:
    elements = rule.left.elements
    return "words" if START in elements else "verb" if REST in elements else "clause"


def _words(side: AbstractSequence, cut: _Cut, scope: Scope) -> Words:
    said = dict(reversed(cut))
    words: Words = ()
    for element in side.elements:
        if isinstance(element, str):
            words += tuple(element[1:].split()) if scope == "words" else said[element]
        elif isinstance(element, Variable) and element.name in NAMES:
            words += (element.name,)
    return words


def _symbols(cut: _Cut) -> Symbols:
    return tuple(symbol for symbol, _ in cut)


def _cut(phrase: Words, meaning: Words) -> tuple[_Cut, _Cut]:
    """Noun phrases that speak of one thing get one symbol."""
    theirs = _nouns(meaning)
    ours = _nouns(phrase, [noun.name for noun in theirs])
    left = {noun: noun.name for noun in ours}
    right = {noun: noun.name for noun in theirs}
    for noun in ours:
        same = [it for it in theirs if _same(noun, it) and it.name not in left.values()]
        if same and noun.name not in right.values():
            left[noun] = same[0].name
    unmatched = [noun for noun in theirs if noun.name not in left.values()]
    if ours and theirs[:1] == unmatched[:1] != [] and theirs[0].name in _STAND_INS:
        right[theirs[0]] = left[ours[0]]  # "Stow the jug means put it on the stool"
    elif unmatched and theirs[-1] == unmatched[-1] and theirs[-1].name == ("it",):
        vague = (noun.name for noun in ours if noun.name in _STAND_INS)
        right[theirs[-1]] = next(vague, ("it",))  # "To hide something, put the tire on it"
    return _chunks(phrase, left), _chunks(meaning, right)


def _chunks(words: Words, nouns: dict[_Noun, Words]) -> _Cut:
    cut: _Cut = [(word, (word,)) for word in words]
    for noun in sorted(nouns, reverse=True):
        symbol = _THING + " ".join(nouns[noun])
        cut[noun.start : noun.end] = [(symbol, words[noun.start : noun.end])]
    return cut


def _nouns(clause: Words, names: Collection[Words] = ()) -> list[_Noun]:
    """The noun phrases. The first word is taken for a verb unless it begins one of the `names`."""
    nouns, named = [], phrases(names)
    subject = named.at(clause, len(lexicon.DETERMINERS.at(clause)))
    at = len(lexicon.VERBS.at(clause)) or 1
    at = 0 if subject and not (lexicon.DETERMINERS.at(clause, 1) or clause[1:2] == ("it",)) else at
    while at < len(clause):
        if clause[at - 1] in ("and", "then", ",") and (verb := lexicon.VERBS.at(clause, at)):
            at += len(verb)
            continue
        start, first = at, at + len(lexicon.DETERMINERS.at(clause, at))
        at = first
        while at < len(clause) and not (
            _FUNCTION_WORDS.at(clause, at) or lexicon.DETERMINERS.at(clause, at)
        ):
            at += 1
        # Strange words beside a name are no part of it, unless they stand after its article.
        starts = range(first, first + 1 if first > start else at)
        if (found := next((it for it in starts if named.at(clause, it)), None)) is not None:
            start = start if found == first else found
            first, at = found, found + len(named.at(clause, found))
        if at > first:
            nouns.append(_Noun(start, at, clause[first:at]))
        elif at == start:
            at += len(_FUNCTION_WORDS.at(clause, at))
    return nouns


def _same(one: _Noun, other: _Noun) -> bool:
    """ "The jug" may be "the oil jug", but "the red block" is not "the blue block"."""
    short, long = sorted((one.name, other.name), key=len)
    return long[-len(short) :] == short
