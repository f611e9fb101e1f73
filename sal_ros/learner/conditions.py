"""Mental conditions: a problem's state and goal, together with a proposed operator."""

from dataclasses import dataclass
from functools import cached_property

from sal_ros.domains.domain import World
from sal_ros.errors import SalError
from sal_ros.innerese import Expr
from sal_ros.learner.graph import Graph, intern
from sal_ros.learner.operators import Memory

MAX_THINGS = 1000
MAX_FACTS = 20_000


class TooLargeError(SalError):
    """The problem is past the learner's limits. The message is a clause."""


@dataclass(frozen=True)
class Situation:
    """A state and a goal as SAL has them in mind."""

    sentences: tuple[Expr, ...]
    """The facts, then `(want i GOAL)`, then each `(remember i OPERATOR)`."""
    sorts: tuple[tuple[str, tuple[Expr, ...]], ...]

    @classmethod
    def of(cls, world: World, goal: Expr, memory: Memory) -> "Situation":
        """Raises TooLargeError."""
        sorts = tuple((sort, tuple(names)) for sort, names in world.sorts.items())
        if len({name for _, names in sorts for name in names}) > MAX_THINGS:
            raise TooLargeError(f"I cannot think about more than {MAX_THINGS:,} things at once")
        sentences = (*world.facts, ("want", "i", goal), *memory.facts)
        if len(sentences) > MAX_FACTS:
            raise TooLargeError(f"I cannot think about more than {MAX_FACTS:,} facts at once")
        return cls(sentences, sorts)

    @cached_property
    def gist(self) -> frozenset[Expr]:
        """Equal for situations that differ only in the order of their sentences."""
        return frozenset(self.sentences)


@dataclass(frozen=True, eq=False)
class MentalConditions:
    """One situation with each of several operators."""

    situation: Situation
    operators: tuple[Expr, ...]

    def mental_condition(self, operator: Expr) -> Expr:
        return (*self.situation.sentences, ("will", "i", operator))

    @cached_property
    def graph(self) -> Graph:
        return intern(self.situation.sentences, self.situation.sorts, self.operators)
