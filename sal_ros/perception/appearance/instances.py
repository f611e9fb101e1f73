"""Know a very thing again after one showing, by ARAM over its signature."""

from collections.abc import Iterable
from math import inf

import numpy as np

from sal_ros.art import ARAM
from sal_ros.innerese import Expr, write
from sal_ros.perception.appearance.signatures import COLOURS, LENGTH, features

# A mismatch is one less ARAM's match, times the number of features.
SURE, LIKELY = 0.98, 1.25
"""The mismatch up to which a thing is given a name, and up to which it is asked about."""
RECOLOURED = 0.42
"""Of the colours alone, above which it is only asked about: one make of mug comes in many."""
ALIKE = 0.1
"""Only views as near as this share a node, since a node that has grown matches everything less."""
MARGIN = 0.02


class Instances:
    def __init__(self) -> None:
        blank = features(bytes(LENGTH))
        self._whole, self._colours = (
            ARAM(len(part), vigilance=1 - ALIKE / len(part)) for part in (blank, blank[COLOURS])
        )
        self._tolerance: dict[Expr, float] = {}

    def __contains__(self, name: Expr) -> bool:
        return name in self._tolerance

    def learn(self, name: Expr, views: Iterable[bytes], denied: Iterable[bytes] = ()) -> None:
        """From signatures of the thing, and of others that a person has said are not it.

        A denial is match tracking that lasts: the name's vigilance rises to just above the match
        that was wrong, and the wrong thing gets a node of its own.
        """
        self._tolerance[name] = SURE
        for view in map(features, views):
            self._whole.learn(view, write(name))
            self._colours.learn(view[COLOURS], write(name))
        for view in map(features, denied):
            wrong = _mismatches(self._whole, view).get(write(name), inf)
            self._tolerance[name] = min(self._tolerance[name], wrong - MARGIN)
            self._whole.learn(view, _denial(name))

    def recall(self, signature: bytes) -> tuple[dict[Expr, float], list[Expr]]:
        """The names that resonate, with costs from 0 to under 1, and those worth a question."""
        view = features(signature)
        whole, colours = _mismatches(self._whole, view), _mismatches(self._colours, view[COLOURS])
        likely = {
            name: whole[write(name)]
            for name in self._tolerance
            if whole.get(write(name), inf) < min(LIKELY, whole.get(_denial(name), inf))
        }
        costs = {
            name: mismatch / LIKELY
            for name, mismatch in likely.items()
            if mismatch <= self._tolerance[name] and colours[write(name)] <= RECOLOURED
        }
        return costs, [name for name in likely if name not in costs]


def _mismatches(aram: ARAM, view: np.ndarray) -> dict[str, float]:
    return {label: max(1 - match, 0) * len(view) for label, match in aram.matches(view).items()}


def _denial(name: Expr) -> str:
    """No name is written like this."""
    return f"not {write(name)}"
