"""Find the values of inner cells from how they behave as arguments.

If (7 * 8) + 3 gives what 56 + 3 gives, and (7 * 8) * 2 what 56 * 2 gives, then 7 * 8 is 56. The
same reasoning overrules a wrong example, which would spoil every term that contains its cell.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from sal_ros.rules.evidence import weigh
from sal_ros.rules.learning.algebra.laws import A, Law
from sal_ros.rules.learning.algebra.notation import Cell, Term
from sal_ros.rules.learning.algebra.table import Table

MOST_RIVALS = 4
"""How many values, of those that behave like a cell, are weighed."""
ENOUGH = 1.5
"""The weight of evidence, in nats, at which a cell without a value takes one."""


class _Use(NamedTuple):
    context: Cell
    """An outermost cell, with None in the place of one argument."""
    output: str


def refine(table: Table, laws: Sequence[Law] = (), rounds: int = 4) -> Table:
    """The table with each inner cell given the value that its evidence favours."""
    for _ in range(rounds):
        behaviour = _Behaviour(table, laws)
        chosen = {cell: behaviour.likeliest(cell) for cell in table.inner}
        if chosen == table.inner:
            break
        for cell, value in chosen.items():
            # A cell that equals an earlier one follows it, if that has found a value.
            chosen[cell] = chosen.get(value, value) if isinstance(value, tuple) else value
        table = Table(table.equations, table.commutative, table.elected | chosen)
    return table


class _Behaviour:
    def __init__(self, table: Table, laws: Sequence[Law]) -> None:
        self._table = table
        self._laws = laws
        self._order = {cell: number for number, cell in enumerate(table.inner)}
        self._identities = {
            self._context(law.left, law.left.index(A)) for law in laws if law.name == "identity"
        }
        self._uses: dict[Cell, Counter[_Use]] = defaultdict(Counter)
        self._users: dict[_Use, dict[Term, None]] = defaultdict(dict)
        self._seen: Counter[Cell | _Use] = Counter()
        for (top, behind), (_, output) in zip(table.tops, table.equations, strict=True):
            for place, inner in enumerate(behind, 1):
                use = _Use(self._context(top, place), output)
                self._users[use][top[place]] = None
                self._seen[use] += 1
                self._seen[use.context] += 1
                if inner is not None:
                    self._uses[inner][use] += 1

    def likeliest(self, cell: Cell) -> Term:
        """The value with the most evidence, or the cell itself if none has enough."""
        table, held = self._table, self._table.inner[cell]
        votes: Counter[Term] = Counter(dict(table.votes.get(cell, {}).items()))
        derived = Counter(
            value
            for law in self._laws
            if law.left[0] == cell[0]
            for value, _ in law.consequences(cell, table, table.values.get)
        )
        votes.update(value for value, _ in derived.most_common(1))
        alike: Counter[Term] = Counter()
        for use in self._uses[cell]:
            if use.context in self._identities:
                votes[use.output] += 1
            if len(users := self._users[use]) <= 3 * MOST_RIVALS:
                alike.update(user for user in users if self._may_follow(cell, user))
        rivals = dict.fromkeys([held, *votes, *(v for v, _ in alike.most_common(MOST_RIVALS))])
        rivals.pop(cell, None)
        if len(rivals) == 1 and votes:
            return next(iter(rivals))
        weights = {value: self._weight(cell, value, votes) for value in rivals}
        best = max(weights, key=weights.__getitem__, default=cell)
        return best if votes or best == held or weights.get(best, 0) >= ENOUGH else cell

    def _may_follow(self, cell: Cell, value: Term) -> bool:
        """Two unknown cells may be found equal; the later follows the earlier."""
        return isinstance(value, str) or self._order.get(value, -1) in range(self._order[cell])

    def _weight(self, cell: Cell, value: Term, votes: Counter[Term]) -> float:
        table, uses = self._table, self._uses[cell]
        weight = 0.0
        if isinstance(value, str):
            weight += votes[value] * weigh(True, table.chance.get(value, 0.1))
        weight += (votes.total() - votes[value]) * weigh(False, 1)
        for use in uses:
            filled = tuple(value if part is None else part for part in use.context)
            tally = table.votes.get(table.key(filled), {})
            if value == table.inner[cell]:
                # The cell's own uses voted there, and cannot be its witnesses.
                tally = {out: n - uses[_Use(use.context, out)] for out, n in tally.items()}
            if (most := max(tally.values(), default=0)) > 0:
                others = self._seen[use] - uses[use] + 3 * table.chance[use.output]
                chance = others / (self._seen[use.context] - uses[use] + 3)
                weight += weigh(tally.get(use.output) == most, chance)
        return weight

    def _context(self, cell: Cell, place: int) -> Cell:
        if cell[0] in self._table.commutative and len(cell) == 3:
            return (cell[0], None, cell[3 - place])
        return (*cell[:place], None, *cell[place + 1 :])
