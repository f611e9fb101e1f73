"""From the steps of a lesson to the procedures that they may be one run of.

Steps that follow each other with one thing are a visit to it. Like visits to things of one kind
become one step for so many of that kind, or for all of them.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from sal_ros.innerese import Expr
from sal_ros.language import english
from sal_ros.language.lexicon import bare, names_of
from sal_ros.language.procedures import substituted, with_it
from sal_ros.language.steps import Step, Steps, reworded
from sal_ros.language.words import Words, words_of
from sal_ros.world.actions import things_in
from sal_ros.world.naming import words_in
from sal_ros.world.relations import is_placement
from sal_ros.world.state import World

_BACK = Step(words=("put", "it", "back"))


@dataclass(frozen=True)
class Told:
    """One line of a lesson."""

    facts: tuple[Expr, ...]
    """Those that it brought about, in order."""
    steps: Steps = ()
    """Its own words, where those say more than the facts do: "clear the stool", "wait a bit"."""


@dataclass
class _Visits:
    things: list[Expr]
    source: Words
    """What tells them from others of their kind, such as "that is on the scale"."""
    steps: Steps


def stops_in(lesson: Sequence[Told]) -> list[Expr]:
    """Where a thing was put, only to be put somewhere else later."""
    facts = [fact for told in lesson for fact in told.facts if _is_placing(fact)]
    return [
        fact
        for at, fact in enumerate(facts)
        if any(later[1] == fact[1] and later != fact for later in facts[at + 1 :])
    ]


def without(stops: Sequence[Expr], lesson: Sequence[Told]) -> list[Told]:
    kept = (Told(tuple(it for it in told.facts if it not in stops), told.steps) for told in lesson)
    return [told for told in kept if told.facts]


def procedures_for(
    lesson: Sequence[Told], start: World, slots: Mapping[Expr, str], several: bool
) -> list[Steps]:
    """The likeliest first. `slots` has those of the arguments, of which one may be `several`."""
    found = []
    for back in (True, False):
        visits = _merged(list(_Reading(start, slots, back).visits(lesson)), start, slots)
        counts = [_is_all(it, start) for it in visits if isinstance(it, _Visits) and it.things[1:]]
        for every in (True, False) if counts and all(counts) else (False, True):
            steps = (_steps(it, start, slots, every, several) for it in visits)
            found.append(tuple(step for each in steps for step in each))
    return list(dict.fromkeys(found))


class _Reading:
    def __init__(self, start: World, slots: Mapping[Expr, str], back: bool) -> None:
        """If `back`, a thing that ends where it began was meant to go back, wherever that is."""
        self._start, self._slots, self._back = start, slots, back
        self._names = names_of(start.names)
        self._placed: dict[Expr, Expr] = {}

    def visits(self, lesson: Sequence[Told]) -> Iterator[_Visits | Step]:
        visit: _Visits | None = None
        for told in lesson:
            steps = reworded(told.steps, self._slotted)
            if visit and steps and all(it.waits or "it" in it.words[:2] for it in steps):
                visit.steps += steps
            elif steps:
                yield from steps
                visit = None
            for fact in told.facts:
                thing = next(iter(things_in(fact)), "")
                if not steps and thing not in self._start.movable:
                    yield Step(words=self._order(fact, ""))
                    visit = None
                elif not steps:
                    if not (visit and visit.things == [thing]):
                        yield (visit := _Visits([thing], self._source(thing), ()))
                    taken = visit.steps[-1:] and visit.steps[-1].words[:1] == ("pick",)
                    visit.steps = (*visit.steps[: -1 if taken else None], self._step(fact, thing))
                if _is_placing(fact):
                    self._placed[fact[1]] = fact

    def _step(self, fact: Expr, thing: Expr) -> Step:
        returns = self._back and thing in self._placed and fact == self._start.whereabouts(thing)
        return _BACK if returns else Step(words=self._order(fact, thing))

    def _order(self, fact: Expr, subject: Expr) -> Words:
        words = words_of(english.imperative(fact))
        for thing in things_in(fact):
            if thing == subject:
                words = substituted(words, words_in(thing), ("it",), self._names)
            elif (
                thing in self._start.movable
                and self._start[thing].is_numbered
                and thing not in self._slots
            ):
                some = (*_counted(self._start[thing].kind, 1), *self._source(thing))
                words = substituted(words, words_in(thing), some, self._names)
        return self._slotted(words)

    def _source(self, thing: Expr) -> Words:
        """A part that lies in a tray, or that this lesson has moved, is not just any part."""
        start = self._start
        floor = start.floor(thing)
        trays = [it for it in start.containers if start[it].kind == start[floor].kind]
        first = (
            start.whereabouts(thing)
            if floor in self._slots or (floor in trays and trays[1:])
            else None
        )
        fact = self._placed.get(thing, first)
        return self._slotted(("that", "is", *words_of(english.place(fact)))) if fact else ()

    def _slotted(self, words: Words) -> Words:
        for thing, slot in self._slots.items():
            words = substituted(words, words_in(thing), (slot,), self._names)
        return words


def _merged(
    visits: list[_Visits | Step], start: World, slots: Mapping[Expr, str]
) -> list[_Visits | Step]:
    """Among things that all go the same way, their order is taken not to matter."""

    def sort(visit: _Visits) -> tuple[object, ...]:
        thing = visit.things[0]
        return slots.get(thing) or start[thing].kind or thing, visit.source

    merged: list[_Visits | Step] = []
    for visit in visits:
        for other in reversed(merged):
            if isinstance(visit, Step) or isinstance(other, Step) or other.steps != visit.steps:
                merged.append(visit)
                break
            if sort(other) == sort(visit):
                other.things += visit.things
                break
        else:
            merged.append(visit)
    return merged


def _steps(
    visits: _Visits | Step, start: World, slots: Mapping[Expr, str], every: bool, several: bool
) -> Steps:
    if isinstance(visits, Step):
        return (visits,)
    (thing, *others), (first, *rest) = visits.things, visits.steps
    noun: Words = ("the", *words_in(thing))
    if thing in slots:
        noun, is_many = (slots[thing],), several
    elif every and others and _is_all(visits, start):
        noun, is_many = ("every", start[thing].kind, *visits.source), True
    else:
        is_many = bool(others)
        if others or start[thing].is_numbered:
            source = (
                ("that", "are", *visits.source[2:]) if others and visits.source else visits.source
            )
            noun = (*_counted(start[thing].kind, len(visits.things)), *source)
    if rest and is_many:
        return (Step(kind="each", words=bare(noun), body=visits.steps),)
    return (with_it(first, noun), *rest)


def _is_all(visits: _Visits, start: World) -> bool:
    """Whether no other of their kind was to be had."""
    kind, places = start[visits.things[0]].kind, set(map(start.floor, visits.things))
    others = (it for it in start.movable if start[it].kind == kind and it not in visits.things)
    spare = (
        it for it in others if start.floor(it) in places or start.floor(it) not in start.containers
    )
    return bool(kind) and (bool(visits.source and visits.things[1:]) or not any(spare))


def _counted(kind: str, count: int) -> Words:
    if count == 1:
        return ("an" if kind.startswith(tuple("aeiou")) else "a", kind)
    return (english.number(count), kind + ("es" if kind.endswith(("s", "x", "ch", "sh")) else "s"))


def _is_placing(fact: Expr) -> bool:
    return is_placement(fact) and fact[1] != "nothing"
