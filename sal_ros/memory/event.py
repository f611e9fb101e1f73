"""What the journal holds: its own plain records, which owe nothing to the message classes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from sal_ros.innerese import Expr, conjuncts, read
from sal_ros.world.actions import is_action, is_state

MOVES = ("picked", "placed")
DEEDS = (*MOVES, "used")
"""The last is of a lab's own skill."""
MISHAPS = ("failed", "dropped")
ENDINGS = ("done", "declined", "stopped", "replaced")
REMARKS = ("praised", "blamed", "thanked")
TRIPS = ("walked", "gestured")
"""The ends of a command to the humanoid, which is stored as a `bidden`."""
SIGHTINGS = ("met", "parted")
TALK = ("heard", "said", "answered")

KINDS = (
    *("woke", "saw", "lost", "renamed", "pictured"),
    *("asked", "chose", "stuck", "helped", *DEEDS, *MISHAPS, *ENDINGS),
    *("arrived", "left", *REMARKS, *TALK, "christened", "erased"),
    *("taught", "noted", "untaught"),
    *("bidden", *TRIPS, "visited", *SIGHTINGS),
)
"""Those that can be recalled. Any other message is kept under the name of its class."""


@dataclass(frozen=True)
class Event:
    stamp: float
    """Seconds since the epoch."""
    kind: str
    what: Expr | None = None
    """The fact, goal or operator that it is about."""
    person: str = ""
    goal: str = ""
    """The id of the goal, and so of the episode, that it belongs to."""
    feeling: float = 0.0
    """How the robot appraised it, from -1 to 1."""
    detail: Mapping[str, Any] = field(default_factory=dict)
    """Plain JSON values, with Innerese as text."""
    number: int = 0
    """Its place in the journal, from 1."""

    @property
    def about(self) -> Expr:
        """`what`, for the kinds that always have one."""
        return self.what or ()

    @property
    def things(self) -> tuple[Expr, ...]:
        """The things that are, or are to be, somewhere."""
        return tuple(thing for thing, _ in placements(self.what) if thing)

    @property
    def text(self) -> str:
        return str(self.detail.get("text", ""))

    @property
    def reason(self) -> str:
        return str(self.detail.get("reason", ""))

    def expression(self, key: str) -> Expr:
        """The Innerese in this detail, or `()`."""
        return read(self.detail.get(key) or "()")


def placements(what: Expr | None) -> list[tuple[Expr, Expr]]:
    """The thing and the place of each fact or operator in it. Either may be empty text."""
    match what:
        case ("and", *_):
            return [pair for fact in conjuncts(what) for pair in placements(fact)]
        case ("then", *steps):
            return [pair for step in steps for pair in placements(step)]
        case ("want", "i", inner) | ("place", inner):
            return placements(inner)
        case ("pick", thing) | ("holding", "i", thing) | ("called", _, thing):
            return [(thing, "")]
        case ("toward" | "near", place):
            return [("", place)]
        case (_, atom) if what and is_state(what):
            return [(atom[1] if atom[1:] else "", "")]
        case (_, thing, *_) if what and is_action(what):
            return [(thing, "")]
        case (_, thing, place, *_):
            return [("" if thing == "nothing" else thing, place)]
    return [("", "")]
