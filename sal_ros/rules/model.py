"""The model: Solver, Abstracter and Rule-Former together (thesis, 4.2 and 4.7)."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from sal_ros.errors import SalError
from sal_ros.rules.abstracter import Abstracter, Theory
from sal_ros.rules.goals import Answer
from sal_ros.rules.learning import ALL_RULES
from sal_ros.rules.rule_former import LearningRule, RuleFormer
from sal_ros.rules.sequences import END, GIVES, MAX_SYMBOLS, Symbols
from sal_ros.rules.solver import Solver


class ExampleError(SalError):
    """An example, or a file of them, is malformed."""


class Model:
    """Learns from inputs and their outputs, each a sequence of symbols, then answers new inputs."""

    def __init__(self, learning_rules: Sequence[LearningRule] = ALL_RULES) -> None:
        self.solver = Solver()
        self.rule_former = RuleFormer(learning_rules)
        self.abstracter = Abstracter([], self.solver.starting_sequences)

    @property
    def theories(self) -> Sequence[Theory]:
        return self.abstracter.theories

    def train(self, examples: Iterable[tuple[Sequence[str], Sequence[str]]]) -> None:
        """Add the examples to those it has, and form its rules anew.

        Raises ExampleError, and learns nothing, if one is too long or has a malformed symbol.
        """
        checked = [(_checked(question), _checked(output)) for question, output in examples]
        for question, output in checked:
            self.solver.demonstrate(question, output)
        self.abstracter = replace(self.abstracter, theories=self.rule_former.form(self.solver))

    def answer(self, question: Sequence[str]) -> Answer | None:
        """The output and how it was found, or None if no rule leads to one."""
        answer = self.abstracter.search(tuple(question)) if len(question) <= MAX_SYMBOLS else None
        if answer is None:
            return None
        start = (*question, GIVES)
        plan = self.solver.plan(start, [((*start, *answer.output), END, answer.reward)])
        return plan and Answer(plan.actions[:-1], plan.value, answer.reason, answer.chain)

    def __str__(self) -> str:
        return "\n".join(map(str, self.theories)) or "No rules."


def _checked(sequence: Sequence[str]) -> Symbols:
    if len(sequence) > MAX_SYMBOLS:
        raise ExampleError(f"An example has more than {MAX_SYMBOLS:,} symbols.")
    for symbol in sequence:
        if not isinstance(symbol, str) or symbol.split() != [symbol]:
            raise ExampleError(f"A symbol is text without white space, which {symbol!r} is not.")
    return tuple(sequence)
