"""What the humanoid is told and says. Metres and radians, in the world frame."""

from typing import Literal

from sal_ros.messages.envelope import Innerese, Message


class Go(Message):
    """From dialogue: walk, in place of any walk under way. Every Go gets exactly one Went."""

    to: Literal["speaker", "person", "place", "home", "explore"]
    name: Innerese | None = None
    """The person, or the place: a piece of furniture, a thing on one, or a place in the room."""


class Went(Message):
    """The end of a Go, with its id, goal and speaker."""

    to: Literal["speaker", "person", "place", "home", "explore"]
    name: Innerese | None = None
    status: Literal["done", "failed", "stopped", "replaced"]
    reason: str = ""
    """Why it failed, as a clause: "my way is blocked"."""
    place: str = ""
    """Where it is now, as in Located."""
    passed: tuple[str, ...] = ()
    """The named places that it came by, in order."""
    walked: float = 0.0
    """How far, by odometry."""


class Gesture(Message):
    """From dialogue: nod, shake the head, or look or point at something. Gestured answers it."""

    act: Literal["nod", "shake", "look", "point"]
    at: Innerese | None = None
    """A thing, a place or a person; None is whoever speaks."""


class Gestured(Message):
    """The end of a Gesture, by its id. A look or a point ends once it is on its mark."""

    refusal: str = ""
    """Why it was not made, as a clause: "I do not know where the tire is"."""


class Located(Message):
    """Where the humanoid believes it is. Sent at the start, and when `place` changes."""

    place: str
    """The named place that it is beside, such as "workbench"; empty in the open."""
    position: tuple[float, float]
    heading: float
    places: tuple[str, ...] = ()
    """Every place that it can be sent to."""


class Permit(Message):
    """From the guard: the key without which no command reaches the humanoid's motors.

    A stop, a disarming and a restart of the guard each change it, and so end all that was ordered
    before `since`.
    """

    key: str
    """Empty while the motors are disabled."""
    since: float
    """When the key was made, on the stamps' clock."""
