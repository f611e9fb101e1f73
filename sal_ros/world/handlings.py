"""Skills that are asked for by name. A new one is one entry of HANDLINGS, and a body's routine.

Its operator, such as `(give cup)`, is also a goal, which is met once the step has been done.
The policy is offered it in place of the pick or the place that it is `like`: decision/view.py.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from sal_ros.innerese import Expr, the
from sal_ros.world.actions import is_action
from sal_ros.world.relations import RELATIONS, is_lateral
from sal_ros.world.skills import SKILLS, misfit

if TYPE_CHECKING:
    from sal_ros.world.state import World

WAYS = {"left": 1j, "right": -1j, "forward": 1, "back": -1, "aside": 0}
"""In which a thing can be pushed, as the robot sees them. Aside is wherever there is room."""
SHOVE = 0.06
"""How far that is, in metres."""


@dataclass(frozen=True)
class Handling:
    name: str
    english: tuple[str, str, str]
    """As an order, in the past, and going on."""
    like: Literal["pick", "place"]
    """Whether it takes a free hand and a thing with nothing on it, or the thing in a hand."""
    obstacle: Callable[["World", Expr], str]
    """Why its operator could not be done whatever was picked and placed first, as a clause."""
    effect: Callable[["World", Expr], "World"]
    is_formed: Callable[[Expr], bool] = lambda operator: len(operator) == 2

    def refusal(self, world: "World", operator: Expr) -> str:
        """Why it cannot be done now, as a clause; empty if it can."""
        thing = operator[1]
        if fault := self.obstacle(world, operator):
            return fault
        if self.like == "place":
            return "" if thing in world.held else f"I am not holding {the(thing)}"
        there = world if thing in world else world.after(("on", thing, ""))
        return SKILLS["pick"].obstacle(there, thing)


def handling_of(operator: Expr) -> Handling | None:
    handling = HANDLINGS.get(str(operator[0])) if is_action(operator) and operator[1:] else None
    return handling if handling and handling.is_formed(operator) else None


def pushed_to(operator: Expr) -> Expr:
    """The fact that `(push THING RELATION MARK...)` is to make true; `()` for one of the WAYS."""
    return (operator[2], operator[1], *operator[3:]) if operator[3:] else ()


def _against_moving(world: "World", operator: Expr) -> str:
    thing = operator[1]
    return world.absence(thing) or (
        f"{the(thing)} is fixed in place" if thing in world.fixed else ""
    )


def _against_receiving(world: "World", operator: Expr) -> str:
    name = operator[1]
    return f"I have {the(name)} already" if name in world else world.misnomer(name)


def _against_pushing(world: "World", operator: Expr) -> str:
    thing, fact = operator[1], pushed_to(operator)
    if fault := _against_moving(world, operator):
        return fault
    if thing not in world.held and world.supports[thing] not in world.surfaces:
        return f"I only push what stands on a flat surface, and {the(thing)} does not"
    for mark in fact[2:]:
        if fault := world.absence(mark) or misfit(world, fact):
            return fault
        if thing not in world.held and world.footing(mark) != world.supports[thing]:
            return f"{the(thing)} and {the(mark)} are not on the same surface"
    return ""


def _against_standing(world: "World", operator: Expr) -> str:
    thing = world[operator[1]]
    if fault := _against_moving(world, operator):
        return fault
    return "" if thing.is_lying else f"{the(thing.name)} is not lying on its side"


def _is_push(operator: Expr) -> bool:
    if len(operator) == 3:
        return operator[2] in WAYS
    return len(operator) > 3 and operator[2] in RELATIONS and is_lateral(pushed_to(operator))


HANDLINGS = {
    handling.name: handling
    for handling in (
        Handling(
            "give",
            ("give you {}", "gave you {}", "giving you {}"),
            "place",
            obstacle=_against_moving,
            effect=lambda world, operator: world.without(operator[1]),
        ),
        Handling(
            "receive",
            ("take {} from you", "took {} from you", "taking {} from you"),
            "pick",
            obstacle=_against_receiving,
            effect=lambda world, operator: world.after(("holding", "i", operator[1])),
        ),
        Handling(
            "push",
            ("push {}", "pushed {}", "pushing {}"),
            "pick",
            obstacle=_against_pushing,
            effect=lambda world, it: world.after(pushed_to(it)) if pushed_to(it) else world,
            is_formed=_is_push,
        ),
        Handling(
            "stand-up",
            ("stand {} up", "stood {} up", "standing {} up"),
            "pick",
            obstacle=_against_standing,
            effect=lambda world, operator: world,
        ),
    )
}
