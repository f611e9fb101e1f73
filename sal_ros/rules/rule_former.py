"""The Rule-Former: runs the learning-rules over what the Solver has met (thesis, 4.6)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from sal_ros.rules.abstracter import Theory
from sal_ros.rules.solver import Solver

LearningRule: TypeAlias = Callable[[Solver], Theory | None]
"""Forms and tests rules. It gives None where the data are not of its kind, or nothing passes."""


@dataclass(frozen=True)
class RuleFormer:
    learning_rules: Sequence[LearningRule]

    def form(self, solver: Solver) -> list[Theory]:
        """The theories that the Solver's data support, the weightiest first."""
        if not solver.starting_sequences:
            return []
        theories = (learning_rule(solver) for learning_rule in self.learning_rules)
        return sorted(filter(None, theories), key=lambda theory: -theory.weight)
