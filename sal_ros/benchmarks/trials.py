"""The records of some trials, and the figures that they give."""

from collections.abc import Callable, Iterable
from typing import Any

from sal_ros.benchmarks import intervals

Record = dict[str, Any]
Field = str | Callable[[Record], Any]
"""A key of the records, or a function of one. Where that gives a list, each item counts."""


class Trials(list[Record]):
    @classmethod
    def pooled(cls, groups: Iterable[Iterable[Record]]) -> "Trials":
        return cls(record for group in groups for record in group)

    def of(self, field: Field) -> list[Any]:
        values = (record[field] if isinstance(field, str) else field(record) for record in self)
        return [it for value in values for it in (value if isinstance(value, list) else [value])]

    def where(self, test: Callable[[Record], object] = bool, **equal: object) -> "Trials":
        return Trials(it for it in self if test(it) and equal.items() <= it.items())

    def total(self, field: Field) -> Any:
        return sum(self.of(field))

    def proportion(self, field: Field) -> str:
        return intervals.proportion(self.of(field))

    def mean(self, field: Field, digits: int = 2) -> str:
        return intervals.mean(self.of(field), digits)

    def percentile(self, field: Field, rank: float = 50, digits: int = 1) -> str:
        return intervals.percentile(self.of(field), rank, digits)

    def counts(self, field: Field, values: Iterable[str]) -> dict[str, int]:
        """How often the field has each of these values, under headings for a table."""
        found = self.of(field)
        return {value.capitalize(): found.count(value) for value in values}
