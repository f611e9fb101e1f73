"""What the planner is given, and what it gives back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from sal_ros.errors import SalError
from sal_ros.innerese import Expr
from sal_ros.manipulation.limb import Limb
from sal_ros.manipulation.motion import Array, Trajectory
from sal_ros.manipulation.solids import Solid
from sal_ros.messages.decision import Step

Fact: TypeAlias = tuple[Expr, ...]
"""A relation, the thing that is put down, and its marks."""


@dataclass(frozen=True)
class Bounds:
    """What a Step says of where a thing may be set down."""

    barred: tuple[Expr, ...] = ()
    avoided: tuple[Expr, ...] = ()
    spot: tuple[float, float] | None = None
    reserved: tuple[tuple[float, float, float], ...] = ()

    @classmethod
    def of(cls, step: Step) -> "Bounds":
        return cls(step.barred, step.avoided, step.spot, step.reserved)


UNBOUNDED = Bounds()
"""A relation, a thing and its target."""


class ImpossibleError(SalError):
    """An operator cannot be carried out. The message says why, as a clause."""


class OutOfReachError(ImpossibleError):
    """This arm cannot get there, though another might."""


@dataclass(frozen=True)
class Hold:
    thing: str
    """The Thing's id."""
    load: Solid
    """Where it would be if the fingers pointed down on either side of the origin, along y."""
    guessed: bool = False
    """It was found in the hand and has not been seen, so the load is as long as it may be."""

    @property
    def depth(self) -> float:
        """Of its centre beyond the grasp frame, in metres."""
        return -self.load.centre[2]


@dataclass(frozen=True)
class Stance:
    """How the robot stands."""

    posture: Array
    holds: Mapping[str, Hold] = field(default_factory=dict)
    """By arm."""


@dataclass(frozen=True)
class Plan:
    """One arm goes down from its parked pose, closes or opens its fingers, and parks again."""

    limb: Limb
    hold: Hold
    place: Solid
    """The thing where it is taken from, or where it is let go."""
    spread: float
    """The gap between the open fingers, in metres."""
    approach: Trajectory
    retreat: Trajectory
    fact: Fact | None = None
    """What a placement brings about; None for a pick."""
    relay: Limb | None = None
    """The arm that must take the thing on, if this placement is only at a shared spot."""
    tidying: tuple[Trajectory, ...] = ()
    """What comes first, to park arms that a stop left elsewhere."""
