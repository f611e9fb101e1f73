"""What the humanoid has been asked for and has not finished, and what it last said of itself."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from sal_ros.dialogue.line import Line
from sal_ros.innerese import Expr
from sal_ros.messages import Message
from sal_ros.messages.dialogue import Command
from sal_ros.messages.people import Company


@dataclass(frozen=True)
class Trip:
    """Unlike a request, it has no deadline, and later lines do not wait for it."""

    asked: Message
    reply: type[Message]
    then: Callable[[Any], None]
    line: Line


@dataclass
class Trips:
    open: dict[str, Trip] = field(default_factory=dict)
    """By the id that the reply will have. No turn ends while there are any."""
    last: Command | None = None
    """The latest bid, unless the arms have had a goal since: what "do that again" means."""
    unfinished: bool = False
    """That bid was not carried through, so "carry on" offers it again."""
    places: tuple[Expr, ...] = ()
    """Where it can be sent."""
    company: Company = field(default_factory=Company)
    greeted: dict[str, float] = field(default_factory=dict)
    """When each person was last in sight or introduced; under empty text, any stranger."""
    doubted: dict[str, float] = field(default_factory=dict)
    """When someone who has been asked about it last looked like each person."""

    def known_people(self, speaker: str) -> list[str]:
        """Those whose looks are known, and the speaker if they have given a name."""
        return sorted({speaker, *self.company.known} - {""})

    @property
    def bids(self) -> list[Command]:
        return [trip.asked for trip in self.open.values() if isinstance(trip.asked, Command)]
