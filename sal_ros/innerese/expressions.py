"""Expressions and their parts."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

Expr: TypeAlias = str | tuple["Expr", ...]


def constituents(expression: Expr) -> tuple[Expr, ...]:
    """Every distinct part of the expression, itself included, each after its own parts."""
    found: dict[Expr, None] = {}

    def visit(part: Expr) -> None:
        if isinstance(part, tuple):
            for child in part:
                visit(child)
        found.setdefault(part)

    visit(expression)
    return tuple(found)


def substitute(expression: Expr, replacements: Mapping[Expr, Expr]) -> Expr:
    """Replace whole constituents, outermost first."""
    if expression in replacements:
        return replacements[expression]
    if isinstance(expression, str):
        return expression
    return tuple(substitute(child, replacements) for child in expression)


def conjuncts(goal: Expr) -> tuple[Expr, ...]:
    """The facts of `(and ...)`, or the one fact."""
    if isinstance(goal, tuple) and goal[:1] == ("and",):
        return tuple(fact for part in goal[1:] for fact in conjuncts(part))
    return (goal,)


def conjoin(facts: Iterable[Expr]) -> Expr:
    """`(and ...)` of several facts, or the one fact."""
    listed = tuple(facts)
    return listed[0] if len(listed) == 1 else ("and", *listed)
