"""Guess which output symbols each input symbol stands for."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import TypeAlias

from sal_ros.rules.sequences import Symbols, shared_ends

Dictionary: TypeAlias = Mapping[str, Symbols]

STEADY = 0.7
"""The share of a symbol's appearances in which its entry must hold."""


def dictionaries(examples: Mapping[Symbols, Symbols]) -> Iterator[Dictionary]:
    """Each symbol as itself; then any other dictionary that position or company suggests."""
    itself = {symbol: (symbol,) for question in examples for symbol in question}
    yield itself
    given: list[Dictionary] = []
    for guess in (_by_position(examples, 1), _by_position(examples, -1), _by_company(examples)):
        new = guess not in given and not guess.items() <= itself.items()
        if new and len(guess) * 2 >= len(itself):
            given.append(guess)
            yield guess


def _by_position(examples: Mapping[Symbols, Symbols], direction: int) -> Dictionary:
    start, end = shared_ends(examples)
    votes: dict[str, Counter[Symbols]] = defaultdict(Counter)
    for question, output in examples.items():
        body = question[len(start) : len(question) - len(end)][::direction]
        if body and output and len(output) % len(body) == 0:
            width = len(output) // len(body)
            for at, symbol in enumerate(body):
                votes[symbol][output[at * width : (at + 1) * width]] += 1
    best = ((symbol, *tally.most_common(1)[0]) for symbol, tally in votes.items())
    return {symbol: image for symbol, image, n in best if n >= STEADY * votes[symbol].total()}


def _by_company(examples: Mapping[Symbols, Symbols]) -> Dictionary:
    """By Dice's coefficient: the two symbols come in the same examples, wherever they stand."""
    inputs: Counter[str] = Counter()
    outputs: Counter[str] = Counter()
    together: dict[str, Counter[str]] = defaultdict(Counter)
    for question, output in examples.items():
        images = list(dict.fromkeys(output))
        outputs.update(images)
        for symbol in dict.fromkeys(question):
            inputs[symbol] += 1
            together[symbol].update(images)
    found = {}
    for symbol, company in together.items():
        dice = {image: 2 * n / (inputs[symbol] + outputs[image]) for image, n in company.items()}
        if dice and max(dice.values()) >= STEADY:
            found[symbol] = (max(dice, key=dice.__getitem__),)
    return found
