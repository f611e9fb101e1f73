"""The frames of handling.grammar as goals, so that they can be corrected and forbidden as any can.

    (give S)   (stand-up S)   (push-WAY S)   (push-RELATION S MARK...)   (receive NAME)

Besides the world's WAYS there are `away` from a mark, `further`, `reverse` and `which`, for a way
that must be asked for. `(off-edge S)`, `(toppling S)` and `(elsewhere S)` are only to be refused.
"""

from collections.abc import Iterator
from typing import Any

from sal_ros.innerese import Expr, conjoin, spell
from sal_ros.language.intents import Intent
from sal_ros.world.handlings import HANDLINGS, WAYS
from sal_ros.world.naming import words_in
from sal_ros.world.selectors import EVERYTHING, head_of, notes_of

PUSH = "push-"
IMPOSSIBLE = ("off-edge", "toppling", "elsewhere")
NAMELESS = ("new", "thing")

_PAIRED = {"together": "beside", "apart": "away"}


def skill_of(clause: Expr) -> str:
    """The name of its Handling, or one of IMPOSSIBLE; empty for any other clause."""
    head = spell(clause[0])
    return "push" if head.startswith(PUSH) else head if head in (*HANDLINGS, *IMPOSSIBLE) else ""


def intents_of(frame: Any, negated: bool = False) -> Iterator[Intent]:
    """Each has a goal, and then any of `measured`, `hinted`, `back` and `(place ...)`."""
    verb, *parts = (frame,) if isinstance(frame, str) else frame
    said = {it if isinstance(it, str) else it[0]: it for it in parts}
    things = said.pop("things")[1:] if "things" in said else (EVERYTHING if negated else "it",)
    if verb == "receive" and not negated:
        names = [it[1] for it in (*parts, *said.get("hinted", ())) if it[0] == "name"]
        notes = said.keys() & {"hinted", "back"}
        yield Intent("handle", ((verb, names[0] if names else NAMELESS), *notes))
    elif verb != "push":
        place = [said["place"]] if "place" in said else []
        yield Intent("handle", (conjoin((verb, thing) for thing in things), *place))
    elif any(map(_ends_in_a_way, things[:-1])):
        return  # "Push the cup to the left and the jug to the right" is two orders.
    elif not (paired := said.keys() & _PAIRED):
        yield Intent("handle", pushing(things, parts))
    elif len(things) == 2:
        yield Intent("handle", ((PUSH + _PAIRED[paired.pop()], *things),))


def pushing(things: tuple[Expr, ...], parts: Any) -> tuple[Expr, ...]:
    """The parts of an Intent, from those of a frame that says how far and which way."""
    things = next((it[1:] for it in parts if it[0] == "things"), things)
    parts = [it for it in parts if it[0] != "things"]
    ways = [(it,) if isinstance(it, str) else it for it in parts if it[0] != "measured"]
    way, *marks = ways[0] if ways else ("which",)
    if way == "place":
        way, *marks = marks
    head = PUSH + ("beside" if way == "to" else way)
    goal = conjoin((head, thing, *marks) for thing in things)
    return (goal, "measured") if len(ways) < len(parts) else (goal,)


def _ends_in_a_way(thing: Expr) -> bool:
    last = words_in(head_of(thing))[-1].removesuffix("s")
    return last in (*WAYS, "backward") or any(note[0] == "side" for note in notes_of(thing))
