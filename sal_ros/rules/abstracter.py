"""The Abstracter: a bounded search for an equivalent sequence that has a goal (thesis, 4.4)."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from sal_ros.rules.goals import Answer, Goal
from sal_ros.rules.sequences import Symbols
from sal_ros.rules.transformations import Rewrite, RuleIndex, TransformationRule

MAX_SEQUENCES = 300
"""How many sequences one search may visit, unless its depth is greater."""


@dataclass(frozen=True)
class Theory:
    """What one learning-rule found."""

    name: str
    transformations: tuple[TransformationRule, ...] = ()
    goals: tuple[Goal, ...] = ()
    """Of two goals with the same reward, the earlier counts."""
    weight: float = 0.0
    """The weight of evidence for it all, less the cost of stating it, in nats; 0 if unknown."""
    depth: int = 4
    """The longest chain of its transformations that is worth following."""

    @cached_property
    def index(self) -> RuleIndex:
        return RuleIndex(self.transformations)

    def __str__(self) -> str:
        rules = "\n".join(map(str, (*self.transformations, *self.goals)))
        return "\n  ".join([f"{self.name}:", *rules.splitlines()])


def equivalents(
    sequence: Symbols, rules: RuleIndex, depth: int
) -> Iterator[tuple[Symbols, tuple[Rewrite, ...]]]:
    """The sequence and what the rules make of it, nearest first, each with its chain."""
    seen = {sequence}
    pending: deque[tuple[Symbols, tuple[Rewrite, ...]]] = deque([(sequence, ())])
    yield pending[0]
    while pending:
        current, chain = pending.popleft()
        if len(chain) == depth:
            return
        for rewrite in rules.rewrites(current):
            if rewrite.result not in seen:
                if len(seen) > max(MAX_SEQUENCES, depth):
                    return
                seen.add(rewrite.result)
                pending.append((rewrite.result, (*chain, rewrite)))
                yield pending[-1]


@dataclass(frozen=True)
class Abstracter:
    """Searches with each theory in turn, for a known sequence or one that a goal matches."""

    theories: Sequence[Theory]
    known: Mapping[Symbols, Symbols]
    """The Solver's starting sequences, with their rewarded outputs."""
    enough: float = 1.0
    """The search stops at the first answer that promises this reward."""

    def search(self, sequence: Symbols) -> Answer | None:
        """The answer with the highest reward within the bounds, if there is any."""
        best = None
        for answer in self._answers(sequence):
            if answer.reward >= self.enough:
                return answer
            if best is None or answer.reward > best.reward:
                best = answer
        return best

    def _answers(self, sequence: Symbols) -> Iterator[Answer]:
        if sequence in self.known:
            yield Answer(self.known[sequence], 1.0, "an example")
        for theory in self.theories:
            for equivalent, chain in equivalents(sequence, theory.index, theory.depth):
                for goal in theory.goals:
                    if answer := goal.reach(equivalent):
                        yield replace(answer, chain=chain + answer.chain) if chain else answer
                # A goal speaks for many examples, so it goes before a single one.
                if not theory.goals and equivalent in self.known:
                    yield Answer(self.known[equivalent], 1.0, "an example", chain)
