"""The learning-rule for abstract goals whose output is made of parts of the input (7.11.1).

Each example is cut at its keywords, and its output is spelt from the pieces, in several ways.
The spellings that many examples share are tested as goals, such as "<A…> = ⇒ <A…>".
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import groupby
from string import ascii_uppercase
from typing import TypeAlias

from sal_ros.rules.abstracter import Theory
from sal_ros.rules.evidence import CONVINCING, chances, statistical
from sal_ros.rules.goals import AbstractGoal
from sal_ros.rules.learning.dictionaries import Dictionary, dictionaries
from sal_ros.rules.learning.sampling import sample
from sal_ros.rules.sequences import Element, Image, Symbols, Variable
from sal_ros.rules.solver import Solver

Examples: TypeAlias = Mapping[Symbols, Symbols]
Spelling: TypeAlias = tuple[tuple[str | bool, ...], tuple[str | tuple[int, bool], ...]]
"""The input as keywords and pieces (True for a single symbol), and the output as plain symbols
and pieces (each one's number, and whether it is backwards)."""

SAMPLE_SYMBOLS = 8_000
MOST_PIECES = 12
MOST_PROPOSERS = 60
"""How many examples with the same keywords propose spellings."""
MOST_TESTS = 12
"""How many of their spellings are tested."""


def copying(solver: Solver) -> Theory | None:
    examples = sample(solver.starting_sequences, SAMPLE_SYMBOLS)
    if not examples:
        return None
    theories = (
        _theory(examples, dictionary, keywords)
        for dictionary in dictionaries(examples)
        for keywords in _keywords(examples, dictionary)
    )
    return max(filter(None, theories), key=lambda theory: theory.weight, default=None)


def _keywords(examples: Examples, dictionary: Dictionary) -> list[frozenset[str]]:
    """The symbols that seldom reach the output; those and the very common ones; or none."""
    seen: Counter[str] = Counter()
    carried: Counter[str] = Counter()
    for question, output in examples.items():
        seen.update(set(question))
        carried.update(s for s in set(question) if s in dictionary and dictionary[s][0] in output)
    dropped = frozenset(s for s in seen if carried[s] < seen[s] / 10)
    common = frozenset(s for s in seen if seen[s] > len(examples) * 0.9)
    # Where only a part is copied, a rare symbol may by chance never have been in that part.
    surely = frozenset(s for s in dropped if seen[s] >= 8 or s not in dictionary)
    untranslated = frozenset(seen.keys() - dictionary.keys())
    return list(dict.fromkeys([surely, dropped, surely | common, untranslated]))


def _theory(examples: Examples, dictionary: Dictionary, keywords: frozenset[str]) -> Theory | None:
    # An output that came only once could have been one of many more that never came.
    once = 1 / len(examples)
    chance = {out: p * p if p == once else p for out, p in chances(examples.values()).items()}
    entries = tuple(item for item in dictionary.items() if item[0] not in keywords)
    allowed = frozenset(symbol for symbol, _ in entries)
    translates = any((symbol,) != image for symbol, image in entries)
    forms: dict[tuple[str | None, ...], dict[Symbols, Symbols]] = defaultdict(dict)
    for question, output in examples.items():
        marked = (symbol if symbol in keywords else None for symbol in question)
        forms[tuple(symbol for symbol, _ in groupby(marked))][question] = output
    goals = []
    for left in forms.values():
        counts = Counter(
            spelling
            for question in list(left)[:: 1 + len(left) // MOST_PROPOSERS]
            for spelling in dict.fromkeys(
                _spellings(question, left[question], keywords, dictionary)
            )
        )
        for spelling, count in counts.most_common(MOST_TESTS):
            if count < 2:
                break
            goal = _goal(spelling, allowed, entries if translates else ())
            # A false goal shows itself early.
            glance = goal.tested(dict(list(left.items())[:: 1 + len(left) // 20]), chance)
            if glance.misses <= glance.hits + 2 and statistical(found := goal.tested(left, chance)):
                goals.append(replace(goal, evidence=found))
                left = {q: output for q, output in left.items() if goal.reach(q) is None}
    weight = sum(goal.evidence.weight - CONVINCING for goal in goals)
    if translates:
        # An output of several symbols vouches for as many entries.
        length = sum(map(len, examples.values())) / len(examples)
        weight -= len(entries) * math.log(len(entries) + 1) / length
    if weight <= 0:
        return None
    goals = goals if translates else [_opened(goal, examples) for goal in goals]
    return Theory("Abstract goals", goals=tuple(goals), weight=weight)


def _spellings(
    question: Symbols, output: Symbols, keywords: frozenset[str], dictionary: Dictionary
) -> Iterator[Spelling]:
    """With each run whole; less its first symbol, its last, or both; or in single symbols."""
    runs = [(key, tuple(run)) for key, run in groupby(question, keywords.__contains__)]
    for head, tail in ((0, 0), (1, 0), (0, 1), (1, 1), (MOST_PIECES, 0)):
        form: list[str | bool] = []
        pieces: list[Symbols] = []
        for is_keyword, run in runs:
            if is_keyword:
                form += run
                continue
            middle = run[head : len(run) - tail]
            first, last = run[:head], run[head + len(middle) :]
            form += [True] * len(first) + [False] * bool(middle) + [True] * len(last)
            pieces += filter(None, [*zip(first), middle, *zip(last)])
        if len(pieces) <= MOST_PIECES:
            spelt = _spell(output, pieces, dictionary)
            if not all(isinstance(part, str) for part in spelt):
                yield tuple(form), spelt


def _spell(
    output: Symbols, pieces: list[Symbols], dictionary: Dictionary
) -> tuple[str | tuple[int, bool], ...]:
    """The output from the longest pieces that fit, those not yet used first."""
    images = {
        (number, backwards): tuple(s for e in piece[:: 1 - 2 * backwards] for s in dictionary[e])
        for backwards in (False, True)
        for number, piece in enumerate(pieces)
        if len(piece) > backwards
    }
    spelt: list[str | tuple[int, bool]] = []
    at = 0
    while at < len(output):
        fitting = (key for key, image in images.items() if output[at : at + len(image)] == image)
        best = max(fitting, key=lambda key: (len(images[key]), key not in spelt), default=None)
        spelt.append(best or output[at])
        at += len(images[best]) if best else 1
    return tuple(spelt)


def _goal(
    spelling: Spelling, allowed: frozenset[str], entries: tuple[tuple[str, Symbols], ...]
) -> AbstractGoal:
    names = iter(ascii_uppercase)
    question: list[Element] = [
        part if isinstance(part, str) else Variable(next(names), allowed, 1, 1 if part else None)
        for part in spelling[0]
    ]
    pieces = [element for element in question if isinstance(element, Variable)]
    output: list[Element] = []
    for part in spelling[1]:
        if isinstance(part, str):
            output.append(part)
        else:
            piece, backwards = pieces[part[0]], part[1]
            output.append(Image(piece, backwards, entries) if backwards or entries else piece)
    return AbstractGoal.giving(question, output)


def _opened(goal: AbstractGoal, examples: Examples) -> AbstractGoal:
    """The goal for any symbols, even new ones, unless that makes it match other examples."""

    def free(element: Element) -> Element:
        if isinstance(element, Image):
            return replace(element, variable=replace(element.variable, allowed=None))
        return element if isinstance(element, str) else replace(element, allowed=None)

    pattern = replace(goal.pattern, elements=tuple(map(free, goal.pattern.elements)))
    wider = replace(goal, pattern=pattern)
    return goal if any(wider.reach(q) and not goal.reach(q) for q in examples) else wider
