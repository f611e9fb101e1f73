"""How a task is asked for: its words, with a slot for each list of things that it is about."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from sal_ros.language import english, lexicon
from sal_ros.language.clauses import noun_phrase
from sal_ros.language.lexicon import DETERMINERS, Lexicon
from sal_ros.language.tagging import CLASSES
from sal_ros.language.words import Phrases, Words, phrases
from sal_ros.world.selectors import Scope

SLOT = "_"
MAX_WORDS = 30

_JOINERS = ("and", ",", "with", "for")
_OPTIONAL = {"a", "an", "the", "another", "me", "us", "up", "off", "out", "over", "around", "all"}
_PARTICLES = {"away", "aside", "down", "back", "together", "apart"}
_OF = ("of", "with", "from", "using")
_BREAKS = Phrases(
    {phrase: kind for phrase, kind in CLASSES.items() if kind != "PRONOUN"},
    phrases("me, us, together, apart"),
)

Span = tuple[int, int]


@dataclass(frozen=True)
class Call:
    phrase: Words
    """With SLOT in the place of each list."""
    arguments: tuple[tuple[Words, ...], ...]
    """The noun phrases in each slot."""
    joiner: str = "and"
    """The word before a list's last member, as in "cover the jug with the tire"."""

    @property
    def text(self) -> str:
        lists = (english.listing(names, self.joiner) for names in self.names)
        return " ".join(next(lists) if word == SLOT else word for word in self.phrase)

    @property
    def names(self) -> list[list[str]]:
        return [[" ".join(words) for words in members] for members in self.arguments]


def name_spans(words: Words) -> Iterator[Span]:
    """The runs of words that may name something. The first word is a verb, known or not."""
    at = 1
    while at < len(words):
        start = at
        while determiner := DETERMINERS.at(words, at):
            at += len(determiner)
        first = at
        while at < len(words) and not _BREAKS.at(words, at):
            at += 1
        if at > first or words[start:at] in (("a",), ("this",), ("that",), ("these",), ("those",)):
            yield start, at
        at = max(at, start + 1)


def call_with(words: Words, spans: Sequence[Span]) -> Call:
    """The call whose arguments are at these places."""
    phrase: list[str] = []
    slots: list[list[Words]] = []
    at, joiner = 0, "and"
    for start, end in spans:
        between = words[at:start]
        if slots and between and set(between) <= set(_JOINERS):
            slots[-1].append(words[start:end])
            joiner = between[-1].replace(",", "and")
        else:
            phrase += [*between, SLOT]
            slots.append([words[start:end]])
        at = end
    literal = tuple(word for word in (*phrase, *words[at:]) if word != ",")
    return Call(literal, tuple(map(tuple, slots)), joiner)


def first_call(words: Words, scope: Scope, known: Lexicon) -> Call:
    """An unknown task's call: whatever names something in the world is an argument."""

    def fitting(start: int, end: int) -> list[tuple[int, str | int]]:
        found = ((scope.select(it), it) for it in noun_phrase(words[start:end], known))
        return [(len(things), scope.how_many(it)) for things, it in found if things]

    spans: list[Span] = []
    runs = list(name_spans(words))
    for at, (start, end) in enumerate(runs):
        if spans and start < spans[-1][1]:
            continue
        stops = (stop for stop in range(end, start, -1) if fitting(start, stop))
        stop = next(stops, 0)
        further = runs[at + 1][1] if runs[at + 1 :] else end
        count, asked = fitting(start, stop)[0] if stop else (0, "")
        if count > 1 and asked == "one" and fitting(start, further):
            stop = further  # "the block on the stool"
        if stop or (spans and words[spans[-1][1] : start] == ("and",)):
            spans.append((start, stop or end))
    return call_with(words, spans)


def gist(phrase: Words) -> Words:
    """What must be said for the phrase to be meant: "clear off" is "clear"; particles go last."""
    kept = ("of" if word in _OF else word for word in phrase if word not in _OPTIONAL)
    return tuple(sorted(kept, key=_PARTICLES.__contains__))


def call_in(words: Words, known: Lexicon) -> Call | None:
    """The call of a taught task; of the one with the most words of its own, if several."""

    def is_noun(run: Words) -> bool:
        return run[-1] not in _OPTIONAL - {"a"} and bool(noun_phrase(run, known))

    tasks = [phrase for phrase in known.tasks if phrase[:1] == words[:1]]
    tasks.sort(key=lambda phrase: -sum(2 - (word == SLOT) for word in gist(phrase)))
    return next(filter(None, (_call_of(phrase, words, is_noun) for phrase in tasks)), None)


def _call_of(phrase: Words, words: Words, is_noun: Callable[[Words], bool]) -> Call | None:
    """The call that the words make, if they are this phrase with things in its slots."""
    if len(words) > MAX_WORDS:
        return None
    for at, word in enumerate(words[1:-1], 1):
        if word in _PARTICLES and gist(phrase)[-1] == word:
            words = (*words[:at], *words[at + 1 :], word)  # "put away the cup"
            break
    for spans in _alignments(gist(phrase), words, 0, is_noun):
        found = call_with(words, spans)
        if len(found.arguments) == phrase.count(SLOT):
            return Call(phrase, found.arguments, found.joiner)
    return None


def _alignments(
    wanted: Words, words: Words, at: int, is_noun: Callable[[Words], bool]
) -> Iterator[tuple[Span, ...]]:
    if at == len(words):
        if not wanted:
            yield ()
        return
    if wanted[:1] == (SLOT,):
        for end in range(at + 1, len(words) + 1):
            if is_noun(words[at:end]):
                joint = len(list(takewhile(_JOINERS.__contains__, words[end:-1])))
                rests = [(wanted, end + joint)] if joint else []
                for rest, start in (*rests, (wanted[1:], end)):
                    for spans in _alignments(rest, words, start, is_noun):
                        yield ((at, end), *spans)
    elif wanted and gist(words[at : at + 1]) == wanted[:1]:
        yield from _alignments(wanted[1:], words, at + 1, is_noun)
    if words[at] in _OPTIONAL or words[at : at + 1] in lexicon.FILLERS or words[at] == ",":
        yield from _alignments(wanted, words, at + 1, is_noun)
