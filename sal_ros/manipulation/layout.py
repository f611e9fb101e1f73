"""A percept as geometry: what stands where, and what the hands hold."""

from collections.abc import Container, Mapping
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import Self

from sal_ros.innerese import Expr, name_of, spell, the
from sal_ros.manipulation.motion import Array
from sal_ros.manipulation.plans import Hold, ImpossibleError
from sal_ros.manipulation.robot import Robot
from sal_ros.manipulation.solids import Floor, Solid, floor_in, slab, walls
from sal_ros.messages.perception import Percept
from sal_ros.robot.profile import Surface
from sal_ros.world.geometry import Footprint
from sal_ros.world.skills import spillage
from sal_ros.world.state import World
from sal_ros.world.things import Names, Thing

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
        held = [it for it in self.things if self.holder(it) or self.supports.get(it) in grippers]
        carried = {*held, *(it for name in held for it in self.contents(name))}
        seen = {
            name: Solid(spell(name), thing.position, thing.size, thing.yaw, thing.round)
            for name, thing in self.things.items()
            if thing.position and thing.size and min(thing.size) > 0
            if name not in carried
        }
        tops: dict[Expr, Solid] = {name: slab(surface) for name, surface in self.surfaces.items()}
        for name, solid in seen.items():
            tops[name] = floor_in(solid, inside) if (inside := self.things[name].inside) else solid
        self.standing = {
            name: _seated(solid, tops.get(self.supports.get(name, "")))
            for name, solid in seen.items()
        }
        """The things that are not in a hand."""

    @property
    def solids(self) -> tuple[Solid, ...]:
        """What an arm must not touch. It may reach into any container."""
        return self.opened(self.standing)

    def opened(self, names: Container[Expr]) -> tuple[Solid, ...]:
        """Things and furniture: these containers as a floor and walls, and all else whole."""
        solids = list(self.robot.furniture)
        for name, solid in self.standing.items():
            if name in names and (floor := self.floor(name)):
                solids += [floor, *walls(floor, (solid.size[0] - floor.size[0]) / 2)]
            else:
                solids.append(solid)
        return tuple(solids)

    def floor(self, name: Expr) -> Floor | None:
        """Of a surface, or of a container that stands somewhere."""
        if surface := self.surfaces.get(name):
            return slab(surface)
        inside = self.things[name].inside if name in self.standing else None
        return floor_in(self.standing[name], inside) if inside else None

    def contents(self, name: Expr) -> Names:
        """What goes along when it is moved."""
        thing = self.things.get(name)
        return self.world.contents(name) if thing and thing.container else ()

    @cached_property
    def world(self) -> World:
        return self._percept.world()

    @property
    def footprints(self) -> Mapping[Expr, Footprint]:
        return self.world.footprints

    def moved(self, name: Expr, solid: Solid) -> Self:
        """As it would be with that thing, which bears nothing, there."""
        imagined = copy(self)
        imagined.standing = {**self.standing, name: solid}
        return imagined

    def without(self, name: Expr) -> Self:
        """And without its contents."""
        imagined, gone = copy(self), (name, *self.contents(name))
        imagined.standing = {other: it for other, it in self.standing.items() if other not in gone}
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
        """The same, with nothing on it, and nothing in it that would fall if it were moved."""
        found = self.find(name)
        if found[0].container:
            if fault := spillage(self.world, name):
                raise ImpossibleError(fault)
            return found
        for other, support in self.supports.items():
            if support == name and other in self.standing:
                raise ImpossibleError(f"{the(other)} is on {the(name)}")
        return found


def _seated(solid: Solid, support: Solid | None) -> Solid:
    if support is None or abs(solid.bottom - support.top) > SEATING or solid.top <= support.top:
        return solid
    centre = (*solid.centre[:2], (solid.top + support.top) / 2)
    return replace(solid, centre=centre, size=(*solid.size[:2], solid.top - support.top))
