"""The scripted teacher's tasks. Each is written over the simulator's truth, not in the robot's
language of goals, so the robot's own idea of a task never marks its work."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from random import Random

from sal_ros.domains.workbench import Workbench
from sal_ros.innerese import Expr, conjoin, name_of, spell
from sal_ros.language.english import noun
from sal_ros.simulation.scene import Scene
from sal_ros.symbolic_body import SymbolicBody

COLOURS = ("red", "blue", "green", "yellow")
TAUGHT_WITH = ("block", "jug", "cup")
TESTED_WITH = ("block", "tire", "can", "bolt", "gear")
"""Every new scene has a thing of a kind that no lesson had."""


@dataclass(frozen=True)
class Room:
    scene: Scene
    world: Workbench
    sizes: dict[Expr, float]

    @property
    def things(self) -> list[Expr]:
        return list(self.world.supports)

    def stack(self, thing: Expr, world: Workbench | None = None) -> list[Expr]:
        """What is under it, down to the furniture."""
        support = (world or self.world).supports.get(thing)
        return [support, *self.stack(support, world)] if support else []

    def upon(self, place: Expr, world: Workbench | None = None) -> list[Expr]:
        return [thing for thing in self.things if place in self.stack(thing, world)]


@dataclass(frozen=True)
class Exercise:
    request: str
    facts: list[Expr]
    """One way for it to end."""
    check: Callable[[Workbench], bool] | None = None
    """Whether it ended rightly, where there are other ways."""

    def is_met(self, world: Workbench) -> bool:
        return self.check(world) if self.check else world.satisfies(conjoin(self.facts))


Setter = Callable[[Room, Random], Exercise | None]
"""Gives None where the task makes no sense in the room."""


def draw(setter: Setter, kinds: tuple[str, ...], rng: Random) -> tuple[Room, Exercise]:
    """A room of three to six things, some stacked, in which the task is still to be done."""
    while True:
        room = _room(kinds, rng)
        if {thing[-1] for thing in room.things} <= {"block"}:
            continue
        exercise = setter(room, rng)
        if exercise and exercise.facts and not exercise.is_met(room.world):
            return room, exercise


def _room(kinds: tuple[str, ...], rng: Random) -> Room:
    names = rng.sample([f"{c} {kind}" for c in COLOURS for kind in kinds], rng.randint(3, 6))
    sizes = dict(zip(names, rng.sample(range(30, 75, 5), len(names)), strict=True))
    objects: list[dict[str, object]] = [{"name": "bin", "model": "bin", "rests_on": "workbench"}]
    tops: list[str] = []
    for name in names:
        stacked = tops and rng.random() < 0.25
        support = tops.pop() if stacked else rng.choice(["workbench", "stool"] * 2 + ["bin"])
        if support != "bin":
            tops.append(name)
        looks = {"model": "box", "colour": name.split()[0], "size": sizes[name] / 1000}
        objects.append({"name": name, "rests_on": support, **looks})
    scene = Scene.model_validate({"objects": objects})
    return Room(scene, SymbolicBody(scene).world, {name_of(n): s for n, s in sizes.items()})


def _put(thing: Expr, place: Expr) -> Expr:
    return ("in" if place == "bin" else "on", thing, place)


def _tower(order: list[Expr]) -> list[Expr]:
    return [_put(upper, lower) for lower, upper in pairwise(order)]


def swap(room: Room, rng: Random) -> Exercise | None:
    one, other = rng.sample(room.things, 2)
    if one in room.stack(other) or other in room.stack(one):
        return None
    places = room.world.supports
    facts = [_put(one, places[other]), _put(other, places[one])]
    return Exercise(f"trade {noun(one)} and {noun(other)}", facts)


def clear(room: Room, rng: Random) -> Exercise:
    surface = rng.choice(room.world.surfaces)
    return Exercise(f"vacate {noun(surface)}", [("on", "nothing", surface)])


def tower(room: Room, rng: Random) -> Exercise:
    def is_one(world: Workbench) -> bool:
        height = max(len(room.stack(thing, world)) for thing in room.things)
        return height == len(room.things) and not world.held

    order = sorted(rng.sample(room.things, len(room.things)), key=lambda t: len(room.stack(t)))
    return Exercise("make a tower", _tower(order), is_one)


def pyramid(room: Room, _rng: Random) -> Exercise:
    return Exercise("build a pyramid", _tower(sorted(room.things, key=lambda t: -room.sizes[t])))


def tidy(room: Room, _rng: Random) -> Exercise | None:
    blocks = [thing for thing in room.things if thing[-1] == "block"]

    def is_tidy(world: Workbench) -> bool:
        return {*room.upon("bin", world)} == {*blocks, *room.upon("bin")}

    return Exercise("tidy up", [_put(block, "bin") for block in blocks], is_tidy)


def uncover(room: Room, rng: Random) -> Exercise:
    thing = rng.choice(room.things)
    facts = [_put(above, room.stack(thing)[-1]) for above in room.upon(thing)]
    return Exercise(f"uncover {noun(thing)}", facts, lambda world: thing not in world.loads)


def ferry(room: Room, rng: Random) -> Exercise | None:
    thing = rng.choice(room.things)
    across = {"workbench": "stool", "stool": "workbench"}.get(spell(room.stack(thing)[-1]))
    return Exercise(f"ferry {noun(thing)}", [_put(thing, across)]) if across else None


def replace(room: Room, rng: Random) -> Exercise | None:
    old, new = rng.sample(room.things, 2)
    place = room.world.supports[old]
    if place == "bin" or old in room.stack(new) or new in room.stack(old):
        return None
    return Exercise(f"replace {noun(old)} with {noun(new)}", [_put(old, "bin"), _put(new, place)])


def invert(room: Room, _rng: Random) -> Exercise | None:
    top = max(room.things, key=lambda thing: len(room.stack(thing)))
    order = [top, *room.stack(top)[:-1]]
    if sum(len(room.stack(thing)) > 1 for thing in room.things) != len(order) - 1:
        return None
    return Exercise("invert the tower", _tower(order))


def match_colour(room: Room, rng: Random) -> Exercise | None:
    sample = rng.choice(room.things)
    alike = [thing for thing in room.things if thing[0] == sample[0]]

    def is_binned(world: Workbench) -> bool:
        return {*room.upon("bin", world)} == {*alike, *room.upon("bin")}

    facts = [_put(thing, "bin") for thing in alike]
    return Exercise(f"purge {noun(sample)}", facts, is_binned) if alike[1:] else None


def scramble(room: Room, rng: Random) -> Exercise:
    places = (rng.choice(room.world.fixed) for _ in room.things)
    return Exercise("scramble everything", list(map(_put, room.things, places)))


def alphabetise(room: Room, _rng: Random) -> Exercise:
    return Exercise("alphabetise the things", _tower(sorted(room.things, key=spell)))


def halve(room: Room, rng: Random) -> Exercise | None:
    there = room.upon("workbench")
    half = rng.sample(there, len(there) // 2)
    return Exercise("halve the workbench", [_put(t, "stool") for t in half]) if half[1:] else None


TASKS: dict[str, Setter] = {
    "trade X and Y: each goes where the other was": swap,
    "vacate X: nothing is left on it": clear,
    "make a tower: of everything, in any order": tower,
    "build a pyramid: a tower by size": pyramid,
    "tidy up: the blocks, and nothing else, go in the bin": tidy,
    "uncover X: nothing is left on it": uncover,
    "ferry X: it goes to the other surface": ferry,
    "replace X with Y: X goes in the bin, and Y where X was": replace,
    "invert the tower": invert,
    "purge X: all of its colour go in the bin": match_colour,
}
OUTSIDE: dict[str, Setter] = {
    "scramble everything: each thing goes somewhere at random": scramble,
    "alphabetise the things: a tower in the order of their names": alphabetise,
    "halve X: half of what is on it goes to the stool": halve,
}
"""Tasks that the robot's language of goals cannot state."""
