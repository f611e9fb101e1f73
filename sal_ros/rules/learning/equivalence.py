"""The equivalence learning-rule (thesis, 4.6.2): what comes before a shared ending is alike."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from itertools import islice

from sal_ros.rules.abstracter import Theory
from sal_ros.rules.evidence import Evidence, RuleTest, chances, statistical
from sal_ros.rules.learning.sampling import sample
from sal_ros.rules.sequences import GIVES, Symbols
from sal_ros.rules.solver import Solver
from sal_ros.rules.transformations import TransformationRule

LONGEST_RUN = 6
"""The most symbols on one side of a rule."""
MOST_PARTNERS = 30
"""How many of its closest sequences each sequence is compared with."""
LONGEST_INPUT = 40
MOST_SYMBOLS = 60_000


def equivalence(solver: Solver, test: RuleTest = statistical) -> Theory | None:
    """Replacements, both ways round, that pass the test on the known inputs."""
    known = solver.starting_sequences
    examples = sample({q: out for q, out in known.items() if len(q) <= LONGEST_INPUT}, MOST_SYMBOLS)
    chance = chances(examples.values())
    surroundings = _surroundings(examples)

    @cache
    def evidence(old: Symbols, new: Symbols) -> Evidence:
        """The test of figure 4.8, on the inputs that are still known after the replacement."""
        here, there = surroundings[old], surroundings[new]
        shared = sorted(here.keys() & there.keys())
        found = Evidence.of((here[at] == there[at], chance[here[at]]) for at in shared)
        # The pair that suggested the rule was picked, among all the examples, for agreeing.
        return replace(found, weight=found.weight - math.log(len(examples)))

    rules: dict[tuple[Symbols, Symbols], Evidence] = {}
    for question, output in examples.items():
        for first, second, ending in _differences(solver, question, output):
            # A rule that goes wrong may hold with more of the shared ending as its context.
            for extra in range(len(ending) + 1):
                old, new = first + ending[:extra], second + ending[:extra]
                if not old or not new:
                    continue
                if (old, new) in rules or max(len(old), len(new)) > LONGEST_RUN:
                    break
                found = evidence(old, new)
                if test(found):
                    rules[old, new] = rules[new, old] = found
                if not found.misses or test(found):
                    break
    ranked = sorted(rules.items(), key=lambda rule: -rule[1].weight)
    formed = tuple(TransformationRule.replacing(*runs, found) for runs, found in ranked)
    return Theory("Equivalences", formed) if formed else None


def _differences(
    solver: Solver, question: Symbols, output: Symbols
) -> Iterator[tuple[Symbols, Symbols, Symbols]]:
    """For each rewarded sequence that ends most like this one: both starts, and the ending."""
    shared, closest = solver.suffix_tree.closest((*question, GIVES, *output)[::-1])
    if shared > len(output):
        cut = len(question) + 1 + len(output) - shared
        for other in islice(closest, MOST_PARTNERS):
            yield question[:cut], other[shared:][::-1], question[cut:]


def _surroundings(examples: Mapping[Symbols, Symbols]) -> Mapping[Symbols, dict[int, Symbols]]:
    """For each run of symbols, the output in each context in which it stands, by number."""
    contexts: dict[tuple[Symbols, Symbols], int] = {}
    found: dict[Symbols, dict[int, Symbols]] = defaultdict(dict)
    for question, output in examples.items():
        for start in range(len(question)):
            before = question[:start]
            for end in range(start + 1, min(start + LONGEST_RUN, len(question)) + 1):
                context = contexts.setdefault((before, question[end:]), len(contexts))
                found[question[start:end]][context] = output
    return found
