"""What perception says. The symbolic body says the same, without geometry."""

from collections.abc import Iterable, Iterator

from sal_ros.messages.envelope import Innerese, Message, Value

Vector = tuple[float, float, float]


class Thing(Value):
    """An object or a piece of furniture, in metres and radians in the world frame."""

    id: str
    """Stable while the thing is tracked; the name may change."""
    name: Innerese
    fixed: bool = False
    container: bool = False
    """Things go `in` it rather than `on` it."""
    known: bool = True
    """False while the name is only a description, such as `(green thing)`."""
    maybe: tuple[Innerese, ...] = ()
    """Names that may be its own, where looks cannot tell; a Naming with one of them settles it."""
    colour: str = ""
    rgb: Vector | None = None
    visible: bool = True
    position: Vector | None = None
    """The centre of its upright bounding box."""
    size: Vector | None = None
    """That box's extents along its own x, y and z."""
    yaw: float = 0.0
    round: bool = False
    """Its footprint is the disc inside that box."""
    flat: bool = True
    """Its top is a level face or ring, unlike a jug's cap and handle."""
    hole: float = 0.0
    """The width of an opening in the middle of its top, as in a tire or a cup."""


class Percept(Message):
    """What the robot believes now. Sent on a change, and once after every Outcome and Observe."""

    facts: tuple[Innerese, ...]
    """`(on X Y)`, `(on X (left gripper))`, `(in X BIN)`, `(beside X Y)`, `(on nothing FIXED)`."""
    things: tuple[Thing, ...]
    grippers: tuple[Innerese, ...] = (("left", "gripper"), ("right", "gripper"))
    """The body's hands, as the facts name them. A robot with one arm has the one word `gripper`."""
    after: str = ""
    """The id of the latest Outcome or Observe that came before this was seen."""

    def renamed(self, before: Iterable[Thing]) -> Iterator[tuple[Thing, Thing]]:
        """Each thing that has a new name, as it was and as it is.

        Not where the old name is or may be another's now: then it was a mistake, and whatever was
        said of that name goes with the name.
        """
        now = {thing.id: thing for thing in self.things}
        in_use = {name for thing in self.things for name in (thing.name, *thing.maybe)}
        return ((old, now[old.id]) for old in before if old.id in now and old.name not in in_use)


class Reminder(Message):
    """From the executor, to a perception node that has restarted: what it believed before."""

    things: tuple[Thing, ...]
    held: tuple[tuple[Innerese, str], ...] = ()
    """Each full gripper, with the id of the thing in it."""


class Named(Message):
    """The answer to Naming."""

    name: Innerese
    refusal: str = ""
    """Why the name was not taken, as a clause; empty if it was."""


class Picture(Message):
    """The answer to Portray, if any of its things is in sight."""

    jpeg: str
    """In base64, at most 64 pixels across, with all but the things themselves painted grey."""
