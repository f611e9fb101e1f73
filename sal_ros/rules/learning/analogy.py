"""The learning-rule for two ways of saying one thing, which works from a single example.

It knows no symbol, only which symbols are of one class and so may stand for each other.
"""

from collections.abc import Collection, Container, Iterator, Sequence
from itertools import combinations

from sal_ros.rules.evidence import Evidence
from sal_ros.rules.sequences import AbstractSequence, Element, Symbols, Variable
from sal_ros.rules.transformations import TransformationRule

NAMES = ("X", "Y", "Z", "W")
"""Of the variables for members of the class."""
START, REST = Variable("before"), Variable("after")

Known = Sequence[tuple[Symbols, Collection[Symbols]]]
"""Sequences, each with those that it is known to be equivalent to."""
_Sides = tuple[tuple[Element, ...], tuple[Element, ...]]


def analogies(
    source: Symbols, target: Symbols, members: Container[str], known: Known = ()
) -> Iterator[TransformationRule]:
    """The rules that make the source the target and that nothing known goes against, widest first.

    A rule's evidence counts the example itself, and each known sequence that it gets right.
    """
    for left, right in _candidates(source, target, members):
        rule = TransformationRule(AbstractSequence(left), AbstractSequence(right))
        results = ((rule.apply(other), meant) for other, meant in known if other != source)
        trials = [result in meant for result, meant in results if result is not None]
        if all(trials):
            yield TransformationRule(rule.left, rule.right, Evidence(1 + len(trials)))


def _candidates(source: Symbols, target: Symbols, members: Container[str]) -> Iterator[_Sides]:
    if source == target:
        return
    if len(source) == len(target):
        unlike = [pair for pair in zip(source, target, strict=True) if pair[0] != pair[1]]
        if not unlike[1:] and all(symbol in members for symbol in unlike[0]):
            yield (START, unlike[0][0], REST), (START, unlike[0][1], REST)
            return
    # The thesis' equivalence: what comes before a shared ending is alike.
    first = [
        next((at for at, it in enumerate(side) if it in members), 0) for side in (source, target)
    ]
    if all(first) and source[first[0] :] == target[first[1] :]:
        yield (*source[: first[0]], REST), (*target[: first[1]], REST)
    shared = [it for it in dict.fromkeys(source) if it in members and it in target][: len(NAMES)]
    for count in range(len(shared), -1, -1):
        for free in combinations(shared, count):
            variables = {it: Variable(NAMES[at], shortest=1) for at, it in enumerate(free)}
            left, right = (tuple(variables.get(it, it) for it in side) for side in (source, target))
            yield left, right
