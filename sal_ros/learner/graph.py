"""Innerese as a graph in which equal constituents are one node.

A goal fact that holds is thus the state's own node, and an operator points at the very things
that the goal mentions. A node is a thing or a list. A thing has no word of its own, so its name
never matters. A list has up to two children, and its other words are its features.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, repeat

import numpy as np
from numpy.typing import NDArray

from sal_ros.innerese import Expr, conjuncts
from sal_ros.world.state import GRIPPERS

NO_CHILD = -1
VERB = "verb "
"""Starts the feature for the first word of an operator."""

FIRST_PERSON = ("want", "remember", "holding")
"""After these words `i` is the robot."""
_OF_OPERATORS = (("then",), ("remember",), ("forget",))
_RESERVED = {*FIRST_PERSON, *(it[0] for it in (*_OF_OPERATORS, *GRIPPERS))}
_THING, _LIST = 0, 1

Indices = NDArray[np.int64]
Kind = tuple[str, ...]
"""A node's features, such as "0 on" for a list whose first word is `on`."""


@dataclass(frozen=True)
class Graph:
    children: Indices
    """Two for each node."""
    levels: Indices
    """0 for the situation's nodes; for the operators' own, their height above those."""
    kinds: tuple[Kind, ...]
    kind_of: Indices
    """Each node's place among the kinds."""
    roots: Indices
    """The node of each operator."""
    links: Indices
    """For each thing, the next of its chain. The things are the first nodes."""

    @property
    def things(self) -> int:
        return len(self.links)


def intern(
    sentences: Iterable[Expr],
    sorts: Iterable[tuple[str, Sequence[Expr]]],
    operators: Iterable[Expr],
) -> Graph:
    builder = _Builder(sorts)
    told: dict[str, list[Expr]] = {"true": [], "want": [], "remember": []}
    for sentence in sentences:
        if len(sentence) == 3 and sentence[1] == "i" and sentence[0] in ("want", "remember"):
            told[str(sentence[0])] += conjuncts(sentence[2])
        else:
            told["true"].append(sentence)
    facts, *_ = [builder.assert_all(parts, attitude) for attitude, parts in told.items()]
    situated = len(builder.kinds)
    roots = builder.nodes_of(operators, are_operators=True)
    children = np.array([builder.firsts, builder.seconds], np.int64).T
    kinds = {kind: place for place, kind in enumerate(dict.fromkeys(builder.kinds))}
    return Graph(
        children,
        _levels(children, situated),
        tuple(kinds),
        np.array(list(map(kinds.__getitem__, builder.kinds)), np.int64),
        np.array(roots, np.int64),
        _links(children[facts], len(builder.things)),
    )


def _levels(children: Indices, situated: int) -> Indices:
    # The spare last entry is the level of NO_CHILD.
    levels = np.zeros(len(children) + 1, np.int64)
    firsts, seconds = children[situated:].T
    while True:
        raised = np.maximum(levels[firsts], levels[seconds]) + 1
        if (raised == levels[situated:-1]).all():
            return levels[:-1]
        levels[situated:-1] = raised


def _links(facts: Indices, things: int) -> Indices:
    """A thing links to another if it is the subject of just one fact that holds one way only.

    So a stack is a chain, and things that are beside each other are not.
    """
    pairs = {(one, other) for one, other in facts.tolist() if one < things > other >= 0}
    onward: dict[int, int] = {}
    for one, other in pairs:
        if (other, one) not in pairs:
            onward[one] = NO_CHILD if one in onward else other
    return np.array([onward.get(thing, NO_CHILD) for thing in range(things)], np.int64)


@lru_cache(maxsize=4096)
def _kind(pattern: tuple[str | int, ...], is_operator: bool) -> Kind:
    """The features of a list, given its words and where it has a thing or a list instead."""
    words = [f"{at} {part}" for at, part in enumerate(pattern) if isinstance(part, str)]
    if is_operator and len(words) < len(pattern) and isinstance(pattern[0], str):
        words[0] = VERB + pattern[0]
    shape = "".join("w" if isinstance(part, str) else "tl"[part] for part in pattern)
    return (*words, f"shape {shape}")


class _Builder:
    def __init__(self, sorts: Iterable[tuple[str, Sequence[Expr]]]) -> None:
        kinds: dict[Expr, Kind] = {}
        for sort, names in sorts:
            # A maximum cannot count, yet it matters that two things are in hand rather than one.
            features = (f"sort {sort}", f"sort {sort} of {min(len(names), 3)}")
            for name in names:
                kinds[name] = kinds.get(name, ("thing",)) + features
        self.things = {name: node for node, name in enumerate(kinds)}
        self.lists: dict[Expr, int] = {}
        self.kinds = list(kinds.values())
        self.firsts = [NO_CHILD] * len(kinds)
        self.seconds = [NO_CHILD] * len(kinds)

    def assert_all(self, expressions: Iterable[Expr], attitude: str) -> list[int]:
        nodes = self.nodes_of(dict.fromkeys(expressions))  # To say it twice is to say no more.
        for node in nodes:
            self.kinds[node] += (attitude,)
        return nodes

    def nodes_of(self, expressions: Iterable[Expr], are_operators: bool = False) -> list[int]:
        """The node of each list. An operator always gets a new one."""
        nodes: list[int] = []
        for _, alike in groupby(expressions, lambda it: (it[:1], len(it))):
            run = list(alike)
            if are_operators:
                nodes += self._together(run, True) or [self._one(it, True) for it in run]
            else:
                new = [it for it in dict.fromkeys(run) if it not in self.lists]
                made = self._together(new, False) or [self._one(it) for it in new]
                self.lists.update(zip(new, made, strict=True))
                nodes += map(self.lists.__getitem__, run)
        return nodes

    def _together(self, run: list[Expr], are_operators: bool) -> Sequence[int]:
        """The fast way, for a word followed by things alone or by one list; else no nodes."""
        if len(run) < 3 or len(run[0]) not in (2, 3) or isinstance(run[0], str):
            return ()
        (head, *_), *columns = zip(*run, strict=True)
        if not isinstance(head, str) or head in _RESERVED:
            return ()
        try:
            children = [list(map(self.things.__getitem__, column)) for column in columns]
            pattern = (head, *[_THING] * len(columns))
        except KeyError:
            nested = set(map(type, columns[0])) == {tuple} and are_operators and not columns[1:]
            if not nested or not self.things.keys().isdisjoint(columns[0]):
                return ()
            children, pattern = [self.nodes_of(columns[0])], (head, _LIST)
        first = len(self.kinds)
        self.kinds += repeat(_kind(pattern, are_operators), len(run))
        self.firsts += children[0]
        self.seconds += children[1] if children[1:] else repeat(NO_CHILD, len(run))
        return range(first, len(self.kinds))

    def _one(self, expression: Expr, is_operator: bool = False) -> int:
        if not is_operator and expression in self.lists:
            return self.lists[expression]
        parts = (expression,) if isinstance(expression, str) else expression
        pattern: list[str | int] = []
        children = []
        # The robot's own words keep their meaning, even where a thing is called the same.
        own_words = parts in GRIPPERS or parts[:1] in _OF_OPERATORS
        for position, part in enumerate(parts):
            myself = position == 1 and part == "i" and parts[0] in FIRST_PERSON
            if position and not (own_words or myself) and part in self.things:
                children.append(self.things[part])
                pattern.append(_THING)
            elif isinstance(part, tuple):
                children.append(self._one(part))
                pattern.append(_LIST)
            else:
                pattern.append(part)
        while len(children) > 2:
            children[-2:] = [self._node(("rest",), *children[-2:])]
        node = self._node(_kind(tuple(pattern), is_operator), *children)
        if not is_operator:
            self.lists[expression] = node
        return node

    def _node(self, kind: Kind, first: int = NO_CHILD, second: int = NO_CHILD) -> int:
        self.kinds.append(kind)
        self.firsts.append(first)
        self.seconds.append(second)
        return len(self.kinds) - 1
