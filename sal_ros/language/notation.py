"""The notation of the files in frames/, which hold the wordings of every kind of sentence.

    name: a b | c       a rule that yields `(name PARTS…)`, or the bare name if it has no parts
    name.other: a b     the same, for a second rule that yields `name`
    name = a b | c      a rule that only passes its parts on
        d e             an indented line is one more alternative
    <name>  [maybe]  (this one | that)  this/that
    <NOUN>              an open class: see open_classes.py

Words are written bare, since with several hundred of them in quotes the frames could not be read as
English. Earlier alternatives are likelier, and no rule may be left-recursive.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TypeAlias

from sal_ros.innerese import Expr
from sal_ros.language import lexicon

Item: TypeAlias = "frozenset[str] | str | Choice"
"""Any of some words, the name of a rule or an open class, or a choice."""
Choice: TypeAlias = tuple[tuple[Item, ...], ...]

_RULE = re.compile(r"^([\w.-]+)(:| =)(.*(?:\n .*)*)", re.MULTILINE)
_TOKEN = re.compile(r"[][()|]|[^][()|\s]+")


@dataclass(frozen=True)
class Rule:
    choice: Choice
    labelled: bool


class Grammar:
    def __init__(self, text: str) -> None:
        self.vocabulary: set[str] = set()
        self._needs: dict[Choice | int, list[list[frozenset[str]]]] = {}
        self.rules: dict[str, Rule] = {}
        for name, sign, body in _RULE.findall(text):
            if name in self.rules:
                raise ValueError(f"The frames have two rules called {name}.")
            tokens = _TOKEN.findall(body.strip().replace("\n", "|"))
            self.rules[name] = Rule(self._choice(iter(tokens)), sign == ":")

    def needs(self, choice: Choice) -> list[list[frozenset[str]]]:
        """For each alternative, sets of words: a line must have one of each. Rarest first."""
        if (key := id(choice) if choice[1:] else choice) not in self._needs:
            self._needs[key] = [[] for _ in choice]  # A rule may refer to itself.
            found = (filter(None, map(self._needed, row)) for row in choice)
            self._needs[key] = [sorted(row, key=_commonness) for row in found]
        return self._needs[key]

    def _needed(self, item: Item) -> frozenset[str]:
        if isinstance(item, frozenset):
            return item
        if isinstance(item, str) and item not in self.rules:
            return frozenset()
        rows = self.needs(self.rules[item].choice if isinstance(item, str) else item)
        return frozenset().union(*(row[0] for row in rows)) if all(rows) else frozenset()

    def _choice(self, tokens: Iterator[str]) -> Choice:
        """The alternatives up to the next closing bracket."""
        alternatives: list[list[Item]] = [[]]
        for token in tokens:
            if token in ")]":
                break
            if token == "|":
                alternatives.append([])
            elif token in "([":
                inner = self._choice(tokens)
                alternatives[-1].append((*inner, ()) if token == "[" else inner)
            elif token.startswith("<"):
                alternatives[-1].append(token.strip("<>"))
            else:
                self.vocabulary.update(token.split("/"))
                alternatives[-1].append(frozenset(token.split("/")))
        return tuple(map(tuple, alternatives))


_COMMON = frozenset().union(*lexicon.VERBS, *lexicon.PREPOSITIONS, *lexicon.DETERMINERS, ["it"])


def _commonness(words: frozenset[str]) -> int:
    return len(words) + 100 * len(words & _COMMON)


def labelled(rule: str, parts: tuple[Expr, ...]) -> Expr:
    label = rule.partition(".")[0]
    return (label, *parts) if parts else label


@cache
def frames() -> Grammar:
    """With `<put>` and `<take>` for the lexicon's verbs, and `<onto>` for its words for resting."""
    tables = {
        "put": (lexicon.VERBS, ("put", "move", "drop", "get")),
        "take": (lexicon.VERBS, ("take", "get", "remove", "move")),
        "onto": (lexicon.PREPOSITIONS, ("on", "in", "onto", "into", "to")),
        "off": (lexicon.PREPOSITIONS, ("off", "from")),
    }
    listed = (
        f"{name} = " + " | ".join(" ".join(words) for words in table if table[words] in meanings)
        for name, (table, meanings) in tables.items()
    )
    files = sorted(Path(__file__).with_name("frames").glob("*.grammar"))
    return Grammar("\n".join([*(file.read_text() for file in files), *listed]))
