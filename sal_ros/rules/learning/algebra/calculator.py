"""Answer with a notation, its tables and their laws, one rewrite at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from sal_ros.rules.evidence import Evidence
from sal_ros.rules.goals import Answer
from sal_ros.rules.learning.algebra.laws import Law, fill
from sal_ros.rules.learning.algebra.notation import Cell, Notation, Term
from sal_ros.rules.learning.algebra.table import Table
from sal_ros.rules.sequences import Symbols
from sal_ros.rules.transformations import Rewrite

LAW_DEPTH = 2
"""How many laws deep the search for a missing cell goes."""
_VARIABLES: dict[int, Term] = {0: "<A>", 1: "<B>", 2: "<C>"}


@dataclass(frozen=True)
class Fact:
    """A cell's value, from the votes of examples or from a law."""

    notation: Notation
    cell: Cell
    value: Term
    votes: Evidence
    law: Law | None = None
    grounds: Term = ""

    def __str__(self) -> str:
        spell = self.notation.spell
        why = str(self.votes) if self.votes.hits else "it behaves alike as an argument"
        if self.law:
            why = self.law.name
            if isinstance(self.grounds, tuple):
                why += f", as {spell(self.grounds)}"
        return f"{spell(self.cell)} → {spell(self.value)} ({why})"


class Calculator:
    """A goal for every sequence that reads as a term whose value can be worked out."""

    def __init__(
        self,
        notation: Notation,
        table: Table,
        laws: Sequence[Law],
        commuting: Sequence[Law],
        values_copy: bool,
    ) -> None:
        """`commuting` is for show: the table has it built in. With `values_copy`, 7 gives 7."""
        self._notation = notation
        self._table = table
        self._laws = laws
        self._commuting = commuting
        self._values_copy = values_copy
        self._noisy = table.evidence.misses + sum(law.evidence.misses for law in laws) > 0
        self._facts: dict[tuple[Cell, int], Fact | None] = {}

    def reach(self, sequence: Symbols) -> Answer | None:
        term = self._notation.read(sequence)
        if term is None or (isinstance(term, str) and not self._values_copy):
            return None
        chain: list[Rewrite] = []
        value = self._reduce(term, lambda whole: whole, chain)
        if not isinstance(value, str):
            return None
        return Answer(tuple(value.split()), 1.0, "nothing being left to work out", tuple(chain))

    def __str__(self) -> str:
        spell = self._notation.spell
        lines = [f"Read with {self._notation} ({self._table.evidence})"]
        for law in (*self._commuting, *self._laws):
            left, right = (spell(fill(side, _VARIABLES)) for side in (law.left, law.right))
            given = [f"{spell(fill(cell, _VARIABLES))} → {value}" for cell, value in law.premises]
            condition = f" if {' and '.join(given)}" if given else ""
            lines.append(f"{law.name}: {left} → {right}{condition} ({law.evidence})")
        facts = (self._fact(cell, LAW_DEPTH) for cell in self._table.values)
        return "\n".join([*lines, *sorted(map(str, facts), key=lambda line: (len(line), line))])

    def _reduce(self, term: Term, around: Callable[[Term], Term], chain: list[Rewrite]) -> Term:
        """The term's value, innermost first. `around` puts a value in the term's place."""
        if isinstance(term, str):
            return term
        parts = list(term)
        for at in range(1, len(parts)):
            parts[at] = self._reduce(parts[at], partial(_put, around, parts, at), chain)
        cell = self._table.key(tuple(parts))
        fact = self._fact(cell, LAW_DEPTH)
        if fact is None:
            return cell
        chain.append(Rewrite(self._notation.write(around(fact.value)), fact))
        return fact.value

    def _fact(self, cell: Cell, depth: int) -> Fact | None:
        if (cell, depth) not in self._facts:
            self._facts[cell, depth] = self._work_out(cell, depth)
        return self._facts[cell, depth]

    def _work_out(self, cell: Cell, depth: int) -> Fact | None:
        if depth > 1 and (nearer := self._fact(cell, depth - 1)):
            return nearer
        table = self._table
        held, tally = table.values.get(cell), table.votes.get(cell, {})
        hits = tally.get(held, 0) if isinstance(held, str) else 0
        votes = Evidence(hits, sum(tally.values()) - hits)
        doubtful = self._noisy and cell not in table.inner and hits - votes.misses < 2
        if held is not None and not doubtful:
            return Fact(self._notation, cell, held, votes)

        def lookup(other: Cell) -> Term | None:
            if depth == 1 or other in table.values:
                return table.values.get(other)
            fact = self._fact(other, depth - 1)
            return fact.value if fact else None

        witnesses: dict[Term, dict[Term, Law]] = {value: {} for value in tally}
        for law in self._laws:
            if law.left[0] == cell[0]:
                for value, grounds in law.consequences(cell, table, lookup):
                    witnesses.setdefault(value, {}).setdefault(grounds, law)
        if not witnesses:
            return None
        # An example counts for more than a derivation, which rests on several.
        best = max(witnesses, key=lambda v: len(witnesses[v]) + 2.5 * tally.get(str(v), 0))
        if best == held or not witnesses[best]:
            return Fact(self._notation, cell, best, votes)
        grounds, law = next(iter(witnesses[best].items()))
        return Fact(self._notation, cell, best, votes, law, grounds)


def _put(around: Callable[[Term], Term], parts: list[Term], at: int, value: Term) -> Term:
    return around((*parts[:at], value, *parts[at + 1 :]))
