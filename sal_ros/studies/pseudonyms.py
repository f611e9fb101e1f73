"""Numbers in the place of people's names, wherever a name or a part of one is written."""

import re
from collections.abc import Iterable, Iterator

from sal_ros.innerese import Expr, constituents, spell
from sal_ros.language import lexicon
from sal_ros.language.notation import frames
from sal_ros.language.tagging import CLASSES
from sal_ros.language.words import phrases
from sal_ros.memory.event import Event
from sal_ros.memory.names import words_in
from sal_ros.studies.turns import Row
from sal_ros.world.things import COLOURS

_PROSE = ("participant", "condition", "speaker", "heard", "meaning", "said", "operators", "reason")
_PRONOUNS = (("me",), ("him",))
_LETTERS = re.compile(r"[^\W\d_](?:[^\W\d_]|[\u0300-\u036f])*")
"""Without digits, so that a name is found in "ann01" too."""
_NAMING_THINGS = ("percept", "located", "taught", "christened")
_BEFORE_A_NAME = phrases(
    "thanks, you, hi, hello, hey, bye, goodbye, sorry, dear, tell, told, ask, asked, for, with, "
    "to, from, by, and, am, m, is, s, was, meet, me, friend, colleague, mr, mrs, ms, dr"
)
_AFTER_A_NAME = phrases(
    "s, said, says, wants, wanted, told, asked, asks, thinks, is, was, has, needs, likes, here, "
    "and, will, would, left, moved, put, took"
)


class Pseudonyms:
    """`person1` is the first whom the journal names, so a later export gives the same numbers."""

    def __init__(self, events: Iterable[Event]) -> None:
        self._people: dict[tuple[str, ...], str] = {}
        self._parts: dict[tuple[str, ...], str] = {}
        mentioned: set[str] = set()
        common = frames().vocabulary.union(*lexicon.VERBS, *lexicon.OPENERS, *CLASSES, COLOURS)
        for event in events:
            for name in _names_in(event):
                self._add(tuple(_words(name)))
            if event.kind == "heard":
                mentioned.update(_mentioned(event.text))
            elif event.kind in _NAMING_THINGS:
                common.update(_words(str(event.detail)))
        for word in mentioned - common:
            self._parts.setdefault((word,), "person")
        for (word,), pseudonym in list(self._parts.items()):
            if word[2:] and f"{word}s" not in common:
                self._parts.setdefault((f"{word}s",), pseudonym)  # "Anns turn"
        self._longest = max(map(len, self._people), default=1)

    def row(self, row: Row) -> Row:
        return row | {column: self.text(str(row[column])) for column in _PROSE}

    def text(self, text: str) -> str:
        found, words = list(_LETTERS.finditer(text)), _words(text)
        pieces, copied = [], 0
        for at, match in enumerate(found):
            for length in range(min(self._longest, len(found) - at), 0, -1):
                name = tuple(words[at : at + length])
                pseudonym = self._people.get(name) or self._parts.get(name)
                if pseudonym and match.start() >= copied:
                    pieces += [text[copied : match.start()], pseudonym]
                    copied = found[at + length - 1].end()
        return "".join([*pieces, text[copied:]])

    def _add(self, name: tuple[str, ...]) -> None:
        if name and name not in self._people:
            self._people[name] = pseudonym = f"person{len(self._people) + 1}"
            for word in (word for word in {*name, "".join(name)} if word[1:]):
                # A surname that two people share says nothing of which is meant.
                self._parts[word,] = "person" if (word,) in self._parts else pseudonym


def _words(text: str) -> list[str]:
    return ["".join(words_in(letters)) for letters in _LETTERS.findall(text)]


def _names_in(event: Event) -> list[str]:
    """Of who spoke, who was asked about, and a participant whose label is no code such as P07."""
    label = str(event.detail.get("participant", "")) if event.kind == "woke" else ""
    if len(label) < 2 or any(map(str.isdigit, label)):
        label = " ".join(word for word in label.split() if word[2:] and word.isalpha())
    meaning: Expr = event.expression("meaning") if event.kind == "heard" else ()
    marked = (part for part in constituents(meaning) if part[:1] == ("person",))
    asked_about = [spell(it[1:]).removesuffix("'s") for it in marked if it[1:] not in _PRONOUNS]
    return [event.person, *asked_about, label]


def _mentioned(line: str) -> Iterator[str]:
    """The words that may name someone in passing: "thanks dmitri" and "Dmitri wants it"."""
    for clause in re.split(r"[.!?,;:]", line):
        typed, words = _LETTERS.findall(clause), ["", *_words(clause), ""]
        for letters, before, word, after in zip(typed, words, words[1:], words[2:], strict=False):
            placed = (before,) in _BEFORE_A_NAME or (after,) in _AFTER_A_NAME
            called = not (before or after) and "," in line
            is_verb = not before and (after,) in CLASSES and not placed
            is_noun = (before,) in lexicon.DETERMINERS and not letters.istitle()
            if word[1:] and (letters.istitle() or placed or called) and not (is_verb or is_noun):
                yield word
