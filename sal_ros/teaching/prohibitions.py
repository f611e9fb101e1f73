"""From a prohibition as it was said to the clauses that a Rule forbids."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations, product
from typing import Any

from sal_ros.innerese import Expr, conjuncts, constituents, spell
from sal_ros.language.clauses import noun_phrase
from sal_ros.language.handling import skill_of
from sal_ros.language.intents import Intent
from sal_ros.language.lexicon import Lexicon
from sal_ros.language.words import Words
from sal_ros.teaching.procedures import Procedure
from sal_ros.teaching.tasks import Task, key_of
from sal_ros.world.actions import DO, is_skill_clause
from sal_ros.world.goals import is_place_of, with_selectors
from sal_ros.world.handlings import HANDLINGS
from sal_ros.world.naming import is_descriptive, names_something, words_in
from sal_ros.world.relations import RELATIONS, is_lateral
from sal_ros.world.rules import ANYTHING, OVER, limit_of
from sal_ros.world.selectors import (
    ANYWHERE,
    EVERYTHING,
    PRONOUNS,
    Scope,
    Selector,
    head_of,
    is_described,
    landmarks_of,
    named,
    notes_of,
    rewritten,
    that,
)

Clauses = tuple[Expr, ...]


class Prohibitions:
    def __init__(self, scope: Scope, known: Lexicon, tasks: Mapping[str, Task | Procedure]) -> None:
        self._scope, self._known, self._tasks = scope, known, tasks

    def meant(self, readings: Iterable[Expr]) -> Clauses:
        """By the likeliest reading whose things are all in sight, or else may come into sight.

        None if no reading can be a rule that would bind.
        """
        options = [it for reading in readings for it in self._options(reading) if it]
        for test in (self._is_seen, self._is_clear):
            for clauses in options:
                if all(test(selector) for clause in clauses for selector in clause[1:]):
                    lasting = map(self._settled, clauses)
                    return tuple(
                        dict.fromkeys(it for each in lasting for it in self._movable(each))
                    )
        return ()

    def suspected(self, words: Words) -> Clauses:
        """All that words which were not understood may forbid; none if they speak of no thing."""
        scope = self._scope
        spans = (words[at : at + n] for n in (3, 2, 1) for at in range(len(words) - n + 1))
        things: dict[Expr, None] = {}
        used: set[str] = set()
        for span in spans:
            telling = all(it in (*PRONOUNS, "that", "this") or self._is_label(it) for it in span)
            if telling and used.isdisjoint(span):
                found = [it for each in noun_phrase(span, self._known) for it in scope.select(each)]
                things |= dict.fromkeys(found)
                used.update(span if found else ())
        clauses = (("holding", self._name(thing)) for thing in things)
        guarded = (("at", ANYTHING, self._name(it)) for it in things if it not in scope.world.fixed)
        placed = (("at", self._name(it), ANYWHERE) for it in things if it in scope.world.held)
        return (*(it for clause in clauses for it in self._movable(clause)), *guarded, *placed)

    def lasting(self, clause: Expr) -> Expr:
        """With names for the things that are pinned, since ids end with a restart."""

        def unpinned(selector: Selector) -> Selector | None:
            return self._name(self._scope.select(selector)[0]) if selector[0] == "#" else None

        return with_selectors(clause, lambda selector: rewritten(selector, unpinned))

    def _options(self, said: Any) -> Iterator[Clauses]:
        kind, *parts = said
        things = parts[0][1:] if parts and parts[0][0] == "things" else ()
        match kind, parts[-1:]:
            case "steps", _:
                for readings in product(*parts):
                    found = [self._deeds(reading) for reading in readings]
                    yield sum(found, ()) if all(found) else ()
            case "unmoved", _:
                yield tuple(("holding", thing) for thing in things)
            case "unused", _:
                yield tuple(it for s in things for it in (("holding", s), ("at", ANYTHING, s)))
            case "covered", _:
                yield tuple(("at", ANYTHING, thing) for thing in things)
            case "kept-off", [("covered", ("things", *places))]:
                yield tuple(("at", ANYTHING, place) for place in places)
            case "kept-off" | "apart", _:
                others = parts[1][1:] if parts[1:] else things[1:] or things
                subjects = things if parts[1:] else things[:1]
                head = "beside" if kind == "apart" else "at"
                yield tuple((head, *pair) for pair in product(subjects, others))
            case "limit", [("place", "on" | "in" | "at", place)] if parts[0].isdecimal():
                yield ((f"{OVER}{parts[0]}", parts[1], place),)
            case "capacity", _ if parts[1].isdecimal():
                yield ((f"{OVER}{parts[1]}", parts[2], parts[0]),)
            case "separate", _:
                yield tuple(
                    ("sharing", *pair)
                    for pair in combinations(things * (1 if things[1:] else 2), 2)
                )
            case "untouched", [("place", *place)]:
                yield (("holding", that(ANYTHING, tuple(place))),)
            case "kept", [("place", *place)]:
                kept = [that(thing, tuple(place)) for thing in things]
                if all(map(self._scope.select, kept)):
                    world, lateral = self._scope.world, is_lateral((place[0], "", *place[1:]))
                    marks = [
                        it
                        for it in place[1:]
                        if lateral and set(self._scope.select(it)).isdisjoint(world.fixed)
                    ]
                    yield tuple(("holding", thing) for thing in (*kept, *marks))
            case "unplaced" | "bare" | "only", [("place", relation, *marks)]:
                subjects = (that(ANYTHING, ("except", *things)),) if kind == "only" else things
                found = [_never((relation, it, *marks)) for it in subjects or (ANYTHING,)]
                yield sum(found, ()) if all(found) else ()

    def _deeds(self, reading: Intent) -> Clauses:
        if reading.kind == "order":
            goals = [reading.parts[0]]
        elif reading.kind == "handle":
            clauses = conjuncts(reading.parts[0])
            return tuple(((DO, skill_of(it)), it[1]) for it in clauses if skill_of(it) in HANDLINGS)
        elif reading.kind == "call":
            call = reading.parts[0]
            slots = [[noun_phrase(it, self._known)[0] for it in slot] for slot in call.arguments]
            task = self._tasks[key_of(call.phrase)]
            # No one step is forbidden by "do not swap them", nor by "do not weigh it".
            if not isinstance(task, Task) or any(map(is_place_of, constituents(task.goal))):
                return ()
            goals = [_filled(task.goal, slots, picked) for picked in product(*slots)]
        else:
            return ()
        found = [_never(clause) for goal in goals for clause in conjuncts(goal)]
        return sum(found, ()) if all(found) else ()

    def _is_seen(self, selector: Selector) -> bool:
        return bool(self._scope.select(selector)) and all(
            map(self._is_clear, landmarks_of(selector))
        )

    def _is_clear(self, selector: Selector) -> bool:
        """Whether it would bind once there is such a thing, unlike "the bin yonder"."""
        head = head_of(selector)
        if not is_described(selector) or head in (ANYTHING, EVERYTHING):
            clear = head != "each"
        elif head in (*PRONOUNS, "here", "you", "me"):
            clear = bool(self._scope.select(head))
        else:
            words = words_in(head)
            strange = [it for it in words if not (self._is_label(it) or is_descriptive(it))]
            nouns = [it for it in words if self._is_label(it) and not is_descriptive(it)]
            clear = not (strange and (nouns or is_descriptive(words[-1])))
        qualities = (
            it
            for note in notes_of(selector)
            if note[0] in ("is", "side")
            for it in words_in(note[1])
        )
        plain = all(self._is_label(word) or is_descriptive(word) for word in qualities)
        known = all(note[0] not in ("toward", "opposite", "of") for note in notes_of(selector))
        return clear and plain and known and all(map(self._is_clear, landmarks_of(selector)))

    def _is_label(self, word: str) -> bool:
        return names_something(word.removesuffix("'s"), self._scope.world)

    def _settled(self, clause: Expr) -> Expr:
        if limit_of(clause) is None:
            return with_selectors(clause, self._lasting)
        return (*clause[:2], self._lasting(clause[2]))  # What is counted stays a kind.

    def _lasting(self, selector: Selector) -> Selector:
        """One that will mean the same tomorrow: "it" and "the left one" become a name."""

        def settled(part: Selector) -> Selector | None:
            found, head = self._scope.select(part), head_of(part)
            pointed = head in PRONOUNS or "other" in words_in(head) or head[0] in ("#", ">")
            asked = self._scope.how_many(part)
            if found and (pointed or head == ANYWHERE != part or (asked, len(found)) == ("one", 1)):
                names = tuple(map(self._name, found))
                return that(EVERYTHING, ("among", *names)) if names[1:] else names[0]
            if words_in(head)[-1] == "else" and (focus := self._scope.select("it")):
                return that(ANYTHING, *notes_of(part), ("except", *map(self._name, focus)))
            if head in ("things", "stuff", EVERYTHING) or words_in(head)[-1] == "else":
                return rewritten(that(ANYTHING, *notes_of(part)), settled)
            return None

        return rewritten(selector, settled)

    def _name(self, thing: Expr) -> Selector:
        """Its first name, which outlasts any renaming and the forgetting of one."""
        return named((*self._scope.world[thing].aliases, thing)[0])

    def _movable(self, clause: Expr) -> Clauses:
        """To leave furniture alone is to take nothing from it, and to put nothing on it."""
        found, world = self._scope.select(clause[1]), self._scope.world
        if clause[0] == "holding" and found and set(found) <= set(world.fixed):
            return (("holding", that(ANYTHING, ("on", clause[1]))), ("at", ANYTHING, clause[1]))
        return (clause,)


def _never(clause: Expr) -> Clauses:
    """What must not be brought about, so that a goal's clause is not; none if no rule can say."""
    if is_skill_clause(clause):
        return (clause,)
    head, things = spell(clause[0]), clause[1]
    if head in ("holding", "move", "flat"):
        return (("holding", things),)
    if head in ("at", "on", "in", "to", "above"):
        return (("at", things, clause[2]),)
    if head == "under":
        return (("at", clause[2], things),)
    if head in ("clear", "off"):
        return (("holding", that(ANYTHING if head == "clear" else things, ("on", clause[-1]))),)
    if head == "tower":
        return (("at", things, things),)
    whole = head in RELATIONS and len(clause) == 2 + RELATIONS[head].marks
    return (clause,) if whole else ()


def _filled(goal: Expr, slots: list[list[Selector]], picked: tuple[Selector, ...]) -> Expr:
    """A task's goal for one member of each slot."""

    def argument(selector: Selector) -> Selector | None:
        head = head_of(selector)
        if head[0] not in ("$", ">") or isinstance(head, str):
            return None
        members = slots[int(spell(head[1]))]
        own = picked[int(spell(head[1]))]
        if head[2:]:
            start = members.index(own) if head[0] == ">" else 0
            own = members[(start + int(spell(head[2]))) % len(members)]
        return that(own, *notes_of(selector))

    return with_selectors(goal, lambda selector: rewritten(selector, argument))
