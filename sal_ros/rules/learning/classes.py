"""The learning-rule for classes of symbols, as templates for symbol-variables (7.11.2)."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from operator import itemgetter

from sal_ros.rules.abstracter import Theory
from sal_ros.rules.evidence import CONVINCING, Evidence, agreement, chances
from sal_ros.rules.learning.partition import partitions
from sal_ros.rules.learning.patterns import MANY, NEW, Shape, decision_list, goal_of
from sal_ros.rules.learning.sampling import labelled
from sal_ros.rules.sequences import Symbols
from sal_ros.rules.solver import Solver

SAMPLE_SYMBOLS = 12_000
MOST_SYMBOLS = 1_000
"""The largest vocabulary that is sorted."""
MOST_TEMPLATES = 400
LEEWAY = 0.2
"""The weight, in nats, that placing one symbol can gain by chance."""
RARE = 2
"""A symbol or template that is met no more often than this shows how a new one will behave."""


def classes(solver: Solver) -> Theory | None:
    examples = labelled(solver.starting_sequences, SAMPLE_SYMBOLS)
    uses = Counter(symbol for question in examples for symbol in question)
    if not 0 < len(uses) <= MOST_SYMBOLS:
        return None
    theories = (_theory(examples, groups, uses) for groups in partitions(examples))
    return max(filter(None, theories), key=lambda theory: theory.weight, default=None)


def _theory(
    examples: Mapping[Symbols, Symbols], groups: list[Symbols], uses: Counter[str]
) -> Theory | None:
    """Goals for whole templates of classes, then for their parts, then for what is new."""
    number = {symbol: at for at, group in enumerate(groups) for symbol in group}
    whole: dict[Shape, Counter[Symbols]] = defaultdict(Counter)
    gapped: dict[Shape, Counter[Symbols]] = defaultdict(Counter)
    for question, output in examples.items():
        template = tuple(number[symbol] for symbol in question)
        whole[template][output] += 1
        for at, symbol in enumerate(question):
            if uses[symbol] <= RARE and len(question) > 1:
                gapped[*template[:at], NEW, *template[at + 1 :]][output] += 1
    unusual = sum((tally for tally in whole.values() if tally.total() <= RARE), Counter())
    chance = chances(examples.values())
    parts, parts_weight = decision_list(examples, groups)
    whole_weight = sum(agreement(tally, chance) for tally in whole.values())
    # The labels had a say in each symbol's class, and so are easier to explain than they seem.
    weight = max(whole_weight, parts_weight) - len(uses) * LEEWAY * (len(groups) > 1)
    if weight < CONVINCING:
        return None
    # Where the parts explain more, only a template that is sure may go against them.
    margin = 2 if whole_weight > parts_weight else 4
    goals = [goal_of(*found, groups) for found in _majorities(whole, margin)]
    goals += parts
    goals += [goal_of(*found, groups) for found in _majorities({(MANY,): unusual}, 2)]
    goals += [goal_of(*found, groups) for found in _majorities(gapped, 1)]
    return Theory("Classes of symbols", goals=tuple(goals), weight=weight)


def _majorities(
    tallies: Mapping[Shape, Counter[Symbols]], margin: int
) -> Iterator[tuple[Shape, Symbols, Evidence]]:
    """The commonest shapes in which one label leads all the others together by the margin."""
    for shape in sorted(tallies, key=lambda shape: -tallies[shape].total())[:MOST_TEMPLATES]:
        output, hits = max(tallies[shape].items(), key=itemgetter(1), default=((), 0))
        misses = tallies[shape].total() - hits
        if hits - misses >= margin and hits >= 2 * misses:
            yield shape, output, Evidence(hits, misses)
