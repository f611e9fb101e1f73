"""Draws labelled lines from lines.grammar, with the slips and gaps that people leave in theirs."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from string import ascii_lowercase

from sal_ros.language.learned.labels import ACTS, MAX_CLAUSES, RELATIONS, ROLES, Clause
from sal_ros.language.notation import Choice, Grammar
from sal_ros.language.words import words_of

GRAMMAR = Path(__file__).with_name("lines.grammar")
NOUNS = Path(__file__).parents[2] / "perception" / "appearance" / "nouns.txt"
SLIPS = 0.02
"""The share of words that are mistyped."""


@dataclass
class Line:
    words: list[str] = field(default_factory=list)
    tags: list[int] = field(default_factory=list)
    owners: list[int] = field(default_factory=list)
    """For each word, the number of its clause."""
    clauses: list[Clause] = field(default_factory=list)


class Lines:
    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)
        self._rules = Grammar(GRAMMAR.read_text()).rules
        self._nouns = re.findall(r"^[ \d.]+ ([a-z][^:\n]*)", NOUNS.read_text(), re.MULTILINE)

    def __iter__(self) -> Iterator[Line]:
        while True:
            self._line = Line()
            self._fixed: dict[str, list[str]] = {}
            # Some people leave out their articles, and many their punctuation.
            self._dropped = {"the", "a"} if self._random.random() < 0.2 else set()
            self._dropped |= {",", "."} if self._random.random() < 0.3 else set()
            self._write("line")
            if self._line.words and len(self._line.clauses) <= MAX_CLAUSES:
                yield self._line

    def _write(self, name: str) -> None:
        line, rule, label = self._line, self._rules[name], name.partition(".")[0]
        if rule.labelled and label in ACTS:
            line.clauses.append(Clause(label))
            self._fixed = {}
        elif rule.labelled and label in RELATIONS:
            line.clauses[-1].relation = label
        start = len(line.words)
        self._choose(rule.choice)
        if rule.labelled and label in ROLES and line.words[start:]:
            first = 1 + 2 * ROLES.index(label)
            line.tags[start:] = [first] + [first + 1] * (len(line.words) - start - 1)
            line.clauses[-1].phrases[label].append(tuple(line.words[start:]))

    def _choose(self, choice: Choice) -> None:
        for item in self._random.choice(choice):
            if isinstance(item, frozenset):
                self._add(self._random.choice(sorted(item)))
            elif not isinstance(item, str):
                self._choose(item)
            elif item not in self._rules:
                self._add(self._open_class(item))
            elif item in self._fixed:
                self._add(" ".join(self._fixed[item]))
            else:
                start = len(self._line.words)
                self._write(item)
                if item.isupper():
                    self._fixed[item] = self._line.words[start:]

    def _open_class(self, name: str) -> str:
        draw = self._random
        if name == "MADE-UP":
            sounds = (draw.choice("bcdfghjklmnprstvwz") + draw.choice("aeiou") for _ in range(3))
            return "".join(sounds)[: draw.randint(3, 6)]
        return {"NOUN": draw.choice(self._nouns), "NUMBER": str(draw.randint(1, 30))}[name]

    def _add(self, text: str) -> None:
        line = self._line
        if text == "'s":
            line.words[-1] += text
            return
        for word in words_of(text):
            if word not in self._dropped:
                slips = len(word) > 2 and self._random.random() < SLIPS
                line.words.append(self._mistyped(word) if slips else word)
                line.tags.append(0)
                line.owners.append(max(len(line.clauses) - 1, 0))

    def _mistyped(self, word: str) -> str:
        at = self._random.randrange(1, len(word) - 1)
        pair = word[at : at + 2]
        slips = (
            pair[::-1],
            pair[1],
            pair[0] + pair,
            self._random.choice(ascii_lowercase) + pair[1],
        )
        return word[:at] + self._random.choice(slips) + word[at + 2 :]
