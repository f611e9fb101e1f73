"""What the humanoid says, and the guard's leave for it to move. Metres, in the world frame."""

from typing import Literal

from sal_ros.innerese.fields import Innerese
from sal_ros.messages.dialogue import Command
from sal_ros.messages.envelope import Message


class Finished(Message):
    """The one answer to a Command, with its id and goal. A look or point ends on its mark."""

    status: Literal["done", "failed", "stopped", "replaced"]
    reason: str = ""
    """Why it failed, as a clause: "something is in my way"."""
    distance: float = 0.0
    """How far it walked, by odometry."""


class Held(Message):
    """A Command, whose id and goal this repeats, waits for a Ruling, until Approved or Finished."""

    command: Command


class Approved(Message):
    """A person has let the Held with this id begin."""


class Located(Message):
    """Where it believes it is. Sent at the start, when `place` changes, and after each walk."""

    place: Innerese | None
    """The named place that it stands near, if any."""
    position: tuple[float, float]
    places: tuple[Innerese, ...] = ()
    """All that it can be sent to by name; `start` is where it woke."""
    spots: tuple[tuple[float, float, float], ...] = ()
    """The x, y and radius of each of `places`."""


class Permit(Message):
    """From the guard: the key without which no command reaches the humanoid's motors.

    A stop, a disarming and a restart of the guard each change it, and so end all that was asked
    before `since`.
    """

    key: str
    """Empty while the motors are disabled."""
    since: float
    """When the key was made, on the stamps' clock."""
