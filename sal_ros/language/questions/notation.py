"""The notation of the .grammar files, and a parser for it.

    name: a b | c       a rule that yields `(name PARTS…)`, or the bare name if it has no parts
    name.other: a b     the same, for a second rule that yields `name`
    name = a b | c      a rule that only passes its parts on
        d e             an indented line is one more alternative
    <name>  [maybe]  (this one | that)  this/that

Words are written bare, which is why this is not Lark: with several hundred of them, quoted, the
grammar could not be read as English. Earlier alternatives win, and no rule may be left-recursive.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from sal_ros.innerese import Expr
from sal_ros.language.words import Words

Parses = dict[int, tuple[Expr, ...]]
"""For each word at which a match can end, the parts of the best one; the best first."""
OpenClass = Callable[[Words, int], Parses]

Item: TypeAlias = "frozenset[str] | str | Choice"
"""Any of some words, the name of a rule, or a choice."""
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
        self.rules = {
            name: Rule(
                self._choice(iter(_TOKEN.findall(body.strip().replace("\n", "|")))), s == ":"
            )
            for name, s, body in _RULE.findall(text)
        }

    def _choice(self, tokens: Iterator[str]) -> Choice:
        """The alternatives up to the next closing bracket."""
        alternatives: list[list[Item]] = [[]]
        for token in tokens:
            if token in ")]":
                break
            if token == "|":
                alternatives.append([])
            elif token in "([":
                alternatives[-1].append(self._choice(tokens) + ((),) * (token == "["))
            elif token.startswith("<"):
                alternatives[-1].append(token.strip("<>"))
            else:
                self.vocabulary.update(token.split("/"))
                alternatives[-1].append(frozenset(token.split("/")))
        return tuple(map(tuple, alternatives))


def labelled(rule: str, parts: tuple[Expr, ...]) -> Expr:
    label = rule.partition(".")[0]
    return (label, *parts) if parts else label


class Chart:
    """The parses of one row of words. Each rule is tried only once at each word."""

    def __init__(self, grammar: Grammar, words: Words, classes: Mapping[str, OpenClass]) -> None:
        self._rules = grammar.rules
        self._words = words
        self._classes = classes
        self._known: dict[tuple[str, int], Parses] = {}

    def parses(self, name: str, at: int = 0) -> Parses:
        if (name, at) not in self._known:
            if name in self._classes:
                found = self._classes[name](self._words, at)
            else:
                found = self.choose(self._rules[name].choice, at)
                if self._rules[name].labelled:
                    found = {end: (labelled(name, parts),) for end, parts in found.items()}
            self._known[name, at] = found
        return self._known[name, at]

    def choose(self, choice: Choice, start: int) -> Parses:
        found: Parses = {}
        for sequence in choice:
            reached: Parses = {start: ()}
            for item in sequence:
                if not (reached := self._advance(reached, item)):
                    break
            for end, parts in reached.items():
                found.setdefault(end, parts)
        return found

    def _advance(self, reached: Parses, item: Item) -> Parses:
        onward: Parses = {}
        for at, parts in reached.items():
            if isinstance(item, frozenset):
                if at < len(self._words) and self._words[at] in item:
                    onward.setdefault(at + 1, parts)
            else:
                found = self.parses(item, at) if isinstance(item, str) else self.choose(item, at)
                for end, more in found.items():
                    onward.setdefault(end, parts + more)
        return onward
