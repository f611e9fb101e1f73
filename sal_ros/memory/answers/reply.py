"""What an answering function gives back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from sal_ros.innerese import Expr
from sal_ros.memory.event import Event
from sal_ros.memory.narration import sentences, told
from sal_ros.memory.periods import when
from sal_ros.memory.query import Query
from sal_ros.messages import Message


@dataclass(frozen=True)
class Reply:
    text: str
    evidence: Sequence[Event] = ()
    """The events that it was read from. The last is what "that" means next."""
    grounds: str = ""
    """Where it came from, as a clause, if the evidence does not say it all."""
    news: Event | None = None
    """What a statement adds to the record."""
    goal: Expr | None = None
    memories: tuple[Expr, ...] = ()
    person: str | None = None
    confirm: Expr | None = None
    verdict: bool | None = None

    def saying(self, verdict: bool | None, apart: bool = False) -> "Reply":
        """With a yes or a no ahead of it, which may stand `apart` as a sentence."""
        if verdict is None:
            return self
        word = "Yes" if verdict else "No"
        text = sentences(word, self.text) if apart else f"{word}, {self.text}"
        return replace(self, text=text, verdict=verdict)


@dataclass(frozen=True)
class Enquiry:
    """The answer needs a word from another node first."""

    request: Message
    response: type[Message]
    then: Callable[[Any], "Reply | Enquiry"]
    silence: str
    """The answer if no response comes."""


def dated(event: Event, query: Query) -> str:
    """A clause: "I put the tire on the stool 5 minutes ago"."""
    return f"{told(event, query.speaker)} {when(event.stamp, query.now)}"
