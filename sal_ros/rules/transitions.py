"""The Solver's transition table (thesis, 4.5.1)."""

from collections import Counter, defaultdict


class TransitionTable:
    """Which symbol comes next, given the last symbol, the action, or both."""

    def __init__(self) -> None:
        self._counts: dict[tuple[str | None, str | None], Counter[str]] = defaultdict(Counter)
        self._causes: dict[str, dict[str, None]] = defaultdict(dict)

    def record(self, last: str, action: str, symbol: str) -> None:
        for key in ((last, action), (None, action), (last, None)):
            self._counts[key][symbol] += 1
        self._causes[symbol][action] = None

    def outcomes(self, last: str, action: str) -> dict[str, float]:
        """Each next symbol's probability, from the most specific key that has been met."""
        for key in ((last, action), (None, action), (last, None)):
            if counts := self._counts.get(key):
                total = counts.total()
                return {symbol: count / total for symbol, count in counts.items()}
        return {}

    def surest(self, last: str, symbol: str) -> tuple[str, float]:
        """The action likeliest to bring the symbol, and that probability.

        For a symbol that no action has brought, it is to print the symbol, as in prediction.
        """
        options = (
            (action, self.outcomes(last, action).get(symbol, 0.0))
            for action in self._causes.get(symbol, ())
        )
        return max(options, key=lambda option: option[1], default=(symbol, 1.0))
