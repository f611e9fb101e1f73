"""What the planner is given, and what it gives back."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

import numpy as np

from sal_ros.errors import SalError
from sal_ros.innerese import Expr
from sal_ros.manipulation.limb import Limb, pointing_down
from sal_ros.manipulation.motion import Array, Trajectory
from sal_ros.manipulation.solids import Load, Solid
from sal_ros.messages.decision import Foreseen, Step
from sal_ros.world.things import Vector

Fact: TypeAlias = tuple[Expr, ...]
"""A relation, the thing that is put down, and its marks."""
SHALLOW = 0.012


@dataclass(frozen=True)
class Bounds:
    """What a Step says of where a thing may be set down, and of how."""

    barred: tuple[Expr, ...] = ()
    avoided: tuple[Expr, ...] = ()
    spot: tuple[float, float] | None = None
    reserved: tuple[tuple[float, float, float], ...] = ()
    hand: Expr | None = None
    protected: tuple[Expr, ...] = ()

    @classmethod
    def of(cls, step: Step, then: Foreseen | None = None) -> "Bounds":
        """Those of the step, or of the one that it foresees."""
        it = then or step
        return cls(it.barred, it.avoided, it.spot, it.reserved, step.hand, step.protected)


UNBOUNDED = Bounds()


class Intention(NamedTuple):
    """An operator, with the goal that it serves."""

    operator: Expr
    want: Expr
    bounds: Bounds

    @classmethod
    def of(cls, step: Step) -> "Intention":
        return cls(step.operator, step.want, Bounds.of(step))

    @classmethod
    def after(cls, step: Step) -> "Intention | None":
        """The one that the step foresees."""
        return cls(step.then.operator, step.want, Bounds.of(step, step.then)) if step.then else None


class ImpossibleError(SalError):
    """An operator cannot be carried out. The message says why, as a clause."""


class OutOfReachError(ImpossibleError):
    """This arm cannot get there, though another might."""


class CrowdedError(ImpossibleError):
    """Other things leave no room for any grasp."""


@dataclass(frozen=True)
class Hold:
    thing: str
    """The Thing's id."""
    load: Load
    guessed: bool = False
    """It was found in the hand and has not been seen, so the load is as long as it may be."""

    @property
    def offset(self) -> Vector:
        """Of its centre, in the axes of the grasp frame."""
        x, y, z = pointing_down((0, 0, 0), 0.0, self.load.tilt).actInv(np.array(self.load.centre))
        return (float(x), float(y), float(z))

    @property
    def is_precarious(self) -> bool:
        """It is held off its middle or by the very ends of the fingers, or has things in it."""
        shallow = self.load.top < SHALLOW and not self.guessed
        return shallow or not self.load.is_plain or self.load.heap is not None

    @property
    def depth(self) -> float:
        return self.offset[2]

    @property
    def reach(self) -> float:
        """How far from the grasp frame it may extend, in metres."""
        return math.hypot(*self.offset) + math.hypot(*self.load.size) / 2 + (self.load.heap or 0.0)


@dataclass(frozen=True)
class Stance:
    """How the robot stands."""

    posture: Array
    holds: Mapping[str, Hold] = field(default_factory=dict)
    """By arm."""


@dataclass(frozen=True)
class Plan:
    """One arm goes down from where it waits, closes or opens its fingers, and parks."""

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
