"""What the executor says. The symbolic body sends Outcome too."""

import math
from typing import Self

from sal_ros.innerese.fields import Innerese
from sal_ros.messages.decision import Step
from sal_ros.messages.envelope import Message
from sal_ros.world.things import Thing, Vector

OFFER = 60.0
"""Seconds for which a hand is held out."""


class Outcome(Message):
    """The one answer to a Step, whether it was done, refused, failed or stopped."""

    operator: Innerese
    done: bool
    """The senses confirmed it."""
    moved: bool = False
    """The body moved, so a failure is a mishap worth another try rather than a refusal."""
    reason: str = ""
    """Why it was not done, as a clause: "the tire is out of my reach"."""
    seen: str = ""
    """The id of the Percept that confirmed it, if nothing has moved since: no new look is due."""

    @classmethod
    def of(cls, step: Step, reason: str, moved: bool | None = None) -> Self:
        """Done unless there is a reason; by default the body moved only if it is done."""
        return cls(
            **step.model_dump(include={"id", "goal", "speaker"}),
            operator=step.operator,
            done=not reason,
            moved=not reason if moved is None else moved,
            reason=reason,
        )


class DryRunReport(Message):
    """In a dry run, what would have been done. The guard tells it, and ends the goal."""

    deeds: tuple[tuple[Innerese, str], ...]
    """Each operator that was planned and passed the guard, with its arm, as in "my left arm"."""
    seconds: float
    """Of motion."""
    reason: str = ""
    """Why that would not have been the whole goal, as a clause."""


class Grasping(Message):
    """A hand is about to go for a thing, which its fingers may hide before any Grip is sent.

    The guard and the executor repeat each hand's last, so that it outlives either of them.
    """

    arm: str
    thing: Thing
    depth: float
    """As the Grip will have it."""
    aside: tuple[float, float] = (0.0, 0.0)
    plain: bool = True
    """It is taken from above by its middle, so the grasp can be told from its size."""
    heap: float = 0.0
    """How far the things in it rise above its top."""

    @property
    def reach(self) -> float:
        """How far from the grasp frame the thing may extend, in metres."""
        middle = math.hypot(self.depth, *self.aside)
        return middle + math.hypot(*self.thing.size or ()) / 2 + self.heap


class Grip(Message):
    """The fingers have closed on a thing, or it has left them."""

    gripper: Innerese
    """One of the Percept's `grippers`."""
    thing: str
    """The Thing's id."""
    held: bool
    depth: float = 0.0
    """How far the held thing's centre is beyond the grasp frame, along its z."""
    aside: tuple[float, float] = (0.0, 0.0)
    """And along its x and y, if it is held by a handhold or at a tilt."""
    position: Vector | None = None
    """Where its centre was when it left the fingers: where to look for it first."""
    found: Thing | None = None
    """The thing, if it was in the hand before perception started. Unless that is `visible`, its
    size and colour are only guesses."""
    taken: bool = False
    """A person has taken it, so it has not been dropped."""


class Offering(Message):
    """A hand is held out, to give or to receive, and waits for the person or their Cue."""

    operator: Innerese


class Observe(Message):
    """Asks perception for a Percept seen after this moment, which has this id as its `after`."""


class Reachable(Message):
    """The answer to Reach, by kinematics alone: whatever lies on or around the thing."""

    thing: Innerese
    grippers: tuple[Innerese, ...]
    """Those that can get to it."""
    reason: str = ""
    """Why none can, as a clause."""
