"""The learning-rule for abstract goals that give a label by a part of the input (7.11.1).

It builds a decision list: the pattern that best explains the examples, then the best for those
that are left, and so on.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import TypeAlias

from sal_ros.rules.abstracter import Theory
from sal_ros.rules.evidence import CONVINCING, Evidence, chances, weigh
from sal_ros.rules.goals import AbstractGoal
from sal_ros.rules.learning.sampling import labelled
from sal_ros.rules.sequences import Element, Symbols, Variable
from sal_ros.rules.solver import Solver

Shape: TypeAlias = tuple[int, ...]
"""Classes by their numbers, among the wildcards below."""
ONE, MANY, NEW, SAME = -1, -2, -3, -4
"""Any one known symbol; any run of them; any one symbol, even a new one; any one symbol twice."""

SAMPLE_SYMBOLS = 12_000
SHORT = 8
"""Up to this length, places are counted, and pairs that stand apart are considered."""
MOST_RULES = 100
MOST_SHAPES = 4_000


def patterns(solver: Solver) -> Theory | None:
    examples = labelled(solver.starting_sequences, SAMPLE_SYMBOLS)
    symbols = dict.fromkeys(symbol for question in examples for symbol in question)
    goals, weight = decision_list(examples, [(symbol,) for symbol in symbols])
    return Theory("Patterns", goals=tuple(goals), weight=weight) if weight > CONVINCING else None


def decision_list(
    examples: Mapping[Symbols, Symbols], groups: Sequence[Symbols]
) -> tuple[list[AbstractGoal], float]:
    """Goals over these classes of symbols, in order, and their weight less their cost."""
    number = {symbol: at for at, group in enumerate(groups) for symbol in group}
    chance = chances(examples.values())
    # A set of examples is the bits of an integer.
    having: dict[Shape, int] = defaultdict(int)
    giving: dict[Symbols, int] = defaultdict(int)
    for at, (question, output) in enumerate(examples.items()):
        giving[output] |= 1 << at
        for shape in (*_shapes(tuple(map(number.__getitem__, question))), *_echoes(question)):
            having[shape] |= 1 << at
    shapes = sorted(having, key=lambda shape: -having[shape].bit_count())[:MOST_SHAPES]
    price = {s: sum(part >= 0 for part in s) * math.log(len(groups) + 1) for s in shapes}
    gain = {output: weigh(True, chance[output]) for output in giving}
    loss = weigh(False, 1)
    goals: list[AbstractGoal] = []
    weight, left = 0.0, (1 << len(examples)) - 1
    while left and len(goals) < MOST_RULES:
        options = []
        for shape in shapes:
            covered = having[shape] & left
            count = covered.bit_count()
            for output, given in giving.items():
                hits = (covered & given).bit_count()
                if hits * 2 > count:
                    found = hits * gain[output] + (count - hits) * loss
                    if found > price[shape] and (hits > 1 or not price[shape]):
                        options.append((shape, output, Evidence(hits, count - hits, found)))
        if not options:
            break
        shape, output, evidence = max(options, key=lambda o: _merit(o[2], price[o[0]]))
        goals.append(goal_of(shape, output, evidence, groups))
        weight += evidence.weight - math.log(len(having) * len(giving))
        left &= ~having[shape]
    return goals, weight


def goal_of(
    shape: Shape, output: Symbols, evidence: Evidence, groups: Sequence[Symbols]
) -> AbstractGoal:
    known = frozenset(symbol for group in groups for symbol in group)
    question: list[Element] = []
    for at, part in enumerate(shape, 1):
        if part == MANY:
            question.append(Variable(f"any{at}", known))
        elif part == SAME:
            question.append(Variable("same", None, 1, 1))
        elif part in (ONE, NEW):
            name, allowed = ("any", known) if part == ONE else ("new", None)
            question.append(Variable(f"{name}{at}", allowed, 1, 1))
        elif len(groups[part]) > 1:
            question.append(Variable(f"C{at}", frozenset(groups[part]), 1, 1))
        else:
            question.append(groups[part][0])
    return AbstractGoal.giving(question, output, evidence)


def _merit(evidence: Evidence, price: float) -> float:
    """The surest rule goes first, since nothing later in the list can mend its mistakes."""
    doubt = (evidence.misses + 1 + price / 2) / (evidence.hits + evidence.misses + 2)
    return -doubt


def _echoes(question: Symbols) -> Iterator[Shape]:
    places = range(len(question) if len(question) <= SHORT else 0)
    for pair in combinations(places, 2):
        if question[pair[0]] == question[pair[1]]:
            yield tuple(SAME if at in pair else ONE for at in places)


def _shapes(classes: Shape) -> Iterator[Shape]:
    length = len(classes)
    yield (MANY,)
    for width in range(1, min(length, 3) + 1):
        yield (*classes[:width], MANY)
        yield (MANY, *classes[-width:])
        yield from ((MANY, *classes[at : at + width], MANY) for at in range(length - width + 1))
        yield (*(ONE,) * (width - 1), classes[width - 1], MANY)
        yield (MANY, classes[-width], *(ONE,) * (width - 1))
    if length > 1:
        yield (classes[0], MANY, classes[-1])
    if length <= SHORT:
        for count in range(3):
            for places in combinations(range(length), count):
                yield tuple(classes[at] if at in places else ONE for at in range(length))
    if length <= 3 * SHORT:
        yield from ((MANY, one, MANY, other, MANY) for one, other in combinations(classes, 2))
