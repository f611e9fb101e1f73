"""What the humanoid has been asked for and has not finished, and what it last said of itself."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from sal_ros.dialogue.line import Line
from sal_ros.innerese import Expr
from sal_ros.messages import Message
from sal_ros.messages.humanoid import Go
from sal_ros.messages.people import Company


@dataclass(frozen=True)
class Outing:
    """Unlike a request, it has no deadline, and later lines do not wait for it."""

    asked: Message
    reply: type[Message]
    then: Callable[[Any], None]
    line: Line


@dataclass
class Outings:
    open: dict[str, Outing] = field(default_factory=dict)
    """By the id that the reply will have. No turn ends while there are any."""
    last: Expr | None = None
    """The latest bid, unless the arms have had a goal since: what "do that again" means."""
    places: tuple[str, ...] = ()
    """Where it can be sent."""
    company: Company = field(default_factory=Company)
    greeted: dict[str, float] = field(default_factory=dict)
    """When each person was last in sight or introduced; under empty text, any stranger."""

    @property
    def walking(self) -> bool:
        return any(isinstance(outing.asked, Go) for outing in self.open.values())
