"""A row of words against the frames, by Lark's Earley parser.

The frames have thousands of productions, of which a line can use a few dozen: those whose words it
has. Lark is given only those, which takes a line from a tenth of a second to a few milliseconds.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import Any, Protocol

from lark.common import LexerConf, ParserConf
from lark.exceptions import UnexpectedInput
from lark.grammar import NonTerminal, Rule, Symbol, Terminal
from lark.parsers.earley import Parser
from lark.parsers.earley_forest import SymbolNode

from sal_ros.language.notation import Choice, Grammar, Item, labelled
from sal_ros.language.words import Words

MAX_READINGS = 24

Parts = tuple[Any, ...]
_Ranked = list[tuple[tuple[int, ...], Parts]]
"""Readings, each after the alternatives that it took, so that the earliest sorts first."""

_LEXER = LexerConf([], None)  # type: ignore[arg-type]


class OpenClasses(Protocol):
    """What the frames cannot list, such as a noun phrase, for one row of words."""

    def places(self, name: str) -> frozenset[int]:
        """Those of the words that may be part of one."""

    def read(self, name: str, start: int, end: int) -> Sequence[Parts]:
        """The readings of these words as one; none if they are not."""


@dataclass(frozen=True)
class Parse:
    grammar: Grammar
    words: Words
    classes: OpenClasses

    def whole(self, rule: str, starts: Sequence[int], ends: Sequence[int]) -> list[Parts]:
        """The readings of all the words, from any of these starts to any of these ends."""
        found = _Attempt(self, starts).readings(((rule,),), ends)
        return list(dict.fromkeys(parts for _, _, parts in found))

    def find(self, choice: Choice) -> list[tuple[int, int, Parts]]:
        """Each match among the words with its start and end, the leftmost and longest first."""
        anywhere = range(len(self.words) + 1)
        found = _Attempt(self, anywhere).readings(choice, anywhere)
        return sorted((it for it in found if it[0] < it[1]), key=lambda it: (it[0], -it[1]))


class _Attempt:
    def __init__(self, parse: Parse, starts: Sequence[int]) -> None:
        self._grammar, self._words, self._classes = parse.grammar, parse.words, parse.classes
        self._present = frozenset(parse.words)
        self._starts = starts
        firsts = frozenset(parse.words[at] for at in starts if at < len(parse.words))
        self._opening = _openings(parse.grammar, firsts)
        self._usable: dict[tuple[int, bool], list[int]] = {}
        self._names: dict[tuple[int, bool], NonTerminal] = {}
        self._labels: dict[str, str] = {}
        self._rules: dict[Rule, None] = {}
        self._terminals: dict[str, frozenset[int]] = {}
        self._ranked: dict[int, _Ranked] = {}

    def readings(self, choice: Choice, ends: Sequence[int]) -> Iterator[tuple[int, int, Parts]]:
        if not self._alternatives(choice, leading=True):
            return
        count, inner = len(self._words), self._symbol(choice, leading=True)
        before = self._run("BEFORE", frozenset(range(max(self._starts))))
        after = self._run("AFTER", frozenset(range(min(ends), count)))
        for lead, tail in product(([], [before]), ([], [after])):
            self._rules[Rule(NonTerminal("start"), [*lead, inner, *tail])] = None
        configuration = ParserConf(list(self._rules), {}, ["start"])
        parser = Parser(_LEXER, configuration, self._matches, tree_class=None)
        try:
            forest = parser.parse(_Places(count), "start")
        except UnexpectedInput:
            return
        found = [
            (rank, -node.start, end, parts)
            for node, end in _spans(forest, inner, count)
            if node.start in self._starts and end in ends
            for rank, parts in self._evaluate(node)
        ]
        for _, start, end, parts in sorted(found, key=lambda reading: reading[:3]):
            yield -start, end, parts

    def _alternatives(self, choice: Choice, leading: bool) -> list[int]:
        """Those whose words are all there and, if `leading`, that can begin as the line does."""
        key = (id(choice), leading)
        if key not in self._usable:
            self._usable[key] = list(range(len(choice)))  # A rule may refer to itself.
            tried = self._opening.alternatives(choice) if leading else range(len(choice))
            needs, lacks = self._grammar.needs(choice), self._present.isdisjoint
            tried = [at for at in tried if not any(map(lacks, needs[at]))]
            self._usable[key] = [at for at in tried if self._is_usable(choice[at], leading)]
        return self._usable[key]

    def _is_usable(self, items: tuple[Item, ...], leading: bool) -> bool:
        for item in items:
            if isinstance(item, str) and item not in self._grammar.rules:
                places = self._classes.places(item)
                if places.isdisjoint(self._starts) if leading else not places:
                    return False
            elif not isinstance(item, frozenset) and not self._alternatives(
                _choice_of(item, self._grammar), leading
            ):
                return False
            leading = leading and self._is_absent(item, leading)
        return True

    def _symbol(self, item: Item, leading: bool) -> Symbol:
        if isinstance(item, frozenset):
            places = frozenset(at for at, word in enumerate(self._words) if word in item)
            return self._terminal(places)
        if isinstance(item, str) and item not in self._grammar.rules:
            return self._run(item, self._classes.places(item))
        choice = _choice_of(item, self._grammar)
        if (key := (id(choice), leading)) not in self._names:
            origin = self._names[key] = NonTerminal(f"_{len(self._names)}")
            if isinstance(item, str) and self._grammar.rules[item].labelled:
                self._labels[origin.name] = item
            for at in self._alternatives(choice, leading):
                symbols: list[Symbol] = []
                for part in choice[at]:
                    if not self._is_absent(part, first := leading and not symbols):
                        symbols.append(self._symbol(part, first))
                self._rules.setdefault(Rule(origin, symbols, order=at))
            if not self._usable[key]:
                self._rules[Rule(origin, [self._terminal(frozenset())])] = None
        return self._names[key]

    def _is_absent(self, item: Item, leading: bool) -> bool:
        """Whether it may be left out, and is."""
        rows = item if isinstance(item, tuple) else ()
        return () in rows and [rows[at] for at in self._alternatives(rows, leading)] == [()]

    def _terminal(self, places: frozenset[int]) -> Terminal:
        name = str(sorted(places))
        self._terminals[name] = places
        return Terminal(name)

    def _run(self, name: str, places: frozenset[int]) -> NonTerminal:
        origin, word = NonTerminal(name), self._terminal(places)
        self._rules |= {Rule(origin, [word]): None, Rule(origin, [origin, word]): None}
        return origin

    def _matches(self, terminal: Terminal, place: int) -> bool:
        return place in self._terminals[terminal.name]

    def _evaluate(self, node: Any) -> _Ranked:
        if not isinstance(node, SymbolNode):
            return [((), ())]
        if id(node) not in self._ranked:
            best: dict[Parts, tuple[int, ...]] = {}
            for rank, parts in sorted(self._derive(node), key=lambda reading: reading[0]):
                best.setdefault(parts, rank)
            self._ranked[id(node)] = [(rank, parts) for parts, rank in best.items()][:MAX_READINGS]
        return self._ranked[id(node)]

    def _derive(self, node: SymbolNode) -> Iterable[tuple[tuple[int, ...], Parts]]:
        name = "_" if node.is_intermediate else node.s.name
        if not name.startswith("_"):
            end = next(iter(node)).right.token + 1
            found = self._classes.read(name, node.start, end)
            yield from (((end - node.start, at), parts) for at, parts in enumerate(found))
            return
        for derivation in node:
            own = () if node.is_intermediate else (derivation.rule.order,)
            for first, left in self._evaluate(derivation.left):
                for second, right in self._evaluate(derivation.right):
                    parts = left + right
                    if name in self._labels:
                        parts = (labelled(self._labels[name], parts),)
                    yield own + first + second, parts


@dataclass(frozen=True)
class _Places:
    """Lark's lexer. A token is the place of a word."""

    count: int

    def lex(self, _expected: object) -> Iterable[int]:
        return range(self.count)


class _Openings:
    """Which alternatives can begin with any of some words, or be empty."""

    def __init__(self, grammar: Grammar, words: frozenset[str]) -> None:
        self._grammar, self._words = grammar, words
        self._known: dict[Choice | int, list[int]] = {}

    def alternatives(self, choice: Choice) -> list[int]:
        key = id(choice) if choice[1:] else choice
        if key not in self._known:
            self._known[key] = [
                at for at, row in enumerate(choice) if self._opens(row) is not False
            ]
        return self._known[key]

    def _opens(self, items: tuple[Item, ...]) -> bool | None:
        """None if it can only by being empty."""
        for item in items:
            if isinstance(item, frozenset):
                return not item.isdisjoint(self._words)
            if isinstance(item, str) and item not in self._grammar.rules:
                return True
            choice = _choice_of(item, self._grammar)
            verdicts = {self._opens(choice[at]) for at in self.alternatives(choice)}
            if True in verdicts or not verdicts:
                return True in verdicts
        return None


_openings = lru_cache(maxsize=256)(_Openings)


def _choice_of(item: Choice | str, grammar: Grammar) -> Choice:
    return grammar.rules[item].choice if isinstance(item, str) else item


def _spans(forest: SymbolNode, inner: Symbol, end: int) -> Iterator[tuple[SymbolNode, int]]:
    """Each node for the symbol right under the root, with where it ends."""
    for derivation in forest:
        if derivation.right.s == inner:
            yield derivation.right, end
        else:
            yield from _spans(derivation.left, inner, derivation.right.start)
