"""What a node does, as a plain object: messages in, messages out."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from sal_ros.messages import Message


@dataclass(frozen=True)
class Condition:
    """How a node is, for /diagnostics."""

    level: Literal["ok", "warn", "error"] = "ok"
    message: str = "running"
    values: Mapping[str, object] = field(default_factory=dict)


class Faculty(ABC):
    """Hears every other faculty's messages, each sender's in the order sent.

    Methods may be generators: a node publishes each message as it is yielded, so slow work can
    follow an urgent answer.
    """

    @abstractmethod
    def receive(self, message: Message) -> Iterable[Message]:
        """React to one message. Kinds that are of no concern are ignored."""

    def status(self) -> Iterable[Message]:
        """What a node that has just started needs to know. Sending it again is harmless."""
        return ()

    def tick(self, now: float) -> Iterable[Message]:
        """Deadlines and background work, five times a second; `now` is on the stamps' clock."""
        return ()

    def condition(self) -> Condition:
        """Asked once a second, while anything listens."""
        return Condition()

    def close(self) -> None:  # noqa: B027
        """Save and release what it holds."""
