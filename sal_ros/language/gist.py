"""The order within a line that is not understood as a whole. It may be offered, never obeyed."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import dropwhile, takewhile

from sal_ros.language import lexicon
from sal_ros.language.intents import Part
from sal_ros.language.lexicon import Lexicon, without, without_courtesies
from sal_ros.language.reader import read
from sal_ros.language.words import Phrases, Words, phrases, spoken, unpunctuated

MAX_WORDS = 40

_WEIGHTY = Phrases(
    lexicon.FORBIDDING,
    lexicon.CONDITIONS,
    lexicon.OTHER_CLASSES["EXCEPT"],
    phrases("what, why, who, when, where, which, how, did, said, says, told, yesterday, ago, or"),
)
"""Words that may turn an order into something else, and so are never passed over."""
_MANNERS = Phrases(lexicon.HEDGES, lexicon.REQUESTS)
_SUBJECTS = phrases("i, we, he, she, they")
_VERBS = Phrases(lexicon.VERBS, phrases("bin, discard, ditch, dispose of, swap, clear, unstack"))


@dataclass(frozen=True)
class Gist:
    passed_over: Words
    orders: tuple[Part, ...]


def gist(words: Words, known: Lexicon) -> Gist | None:
    """The longest stretch of orders from the first verb to a mark, if it leaves no thing out."""
    for start, end in _stretches(words) if len(words) <= MAX_WORDS else ():
        before, kept, after = words[:start], words[start:end], words[end:]
        topic = _topic(before, known)
        if topic and "it" in kept:
            at = kept.index("it")
            kept = (*kept[:at], "the", *topic, *kept[at + 1 :])
        elif topic:
            continue
        rest = without(before + after, _MANNERS)
        if _topic(after, known) or _WEIGHTY.first_in(rest) or before[-1:] in _SUBJECTS:
            continue
        parts = read(spoken(kept), known)
        if all(part.kind in ("order", "call") for part in parts):
            lost = (unpunctuated(without_courtesies(it)) for it in (before, after))
            return Gist(max(lost, key=len), parts)
    return None


def _stretches(words: Words) -> Iterator[tuple[int, int]]:
    ends = [len(words), *(at for at in reversed(range(len(words))) if words[at] in ",.?")]
    verbs = (
        at for at in range(len(words)) if _VERBS.at(words, at) and words[at - 1 : at] != ("the",)
    )
    start = next(verbs, len(words))
    yield from ((start, end) for end in ends if start < end and end - start < len(words))


def _topic(words: Words, known: Lexicon) -> Words:
    """The first words that name a thing of the scene."""
    bare = (word.removesuffix("'s") for word in words)
    named = dropwhile(lambda word: word not in known.labels, bare)
    return tuple(takewhile(known.labels.__contains__, named))
