"""What SAL needs to know about a kind of problem."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Protocol

from sal_ros.innerese import Expr
from sal_ros.world.state import RefusalError

__all__ = ["Domain", "RefusalError", "Task", "Teacher", "World"]


class World(Protocol):
    """One state of a world, which never changes."""

    @property
    def facts(self) -> Sequence[Expr]:
        """All that SAL is told about it."""

    @property
    def sorts(self) -> Mapping[str, Sequence[Expr]]:
        """The names of its things, by sort. A predicate's `?key` ranges over the sort "key"."""

    def apply(self, operator: Expr, /) -> "World":
        """The world after the operator, which may be any Innerese. Raises RefusalError."""

    def satisfies(self, goal: Expr, /) -> bool: ...


@dataclass(frozen=True)
class Task:
    """A problem to solve."""

    world: World
    goal: Expr
    memories: tuple[Expr, ...] = ()
    """Operators that SAL remembers from the start."""


@dataclass(frozen=True)
class Teacher:
    advise: Callable[[Any, Expr, Random], str]
    """English help, given the world and the goal; empty if there is none."""
    parse: Callable[[str], Expr | None]
    """How SAL turns that English into an operator."""
    forgetful: bool = False
    """It helps only straight after an explanation, rather than at any time after one."""
    wait: int = 1
    """What it costs, in steps, to listen for help that does not come."""


@dataclass(frozen=True)
class Domain:
    name: str
    predicates: tuple[str, ...]
    """The operators' templates, such as "(place (on ?held ?support))"."""
    problem: Callable[[Random], Task]
    """Draws a problem to train on."""
    teacher: Teacher | None = None
    step_cap: int = 60
    """A training episode is cut off after this many choices."""
    steps: int = 20_000
    """How many choices `sal train` makes, unless it is told otherwise."""
