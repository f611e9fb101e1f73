"""Sort symbols into classes, so that inputs fall into few templates with one label each."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

import numpy as np

from sal_ros.rules.evidence import agreement, chances
from sal_ros.rules.sequences import Symbols

PRICES = (math.log(10), math.log(3))
"""What a class, or a place in a template, costs to state, in nats. A low price keeps fine
distinctions, such as agreement; a high one gives broad classes from few examples."""
EVENNESS = 2.0
"""The Dirichlet prior on how often each symbol of a class is used."""
MOST_CLASSES = 48
MOST_CONTEXTS = 2_000
FEW_EXAMPLES = 200
"""With no more examples than this, company misleads, and a wider search is affordable."""
MOST_WORK = 150_000
"""How many changes of an example's template one refinement may weigh."""

Row = tuple[tuple[int, ...], int]
"""An example's symbols and its label, all as numbers."""


def partitions(examples: Mapping[Symbols, Symbols]) -> Iterator[list[Symbols]]:
    """The likeliest classes at each price: symbols in like company are grouped, then moved."""
    symbols = list(dict.fromkeys(symbol for question in examples for symbol in question))
    number = {symbol: at for at, symbol in enumerate(symbols)}
    labels = {output: at for at, output in enumerate(dict.fromkeys(examples.values()))}
    rows = [(tuple(map(number.__getitem__, q)), labels[out]) for q, out in examples.items()]
    stages = list(_cuts(rows, len(symbols)))
    for price in PRICES:
        cuts = [_Partition(rows, list(stage), price) for stage in stages]
        best = cuts.index(max(cuts, key=_Partition.score))
        # Refinement joins classes more easily than it splits them, so finer cuts are tried too.
        starts = [cuts[at] for at in dict.fromkeys([best, max(best - 2, 0), max(best - 4, 0)])]
        for start in starts:
            start.refine()
        found = max(starts, key=_Partition.score)
        # Two kinds of symbol in one class do not part one at a time, so each class is broken up.
        for group in found.members() if len(rows) <= FEW_EXAMPLES else ():
            if len(group) > 3:
                broken = _Partition(rows, found.broken_up(group), price)
                broken.refine()
                found = max(found, broken, key=_Partition.score)
        members = found.members()
        yield [tuple(symbols[symbol] for symbol in group) for group in members]


def _cuts(rows: Sequence[Row], size: int) -> Iterator[list[int]]:
    """Each symbol's class at ever coarser stages of joining those with the likest contexts."""
    counts: Counter[tuple[int, object]] = Counter()
    for symbols, label in rows:
        for at, symbol in enumerate(symbols):
            place = (at, len(symbols))
            near = [(to - at, symbols[to]) for to in range(max(at - 3, 0), min(at + 4, place[1]))]
            near.remove((0, symbol))
            contexts = [("at", place), ("at", place, label), *near, *((*n, label) for n in near)]
            counts.update((symbol, context) for context in contexts)
    spread = Counter(context for _, context in counts)
    column = {context: at for at, (context, _) in enumerate(spread.most_common(MOST_CONTEXTS))}
    profiles = np.full((size, len(column) + 1), 1e-9)
    for (symbol, context), count in counts.items():
        if context in column:
            profiles[symbol, column[context]] = math.sqrt(count)
    profiles /= np.linalg.norm(profiles, axis=1, keepdims=True)
    likeness = profiles @ profiles.T
    np.fill_diagonal(likeness, -np.inf)
    classes = np.arange(size)
    wanted = min(size, MOST_CLASSES)
    for count in range(size, 0, -1):
        if count == wanted:
            yield classes.tolist()
            wanted = wanted * 3 // 4
        if count > 1:
            kept, gone = divmod(int(likeness.argmax()), size)
            sizes = [np.sum(classes == kept), np.sum(classes == gone)]
            likeness[kept] = likeness[:, kept] = np.average(likeness[[kept, gone]], 0, sizes)
            likeness[gone] = likeness[:, gone] = -np.inf
            classes[classes == gone] = kept


class _Partition:
    """Classes, scored by the log-probability of the inputs and their labels.

    Classes and templates come from Chinese restaurant processes, symbols from their classes,
    and each template has one label, bar noise.
    """

    def __init__(self, rows: Sequence[Row], classes: list[int], price: float) -> None:
        self._rows = rows
        self._classes = classes
        self._price = price
        chance = chances(label for _, label in rows)
        self._none = (0,) * len(chance)
        self._uses = Counter(symbol for symbols, _ in rows for symbol in symbols)
        self._rows_of: dict[int, list[int]] = defaultdict(list)
        self._tallies: dict[tuple[int, ...], tuple[int, ...]] = {}
        for at, (symbols, label) in enumerate(rows):
            for symbol in dict.fromkeys(symbols):
                self._rows_of[symbol].append(at)
            template = tuple(classes[symbol] for symbol in symbols)
            self._tallies[template] = _plus(self._tallies.get(template, self._none), label, 1)
        self._work = 0

        @cache
        def worth(length: int, tally: tuple[int, ...]) -> float:
            if not any(tally):
                return 0.0
            labels = agreement({label: n for label, n in enumerate(tally) if n}, chance)
            return labels + math.lgamma(sum(tally)) - length * price

        self._worth = worth

    def members(self) -> list[list[int]]:
        groups = defaultdict(list)
        for symbol, group in enumerate(self._classes):
            groups[group].append(symbol)
        return list(groups.values())

    def broken_up(self, group: Sequence[int]) -> list[int]:
        """Each symbol's class, with those of the group each in a new one."""
        fresh = max(self._classes) + 1
        return [fresh + s if s in group else held for s, held in enumerate(self._classes)]

    def score(self) -> float:
        templates = sum(self._worth(len(key), tally) for key, tally in self._tallies.items())
        return templates + sum(map(self._choices, self.members()))

    def refine(self) -> None:
        """Move whole classes, and single symbols, to where they raise the score most."""
        moved = True
        while moved and self._work < MOST_WORK:
            moved = False
            for symbol in range(len(self._classes)):
                moved |= self._move([symbol])
            for group in self.members():
                whole = [s for s, c in enumerate(self._classes) if c == self._classes[group[0]]]
                moved |= len(whole) > 1 and self._move(whole)

    def _choices(self, group: Sequence[int]) -> float:
        """The log-probability of the class, and of which member stood where, less a constant."""
        if not group:
            return 0.0
        prior, uses = EVENNESS * len(group), sum(self._uses[symbol] for symbol in group)
        return (
            math.lgamma(len(group)) - self._price + math.lgamma(prior) - math.lgamma(prior + uses)
        )

    def _move(self, moving: list[int]) -> bool:
        if self._work > MOST_WORK:
            return False
        home = self._classes[moving[0]]
        for symbol in moving:
            self._classes[symbol] = -1
        # The examples that the move touches, by template, with -1 in the moving places.
        touched: Counter[tuple[tuple[int, ...], int]] = Counter()
        for at in dict.fromkeys(at for symbol in moving for at in self._rows_of[symbol]):
            symbols, label = self._rows[at]
            touched[tuple(self._classes[symbol] for symbol in symbols), label] += 1
        self._tallies |= self._with(touched, home, -1)
        groups = {self._classes[group[0]]: group for group in self.members()}

        def gain(target: int) -> float:
            group = groups.get(target, [])
            return (self._choices(group + moving) - self._choices(group)) + sum(
                self._worth(len(key), tally)
                - self._worth(len(key), self._tallies.get(key, self._none))
                for key, tally in self._with(touched, target, 1).items()
            )

        targets = [home, *(c for c in groups if c not in (home, -1)), max(home, *groups) + 1]
        best = max(targets, key=lambda target: gain(target) + 1e-6 * (target == home))
        self._tallies |= self._with(touched, best, 1)
        for symbol in moving:
            self._classes[symbol] = best
        return best != home

    def _with(
        self, touched: Mapping[tuple[tuple[int, ...], int], int], target: int, sign: int
    ) -> dict[tuple[int, ...], tuple[int, ...]]:
        """The tallies that change if the examples are added, or taken, with that class."""
        self._work += len(touched)
        changed: dict[tuple[int, ...], tuple[int, ...]] = {}
        for (places, label), count in touched.items():
            key = tuple([target if place < 0 else place for place in places])
            tally = changed.get(key) or self._tallies.get(key, self._none)
            changed[key] = _plus(tally, label, sign * count)
        return changed


def _plus(tally: tuple[int, ...], label: int, count: int) -> tuple[int, ...]:
    return (*tally[:label], tally[label] + count, *tally[label + 1 :])
