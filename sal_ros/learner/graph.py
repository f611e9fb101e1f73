"""Innerese as a graph in which equal constituents are one node.

A goal fact that holds is thus the state's own node, and an operator points at the very things
that the goal mentions. A node is a thing or a list. A thing has no word of its own, so its name
never matters. A list has up to two children, and its other words are its features.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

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

Indices = NDArray[np.int64]


@dataclass(frozen=True)
class Graph:
    children: Indices
    """Two for each node."""
    levels: Indices
    """0 for the situation's nodes; for the operators' own, their height above those."""
    features: tuple[str, ...]
    """Each distinct feature, such as "0 on" for a list whose first word is `on`."""
    marks: Indices
    """Rows of a node and the index of one of its features."""
    roots: Indices
    """The node of each operator."""
    things: int


def intern(
    sentences: Iterable[Expr],
    sorts: Iterable[tuple[str, Sequence[Expr]]],
    operators: Iterable[Expr],
) -> Graph:
    builder = _Builder()
    for sort, names in sorts:
        for name in names:
            builder.add_thing(name, sort, len(names))
    for sentence in sentences:
        builder.add_sentence(sentence)
    builder.proposing = True
    roots = [builder.add_operator(operator) for operator in operators]
    return Graph(
        np.array(builder.children, np.int64).reshape(-1, 2),
        np.array(builder.levels, np.int64),
        tuple(builder.features),
        np.array(builder.marks, np.int64).reshape(-1, 2),
        np.array(roots, np.int64),
        len(builder.things),
    )


class _Builder:
    def __init__(self) -> None:
        self.things: dict[Expr, int] = {}
        self.lists: dict[Expr, int] = {}
        self.children: list[int] = []
        self.levels: list[int] = []
        self.features: dict[str, int] = {}
        self.marks: list[int] = []
        self.proposing = False

    def add_thing(self, name: Expr, sort: str, peers: int) -> None:
        if name not in self.things:
            self.things[name] = self._node(["thing"], [])
        self._mark(self.things[name], f"sort {sort}")
        # A maximum cannot count, yet it matters that there are two things in hand rather than one.
        self._mark(self.things[name], f"sort {sort} of {min(peers, 3)}")

    def add_sentence(self, sentence: Expr) -> None:
        match sentence:
            case ("want" | "remember" as attitude, "i", content):
                for part in conjuncts(content):
                    self._mark(self._list(part), attitude)
            case _:
                self._mark(self._list(sentence), "true")

    def add_operator(self, operator: Expr) -> int:
        features, children = self._split(operator)
        if children and features[0].startswith("0 "):
            features[0] = VERB + features[0][2:]
        return self._node(features, children)

    def _list(self, expression: Expr) -> int:
        node = self.lists.get(expression)
        if node is None:
            node = self.lists[expression] = self._node(*self._split(expression))
        return node

    def _split(self, expression: Expr) -> tuple[list[str], list[int]]:
        """A list's words as features, with its shape, and its things and lists as nodes."""
        parts = (expression,) if isinstance(expression, str) else expression
        features, children, shape = [], [], "shape "
        # The robot's own words keep their meaning, even where a thing is called the same.
        own_words = parts in GRIPPERS or parts[:1] in _OF_OPERATORS
        for position, part in enumerate(parts):
            myself = position == 1 and part == "i" and parts[0] in FIRST_PERSON
            if position and not (own_words or myself) and part in self.things:
                children.append(self.things[part])
                shape += "t"
            elif isinstance(part, tuple):
                children.append(self._list(part))
                shape += "l"
            else:
                features.append(f"{position} {part}")
                shape += "w"
        while len(children) > 2:
            children[-2:] = [self._node(["rest"], children[-2:])]
        return [*features, shape], children

    def _node(self, features: list[str], children: list[int]) -> int:
        node = len(self.levels)
        height = max([self.levels[child] for child in children], default=0)
        self.levels.append(height + 1 if self.proposing else 0)
        self.children += [*children, NO_CHILD, NO_CHILD][:2]
        for feature in features:
            self._mark(node, feature)
        return node

    def _mark(self, node: int, feature: str) -> None:
        self.marks += (node, self.features.setdefault(feature, len(self.features)))
