"""A percept as geometry: what stands where, and what the hands hold."""

from collections.abc import Mapping
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import Self

from sal_ros.innerese import Expr, name_of, spell, the
from sal_ros.manipulation.motion import Array
from sal_ros.manipulation.plans import Hold, ImpossibleError
from sal_ros.manipulation.robot import Robot
from sal_ros.manipulation.solids import Solid, slab
from sal_ros.messages.perception import Percept
from sal_ros.robot.profile import Surface
from sal_ros.world.geometry import Footprint
from sal_ros.world.state import World
from sal_ros.world.things import Thing

SEATING = 0.015
"""A thing seen within this many metres of its support's top is taken to stand exactly on it."""


class Layout:
    def __init__(
        self, robot: Robot, percept: Percept, holds: Mapping[str, Hold], start: Array | None = None
    ) -> None:
        """`holds` are by arm. Where they and the percept differ, the fingers know better.

        Plans begin at the posture `start`, or else the parked one.
        """
        profile = robot.profile
        self.robot, self._percept = robot, percept
        self.holds, self.start = dict(holds), robot.parked if start is None else start
        self.loads = {arm: hold.load for arm, hold in holds.items()}
        self.eye, _ = profile.camera.pose
        self.surfaces = {name_of(surface.name): surface for surface in profile.surfaces}
        self.things = {thing.name: thing for thing in percept.things if not thing.fixed}
        self.supports: dict[Expr, Expr] = {
            fact[1]: fact[2]
            for fact in percept.facts
            if len(fact) == 3 and fact[0] in ("on", "in") and fact[1] in self.things
        }
        grippers = profile.grippers.values()
        seen = {
            name: Solid(spell(name), thing.position, thing.size, thing.yaw, thing.round)
            for name, thing in self.things.items()
            if thing.position and thing.size and min(thing.size) > 0
            if not self.holder(name) and self.supports.get(name) not in grippers
        }
        tops = {name: slab(surface) for name, surface in self.surfaces.items()} | seen
        self.standing = {
            name: _seated(solid, tops.get(self.supports.get(name, "")))
            for name, solid in seen.items()
        }
        """The things that are not in a hand."""

    @property
    def solids(self) -> tuple[Solid, ...]:
        return (*self.robot.furniture, *self.standing.values())

    @cached_property
    def world(self) -> World:
        return self._percept.world()

    @property
    def footprints(self) -> Mapping[Expr, Footprint]:
        return self.world.footprints

    def moved(self, name: Expr, solid: Solid) -> Self:
        """As it would be with that thing there."""
        imagined = copy(self)
        imagined.standing = {**self.standing, name: solid}
        return imagined

    def without(self, name: Expr) -> Self:
        imagined = copy(self)
        imagined.standing = {other: it for other, it in self.standing.items() if other != name}
        return imagined

    def holding(self, arm: str, hold: Hold) -> "Layout":
        return Layout(self.robot, self._percept, self.holds | {arm: hold})

    def footing(self, name: Expr) -> Surface | None:
        """The flat surface that a thing's stack, or a bin, stands on. Raises ImpossibleError."""
        if name in self.surfaces:
            return self.surfaces.get(self.world.footing(name))
        self.find(name)
        for _ in self.supports:
            name = self.supports.get(name, name)
        return surface if (surface := self.surfaces.get(name)) and not surface.rim else None

    def holder(self, name: Expr) -> str | None:
        """The arm that holds it."""
        thing = self.things.get(name)
        return next((a for a, hold in self.holds.items() if thing and hold.thing == thing.id), None)

    def find(self, name: Expr) -> tuple[Thing, Solid]:
        """A movable thing that stands somewhere. Raises ImpossibleError."""
        if name in self.surfaces:
            raise ImpossibleError(f"{the(name)} is fixed in place")
        if self.holder(name):
            raise ImpossibleError(f"I am holding {the(name)}")
        if name not in self.standing:
            raise ImpossibleError(f"I cannot see {the(name)}")
        return self.things[name], self.standing[name]

    def find_clear(self, name: Expr) -> tuple[Thing, Solid]:
        """The same, with nothing on it."""
        found = self.find(name)
        for other, support in self.supports.items():
            if support == name and other in self.standing:
                raise ImpossibleError(f"{the(other)} is on {the(name)}")
        return found


def _seated(solid: Solid, support: Solid | None) -> Solid:
    if support is None or abs(solid.bottom - support.top) > SEATING or solid.top <= support.top:
        return solid
    centre = (*solid.centre[:2], (solid.top + support.top) / 2)
    return replace(solid, centre=centre, size=(*solid.size[:2], solid.top - support.top))
