"""Transformation rules (thesis, 4.3.3), and an index that finds those that apply."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from sal_ros.rules.evidence import NO_EVIDENCE, Evidence
from sal_ros.rules.sequences import AbstractSequence, Symbols, Variable, show

BEFORE = Variable("X")
AFTER = Variable("Y")


@dataclass(frozen=True)
class TransformationRule:
    """A sequence that matches `left` is equivalent to `right`, filled in."""

    left: AbstractSequence
    right: AbstractSequence
    evidence: Evidence = field(default=NO_EVIDENCE, compare=False)

    @classmethod
    def replacing(cls, old: Symbols, new: Symbols, evidence: Evidence) -> "TransformationRule":
        """The rule that `old`, wherever it stands, can be replaced by `new`."""
        left, right = (AbstractSequence((BEFORE, *run, AFTER)) for run in (old, new))
        return cls(left, right, evidence)

    @cached_property
    def anchor(self) -> Symbols:
        """The longest run of plain symbols on the left, without which the rule cannot apply."""
        groups = groupby(self.left.elements, lambda element: isinstance(element, str))
        return max((tuple(map(str, run)) for plain, run in groups if plain), key=len, default=())

    @cached_property
    def replacement(self) -> Symbols | None:
        """What replaces the anchor, if that is all the rule does."""
        new = tuple(element for element in self.right.elements if isinstance(element, str))
        plain = ((BEFORE, *self.anchor, AFTER), (BEFORE, *new, AFTER))
        return new if (self.left.elements, self.right.elements) == plain else None

    def apply(self, sequence: Symbols) -> Symbols | None:
        """The sequence transformed at its first match, or None if there is none."""
        bindings = self.left.match(sequence)
        return None if bindings is None else self.right.fill(bindings)

    def __str__(self) -> str:
        legend = self.left.legend()
        return f"{self.left} → {self.right}{legend and ', with '}{legend} ({self.evidence})"


class Rewrite(NamedTuple):
    """One link of a chain of rewrites."""

    result: Symbols
    rule: object
    """What allows the step. It prints as text."""

    def __str__(self) -> str:
        return f"{show(self.result)}    by {self.rule}"


class RuleIndex:
    """Rules by their anchors, so that a step of a search costs the same however many there are."""

    def __init__(self, rules: Iterable[TransformationRule]) -> None:
        self._rules: dict[Symbols, list[TransformationRule]] = {}
        for rule in rules:
            self._rules.setdefault(rule.anchor, []).append(rule)
        self._lengths = sorted({len(anchor) for anchor in self._rules}, reverse=True)

    def rewrites(self, sequence: Symbols) -> Iterator[Rewrite]:
        """Each rule that applies, at its first match; those with longer anchors come first."""
        seen = set()
        for length in self._lengths:
            for at in range(len(sequence) - length + 1):
                anchor = sequence[at : at + length]
                if anchor not in self._rules or anchor in seen:
                    continue
                seen.add(anchor)
                for rule in self._rules[anchor]:
                    if rule.replacement is not None:
                        yield Rewrite(
                            sequence[:at] + rule.replacement + sequence[at + length :], rule
                        )
                    elif (result := rule.apply(sequence)) is not None:
                        yield Rewrite(result, rule)
