"""Ways to read a sequence as a term, and to write it again."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import Any, Literal, TypeAlias

from sal_ros.rules.sequences import Symbols

Cell: TypeAlias = tuple[Any, ...]
"""An operator, then the terms that are its one or two arguments."""
Term: TypeAlias = str | Cell
"""A value, written as its symbols with spaces between them, or an operator applied."""

UNWRITTEN = ""
"""The operator between operands that simply stand side by side."""
LONGEST_TERM = 300
"""In symbols."""


@dataclass(frozen=True)
class Notation:
    form: Literal["infix", "prefix", "postfix", "side by side"]
    operands: frozenset[str]
    operators: Symbols
    ranks: tuple[int, ...]
    """For each infix operator, how tightly it binds. For the others, how many arguments it has."""
    opening: Symbols = ()
    closing: Symbols = ()
    """What every input starts and ends with."""
    brackets: Symbols = ()
    separators: Symbols = ()
    from_right: bool = False

    @cached_property
    def _rank(self) -> dict[str, int]:
        return dict(zip(self.operators, self.ranks, strict=True))

    @property
    def _is_polish(self) -> bool:
        return self.form in ("prefix", "postfix")

    def read(self, sequence: Symbols) -> Term | None:
        """The term, or None if the sequence is not well formed."""
        body = sequence[len(self.opening) : len(sequence) - len(self.closing)]
        if len(body) > LONGEST_TERM or self.opening + body + self.closing != sequence:
            return None
        pending = self._tokens(body)[:: 1 if self.form == "postfix" else -1]
        try:
            term = self._polish(pending) if self._is_polish else self._infix(pending, 0)
        except (IndexError, KeyError):
            return None
        return None if pending else term

    def write(self, term: Term) -> Symbols:
        return (*self.opening, *self.spell(term).split(), *self.closing)

    def spell(self, term: Term) -> str:
        """The term as text, with brackets round every inner infix operation."""
        if isinstance(term, str):
            return term
        parts = []
        for argument in term[1:]:
            bare = isinstance(argument, str) or self._is_polish
            parts.append(self.spell(argument) if bare else f"( {self.spell(argument)} )")
        place = {"prefix": 0, "postfix": len(parts)}.get(self.form, len(parts) - 1)
        return " ".join(filter(None, [*parts[:place], term[0], *parts[place:]]))

    def neighbours(self) -> Iterator["Notation"]:
        """The notations that differ from this one in one choice."""
        if self._is_polish:
            return
        for at in range(len(self.ranks)):
            # Ranks are even, so that an odd one makes a new level between two others.
            for rank in range(-1, max(self.ranks) + 2):
                moved = (*self.ranks[:at], rank, *self.ranks[at + 1 :])
                levels = sorted(set(moved))
                yield replace(self, ranks=tuple(2 * levels.index(rank) for rank in moved))
        yield replace(self, from_right=not self.from_right)

    def __str__(self) -> str:
        if self._is_polish:
            return f"{self.form} operators {' '.join(self.operators)}"
        levels = groupby(sorted(self.operators, key=lambda o: -self._rank[o]), self._rank.get)
        order = " before ".join(" ".join(level) for _, level in levels)
        named = f"infix operators {order}" if order else "operands side by side"
        return f"{named}, from the {'right' if self.from_right else 'left'}"

    def _tokens(self, body: Symbols) -> list[Any]:
        """Other symbols as they are, and each operand as a tuple of one value."""
        if self.form == "side by side":
            marked = [(symbol,) if symbol in self.operands else symbol for symbol in body]
            return [token for operand in marked for token in (UNWRITTEN, operand)][1:]
        tokens: list[Any] = []
        for is_operand, run in groupby(body, self.operands.__contains__):
            if not is_operand:
                tokens += run
            elif self.form == "infix" or self.separators:
                tokens.append((" ".join(run),))
            else:
                tokens += zip(run)
        if self.form == "infix":
            return tokens
        return [token for token in tokens if token not in self.brackets + self.separators]

    def _infix(self, pending: list[Any], lowest: int) -> Term:
        token = pending.pop()
        term: Term
        if isinstance(token, tuple):
            term = token[0]
        elif (token,) == self.brackets[:1]:
            term = self._infix(pending, 0)
            if pending.pop() != self.brackets[1]:
                raise KeyError(token)
        elif token in self._rank:
            term = (token, self._infix(pending, max(self.ranks) + 1))
        else:
            raise KeyError(token)
        while pending and self._rank.get(pending[-1], -1) >= lowest:
            operator = pending.pop()
            tighter = self._rank[operator] + (not self.from_right)
            term = (operator, term, self._infix(pending, tighter))
        return term

    def _polish(self, pending: list[Any]) -> Term:
        token = pending.pop()
        if isinstance(token, tuple):
            return str(token[0])
        arguments = [self._polish(pending) for _ in range(self._rank[token])]
        return (token, *arguments[:: -1 if self.form == "postfix" else 1])
