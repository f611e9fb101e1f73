"""The learning-rule for abstract goals whose output is made of parts of the input (7.11.1).

Each example is cut at its keywords, and its output is spelt from the pieces, in several ways.
The spellings that many examples share are tested as goals, such as "<A…> = ⇒ <A…>".
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from itertools import groupby, islice
from typing import TypeAlias

from sal_ros.rules.abstracter import Theory
from sal_ros.rules.evidence import CONVINCING, chances, statistical
from sal_ros.rules.goals import AbstractGoal
from sal_ros.rules.learning.dictionaries import Dictionary, dictionaries
from sal_ros.rules.learning.sampling import sample
from sal_ros.rules.learning.spelling import Spelling, goal_of, spellings
from sal_ros.rules.sequences import Element, Image, Symbols
from sal_ros.rules.solver import Solver

Examples: TypeAlias = Mapping[Symbols, Symbols]

SAMPLE_SYMBOLS = 8_000
MOST_PROPOSERS = 200
"""How many examples with the same keywords propose spellings."""
MOST_FAILURES = 60
"""How many of their spellings may prove false before the rest are given up."""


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
    spell = partial(spellings, keywords=keywords, dictionary=dictionary)
    form = partial(goal_of, allowed=allowed, entries=entries if translates else ())
    found = [each for alike in forms.values() for each in _cover(alike, chance, spell, form)]
    goals, weight = [goal for goal, _ in found], sum(gain for _, gain in found)
    if translates:
        # An output of several symbols vouches for as many entries.
        length = sum(map(len, examples.values())) / len(examples)
        weight -= len(entries) * math.log(len(entries) + 1) / length
    if weight <= 0:
        return None
    goals = goals if translates else [_opened(goal, examples) for goal in goals]
    return Theory("Abstract goals", goals=tuple(goals), weight=weight)


def _cover(
    examples: Examples,
    chance: Mapping[Symbols, float],
    spell: Callable[[Symbols, Symbols], Iterable[Spelling]],
    form: Callable[[Spelling], AbstractGoal],
) -> list[tuple[AbstractGoal, float]]:
    """Goals with the weight that each adds. An exception goes before the goal that it mends."""
    found: list[tuple[AbstractGoal, float]] = []
    wrong = dict(examples)
    counts = Counter(
        spelling
        for question, output in _spread(examples, MOST_PROPOSERS).items()
        for spelling in dict.fromkeys(spell(question, output))
    )
    failures = 0
    for spelling, count in counts.most_common():
        if count < 2 or len(wrong) < 2 or failures == MOST_FAILURES:
            break
        goal = form(spelling)
        # A false goal shows itself early.
        sample = goal.tested(_spread(wrong, 20), chance)
        if sample.misses > 2 * sample.hits + 2:
            failures += 1
            continue
        mended = goal.tested(wrong, chance)
        if mended.weight <= CONVINCING:
            continue
        evidence = goal.tested(examples, chance)
        if statistical(evidence) and evidence.misses - mended.misses < mended.hits / 2:
            found.insert(0, (replace(goal, evidence=evidence), mended.weight - CONVINCING))
            answers = ((question, goal.reach(question)) for question in list(wrong))
            for question, answer in answers:
                if answer and answer.output == wrong[question]:
                    del wrong[question]
    return found


def _spread(examples: Examples, most: int) -> Examples:
    return dict(islice(examples.items(), 0, None, 1 + len(examples) // most))


def _opened(goal: AbstractGoal, examples: Examples) -> AbstractGoal:
    """The goal for any symbols, even new ones, unless that makes it match other examples."""

    def free(element: Element) -> Element:
        if isinstance(element, Image):
            return replace(element, variable=replace(element.variable, allowed=None))
        return element if isinstance(element, str) else replace(element, allowed=None)

    pattern = replace(goal.pattern, elements=tuple(map(free, goal.pattern.elements)))
    wider = replace(goal, pattern=pattern)
    return goal if any(wider.reach(q) and not goal.reach(q) for q in examples) else wider
