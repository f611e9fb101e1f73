"""Where to draw each thing. In metres, in the world frame: x towards the viewer, y to the right."""

from dataclasses import dataclass

from sal_ros.messages.perception import Percept
from sal_ros.world.things import Thing, Vector

USUAL_SIZE = (0.05, 0.05, 0.05)
SLAB = 0.025
"""The thickness that a surface is drawn with."""


@dataclass(frozen=True)
class Figure:
    thing: Thing
    foot: Vector
    """The middle of its underside."""
    size: Vector
    held: bool = False

    @property
    def top(self) -> Vector:
        return (*self.foot[:2], self.foot[2] + self.size[2])


@dataclass(frozen=True)
class Stage:
    figures: tuple[Figure, ...]
    """In the order in which to paint them."""
    robot: Vector
    """The middle of its chest. It is a sketch, which stands behind the furniture."""
    grippers: dict[str, Vector]


def stage(percept: Percept) -> Stage:
    world = percept.world()
    figures = [
        _seen(it) for name, it in world.things.items() if it.position and name not in world.held
    ]
    furniture = [figure for figure in figures if figure.thing.fixed]
    back = min((f.foot[0] - f.size[0] / 2 for f in furniture), default=0.0)
    sides = [f.foot[1] + side * f.size[1] / 2 for f in furniture for side in (-1, 1)] or [0.0]
    middle, height = (min(sides) + max(sides)) / 2, max((f.top[2] for f in furniture), default=0.0)
    sides_had = (("left", 0.29), ("right", -0.29))[-len(world.grippers) :]
    grippers = {side: (back - 0.04, middle + y, height + 0.15) for side, y in sides_had}

    def depth(figure: Figure) -> tuple[bool, float, int]:
        """Surfaces first; then from back to front, and each pile from the bottom up."""
        pile = [figure.thing, *(world[name] for name in world.under(figure.thing.name))]
        base = [it for thing in pile for it in figures if it.thing == thing and _is_loose(thing)]
        return _is_loose(figure.thing), (base[-1] if base else figure).foot[0], len(pile)

    painted = sorted(figures, key=depth)
    for name in world.held:
        thing, size = world[name], world[name].size or USUAL_SIZE
        x, y, z = grippers["left" if world.supports[name][0] == "left" else "right"]
        painted.append(Figure(thing, (x, y, z - size[2]), size, held=True))
    return Stage(tuple(painted), (back - 0.12, middle, height + 0.1), grippers)


def _is_loose(thing: Thing) -> bool:
    """It stands on a surface, as a bin does too."""
    return thing.container or not thing.fixed


def _seen(thing: Thing) -> Figure:
    assert thing.position
    (x, y, z), size = thing.position, thing.size or USUAL_SIZE
    if _is_loose(thing):
        return Figure(thing, (x, y, z - size[2] / 2), size)
    return Figure(thing, (x, y, z + size[2] / 2 - SLAB), (*size[:2], SLAB))
