"""G, the generator of operators (section 2.1.1)."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product, repeat
from random import Random

from sal_ros.innerese import Expr, constituents, read
from sal_ros.learner.conditions import Situation
from sal_ros.learner.operators import Memory
from sal_ros.learner.recipe import Recipe

MAX_ARGUMENTS = 8
RECENT = 2
"""How many of the latest operators are offered to `remember`."""

_OPERATOR_ARGUMENTS = {"externalize": 0, "internalize": 0, "remember": 1, "forget": 1, "then": 2}


class Predicate:
    """An operator's template, in which a word such as `?held` is a variable of that sort."""

    def __init__(self, text: str) -> None:
        self.template = read(text)
        self.sorts = list(_variables(self.template))

    def fill(self, arguments: Sequence[Expr]) -> Expr:
        return _fill(self.template, iter(arguments))

    def arguments_of(self, operator: Expr) -> list[Expr] | None:
        """The inverse of `fill`; None for an operator of another predicate."""
        arguments = list(_matched(self.template, operator))
        fits = len(arguments) == len(self.sorts) and self.fill(arguments) == operator
        return arguments if fits else None

    def instances(self, sorts: Mapping[str, Sequence[Expr]]) -> Iterable[Expr]:
        """The template over all distinct things of its sorts."""
        everything = product(*(sorts.get(sort, ()) for sort in self.sorts))
        rows = [arguments for arguments in everything if len(set(arguments)) == len(arguments)]
        return _fill_all(self.template, zip(*rows, strict=True), len(rows)) if rows else ()


def _variables(template: Expr) -> Iterator[str]:
    if isinstance(template, tuple):
        for part in template:
            yield from _variables(part)
    elif template.startswith("?"):
        yield template[1:]


def _matched(template: Expr, expression: Expr) -> Iterator[Expr]:
    if isinstance(template, tuple):
        for pair in zip(template, expression, strict=False):
            yield from _matched(*pair)
    elif template.startswith("?"):
        yield expression


def _fill(template: Expr, arguments: Iterator[Expr]) -> Expr:
    if isinstance(template, tuple):
        return tuple([_fill(part, arguments) for part in template])
    return next(arguments) if template[0] == "?" else template


def _fill_all(template: Expr, columns: Iterator[Sequence[Expr]], count: int) -> Iterable[Expr]:
    if template and isinstance(template, tuple):
        return zip(*[_fill_all(part, columns, count) for part in template], strict=True)
    return next(columns) if template[:1] == "?" else repeat(template, count)


def enumerate_operators(
    predicates: Sequence[Predicate], recipe: Recipe, situation: Situation, memory: Memory
) -> tuple[Expr, ...]:
    """Each predicate over distinct things of its sorts, whether or not that would work."""
    sorts, reflective = dict(situation.sorts), recipe.self_referential
    operators = [operator for predicate in predicates for operator in predicate.instances(sorts)]
    operators += [word for word in ("externalize", "internalize") if word in reflective]
    if "then" in reflective:
        operators += map(read, recipe.compounds)
    if "remember" in reflective:
        recent = memory.tried[-RECENT:]
        operators += [("remember", past) for past in recent if past not in memory.remembered]
    if "forget" in reflective:
        operators += [("forget", past) for past in memory.remembered]
    return tuple(operators)


def sample_operators(
    predicates: Sequence[Predicate],
    reflective: Sequence[str],
    situation: Situation,
    count: int,
    rng: Random,
) -> tuple[Expr, ...]:
    """The thesis' generator: distinct random operators over any constituents of the situation.

    There are fewer than `count` only where the predicates allow no more.
    """
    parts = constituents(situation.sentences)
    if not any(_OPERATOR_ARGUMENTS[word] for word in reflective):
        possible = sum(len(parts) ** len(predicate.sorts) for predicate in predicates)
        count = min(count, possible + len(reflective))
    kinds: list[Predicate | str] = [*predicates, *reflective]
    random = rng.random
    room = 0

    def draw() -> Expr:
        nonlocal room
        kind = kinds[int(random() * len(kinds))]
        if isinstance(kind, Predicate):
            room -= len(kind.sorts)
            return kind.fill([parts[int(random() * len(parts))] for _ in kind.sorts])
        arguments = _OPERATOR_ARGUMENTS[kind]
        room -= arguments
        if not arguments or room < 0:
            return kind
        return (kind, draw()) if arguments == 1 else (kind, draw(), draw())

    operators: dict[Expr, None] = {}
    # The bound ends the draw where few operators fit in eight arguments.
    for _ in range(100 * count):
        room = MAX_ARGUMENTS
        operator = draw()
        if room >= 0:
            operators[operator] = None
            if len(operators) == count:
                break
    return tuple(operators)
