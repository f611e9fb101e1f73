"""Search for the notation, and the operators that commute, under which examples agree best."""

import math
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from sal_ros.rules.abstracter import Theory
from sal_ros.rules.evidence import Evidence
from sal_ros.rules.learning.algebra.abduction import refine
from sal_ros.rules.learning.algebra.calculator import Calculator
from sal_ros.rules.learning.algebra.fitting import fit, settle, weight_of
from sal_ros.rules.learning.algebra.laws import A, B, Law, find_laws
from sal_ros.rules.learning.algebra.notation import Notation
from sal_ros.rules.learning.algebra.roles import notations
from sal_ros.rules.learning.algebra.table import Equation, Table
from sal_ros.rules.learning.sampling import sample
from sal_ros.rules.sequences import Symbols
from sal_ros.rules.solver import Solver

SEARCH_SYMBOLS = 6_000
"""The size of the sample on which readings are compared."""
FIT_SYMBOLS = 300_000
"""The size of the sample that fills the tables."""
MOST_READINGS = 120
CHOICE_PRICE = 0.7
"""What each operator, level or exception of a reading costs, in nats."""


class _Reading(NamedTuple):
    notation: Notation
    commutative: frozenset[str]

    def neighbours(self) -> Iterator["_Reading"]:
        for operator in self.notation.operators:
            yield _Reading(self.notation, self.commutative ^ {operator})
        for notation in self.notation.neighbours():
            yield _Reading(notation, self.commutative)


def algebra(solver: Solver) -> Theory | None:
    examples = {question: out for question, out in solver.starting_sequences.items() if out}
    search = _Search(sample(examples, SEARCH_SYMBOLS))
    reading = search.best()
    if reading is None:
        return None
    equations, values = _read(reading.notation, sample(examples, FIT_SYMBOLS))
    table = Table(equations, reading.commutative, search.table(reading).values)
    table = max(settle(table), table, key=weight_of)
    if table.evidence.misses > table.evidence.hits + 5:
        return None
    stated = weight_of(table)
    table = max(refine(table), table, key=weight_of)
    if laws := find_laws(table):
        table = max(refine(table, laws), table, key=weight_of)
        laws = find_laws(table)
    agreement = table.evidence
    # A value that was chosen to make examples agree must be paid for.
    chosen = sum(cell != value and cell not in table.votes for cell, value in table.inner.items())
    weight = max(stated, agreement.weight - chosen * math.log(len(table.chance) + len(table.inner)))
    weight += max((law.evidence.weight for law in laws), default=0)
    if weight <= 0 or agreement.misses * 3 > agreement.hits + 3:
        return None
    copied = sum(value == output for value, output in values)
    closed = any(set(output.split()) <= reading.notation.operands for output in table.chance)
    values_copy = closed and copied * 2 >= len(values)
    calculator = Calculator(reading.notation, table, laws, search.commuting(reading), values_copy)
    return Theory("Algebra", goals=(calculator,), weight=weight)


class _Search:
    def __init__(self, examples: Mapping[Symbols, Symbols]) -> None:
        self._examples = examples
        self._equations = cache(lambda notation: _read(notation, examples)[0])
        self._tables: dict[_Reading, Table] = {}

    def best(self) -> _Reading | None:
        found = notations(list(self._examples))
        starts = (_Reading(notation, frozenset(notation.operators)) for notation in found)
        return max(map(self._climb, starts), key=self._weight, default=None)

    def table(self, reading: _Reading) -> Table:
        if reading not in self._tables:
            self._tables[reading] = fit(self._equations(reading.notation), reading.commutative)
        return self._tables[reading]

    def commuting(self, reading: _Reading) -> list[Law]:
        """Each commutative law, with the agreements and conflicts that it adds."""
        laws = []
        for f in filter(reading.commutative.__contains__, reading.notation.operators):
            given = self.table(reading).evidence
            without = self.table(_Reading(reading.notation, reading.commutative - {f})).evidence
            added = Evidence(
                max(given.hits - without.hits, 0), max(given.misses - without.misses, 0)
            )
            laws.append(Law("commutativity", (f, A, B), (f, B, A), evidence=added))
        return laws

    def _weight(self, reading: _Reading) -> float:
        """With a mild preference for plain readings, which matters where examples are few."""
        notation = reading.notation
        choices = 2 * len(notation.operators) - len(reading.commutative)
        choices += len(set(notation.ranks)) + notation.from_right
        return weight_of(self.table(reading)) - CHOICE_PRICE * choices

    def _climb(self, reading: _Reading) -> _Reading:
        limit = len(self._tables) + MOST_READINGS
        while len(self._tables) < limit:
            best = max(reading.neighbours(), key=self._weight)
            if self._weight(best) <= self._weight(reading) + 1e-6:
                break
            reading = best
        return reading


def _read(
    notation: Notation, examples: Mapping[Symbols, Symbols]
) -> tuple[list[Equation], list[tuple[str, str]]]:
    """The examples whose inputs read as operations, and those that read as plain values."""
    read = [(notation.read(question), " ".join(output)) for question, output in examples.items()]
    return (
        [(term, output) for term, output in read if isinstance(term, tuple)],
        [(term, output) for term, output in read if isinstance(term, str)],
    )
