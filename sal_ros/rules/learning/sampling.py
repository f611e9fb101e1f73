"""Keep a learning-rule's work within bounds, however many examples there are."""

import random
from collections.abc import Mapping

from sal_ros.rules.sequences import Symbols

MOST_LABELS = 40


def sample(examples: Mapping[Symbols, Symbols], size: int) -> dict[Symbols, Symbols]:
    """Examples of at most `size` input symbols in all: the shortest, and then any.

    The short ones show single rules best. The others are needed to see how rules combine.
    """
    if sum(map(len, examples)) <= size:
        return dict(examples)
    shuffled = random.Random(0).sample(list(examples), len(examples))
    kept = {}
    for questions, room in ((sorted(shuffled, key=len), size // 2), (shuffled, size // 2)):
        for question in questions:
            if question not in kept and len(question) <= room:
                kept[question] = examples[question]
                room -= len(question)
    return kept


def labelled(examples: Mapping[Symbols, Symbols], size: int) -> dict[Symbols, Symbols]:
    """A sample, if the outputs are few and recur as labels do; otherwise nothing."""
    kept = sample(examples, size)
    return kept if len(set(kept.values())) <= min(MOST_LABELS, len(kept) / 2) else {}
