"""Abstract goals (thesis, 4.3.4), and the answers that reaching a goal gives."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Protocol

from sal_ros.rules.evidence import NO_EVIDENCE, Evidence
from sal_ros.rules.sequences import END, GIVES, AbstractSequence, Element, Symbols, show
from sal_ros.rules.transformations import Rewrite


@dataclass(frozen=True)
class Answer:
    """An output, with the chain of rewrites that gave it."""

    output: Symbols
    reward: float
    """The reward that the model expects for it."""
    reason: object
    """Why the chain's last sequence gives this output. It prints as text."""
    chain: tuple[Rewrite, ...] = ()

    def __str__(self) -> str:
        steps = [f"→ {rewrite}" for rewrite in self.chain]
        return "\n".join([*steps, f"⇒ {show(self.output)}    by {self.reason}"])


class Goal(Protocol):
    """Whatever can tell the rewarded output of a sequence that was never met. It prints as text."""

    def reach(self, sequence: Symbols) -> Answer | None: ...


@dataclass(frozen=True)
class AbstractGoal:
    """After any sequence that matches the pattern, the action earns the reward."""

    pattern: AbstractSequence
    reward: float = 1.0
    action: str = END
    evidence: Evidence = field(default=NO_EVIDENCE, compare=False)

    @classmethod
    def giving(
        cls,
        question: Iterable[Element],
        output: Iterable[Element],
        evidence: Evidence = NO_EVIDENCE,
    ) -> "AbstractGoal":
        """The goal that inputs like `question` give `output`."""
        return cls(AbstractSequence((*question, GIVES, *output)), evidence=evidence)

    def completions(self, start: Symbols) -> Iterator[Symbols]:
        """The whole sequences that a partial match of `start` settles."""
        for match in self.pattern.matches(start, partial=True):
            if (whole := self.pattern.fill(match.bindings)) is not None:
                yield whole

    def reach(self, sequence: Symbols) -> Answer | None:
        whole = next(self.completions((*sequence, GIVES)), None)
        return None if whole is None else Answer(whole[len(sequence) + 1 :], self.reward, self)

    def tested(
        self, examples: Mapping[Symbols, Symbols], chance: Mapping[Symbols, float]
    ) -> Evidence:
        """The test of section 4.6.1: how it fares on the known inputs that it matches."""
        answers = ((self.reach(question), output) for question, output in examples.items())
        return Evidence.of(
            (answer.output == output, chance[output]) for answer, output in answers if answer
        )

    def __str__(self) -> str:
        legend = self.pattern.legend()
        return f"{self.pattern}{legend and ', with '}{legend} ({self.evidence})"
