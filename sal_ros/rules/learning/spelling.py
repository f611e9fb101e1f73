"""Spell one example's output from pieces of its input, and make a goal of the spelling."""

from collections.abc import Iterator
from itertools import groupby
from string import ascii_uppercase
from typing import TypeAlias

from sal_ros.rules.goals import AbstractGoal
from sal_ros.rules.learning.dictionaries import Dictionary
from sal_ros.rules.sequences import Element, Image, Symbols, Variable

Spelling: TypeAlias = tuple[tuple[str | bool, ...], tuple[str | tuple[int, bool], ...]]
"""The input as keywords and pieces (True for a single symbol), and the output as plain symbols
and pieces (each one's number, and whether it is backwards)."""

MOST_PIECES = 12
_CUTS = (
    *((head, tail, False) for head, tail in ((0, 0), (1, 0), (0, 1), (1, 1), (MOST_PIECES, 0))),
    *((head, tail, True) for head, tail in ((1, 0), (0, 1), (0, 2))),
)
"""How many single symbols are cut from a run's head and tail, and whether they are kept fixed."""


def spellings(
    question: Symbols, output: Symbols, keywords: frozenset[str], dictionary: Dictionary
) -> Iterator[Spelling]:
    """The output spelt from the runs between the keywords, for each way to cut those runs."""
    runs = [(key, tuple(run)) for key, run in groupby(question, keywords.__contains__)]
    for head, tail, fixed in _CUTS:
        form: list[str | bool] = []
        pieces: list[Symbols] = []
        for is_keyword, run in runs:
            if is_keyword:
                form += run
                continue
            middle = run[head : max(len(run) - tail, 0)]
            first, last = run[:head], run[head + len(middle) :]
            for at, piece in enumerate([*zip(first), middle, *zip(last)]):
                single = at != len(first)
                if single and fixed:
                    form += piece
                elif piece:
                    form.append(single)
                    pieces.append(piece)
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


def goal_of(
    spelling: Spelling, allowed: frozenset[str], entries: tuple[tuple[str, Symbols], ...]
) -> AbstractGoal:
    """The goal whose pieces hold the allowed symbols, put through the entries if there are any."""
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
