"""The operators' tables, filled by the votes of the examples."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TypeAlias

from sal_ros.rules.evidence import Evidence, chances, weigh
from sal_ros.rules.learning.algebra.notation import Cell, Term

Equation: TypeAlias = tuple[Cell, str]


class Table:
    """One round of voting: each equation votes for the value of its outermost cell.

    Inner cells take their values from `assumed`. A cell without a value stands for itself, so
    that "(7 * 8) + 3" can be learned, and answered, while 7 * 8 is unknown.
    """

    def __init__(
        self,
        equations: Sequence[Equation],
        commutative: frozenset[str],
        assumed: Mapping[Cell, Term],
    ) -> None:
        self.equations = equations
        self.commutative = commutative
        self.assumed = assumed
        self.votes: dict[Cell, dict[str, int]] = {}
        self.inner: dict[Cell, Term] = {}
        """The cells that are arguments of others, with the values that were used."""
        self.tops: list[tuple[Cell, list[Cell | None]]] = []
        """For each equation its outermost cell, and the cell behind each argument."""
        self._cells: dict[Cell, Cell] = {}
        self._mirrors = {self._mirror(cell): cell for cell in assumed if self._commutes(cell)}
        for term, output in equations:
            top = self._top(term)
            tally = self.votes.setdefault(top[0], {})
            tally[output] = tally.get(output, 0) + 1
            self.tops.append(top)

    def key(self, cell: Cell) -> Cell:
        """The cell, or its mirror image if that is the way round in which the table has it."""
        return self._mirrors.get(cell, cell)

    @cached_property
    def chance(self) -> Mapping[str, float]:
        return chances(output for _, output in self.equations)

    @cached_property
    def elected(self) -> dict[Cell, Term]:
        """Each cell's value by majority. In a tie, the value that was assumed stands."""
        elected: dict[Cell, Term] = {}
        for cell, tally in self.votes.items():
            winner, held = max(tally, key=tally.__getitem__), self.assumed.get(cell)
            stands = isinstance(held, str) and tally.get(held) == tally[winner]
            elected[cell] = held if stands and held else winner
        return elected

    @cached_property
    def values(self) -> dict[Cell, Term]:
        """The elected values, except where an inner cell was given one."""
        return self.elected | {cell: v for cell, v in self.inner.items() if cell != v}

    @cached_property
    def evidence(self) -> Evidence:
        """A cell's first vote proves nothing. Each further one agrees with it or does not."""
        hits, misses, weight = 0, 0, 0.0
        for cell, tally in self.votes.items():
            value = self.values[cell]
            agreeing = tally.get(value, 0) if isinstance(value, str) else 0
            misses += sum(tally.values()) - agreeing
            if agreeing > 1:
                hits += agreeing - 1
                weight += (agreeing - 1) * weigh(True, self.chance[str(value)])
        return Evidence(hits, misses, weight + misses * weigh(False, 1))

    def makers(self, operator: str, value: Term) -> list[Cell]:
        """The operator's cells that have this value, commutative ones both ways round."""
        own = [value] if isinstance(value, tuple) and value[0] == operator else []
        if own and self._commutes(own[0]):
            own.append(self._mirror(own[0]))
        return own + self._makers.get((operator, value), [])

    @cached_property
    def _makers(self) -> dict[tuple[str, Term], list[Cell]]:
        makers = defaultdict(list)
        # Those that are inner cells first: more is known about their arguments.
        for cell in sorted(self.values, key=lambda cell: cell not in self.inner):
            makers[cell[0], self.values[cell]].append(cell)
            if self._commutes(cell):
                makers[cell[0], self.values[cell]].append(self._mirror(cell))
        return makers

    def _top(self, term: Cell) -> tuple[Cell, list[Cell | None]]:
        parts = [term[0]]
        behind: list[Cell | None] = []
        for argument in term[1:]:
            if isinstance(argument, str):
                parts.append(argument)
                behind.append(None)
                continue
            inner = self._cells.get(argument)
            if inner is None:
                inner = self._cells[argument] = self._top(argument)[0]
                self.inner[inner] = self.assumed.get(inner, inner)
            parts.append(self.inner[inner])
            behind.append(inner)
        cell = tuple(parts)
        if cell in self._mirrors:
            return self._mirrors[cell], behind[::-1]
        if self._commutes(cell):
            self._mirrors[self._mirror(cell)] = cell
        return cell, behind

    def _commutes(self, cell: Cell) -> bool:
        return cell[0] in self.commutative and len(cell) == 3 and cell[1] != cell[2]

    @staticmethod
    def _mirror(cell: Cell) -> Cell:
        return (cell[0], cell[2], cell[1])
