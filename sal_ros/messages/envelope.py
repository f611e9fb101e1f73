"""The envelope that all internal messages share, and their form on the wire."""

import json
import time
import uuid

from pydantic import Field

from sal_ros.errors import SalError
from sal_ros.innerese.fields import Value

MAX_MESSAGE_LENGTH = 2_000_000
LAST_STAMP = 1e11
"""In the year 5138, so that every stamp can be told as a date."""


class MessageError(SalError):
    """The text is not a well-formed message."""


def new_id() -> str:
    return uuid.uuid4().hex[:12]


_KINDS: dict[str, type["Message"]] = {}


class Message(Value):
    """An answer repeats its request's `id`, and a stop voids the `goal`."""

    id: str = Field(default_factory=new_id)
    goal: str = ""
    """The id of the goal that this serves, if any."""
    stamp: float = Field(default_factory=time.time, ge=0, lt=LAST_STAMP)
    """Seconds since the epoch, on the sender's wall clock."""
    speaker: str = ""
    """The person on whose word this happens, if they have given a name."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        _KINDS[cls.__name__.lower()] = cls


def encode(message: Message) -> str:
    """One line of JSON whose expressions are Innerese text."""
    return json.dumps({"kind": type(message).__name__.lower(), **message.model_dump(mode="json")})


def decode(text: str) -> Message:
    """The inverse of `encode`. Raises MessageError."""
    if len(text) > MAX_MESSAGE_LENGTH:
        raise MessageError(f"The message is longer than {MAX_MESSAGE_LENGTH:,} characters.")
    try:
        fields = json.loads(text)
        return _KINDS[fields["kind"]].model_validate(fields)
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise MessageError(f"Malformed message {text[:80]!r}: {error}") from error


class Hello(Message):
    """Any node, until all the others have heard it, so that nodes can start in any order."""

    node: str
    life: str = ""
    """New each time that the node starts."""
    heard: tuple[str, ...]
    """The lives whose messages reach this one."""
    settled: bool
    """Every other node has heard this one."""
    restarted: tuple[str, ...] = ()
    """Those of the lives heard that took the place of another."""


class Restarted(Message):
    """A node, perhaps this one, has started again and knows nothing of what it was doing.

    Each faculty has it from its own node, ahead of anything that the new life says.
    """

    node: str

    @property
    def reason(self) -> str:
        """As a clause."""
        return f"my {self.node.replace('_', ' ')} node had to be restarted"


class Heartbeat(Message):
    """A node is alive and not stuck in a callback. Only a faculty that watches it has this."""

    node: str
