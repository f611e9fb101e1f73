"""One line from a person, from when it is heard until its turn is over."""

import time
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from sal_ros.innerese import Expr
from sal_ros.language.words import Words
from sal_ros.messages import new_id
from sal_ros.messages.dialogue import Status, Trouble

if TYPE_CHECKING:
    from sal_ros.dialogue.script import Stage

_GRAVITY = ("answered", "done", "refused", "failed", "stopped")


@dataclass(eq=False)
class Line:
    text: str
    id: str = field(default_factory=new_id)
    """That of its Turn."""
    arrived: float = field(default_factory=time.monotonic)
    said: list[str] = field(default_factory=list)
    operators: list[Expr] = field(default_factory=list)
    status: Status = "answered"
    waits: Status | None = None
    """`proposed` or `asked`, while the robot waits for a person on this line's account."""

    def ends(self, status: Status) -> None:
        """Of the things that a line asks for, the one that went worst gives its status."""
        self.status = max(self.status, status, key=_GRAVITY.index)


@dataclass(eq=False)
class Utterance:
    """What one stretch of a line came to: for the journal, and for the next to lean on."""

    words: Words = ()
    pointed: tuple[Expr, ...] = ()
    """The thing that was pointed at before it, if any."""
    meaning: Expr | None = None
    trouble: Trouble = ""
    stage: "Stage | None" = None
    """The last order in it: what a correction corrects."""
    puzzle: Words = ()
    """Its words, if the next order may be another way to say them."""
    named: Words = ()
    """Its words, if they were understood but for a name that fits nothing."""
    confirmed: list[str] = field(default_factory=list)
    """The journal's keys for having got it right, which a "no" takes back."""
