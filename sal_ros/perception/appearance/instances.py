"""Know a very thing again after one showing, by ARAM over its signature."""

from collections.abc import Iterable

import numpy as np

from sal_ros.art import ARAM
from sal_ros.innerese import Expr, write
from sal_ros.perception.appearance.appearances import SIGNATURE

SURE, LIKELY = 0.934, 0.9
"""The match at which a thing is given a name, and at which it is asked about."""
MARGIN = 0.003
VIGILANCE = 0.97
"""For learning. It keeps a node to views that are nearly alike, so that no stranger fits in it."""
# The four parts count equally, so the shorter ones are presented several times over.
_REPEATS = np.repeat([max(SIGNATURE) // length for length in SIGNATURE], SIGNATURE)


class Instances:
    def __init__(self) -> None:
        self._aram = ARAM(int(_REPEATS.sum()), VIGILANCE)
        self._vigilance: dict[Expr, float] = {}

    def learn(self, name: Expr, views: Iterable[bytes], denied: Iterable[bytes] = ()) -> None:
        """From signatures of the thing, and of others that a person has said are not it.

        A denial is match tracking that lasts: the name's vigilance rises to just above the match
        that was wrong, and the wrong thing gets a node of its own.
        """
        self._vigilance[name] = SURE
        for view in views:
            self._aram.learn(_input(view), write(name))
        for view in denied:
            wrong = self._aram.matches(_input(view)).get(write(name), 0.0)
            self._vigilance[name] = max(self._vigilance[name], wrong + MARGIN)
            self._aram.learn(_input(view), _denial(name))

    def recall(self, signature: bytes) -> tuple[dict[Expr, float], list[Expr]]:
        """The names that resonate, with costs from 0 to under 1, and those worth a question."""
        matches = self._aram.matches(_input(signature))
        likely = {
            name: matches[write(name)]
            for name in self._vigilance
            if matches.get(write(name), 0) > max(LIKELY, matches.get(_denial(name), 0))
        }
        sure = {name: match for name, match in likely.items() if match >= self._vigilance[name]}
        costs = {name: (1 - match) / (1 - LIKELY) for name, match in sure.items()}
        return costs, [name for name in likely if name not in sure]


def _input(signature: bytes) -> np.ndarray:
    return np.repeat(np.frombuffer(signature, np.uint8), _REPEATS) / 255


def _denial(name: Expr) -> str:
    """No name is written like this."""
    return f"not {write(name)}"
