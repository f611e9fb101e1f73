"""Find tables under which the equations agree."""

import random
from collections.abc import Sequence
from itertools import product

from sal_ros.rules.learning.algebra.notation import Cell, Term
from sal_ros.rules.learning.algebra.table import Equation, Table

FEW_VALUES = 4
"""With no more values than this, tables are also guessed whole and then corrected."""
FEW_EQUATIONS = 60
"""With no more equations than this, votes are too few to correct a guess by themselves."""
GUESSES = 6


def fit(equations: Sequence[Equation], commutative: frozenset[str]) -> Table:
    """Tables built up from the shortest equations or, if those are too few, from guesses."""
    best = settle(Table(equations, commutative, {}))
    values = list(best.chance)
    met = [*best.inner, *best.votes]
    operands = dict.fromkeys(
        [*values, *(p for cell in met for p in cell[1:] if isinstance(p, str))]
    )
    unsettled = best.evidence.misses or any(isinstance(v, tuple) for v in best.inner.values())
    if len(operands) > FEW_VALUES or not unsettled:
        return best
    cells: list[Cell] = []
    for operator, size in dict.fromkeys((cell[0], len(cell) - 1) for cell in met):
        for arguments in product(operands, repeat=size):
            if operator not in commutative or (operator, *arguments[::-1]) not in cells:
                cells.append((operator, *arguments))
    rng = random.Random(0)
    few = len(equations) <= FEW_EQUATIONS
    for _ in range(GUESSES if few else 2):
        guess: dict[Cell, Term] = {cell: rng.choice(values) for cell in cells}
        table = settle(Table(equations, commutative, guess), rounds=2 if few else 6)
        best = max(best, _climb(table, values) if few else table, key=weight_of)
    return best


def settle(table: Table, rounds: int = 6) -> Table:
    """Vote again with the elected values assumed, until the inner cells stay as they are."""
    for _ in range(rounds):
        if all(table.elected.get(cell, used) == used for cell, used in table.inner.items()):
            break
        table = Table(table.equations, table.commutative, {**table.assumed, **table.elected})
    return table


def weight_of(table: Table) -> float:
    return table.evidence.weight


def _climb(table: Table, values: Sequence[str]) -> Table:
    """Change one inner cell at a time, while that adds weight."""
    while True:
        changes = (
            Table(table.equations, table.commutative, {**table.assumed, cell: value})
            for cell, held in table.inner.items()
            for value in values
            if value != held
        )
        better = next((new for new in changes if weight_of(new) > weight_of(table)), None)
        if better is None:
            return table
        table = better
