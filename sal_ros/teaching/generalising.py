"""From two wordings of one thing to a rule that holds for other things too."""

from typing import NamedTuple

from sal_ros.language import lexicon
from sal_ros.language.tagging import CLASSES
from sal_ros.language.words import Phrases, Words, phrases
from sal_ros.teaching.wordings import SLOTS, Wording

_STAND_INS = phrases("it, them, something, anything").keys()
_FUNCTION_WORDS = Phrases(
    {it: kind for it, kind in CLASSES.items() if kind != "DETERMINER" and it not in _STAND_INS}
)


class _Noun(NamedTuple):
    """A noun phrase: where it stands, and its words less the determiner."""

    start: int
    end: int
    name: Words


def by_clause(phrase: Words, meaning: Words) -> Wording:
    """The two as whole clauses, with a slot for each thing that both name."""
    ours, theirs = _nouns(phrase), _nouns(meaning)
    pairs = [(noun, [other for other in theirs if _same(noun, other)]) for noun in ours]
    if theirs and theirs[0].name in _STAND_INS and not any(theirs[0] in same for _, same in pairs):
        # "Stow the jug means put it on the stool", and "stow means put it on the stool".
        if not ours:
            return by_clause((*phrase, *theirs[0].name), meaning)
        pairs[0][1].append(theirs[0])
    elif theirs and theirs[-1].name == ("it",):  # "To hide something, put the tire on it"
        for noun, same in pairs:
            same += theirs[-1:] * (noun.name in _STAND_INS and not same)
    left: dict[_Noun, str] = {}
    right: dict[_Noun, str] = {}
    for noun, same in pairs:
        exact = [other for other in same if other.name == noun.name or other.name in _STAND_INS]
        if (free := [other for other in exact or same if other not in right]) and SLOTS[
            len(left) :
        ]:
            left[noun] = SLOTS[len(left)]
            right |= dict.fromkeys(free, left[noun])
    return Wording(_slotted(phrase, left), _slotted(meaning, right), "clause")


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


def by_difference(unknown: Words, known: Words) -> Wording | None:
    """The narrowest rule that turns one command into the other, if they have anything in common."""
    ours, theirs = _nouns(unknown), _nouns(known)
    if not ours or not theirs:
        return None
    lesson = by_clause(unknown, known)
    phrase, meaning = (
        side[side.index("X") :] if "X" in side else () for side in (lesson.phrase, lesson.meaning)
    )
    if not lexicon.VERBS.at(unknown):
        if phrase and phrase == meaning:
            return Wording(lesson.phrase[: -len(phrase)], lesson.meaning[: -len(phrase)], "verb")
    elif len(ours) == len(theirs):
        unlike = [(a.name, b.name) for a, b in zip(ours, theirs, strict=True) if not _same(a, b)]
        if len(unlike) == 1 and _STAND_INS.isdisjoint(unlike[0]):
            return Wording(*unlike[0], "words")
    return lesson if phrase else None


def names_nothing(words: Words) -> bool:
    """Whether the clause is only a verb, perhaps with particles."""
    return not _nouns(words)


def is_fragment(words: Words) -> bool:
    """Whether these could be a name or a place, unlike the "juggle the" of an unknown command."""
    opens_as_verb = not _FUNCTION_WORDS.at(words) and not lexicon.DETERMINERS.at(words)
    return not (opens_as_verb and (lexicon.DETERMINERS.at(words, 1) or words[1:2] == ("it",)))


def _nouns(clause: Words) -> list[_Noun]:
    """The noun phrases after the first word, which is taken for a verb even if it is new."""
    nouns = []
    at = len(lexicon.VERBS.at(clause)) or 1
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
        if at > first:
            nouns.append(_Noun(start, at, clause[first:at]))
        elif at == start:
            at += len(_FUNCTION_WORDS.at(clause, at))
    return nouns


def _same(one: _Noun, other: _Noun) -> bool:
    """ "The jug" may be "the oil jug", but "the red block" is not "the blue block"."""
    short, long = sorted((one.name, other.name), key=len)
    return long[-len(short) :] == short


def _slotted(words: Words, slots: dict[_Noun, str]) -> Words:
    for noun in sorted(slots, reverse=True):
        words = (*words[: noun.start], slots[noun], *words[noun.end :])
    return words
