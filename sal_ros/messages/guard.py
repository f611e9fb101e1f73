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
    reason: str = ""
    """Why it is disarmed, as a clause."""
    dry_run: bool = False
    """It will never be armed, and answers trajectories as if they had been carried out."""


class Squeezing(Message):
    """For an executor that has just started: which hands may be holding something."""

    arms: dict[str, bool]
    """Whether the fingers were last told to close. Those that were told nothing are left out."""


class Verdict(Message):
    """Answers a trajectory by its id: it is under way, unless it is refused."""

    refusal: str = ""
    """Why it was refused, as a clause."""


class Paused(Message):
    """Something has come into the way of the trajectory with this id, whose arm is held.

    It comes again when the way is `clear`. The rest of the motion must then be asked for anew.
    """

    clear: bool = False


class Seeing(Message):
    """From perception, up to twice a second: the camera is still sending new frames."""
