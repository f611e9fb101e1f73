"""The journal with its index, an EM-ART, through which every event is recalled."""

import sys
from array import array
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple, overload

import numpy as np
from numpy.typing import ArrayLike

from sal_ros.art import EMART, Channel, Codebook, Pattern
from sal_ros.art.em_art import NO_EPISODE, Indices
from sal_ros.innerese import Expr, read
from sal_ros.memory.event import KINDS, Event, placements
from sal_ros.memory.journal import Journal, Outline, outline_of
from sal_ros.memory.periods import ALWAYS, DAY, Period

DAILY_DECAY = 0.02
"""Of an episode's confidence, on each day that the robot is awake: unused, it lasts 194 days."""
END = sys.maxsize

_KINDS = {kind: index for index, kind in enumerate(KINDS)}
_SYMBOLS = ("thing", "place", "person")


class Trace(NamedTuple):
    """What F2 learns of an event. A goal of several facts leaves one for each."""

    kind: str
    thing: Expr
    place: Expr
    person: str
    feeling: float


class Life:
    """Raises JournalError where the journal does."""

    def __init__(self, journal: Journal, explaining: bool = True) -> None:
        """Build the index from the journal. Unless it is `explaining`, it recalls no reasons."""
        self.explaining = explaining
        self.journal = journal
        self.codebook = Codebook()
        self.network = EMART(
            [
                Channel("kind", len(KINDS), vigilance=1.0, complement=False),
                *map(Codebook.channel, _SYMBOLS),
                Channel("feeling", 1, vigilance=1.0),
            ]
        )
        self.traces: list[Trace] = []
        """By F2 node."""
        self.episodes: dict[str, int] = {}
        """By the id of the goal."""
        self.names: dict[Expr, None] = {}
        """Of all things and places, in the order met."""
        self._nodes: dict[Trace, int] = {}
        self._values: dict[str, dict[object, int]] = {field: {} for field in Trace._fields}
        self._labels = {field: array("q") for field in Trace._fields}
        self._outlined: dict[tuple[object, ...], list[int]] = {}
        self._numbers, self._stamps = array("q"), array("d")
        self._day = 0.0
        self._renamings: list[Event] = []
        self._index(journal.outlines())

    def record(self, event: Event) -> Event:
        """Append the event to the journal, unflushed, and learn it."""
        event = self.journal.append(event)
        self._index([outline_of(event)])
        return self.event(event.number)

    def event(self, number: int) -> Event:
        event = self.journal.event(number)
        if event.reason and not self.explaining:
            return replace(event, detail={**event.detail, "reason": ""})
        return event

    def recall(
        self,
        kinds: Collection[str],
        *,
        thing: Expr | None = None,
        place: Expr | None = None,
        person: str | None = None,
        period: Period = ALWAYS,
        after: int = 0,
        before: int = END,
    ) -> "Recollection":
        """The events of these kinds that resonate with the cue, between two events' numbers."""
        symbols = dict(zip(_SYMBOLS, (thing, place, person), strict=True))
        cue = {name: symbol for name, symbol in symbols.items() if symbol is not None}
        found = np.zeros(0, np.intp)
        if all(symbol in self.codebook for symbol in cue.values()):
            pattern = {name: self.codebook.pattern(symbol) for name, symbol in cue.items()}
            pattern["kind"] = np.zeros(len(KINDS), np.float32)
            pattern["kind"][[_KINDS[kind] for kind in kinds]] = 1
            # A node has one kind, so it can match only that share of a cue that names several.
            span = bisect_right(self._numbers, after), bisect_left(self._numbers, before)
            found = self.network.occurrences(pattern, {"kind": 1 / len(kinds)}, *span)
        if period is not ALWAYS:
            stamps = self.stamps(found)
            found = found[(period.start <= stamps) & (stamps < period.end)]
        renaming = next((e for e in reversed(self._renamings) if e.things == (thing,)), None)
        if renaming and after < renaming.number < before:
            # Under its old name, since the start of that run: another run's may be another thing.
            woke = self.recall(["woke"], before=renaming.number).last
            formerly = self.recall(
                kinds,
                thing=renaming.about[1],
                place=place,
                person=person,
                period=period,
                after=max(after, woke.number if woke else 0),
                before=renaming.number,
            )
            found = np.union1d(found, formerly.occurrences)
        return Recollection(self, found)

    def episode(self, goal: str) -> "Recollection":
        """Replay the events of one goal in order."""
        known = goal in self.episodes
        found = self.network.replay(self.episodes[goal]) if known else np.zeros(0, np.intp)
        return Recollection(self, found)

    def trace_of(self, event: Event) -> Trace:
        """The first trace that the event left."""
        return Trace(event.kind, *placements(event.what)[0], event.person, event.feeling)

    def patterns(self, traces: Sequence[Trace]) -> Pattern:
        """A row for each trace, in each of F2's channels."""
        symbols = {
            name: Codebook.features([self.codebook.code(getattr(t, name)) for t in traces])
            for name in _SYMBOLS
        }
        kinds = np.eye(len(KINDS), dtype=np.float32)[[_KINDS[trace.kind] for trace in traces]]
        return {**symbols, "kind": kinds, "feeling": [[(t.feeling + 1) / 2] for t in traces]}

    def labels(self, field: str, nodes: Indices) -> Indices:
        """A small number for each node, equal where their traces are equal in this field."""
        return np.asarray(self._labels[field])[nodes]

    def passing(self, field: str, test: Callable[[Any], bool]) -> np.ndarray:
        """By label, whether the value that it stands for passes the test."""
        return np.fromiter(map(test, self._values[field]), bool)

    def numbers(self, occurrences: Indices) -> Indices:
        return np.asarray(self._numbers)[occurrences]

    def stamps(self, occurrences: Indices) -> np.ndarray:
        return np.asarray(self._stamps)[occurrences]

    def _index(self, outlines: Iterable[Outline]) -> None:
        known = len(self.traces)
        for outline in outlines:
            number, stamp, goal, kind = outline[:4]
            if kind not in _KINDS:
                continue
            if stamp // DAY > self._day:
                self._day = stamp // DAY
                self.network.fade(DAILY_DECAY)
            if goal and goal not in self.episodes:
                self.episodes[goal] = self.network.begin()
            episode = self.episodes.get(goal, NO_EPISODE)
            if kind == "answered" and goal:
                self.network.reinforce(episode)
                episode = NO_EPISODE
            elif kind == "renamed":
                self._renamings.append(self.journal.event(number))
            for node in self._outlined.get(outline[3:]) or self._learn(*outline[3:]):
                self.network.extend(episode, node)
                self._numbers.append(number)
                self._stamps.append(stamp)
        if new := self.traces[known:]:
            self.network.events.commit_rows(self.patterns(new), len(new))

    def _learn(self, kind: str, what: str | None, person: str, feeling: float) -> list[int]:
        """At vigilance 1 only an equal trace resonates, so a table can stand in for the search."""
        nodes = self._outlined[kind, what, person, feeling] = []
        for thing, place in placements(what and read(what)):
            trace = Trace(kind, thing, place, person, feeling)
            if trace not in self._nodes:
                self._nodes[trace] = len(self.traces)
                self.traces.append(trace)
                for (field, known), value in zip(self._values.items(), trace, strict=True):
                    self._labels[field].append(known.setdefault(value, len(known)))
                if kind in ("saw", "visited"):
                    self.names |= dict.fromkeys(filter(None, (thing, place)))
            nodes.append(self._nodes[trace])
        return nodes


class Recollection(Sequence[Event]):
    """Recalled events, oldest first. Each is read from the journal only if it is looked at."""

    def __init__(self, life: Life, occurrences: Indices) -> None:
        self._life = life
        self.occurrences = occurrences

    @cached_property
    def numbers(self) -> Indices:
        numbers = self._life.numbers(self.occurrences)
        return numbers[np.diff(numbers, prepend=0) > 0]

    @cached_property
    def nodes(self) -> Indices:
        """The F2 node of each occurrence."""
        return self._life.network.nodes(self.occurrences)

    def __len__(self) -> int:
        return len(self.numbers)

    @overload
    def __getitem__(self, index: int) -> Event: ...
    @overload
    def __getitem__(self, index: slice) -> list[Event]: ...
    def __getitem__(self, index: int | slice) -> Event | list[Event]:
        if isinstance(index, slice):
            return [self._life.event(number) for number in self.numbers[index].tolist()]
        return self._life.event(int(self.numbers[index]))

    @property
    def last(self) -> Event | None:
        return self[-1] if self else None

    @property
    def traces(self) -> list[Trace]:
        """The readout of each occurrence."""
        return [self._life.traces[n] for n in self.nodes.tolist()]

    def tally(self, field: str) -> Counter:
        """How often each thing, place, person, kind or feeling occurs."""
        counts = np.bincount(self.nodes)
        nodes = np.flatnonzero(counts)
        labels = self._life.labels(field, nodes)
        totals = np.bincount(labels, counts[nodes])
        firsts = np.sort(np.unique(labels, return_index=True)[1])
        traces = self._life.traces
        return Counter(
            {getattr(traces[nodes[at]], field): int(totals[labels[at]]) for at in firsts}
        )

    def latest(self, field: str) -> list[Event]:
        """The last event of each thing, place, person or kind, oldest first."""
        labels = self._life.labels(field, self.nodes)
        lasts = np.full(labels.max(initial=0) + 1, -1)
        np.maximum.at(lasts, labels, self.occurrences)
        return Recollection(self._life, np.sort(lasts[lasts >= 0]))[:]

    def of_kind(self, *kinds: str) -> "Recollection":
        return self.where("kind", kinds.__contains__)

    def where(self, field: str, test: Callable[[Any], bool]) -> "Recollection":
        """The occurrences whose traces pass the test in this field. It is made once a value."""
        return self.only(self._life.passing(field, test)[self._life.labels(field, self.nodes)])

    def changes(self, field: str) -> "Recollection":
        """The occurrences whose traces differ in this field from the one before."""
        return self.only(np.diff(self._life.labels(field, self.nodes), prepend=-1))

    def only(self, kept: ArrayLike) -> "Recollection":
        """Some of the occurrences."""
        return Recollection(self._life, self.occurrences[np.asarray(kept, bool)])
