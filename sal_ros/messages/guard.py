"""What the guard says."""

from sal_ros.messages.envelope import Message


class Halted(Message):
    """All motion is held. Answers a Stop by its id; the `stop` service and faults cause it too."""

    voided: tuple[str, ...]
    """The goals that nothing may act on any more."""
    reason: str = ""
    """A clause, unless a person asked for the stop."""


class Arming(Message):
    """Whether commands reach the motors."""

    armed: bool


class Verdict(Message):
    """Answers a trajectory by its id: it has gone to its controller, unless it is refused."""

    refusal: str = ""
    """Why it was refused, as a clause."""


class Seeing(Message):
    """From perception, up to twice a second: the camera is still sending new frames."""
