"""The Rule-Former: runs the learning-rules over what the Solver has met (thesis, 4.6)."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from sal_ros.rules.abstracter import Abstracter, Theory
from sal_ros.rules.sequences import Symbols
from sal_ros.rules.solver import Solver

LearningRule: TypeAlias = Callable[[Solver], Theory | None]
"""Forms and tests rules. It gives None where the data are not of its kind, or nothing passes."""


@dataclass(frozen=True)
class RuleFormer:
    learning_rules: Sequence[LearningRule]
    """The last is run only if the others leave more than a tenth of the examples unanswered."""

    def form(self, solver: Solver) -> list[Theory]:
        """The theories that the Solver's data support, the weightiest first."""
        examples = solver.starting_sequences
        if not examples or not self.learning_rules:
            return []
        *others, last_resort = self.learning_rules
        theories = [theory for learning_rule in others if (theory := learning_rule(solver))]
        if not _explains(theories, examples) and (theory := last_resort(solver)):
            theories.append(theory)
        return sorted(theories, key=lambda theory: -theory.weight)


def _explains(theories: Sequence[Theory], examples: Mapping[Symbols, Symbols]) -> bool:
    abstracter = Abstracter(theories, known={})
    tried = list(examples)[:: 1 + len(examples) // 100]
    return sum(abstracter.search(question) is not None for question in tried) >= 0.9 * len(tried)
