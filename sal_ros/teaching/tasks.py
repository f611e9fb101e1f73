"""A taught task, as the journal keeps it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Literal

from pydantic import model_validator

from sal_ros.innerese import Expr, conjoin, conjuncts, read, spell
from sal_ros.innerese.fields import Innerese, Value
from sal_ros.language.calls import gist
from sal_ros.language.words import Words
from sal_ros.messages.memory import TASK_KEY
from sal_ros.teaching.induction import Example
from sal_ros.teaching.vocabulary import HELD, STACKED, applied
from sal_ros.world.actions import Skillset, is_state, with_things
from sal_ros.world.goals import with_selectors
from sal_ros.world.relations import is_lateral
from sal_ros.world.selectors import Arguments, Scope, Selector, named, that
from sal_ros.world.state import World
from sal_ros.world.things import Thing

MAX_DEMONSTRATIONS = 5
"""The latest, against which a further lesson is weighed."""

_FIRST_FUNCTIONS = {"upon": "on", "around": "beside", "place": "place-of", "furniture": "floor-of"}


class Demonstration(Value):
    """The states before and after a lesson, under the names that things had before it."""

    things: tuple[Thing, ...]
    before: tuple[Innerese, ...]
    after: tuple[Innerese, ...]
    arguments: Arguments
    adjoined: tuple[str, ...] = ()
    """Ids of the things that were put by others on purpose. `after` starts with a fact for each."""
    stated: tuple[Innerese, ...] = ()
    """The states of a lab's own predicates that were asked for, and held at the end."""
    skills: str = ""
    """The domain that those are of."""

    @classmethod
    def of(
        cls,
        before: World,
        after: World,
        arguments: Arguments,
        steps: Iterable[Expr],
        wanted: Iterable[Expr] = (),
    ) -> "Demonstration":
        """Things that came or went in the meantime are left out."""
        things = tuple(
            it for it in map(before.__getitem__, before.names) if after.with_ids([it.id])
        )
        old = {after.with_ids([thing.id])[0]: thing.name for thing in things}
        placings = {step[1][1]: step[1] for step in steps if step[0] == "place"}
        told = [it for it in placings.values() if is_lateral(it) and after.satisfies(it)]
        ended = replace(after, lateral=(*told, *after.lateral)).renamed(old)
        held = (fact for fact in wanted if is_state(fact) and after.satisfies(fact))
        stated = dict.fromkeys(with_things(fact, lambda it: old.get(it, it)) for fact in held)
        return cls(
            stated=tuple(stated),
            skills=after.skillset.text if stated else "",
            things=things,
            before=before.facts,
            after=tuple(dict.fromkeys((*ended.lateral, *ended.facts))),
            arguments=arguments,
            adjoined=after.ids(fact[1] for fact in told),
        )

    @property
    def example(self) -> Example:
        skillset = Skillset.read(self.skills)
        before = replace(World().seeing(self.things, self.before), skillset=skillset)
        unplaced = (thing.model_copy(update={"position": None}) for thing in self.things)
        after = replace(World().seeing(unplaced, self.after), skillset=skillset)
        relations = {fact[1]: fact[0] for fact in reversed(self.after) if is_lateral(fact)}
        adjoined = {it: relations[it] for it in before.with_ids(self.adjoined) if it in relations}
        return Example(Scope(before, arguments=self.arguments), after, adjoined, self.stated)


class Task(Value):
    version: Literal[2] = 2
    phrase: Words
    joiner: str = "and"
    goal: Innerese
    demonstrations: tuple[Demonstration, ...] = ()

    @property
    def key(self) -> str:
        return key_of(self.phrase)

    @model_validator(mode="before")
    @classmethod
    def _migrated(cls, fields: Any) -> Any:
        """Version 1 had a language of terms of its own."""
        if isinstance(fields, dict) and fields.get("version") == 1 and "goal" in fields:
            clauses = (with_selectors(it, _selector) for it in conjuncts(read(fields["goal"])))
            return {**fields, "version": 2, "goal": conjoin(clauses)}
        return fields


def key_of(phrase: Words) -> str:
    return TASK_KEY + " ".join(gist(phrase))


def _selector(term: Expr) -> Selector:
    match term:
        case str():
            return {"stacked": STACKED, "held": HELD}.get(term, term)
        case ("slot" | "member" | "next" as kind, *numbers):
            return (">" if kind == "next" else "$", *numbers)
        case ("named", name):
            return named(name)
        case ("described", description):
            return description
        case ("except", whole, part):
            return that(_selector(whole), ("except", _selector(part)))
        case ("like", which, inner):
            return applied((f"like-{spell(which)}",), _selector(inner))
    head, *words, inner = term
    return applied(
        (_FIRST_FUNCTIONS.get(spell(head), spell(head)), *map(spell, words)), _selector(inner)
    )
