"""What the decision node says."""

from typing import Literal

from sal_ros.innerese.fields import Innerese, Value
from sal_ros.messages.envelope import Message


class Candidate(Value):
    operator: Innerese
    value: float


class Foreseen(Value):
    """The step that the policy will choose next, if this one goes well. Its fields are a Step's."""

    operator: Innerese
    barred: tuple[Innerese, ...] = ()
    avoided: tuple[Innerese, ...] = ()
    spot: tuple[float, float] | None = None
    reserved: tuple[tuple[float, float, float], ...] = ()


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
    avoided: tuple[Innerese, ...] = ()
    """Facts such as `(beside jug tire)` that a standing rule forbids the choice of spot to make."""
    spot: tuple[float, float] | None = None
    """Where on the surface the thing is to stand, or as near to it as there is room."""
    reserved: tuple[tuple[float, float, float], ...] = ()
    """The x, y and radius of each spot that another thing is yet to take, to be kept free."""
    hand: Innerese | None = None
    """The one gripper that may pick things up, if the Goal names one."""
    protected: tuple[Innerese, ...] = ()
    """What a standing rule forbids to be pushed out of the way."""
    then: Foreseen | None = None
    """An arm may set off for it, but may neither take nor let go of anything until it comes."""
    review: Literal["", "approved", "replaced"] = ""
    """What a person made of the Proposal with this id, if there was one."""


class Problem(Message):
    """Externalize: the robot explains itself, and waits for Help with this id."""

    want: Innerese
    facts: tuple[Innerese, ...]
    memories: tuple[Innerese, ...] = ()
    reason: str = ""
    """Why it asks, as a clause."""
    foreseen: tuple[Innerese, ...] = ()
    """The steps that it has tried in its head, and that lead to the trouble."""
    candidates: tuple[Candidate, ...] = ()
    """The best few where the trouble is, best first."""
    confidence: float = 0.0
    """In the first of those."""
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


class Proposal(Message):
    """A step that waits for a Ruling, and is repeated until then. Only the latest is open."""

    operator: Innerese
    want: Innerese
    candidates: tuple[Candidate, ...] = ()
    told: bool = False
    alternatives: tuple[Innerese, ...] = ()
    """Every pick and place that is possible and allowed now."""
    refusal: str = ""
    """Why the replacement in the last Ruling was not taken, as a clause."""


class Ruling(Message):
    """From the console: a person's answer to the Proposal with this id."""

    operator: Innerese | None = None
    """The pick or place to do instead, or None to approve."""
    rejected: bool = False
    """Nothing is to be done instead, and the goal is given up."""


class Deciding(Message):
    """What decision chooses with, and how. Sent at the start, and on a change."""

    policy: str
    """The start of the SHA-256 of the trained policy's file, or `blank`."""
    lessons: int
    """How many steps of help it has learned from since."""
    learning: bool = True
    asking: bool = True
    approval: bool = False
