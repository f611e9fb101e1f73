"""A domain of your own: find the way through a house, fetching the key if a room is locked.

Train it with `sal train --domain examples/keys.py --out keys.safetensors`.
"""

from dataclasses import dataclass, replace
from random import Random

from sal_ros.domains.domain import Domain, Task, Teacher
from sal_ros.innerese import Expr
from sal_ros.world.state import RefusalError

ROOMS = ("hall", "kitchen", "study", "cellar", "attic", "pantry", "garage")


@dataclass(frozen=True)
class House:
    doors: tuple[tuple[Expr, Expr], ...]
    """Both ways round. They form a tree, so there is one way between any two rooms."""
    here: Expr
    locked: Expr
    key: Expr | None
    """The room in which it lies, or None once the robot has it."""

    @property
    def facts(self) -> list[Expr]:
        key = ("in", "key", self.key) if self.key else ("holding", "i", "key")
        doors = [("door", *door) for door in self.doors]
        return [*doors, ("at", "i", self.here), ("locked", self.locked), key]

    @property
    def sorts(self) -> dict[str, list[Expr]]:
        return {"room": list(dict(self.doors)), "item": ["key"]}

    def apply(self, operator: Expr) -> "House":
        match operator:
            case ("enter", room) if (self.here, room) in self.doors:
                if room == self.locked and self.key:
                    raise RefusalError(f"the {room} is locked")
                return replace(self, here=room)
            case ("take", "key") if self.key == self.here:
                return replace(self, key=None)
        raise RefusalError("that cannot be done from here")

    def satisfies(self, goal: Expr) -> bool:
        return goal in self.facts

    def way(self, room: Expr) -> list[Expr]:
        """The rooms to go through, ending with that one."""
        ways: dict[Expr, list[Expr]] = {self.here: []}
        while room not in ways:
            ways |= {b: [*ways[a], b] for a, b in self.doors if a in ways and b not in ways}
        return ways[room]


def problem(rng: Random) -> Task:
    rooms = rng.sample(ROOMS, rng.randint(3, len(ROOMS)))
    doors = [(room, rng.choice(rooms[:count])) for count, room in enumerate(rooms) if count]
    here, *others = rng.sample(rooms, len(rooms))
    house = House((*doors, *((b, a) for a, b in doors)), here, rng.choice(others), None)
    open_rooms = [room for room in rooms if house.locked not in house.way(room)]
    return Task(replace(house, key=rng.choice(open_rooms)), ("at", "i", rng.choice(others)))


def advise(house: House, goal: Expr, rng: Random) -> str:
    way = house.way(goal[2])
    if house.key and house.locked in way:
        way = house.way(house.key)
    return f"go to the {way[0]}" if way else "take the key"


def parse(english: str) -> Expr | None:
    match english.split():
        case ["go", "to", "the", room]:
            return ("enter", room)
        case ["take", "the", item]:
            return ("take", item)
    return None


DOMAIN = Domain(
    name="keys",
    predicates=("(enter ?room)", "(take ?item)"),
    problem=problem,
    teacher=Teacher(advise, parse),
    step_cap=30,
    steps=6000,
)
