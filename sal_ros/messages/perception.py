"""What perception says. The symbolic body says the same."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from sal_ros.innerese.fields import Innerese
from sal_ros.messages.envelope import Message
from sal_ros.world.actions import Skillset
from sal_ros.world.state import GRIPPERS, World
from sal_ros.world.things import Thing, Vector


class Percept(Message):
    """What the robot believes now. Sent on a change, and once after every Outcome and Observe."""

    facts: tuple[Innerese, ...]
    """`(on X Y)`, `(on X (left gripper))`, `(in X BIN)`, `(beside X Y)`, `(on nothing FIXED)`."""
    things: tuple[Thing, ...]
    grippers: tuple[Innerese, ...] = GRIPPERS
    """The body's hands, as the facts name them. A robot with one arm has the one word `gripper`."""
    describing: bool = False
    """Some of the things are about to get their nouns."""
    after: str = ""
    """The id of the latest Outcome or Observe that came before this was seen."""
    skills: str = ""
    """The PDDL domain of a lab's own skills, if it has any."""
    states: tuple[Innerese, ...] = ()
    """The facts of that domain's predicates, such as `(shut drawer)`."""

    def world(self, before: World = World()) -> World:  # noqa: B008
        """`before` tells where a thing that is held came from."""
        seen = before.seeing(self.things, self.facts, self.grippers)
        return replace(seen, skillset=Skillset.read(self.skills), states=self.states)

    def thing(self, key: str) -> Thing | None:
        return next((thing for thing in self.things if thing.id == key), None)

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
    states: tuple[Innerese, ...] = ()


class Named(Message):
    """The answer to Naming and to Denial."""

    name: Innerese
    refusal: str = ""
    """Why the name was not taken, as a clause; empty if it was."""


class Outlines(Message):
    """On `perception/outlines`: where each thing is in `perception/image`, the farthest first."""

    size: tuple[int, int]
    """The image's width and height."""
    polygons: dict[str, tuple[tuple[int, int], ...]]
    """Columns and rows, by the Things' ids."""


class Picture(Message):
    """The answer to Portray, if any of its things is in sight."""

    jpeg: str
    """In base64, at most 64 pixels across, with all but the things themselves painted grey."""


class Intrusion(Message):
    """What has come in among the arms, such as a hand. Sent for each frame in which it changes."""

    points: tuple[Vector, ...] = ()
    """Spread over all that is seen of what may be a person; none once that has gone."""
    things: tuple[Vector, ...] = ()
    """Likewise over anything else that is new, until it has been read."""
    touched: tuple[Innerese, ...] = ()
    """The grippers whose load a person touches."""

    @property
    def is_empty(self) -> bool:
        return not (self.points or self.things)
