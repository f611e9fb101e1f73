"""What a body can do. A new skill is one entry of SKILLS, or an action of a lab's PDDL: actions.py.

An operator is a skill's name and its arguments: `(pick cup)`, `(place (on cup stool))`.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import permutations
from operator import gt
from typing import TYPE_CHECKING

from sal_ros.innerese import Expr, the
from sal_ros.world.actions import is_action, is_state, things_in
from sal_ros.world.relations import RELATIONS, is_lateral, is_placement, relation_of

if TYPE_CHECKING:
    from sal_ros.world.state import World

TIPPY = 3.0
"""A thing that is so many times as tall as it is wide topples in a container that is moved."""


@dataclass(frozen=True)
class Skill:
    name: str
    english: tuple[str, str, str]
    """Its verb as an order, in the past, and going on."""
    templates: tuple[str, ...]
    """What SAL's generator fills in. A word such as `?held` ranges over that sort of thing."""
    is_formed: Callable[[Expr], bool]
    """Whether an argument has the right form, be it possible or not."""
    arguments: Callable[["World"], Iterator[Expr]]
    """Those worth trying in a world."""
    obstacle: Callable[["World", Expr], str]
    """Its precondition: why it cannot be done, as a clause, or empty if it can."""
    effect: Callable[[Expr], Expr]
    """The fact that it makes true."""


def _against_picking(world: "World", thing: Expr) -> str:
    if fault := world.absence(thing) or immobility(world, thing):
        return fault
    if thing in world.held:
        return f"I am already holding {the(thing)}"
    if fault := _aloft(world, thing) or _burden(world, thing) or spillage(world, thing):
        return fault
    if len(world.held) < len(world.grippers):
        return ""
    return "both my grippers are full" if world.grippers[1:] else "my gripper is full"


def _against_placing(world: "World", fact: Expr) -> str:
    thing, marks = fact[1], fact[2:]
    if absent := next(filter(None, map(world.absence, fact[1:])), ""):
        return absent
    if thing not in world.held:
        return f"I am not holding {the(thing)}"
    if fault := misfit(world, fact):
        return fault
    for mark in marks:
        if mark in world.held:
            return f"I am holding {the(mark)}"
        if fault := _aloft(world, mark):
            return fault
        if not is_lateral(fact):
            if fault := _burden(world, mark):
                return fault
        elif not world.footing(mark) or (fact[0] == "beside" and world.under(mark)[1:]):
            return f"{the(mark)} is not standing on a fixed surface"
        elif world.footing(mark) != world.footing(marks[0]):
            return f"{the(marks[0])} and {the(mark)} are not on the same surface"
    return ""


def _burden(world: "World", thing: Expr) -> str:
    bears = thing in world.loads and thing not in world.fixed and thing not in world.containers
    return f"{the(world.loads[thing])} is on {the(thing)}" if bears else ""


def _aloft(world: "World", thing: Expr) -> str:
    if thing not in world.carried:
        return ""
    return f"{the(thing)} is in {the(world.under(thing)[-1])}, which I am holding"


def unsteady(world: "World", container: Expr) -> Iterator[Expr]:
    """What could not be carried in it: whatever is slender, or stands on another thing."""
    for thing in world.contents(container):
        size, stacked = world[thing].size, world.supports[thing] not in world.containers
        if stacked or (size and size[2] > TIPPY * min(size[:2])):
            yield thing


def spillage(world: "World", container: Expr) -> str:
    """Why it cannot be moved with what is in it, as a clause; else empty."""
    clauses = (f"{the(it)} would topple in {the(container)}" for it in unsteady(world, container))
    return next(clauses, "")


def _placements(world: "World") -> Iterator[Expr]:
    for thing in world.held:
        for relation in RELATIONS.values():
            for marks in permutations(world.names, relation.marks):
                yield (relation.name, thing, *marks)


def immobility(world: "World", thing: Expr) -> str:
    return f"{the(thing)} is fixed in place" if thing in world.fixed else ""


def misfit(world: "World", fact: Expr) -> str:
    """Why a placement could never hold, as a clause; else empty."""
    thing, marks = fact[1], fact[2:]
    words = relation_of(fact).words
    if len({thing, *marks}) <= len(marks):
        return f"{the(thing)} cannot go {words} itself"
    if fact[0] == "in" and marks[0] not in world.containers:
        return f"{the(marks[0])} is not a container"
    size, room = world[thing].size, world[marks[0]].inside
    if fact[0] == "in" and size and room and any(map(gt, sorted(size[:2]), sorted(room[:2]))):
        return f"{the(thing)} is too big for {the(marks[0])}"
    if fact[0] == "on" and marks[0] in world.containers:
        return f"things go in {the(marks[0])}, not on it"
    if is_lateral(fact) and (
        fixed := [it for it in marks if it in world.fixed and not world.footing(it)]
    ):
        return f"I only put things {words} movable things, and {the(fixed[0])} is fixed"
    return ""


SKILLS = {
    skill.name: skill
    for skill in (
        Skill(
            "pick",
            ("pick up", "picked up", "picking up"),
            ("(pick ?movable)",),
            is_formed=lambda thing: True,
            arguments=lambda world: iter(world.supports),
            obstacle=_against_picking,
            effect=lambda thing: ("holding", "i", thing),
        ),
        Skill(
            "place",
            ("put", "put", "putting"),
            (
                "(place (on ?held ?support))",
                "(place (in ?held ?container))",
                "(place (beside ?held ?movable))",
            ),
            is_formed=is_placement,
            arguments=_placements,
            obstacle=_against_placing,
            effect=lambda fact: fact,
        ),
    )
}


def is_step(operator: Expr) -> bool:
    """Whether it has the form of a skill's operator, be it possible or not."""
    match operator:
        case (str(name), argument) if name in SKILLS:
            return SKILLS[name].is_formed(argument)
    return False


def effect_of(step: Expr) -> Expr:
    return SKILLS[str(step[0])].effect(step[1])


def step_for(fact: Expr) -> Expr:
    """The pick or place that makes a fact true. A state or an action stands for itself."""
    if is_state(fact) or is_action(fact):
        return fact
    return ("pick", fact[2]) if fact[0] == "holding" else ("place", fact)


def moved_in(fact: Expr) -> Expr:
    """The thing whose place, or other state, a fact is about."""
    if is_state(fact):
        return next(iter(things_in(fact)), "nothing")
    return fact[2] if fact[0] == "holding" else fact[1]
