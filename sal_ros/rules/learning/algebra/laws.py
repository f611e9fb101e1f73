"""Algebraic laws: proposed for every operator alike, tested on its table, then used to fill it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product
from typing import Any, TypeAlias

from sal_ros.rules.evidence import CONVINCING, NO_EVIDENCE, Evidence, statistical, weigh
from sal_ros.rules.learning.algebra.notation import Cell, Term
from sal_ros.rules.learning.algebra.table import Table

Pattern: TypeAlias = int | str | tuple[Any, ...]
"""A term in which the numbers A, B and C are variables."""
A, B, C = range(3)
Lookup: TypeAlias = Callable[[Cell], Term | None]

MOST_WAYS = 12
"""How many ways to match a law to a cell are tried."""
MOST_MAKERS = 1_000
"""How many cells with a given value are looked through."""
MOST_TRIALS = 80
"""On how many cells a law is tested."""


@dataclass(frozen=True)
class Law:
    """The left side equals the right, wherever each premise has the value given."""

    name: str
    left: Cell
    right: Pattern
    premises: tuple[tuple[Cell, Pattern], ...] = ()
    evidence: Evidence = NO_EVIDENCE

    @property
    def size(self) -> int:
        """How many cells one instance of it involves."""
        return _operations(self.left) + _operations(self.right) + len(self.premises)

    def consequences(self, cell: Cell, table: Table, lookup: Lookup) -> Iterator[tuple[str, Term]]:
        """The values that the law gives the cell without the cell's own, each with its grounds."""
        key = table.key(cell)
        sides = [cell, (cell[0], *cell[:0:-1])] if cell[0] in table.commutative else [cell]
        for side in dict.fromkeys(sides):
            for bound in islice(self._ways(side, table, key), MOST_WAYS):
                value = _evaluate(self.right, bound, table, key, lookup)
                if isinstance(value, str):
                    yield value, fill(self.premises[0][0] if self.premises else self.right, bound)

    def _ways(self, cell: Cell, table: Table, key: Cell) -> Iterator[dict[int, Term]]:
        if len(cell) == len(self.left):
            yield from _bind(
                [*zip(self.left[1:], cell[1:], strict=True), *self.premises], {}, table, key
            )


def fill(pattern: Pattern, bound: dict[int, Term]) -> Term:
    if isinstance(pattern, tuple):
        return (pattern[0], fill(pattern[1], bound), fill(pattern[2], bound))
    return bound[pattern] if isinstance(pattern, int) else pattern


def find_laws(table: Table) -> list[Law]:
    """The laws that pass the statistical test, the weightiest first."""
    cells = defaultdict(list)
    for cell, value in table.values.items():
        if len(cell) == 3 and isinstance(value, str):
            cells[cell[0]].append(cell)
    proposed = [law for f, g in product(cells, repeat=2) for law in _shapes(f, g, table)]
    proposed += [law for f in cells for law in _elements(f, cells[f], table)]
    tested = (replace(law, evidence=_test(law, cells[law.left[0]], table)) for law in proposed)
    passed = (law for law in tested if statistical(law.evidence, max(law.size, 2)))
    return sorted(passed, key=lambda law: -law.evidence.weight)


def _operations(pattern: Pattern) -> int:
    return 1 + sum(map(_operations, pattern[1:])) if isinstance(pattern, tuple) else 0


def _shapes(f: str, g: str, table: Table) -> Iterator[Law]:
    """Laws of two operators, which may be the same one."""
    yield Law("associativity", (f, (g, A, B), C), (g, A, (f, B, C)))
    yield Law("inverse", (f, (g, A, B), B), A)
    if f not in table.commutative or g not in table.commutative:
        yield Law("associativity", (f, A, (g, B, C)), (g, (f, A, B), C))
        yield Law("exchange", (f, (g, A, B), C), (g, (f, A, C), B))
        yield Law("exchange", (f, A, (g, B, C)), (g, B, (f, A, C)))
        yield Law("inverse", (f, A, (g, A, B)), B)
    if f != g:
        yield Law("collection", (f, (f, A, B), C), (f, A, (g, B, C)))
        yield Law("distributivity", (f, (g, A, B), C), (g, (f, A, C), (f, B, C)))


def _elements(f: str, cells: Sequence[Cell], table: Table) -> Iterator[Law]:
    """Laws that name a value, for each value of which they are true at least twice."""
    yield Law("idempotence", (f, A, A), A)
    hints: Counter[Law] = Counter()
    for cell in cells:
        value = str(table.values[cell])
        if cell[1] == cell[2]:
            hints[Law("constant square", (f, A, A), value)] += 1
        for element, other, left in ((*cell[:0:-1], (f, A, cell[2])), (*cell[1:], (f, cell[1], A))):
            if isinstance(element, str):
                left = (f, A, element) if f in table.commutative else left
                hints[Law("absorbing element", left, value)] += 1
                hints[Law("identity", left, A)] += value == other
    # The result of a comparison is no operand, and the operator has few of them.
    results = Counter(table.values[cell] for cell in cells)
    if len(results) <= 3 and all(isinstance(part, str) for cell in cells for part in cell):
        for result in results:
            chained = (((f, A, B), result), ((f, B, C), result))
            yield Law("transitivity", (f, A, C), result, chained)
            for other in results if f not in table.commutative else ():
                yield Law("converse", (f, A, B), result, (((f, B, A), other),))
    yield from (law for law, count in hints.most_common(30) if count > 1)


def _test(law: Law, cells: Sequence[Cell], table: Table) -> Evidence:
    """How well the law predicts known cells from the others."""
    hits, misses, weight = 0, 0, 0.0
    named = [part for part in law.left[1:] if isinstance(part, str)]
    for tried, cell in enumerate(cells, 1):
        if named and named[0] not in cell:
            continue
        derived = Counter(v for v, _ in law.consequences(cell, table, table.values.get))
        if derived:
            value = str(table.values[cell])
            # A law holds for every way to match it, not for most.
            right = derived[value] * 3 >= derived.total() * 2
            hits, misses = hits + right, misses + (not right)
            weight += weigh(right, table.chance.get(value, 1.0))
            if hits + misses == MOST_TRIALS or misses > hits + 5:
                # The cells that were not tried would say the same.
                weight *= len(cells) / tried
                break
    # A law that names its result was picked, among many, for naming the right one.
    return Evidence(hits, misses, weight - CONVINCING / 2 * isinstance(law.right, str))


def _bind(
    goals: list[tuple[Pattern, Any]], bound: dict[int, Term], table: Table, without: Cell
) -> Iterator[dict[int, Term]]:
    """Each way in which every pattern has its value, by the table less one cell."""
    for at, (pattern, value) in enumerate(goals):
        if isinstance(pattern, tuple):
            left, right = bound.get(pattern[1]), bound.get(pattern[2])
            for maker in table.makers(pattern[0], value)[:MOST_MAKERS]:
                fits = len(maker) == 3 and left in (None, maker[1]) and right in (None, maker[2])
                if fits and table.key(maker) != without:
                    parts = [(pattern[1], maker[1]), (pattern[2], maker[2]), *goals[at + 1 :]]
                    yield from _bind(parts, dict(bound), table, without)
            return
        if (bound.setdefault(pattern, value) if isinstance(pattern, int) else pattern) != value:
            return
    yield bound


def _evaluate(
    pattern: Pattern, bound: dict[int, Term], table: Table, without: Cell, lookup: Lookup
) -> Term | None:
    if not isinstance(pattern, tuple):
        return bound[pattern] if isinstance(pattern, int) else pattern
    left = _evaluate(pattern[1], bound, table, without, lookup)
    right = _evaluate(pattern[2], bound, table, without, lookup)
    cell = table.key((pattern[0], left, right))
    if left is None or right is None or cell == without:
        return None
    return lookup(cell) or cell
