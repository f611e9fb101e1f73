"""A guess at a question from a few telling words in any order, by the rules of cues.grammar.

It passes over words, so it is for questions alone, and each answer restates what it is about.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from sal_ros.innerese import Expr
from sal_ros.language.notation import Choice, Item, labelled
from sal_ros.language.parsing import Parse, Parts


@dataclass(frozen=True)
class _Reading:
    used: frozenset[int] = frozenset()
    """The places of the words that it accounts for."""
    parts: tuple[Expr, ...] = ()


class Cues:
    def __init__(self, parse: Parse) -> None:
        self._rules, self._parse = parse.grammar.rules, parse
        self._found: dict[Choice, list[tuple[int, int, Parts]]] = {}

    def meaning(self, weighty: set[int]) -> Expr | None:
        """The first reading that passes over none of the words at these places."""
        period = next(self._find("time.period", _Reading()), _Reading())
        for asked in self._find("gist.any", _Reading(period.used)):
            if weighty <= asked.used:
                time = (
                    period
                    if period.parts
                    else next(self._find("time", _Reading(asked.used)), period)
                )
                [question] = asked.parts
                return (*((question,) if isinstance(question, str) else question), *time.parts)
        return None

    def _find(self, item: Item, so_far: _Reading) -> Iterator[_Reading]:
        """The readings that add this item, from words that are still free."""
        if isinstance(item, str) and item.endswith(".any"):
            rule = self._rules[item]
            for found in self._choose(rule.choice, _Reading(so_far.used)):
                parts = (labelled(item, found.parts),) if rule.labelled else found.parts
                yield _Reading(found.used, so_far.parts + parts)
        elif isinstance(item, tuple):
            yield from self._choose(item, so_far) if _is_loose(item) else self._first(item, so_far)
        else:
            yield from self._first(((item,),), so_far)

    def _choose(self, choice: Choice, so_far: _Reading) -> Iterator[_Reading]:
        for sequence in choice:
            yield from self._all(sequence, so_far)

    def _all(self, items: tuple[Item, ...], so_far: _Reading) -> Iterator[_Reading]:
        if not items:
            yield so_far
            return
        for reading in self._find(items[0], so_far):
            yield from self._all(items[1:], reading)

    def _first(self, choice: Choice, so_far: _Reading) -> Iterator[_Reading]:
        """The leftmost, longest phrase, and then nothing if it may be left out."""
        if choice not in self._found:
            self._found[choice] = self._parse.find(choice)
        phrases = (
            _Reading(so_far.used.union(range(at, end)), so_far.parts + parts)
            for at, end, parts in self._found[choice]
            if so_far.used.isdisjoint(range(at, end))
        )
        yield from islice(phrases, 1)
        if () in choice:
            yield so_far


def _is_loose(choice: Choice) -> bool:
    return any(isinstance(item, str) and item.endswith(".any") for row in choice for item in row)
