"""What the grammar cannot list: noun phrases, people's names, numbers and quoted commands."""

from dataclasses import dataclass
from itertools import takewhile

from sal_ros.language.lexicon import longest
from sal_ros.language.questions.notation import OpenClass, Parses
from sal_ros.language.words import Words

MAX_NOUN = 4
MAX_NAME = 3
MAX_LETTERS = 60
WEIGHTY = frozenset({"not", "never", "if"})
"""Words that turn the sense of a line, and so are never passed over."""


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


_DETERMINERS = _words("the a an this that my your our these those")
_CLOSED = _DETERMINERS | _words(
    """i me you he she him her we us they them it his their its myself yourself someone somebody
    anyone anybody everyone everybody nobody something anything everything nothing what where why
    who whom whose when which how if whether unless until while because and or but so than as not
    no never yes am is are was were be been being do does did done doing have has had could would
    should shall might must on in onto into to from off of out up down at by for with about over
    under beside next near behind before after since during back away again there here now then
    just last first ago today yesterday tomorrow tonight later soon earlier recently lately usually
    normally always often ever already still also too very please exactly actually really
    originally previously currently once twice moved put picked placed dropped went go goes going
    think thinks thought happened said told asked yet ok okay previous original initial usual
    latest alone any some"""
)
# What people say that they are, other than their name.
_STATES = _words(
    """afraid alive all almost alone alright amazed angry annoyed anxious asleep awake awesome awful
    bad better big blind bored boss busy calm careful certain clever clueless clumsy cold
    comfortable cool crazy cross curious dead deaf dizzy drunk dumb early excellent famous fat fed
    fantastic cheerful cheery chilly giddy gloomy goofy groggy jolly messy moody peckish queasy
    silly shaky sore sweaty tense tipsy upstairs downstairs aware able unable keen
    fine free friend friendly full funny furious glad gone good grateful great grumpy guilty happy
    healthy home hot human hungry hurt ill impatient important inside kind late lazy left lonely
    lost lucky mad miserable nervous new nice old only outside patient perfect pleased poor positive
    pretty proud quite rather ready real right sad safe serious short shy sick sleepy slow small
    smart sorry stuck stupid super sure tall terrible thirsty through tired uncertain unhappy unsure
    unwell upset warm weak well worse wrong young robot person one two three red green blue yellow
    black white broken empty heavy stop help true false correct maybe anyway thanks hello hi bye
    come look stay sit stand wait see listen move place drop set leave bring click sign start
    anywhere somewhere french english german american vegan vegetarian retired neutral same"""
)
_NOT_NAMES = _CLOSED | _STATES
_ADJECTIVE_ENDINGS = ("ing", "ed", "ful", "less", "ous", "ble", "ish", "ive")
_COUNTS = "one two three four five six seven eight nine ten eleven twelve"
NUMBERS = {word: count for count, word in enumerate(_COUNTS.split(), 1)}
NUMBERS |= {"a": 1, "an": 1, "couple": 2, "few": 5, "fifteen": 15, "twenty": 20, "thirty": 30}


@dataclass(frozen=True)
class OpenClasses:
    names: frozenset[Words]
    """Of the things in the scene."""
    capitalised: frozenset[str]
    """The words that were typed with a capital."""

    def by_name(self) -> dict[str, OpenClass]:
        return {
            "NOUN": self._noun,
            "NAME": lambda words, at: self._name(words, at, _CLOSED),
            "LIKELY-NAME": self._likely_name,
            "CAPITALISED-NAME": self._capitalised_name,
            "VOCATIVE": lambda words, at: dict.fromkeys(self._capitalised_name(words, at), ()),
            "POSSESSOR": self._possessor,
            "SEEN": self._seen,
            "IT": _it,
            "...": _gap,
            "NUMBER": _number,
            "WORDS": _any_words,
            "ANY-WORD": lambda words, at: {at + 1: ()} if at < len(words) else {},
        }

    def _noun(self, words: Words, at: int) -> Parses:
        """A noun phrase as typed, with at most one phrase that says where it is."""
        ends = self._noun_ends(words, at)
        for end in list(ends):
            link = longest(_LINKS, words, end)
            ends += self._noun_ends(words, end + len(link)) if link else []
        return {end: (words[at:end],) for end in ends}

    def _noun_ends(self, words: Words, at: int) -> list[int]:
        start = at + (at < len(words) and words[at] in _DETERMINERS)
        known = longest(self.names, words, start)
        open_ = _run(words, start, MAX_NOUN, _CLOSED)
        return [start + len(known)] * bool(known) + list(open_)

    def _seen(self, words: Words, at: int) -> Parses:
        """The longest row of words from here that are all in the names of things in the scene."""
        named = {word for name in self.names for word in name}
        row = tuple(takewhile(lambda word: word.removesuffix("'s") in named, words[at:]))
        end = at + len(row)
        heads = {name[-1] for name in self.names}
        # A colour alone names a thing only as in "the blue one", and not in "the sky is blue".
        is_noun = row and (row[-1].removesuffix("'s") in heads or words[at - 1 : at] == ("the",))
        return {end: (row,)} if is_noun else {}

    def _possessor(self, words: Words, at: int) -> Parses:
        owns = at < len(words) and words[at].endswith("'s") and not self._seen(words, at)
        return {at + 1: (words[at : at + 1],)} if owns else {}

    def _name(self, words: Words, at: int, excluded: frozenset[str]) -> Parses:
        ends = _run(words, at, MAX_NAME, excluded)
        return {end: (words[at:end],) for end in ends if len("".join(words[at:end])) <= MAX_LETTERS}

    def _likely_name(self, words: Words, at: int) -> Parses:
        """Tells "i am ann lee" from "i am tired"."""
        found = self._capitalised_name(words, at)
        for end, word in enumerate(words[at : at + 2], at + 1):
            adjective = len(word) > 4 and word.endswith(_ADJECTIVE_ENDINGS)
            spelt = word.replace("-", "").isalpha() and len(word) <= MAX_LETTERS
            if adjective or word in _NOT_NAMES or not spelt:
                break
            found.setdefault(end, (words[at:end],))
        return found

    def _capitalised_name(self, words: Words, at: int) -> Parses:
        found = self._name(words, at, _NOT_NAMES)
        return {end: name for end, name in found.items() if self.capitalised >= {*words[at:end]}}


_LINKS = frozenset(
    (*relative, *preposition.split())
    for relative in ((), ("that", "is"), ("that", "was"), ("which", "is"))
    for preposition in ("on", "in", "beside", "next to", "under", "on top of", "of")
)


def _run(words: Words, at: int, most: int, excluded: frozenset[str]) -> range:
    """The ends of ever longer rows of words from here that are not excluded."""
    end = at
    while end < min(len(words), at + most) and words[end] not in excluded:
        end += 1
    return range(at + 1, end + 1)


def _number(words: Words, at: int) -> Parses:
    word = words[at] if at < len(words) else ""
    count = int(word) if word.isdecimal() and len(word) <= 4 else NUMBERS.get(word)
    return {} if count is None else {at + 1: (str(count),)}


def _it(words: Words, at: int) -> Parses:
    """The "it" that is a thing, unlike that of "who was it that…"."""
    empty = words[at - 1 : at] in (("is",), ("was",))
    return {at + 1: ("it",)} if words[at : at + 1] == ("it",) and not empty else {}


def _gap(words: Words, at: int) -> Parses:
    """No words or any, short of a negation or a condition."""
    return dict.fromkeys([at, *_run(words, at, len(words), WEIGHTY)], ())


def _any_words(words: Words, at: int) -> Parses:
    return {end: (words[at:end],) for end in range(at + 1, len(words) + 1)}
