"""What the reader gives: a line's parts, and the Intents that each may have."""

from dataclasses import dataclass
from typing import Any, Literal

from sal_ros.innerese import Expr
from sal_ros.language.words import Words
from sal_ros.reply import Reply

Source = Literal["grammar", "wording", "cues"]
"""The grammar as it stands; a taught wording; or a guess at a question from some of its words."""

Forbidding = Literal["", "perhaps", "certainly"]
"""Whether words that are not understood are a prohibition."""

MOVING = (
    "order",
    "call",
    "behave",
    "handle",
    "handed",
    "back",
    "undo",
    "again",
    "same",
    "correct",
    "hedged",
    "procedure",
)
"""The kinds that may set a body going."""
STEPPING = ("order", "call", "behave", "handle", "handed", "back", "hedged")
"""Those that are a plain step of a procedure."""
FRAGMENTS = ("things", "place", "placing", "and-back", "way")
"""The kinds that mean something only after what was said before."""


@dataclass(frozen=True)
class Intent:
    """One reading. Its kind is the name of a rule of frames/utterances.grammar, or one of:

    order     a goal                        call    a Call of a taught task
    things    selectors                     place   a relation and its marks
    placing   a goal that has no verb       unread  the Reply that says why not
    handle    see handling.py               way     in which to push a thing
    """

    kind: str
    parts: tuple[Any, ...] = ()
    source: Source = "grammar"

    @property
    def meaning(self) -> Expr:
        return (self.kind, *self.parts) if self.parts else self.kind


Readings = tuple[tuple[Intent, ...], ...]
"""For each of several orders within a sentence, its readings."""


@dataclass(frozen=True)
class Part:
    """A stretch of a line that means one thing."""

    text: str
    """As it was typed."""
    words: Words
    readings: tuple[Intent, ...]
    """The likeliest first. There is at least one."""
    joint: str = ""
    """What was typed between the part before and this one."""
    follows_on: bool = False
    """It is marked as one more of the same, as "and the tire too" is."""

    @property
    def kind(self) -> str:
        return self.readings[0].kind

    @property
    def is_courtesy(self) -> bool:
        remarks = {reading.parts[0] for reading in self.of_kind("social")}
        return self.kind == "courtesy" or not remarks.isdisjoint([("hello",), ("thanks",)])

    def of_kind(self, *kinds: str) -> tuple[Intent, ...]:
        return tuple(reading for reading in self.readings if reading.kind in kinds)


def in_order(hedged: Intent) -> Readings:
    """The steps of "A before you B" and "A after you B" in the order in which they are done."""
    runs = hedged.parts[0][:0:-1] if hedged.parts[0][0] == "reversed" else hedged.parts
    return tuple(step for run in runs for step in run[1:])


def unread(reason: Reply, *, forbidding: Forbidding = "") -> Intent:
    return Intent("unread", (reason, forbidding))
