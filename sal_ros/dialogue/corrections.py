"""Changes of mind: "no, the red one", "on the workbench instead", "I said except the tire"."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.script import Script, Stage
from sal_ros.dialogue.undoing import restore
from sal_ros.innerese import Expr, conjoin, conjuncts
from sal_ros.language.intents import Intent
from sal_ros.reply import RefusedError
from sal_ros.world.naming import words_in
from sal_ros.world.selectors import Scope, Selector, head_of, pinned, that
from sal_ros.world.skills import moved_in
from sal_ros.world.things import Names


@dataclass(frozen=True)
class Correction:
    steps: tuple[tuple[Intent, ...], ...]
    """The readings of each order, if whole orders were given."""
    fragments: tuple[Intent, ...]
    """Otherwise the things or the place that was meant."""
    wrong: Names
    """The X of "not X, Y"."""
    spared: tuple[Selector, ...]
    """What the order was not to take in."""
    is_marked: bool
    """A word such as "no" or "instead" says that it takes the place of the last order."""
    is_denial: bool
    """It says that the last order was a mistake, which is more than a change of mind."""
    is_final: bool
    """It gives up a goal that the robot is stuck on, rather than helps with it."""

    @classmethod
    def of(cls, readings: Sequence[Intent], scope: Scope) -> "Correction":
        """Raises RefusedError if what it calls wrong is not there, as in ", not for long"."""
        labelled: list[dict[str, Any]] = [
            {(part if isinstance(part, str) else part[0]): part for part in reading.parts}
            for reading in readings
        ]
        first = labelled[0]
        wrong: Any = first["mistaken"][1][-1] if "mistaken" in first else None
        if wrong and wrong not in ("it", "one") and not scope.select(wrong):
            raise RefusedError("negation")
        meant = (it for parts in labelled for kind, it in parts.items() if kind in _MEANT)
        contrasted = "steps" in first and wrong and first["mistaken"][1][0] == "thing"
        return cls(
            steps=first["steps"][1:] if "steps" in first else (),
            fragments=tuple(map(_fragment, meant)),
            wrong=scope.select(wrong) if wrong and wrong != "it" else (),
            spared=first["spared"][1][1:] if "spared" in first else (wrong,) if contrasted else (),
            is_marked=not contrasted or bool(first.keys() - {"steps", "mistaken"}),
            is_denial=bool(first.keys() & {"denial", "instead", "mistaken", "spared"}),
            is_final=bool(first.keys() & {"instead", "cancelling"}),
        )

    def amended(self, mistaken: Stage | None, scope: Scope) -> list[Expr]:
        """A goal for each role that the corrected words could fill. Raises RefusedError."""
        placings = [it.parts[0] for it in self.fragments if it.kind == "placing"]
        if placings and not (mistaken and any(scope.select(it.parts[0]) for it in self._things)):
            return placings
        if not (mistaken and mistaken.goal):
            raise RefusedError("nothing-to-correct")
        clauses = conjuncts(mistaken.goal)
        moved = tuple(thing for clause in clauses for thing in scope.select(clause[1]))
        if self.spared:
            return [conjoin(_sparing(clause, self.spared) for clause in clauses)]
        if places := [it.parts for it in self.fragments if it.kind == "place"]:
            same: dict[Expr, Expr] = (
                {"it": clauses[-1][2]} if clauses[-1][2:] else {}
            )  # "No, in front of it"
            subject = pinned(moved, scope.world)
            return [
                (place[0], subject, *(same.get(it, it) for it in place[1:])) for place in places
            ]
        return [
            goal
            for reading in self._things
            for goal in self._recast(clauses[-1], reading.parts, moved, scope.about(moved))
        ]

    def taking_back(self, mistaken: Stage, meant: list[Stage], talk: Conversation) -> Stage | None:
        """The stage that puts back what was moved by mistake, if anything may have been."""
        facts = [fact for stage in meant for fact in stage.facts]
        if self.steps:
            places = [
                {(fact[0], fact[-1]) for fact in it if fact[0] != "holding"}
                for it in (facts, mistaken.facts)
            ]
            if not (self.is_denial and places[0] == places[1]):
                return None
        deed, world = mistaken.deed, talk.world
        right = set(world.ids(it for it in map(moved_in, facts) if it in world))
        subjects = world.ids(it for it in map(moved_in, mistaken.facts) if it in world)
        if not set(subjects) - right or talk.agenda.stuck:
            return None

        def run(stage: Stage) -> Script[bool]:
            before, wrong = deed.before, [it for it in (*subjects, *deed.moved) if it not in right]
            done = yield from restore(dict.fromkeys(wrong), before, stage, talk, quiet=True)
            if done and deed in talk.deeds:
                stage.deed.before = before
                stage.deed.moved |= deed.moved
                stage.deed.operators[:] = [it for it in deed.operators if _moves(it, right, talk)]
                talk.deeds.remove(deed)
            return done

        return Stage(run)

    @property
    def _things(self) -> list[Intent]:
        return [reading for reading in self.fragments if reading.kind == "things"]

    def _recast(
        self, clause: Expr, meant: tuple[Selector, ...], moved: Names, scope: Scope
    ) -> Iterator[Expr]:
        """With `meant` as what is moved, as where it goes, or each if there is no telling."""
        world, head = scope.world, clause[0]
        marks = [mark for it in clause[2:3] for mark in scope.select(it)]
        meant = tuple(_another(it, self.wrong or moved, scope) for it in meant)
        found = [thing for selector in meant for thing in scope.select(selector)]
        as_theme = conjoin((head, selector, *clause[2:]) for selector in meant)
        furniture = bool(found) and set(found) <= set(world.fixed)
        as_place = ("to" if furniture else head, pinned(moved, world), *meant[:1], *clause[3:])
        if not marks or meant[1:]:
            yield as_theme
        elif furniture or marks[0] in self.wrong:
            yield as_place
        elif self.wrong or marks[0] in world.fixed:
            yield as_theme
        else:
            roles = {as_theme: moved[-1], as_place: marks[0]}
            kinds = {world[thing].kind for thing in found}
            yield from [goal for goal, old in roles.items() if world[old].kind in kinds] or roles


_MEANT = ("things", "place", "placing")


def _fragment(said: Any) -> Intent:
    if said[0] != "placing":
        return Intent(said[0], said[1:])
    (_, *things), (_, relation, *marks) = said[1:]
    return Intent("placing", (conjoin((relation, thing, *marks) for thing in things),))


def _sparing(clause: Expr, spared: tuple[Selector, ...]) -> Expr:
    if clause[0] == "clear":
        return ("off", that("everything", ("except", *spared)), clause[1])
    return (clause[0], that(clause[1], ("except", *spared)), *clause[2:])


def _another(meant: Selector, old: Names, scope: Scope) -> Selector:
    """Take "the other one" as another of the same kind, if there is one."""
    if "other" not in words_in(head_of(meant)) or not old:
        return meant
    world = scope.world
    others = tuple(thing for thing in scope.select(meant) if thing not in old)
    alike = tuple(thing for thing in others if world[thing].kind == world[old[0]].kind)
    return that("one", ("among", pinned(alike or others, world))) if others else meant


def _moves(operator: Expr, ids: set[str], talk: Conversation) -> bool:
    names = operator[1][1:2] if operator[0] == "place" else operator[1:]
    return not ids.isdisjoint(talk.world.ids(names))
