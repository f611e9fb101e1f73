"""What a PDDL domain and problem declare. Every name is in lower case."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from sal_ros.errors import SalError

OBJECT = "object"
EQUAL = "="
ANYTHING = "?*"
"""In a negative precondition, it stands for every object. No file can say it."""

Atom = tuple[str, ...]
"""A predicate and its arguments. In an action, an argument may be a variable such as `?x`."""


class PddlError(SalError):
    """A file is not the PDDL that SAL supports, or a problem is past a limit."""


class Literal(NamedTuple):
    atom: Atom
    positive: bool = True

    def bound(self, binding: Mapping[str, str]) -> "Literal":
        name, *terms = self.atom
        return Literal((name, *(binding.get(term, term) for term in terms)), self.positive)


@dataclass(frozen=True)
class Action:
    name: str
    parameters: Mapping[str, str]
    """The type of each variable."""
    precondition: tuple[Literal, ...]
    effect: tuple[Literal, ...]


@dataclass(frozen=True)
class Domain:
    name: str
    types: Mapping[str, str]
    """The parent of each type but `object`."""
    constants: Mapping[str, str]
    predicates: Mapping[str, tuple[str, ...]]
    """The types of each one's arguments."""
    actions: tuple[Action, ...]

    def lineage(self, kind: str) -> Iterator[str]:
        """A type and each type above it."""
        while kind != OBJECT:
            yield kind
            kind = self.types[kind]
        yield OBJECT

    @cached_property
    def fluents(self) -> frozenset[str]:
        """The predicates that some action changes."""
        return frozenset(effect.atom[0] for action in self.actions for effect in action.effect)

    @cached_property
    def fingerprint(self) -> str:
        """The same for files that differ only in case, comments, layout or variables' names."""
        actions = []
        for action in self.actions:
            places = {name: f"?{place}" for place, name in enumerate(action.parameters)}
            literals = [
                [tuple(literal.bound(places)) for literal in part]
                for part in (action.precondition, action.effect)
            ]
            actions.append((action.name, list(action.parameters.values()), literals))
        tables = [list(table.items()) for table in (self.types, self.constants, self.predicates)]
        return hashlib.sha256(repr([tables, actions]).encode()).hexdigest()


@dataclass(frozen=True)
class Problem:
    domain: Domain
    objects: Mapping[str, str]
    """The type of each, the domain's constants included."""
    facts: tuple[Atom, ...]
    goal: tuple[Literal, ...]

    def without(self, names: set[str]) -> "Problem":
        """The problem with these objects gone, and all that mentions them."""
        return Problem(
            self.domain,
            {name: kind for name, kind in self.objects.items() if name not in names},
            tuple(fact for fact in self.facts if names.isdisjoint(fact[1:])),
            tuple(wish for wish in self.goal if names.isdisjoint(wish.atom[1:])),
        )
