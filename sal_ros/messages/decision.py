"""What the decision node says."""

from typing import Literal

from sal_ros.messages.envelope import Innerese, Message, Value


class Candidate(Value):
    operator: Innerese
    value: float


class Step(Message):
    """A pick or place for the body, with the grounds on which it was chosen."""

    operator: Innerese
    want: Innerese
    facts: tuple[Innerese, ...]
    candidates: tuple[Candidate, ...] = ()
    """The best few, best first."""
    confidence: float = 1.0
    """From 0 to 1."""
    told: bool = False
    """A person gave this step as help."""
    barred: tuple[Innerese, ...] = ()
    """The surfaces on which a standing rule forbids the thing to be set down on its way."""


class Problem(Message):
    """Externalize: the robot explains itself, and waits for Help with this id."""

    want: Innerese
    facts: tuple[Innerese, ...]
    memories: tuple[Innerese, ...] = ()
    reason: str = ""
    """Why it asks, as a clause."""
    operators: tuple[Innerese, ...] = ()
    """The picks and places completed for this goal so far."""
    seen: str = ""
    """The id of the latest Percept when this was sent."""


class Result(Message):
    """The end of a goal. Every Goal gets exactly one."""

    want: Innerese
    status: Literal["done", "declined", "stopped", "replaced"]
    reason: str = ""
    operators: tuple[Innerese, ...] = ()
    """The picks and places completed for this goal."""
    seen: str = ""
    """The id of the latest Percept when this was sent."""


class Imagined(Message):
    """The answer to Imagine: what the policy would do, with no motion."""

    want: Innerese
    operators: tuple[Innerese, ...]
    solved: bool
