"""Where to draw each thing. In metres, in the world frame: x towards the viewer, y to the right."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil

from sal_ros.language import Scene
from sal_ros.messages.perception import Percept, Thing, Vector

USUAL_SIZE = (0.05, 0.05, 0.05)
SLAB = 0.025
"""The thickness that a surface is drawn with."""
AISLE = 0.1
ROW = 3
"""Things side by side on a surface, where only facts say that they are on it."""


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
    """Things go where they were seen or, on the symbolic body, where the facts put them."""
    scene = Scene(percept.things, percept.facts)
    standing = [thing for thing in scene.things if thing not in scene.held]
    located = all(thing.position for thing in standing)
    figures = list(map(_seen, standing) if located else _arranged(scene))
    furniture = [figure for figure in figures if figure.thing.fixed]
    back = min((f.foot[0] - f.size[0] / 2 for f in furniture), default=0.0)
    sides = [f.foot[1] + side * f.size[1] / 2 for f in furniture for side in (-1, 1)] or [0.0]
    middle, height = (min(sides) + max(sides)) / 2, max((f.top[2] for f in furniture), default=0.0)
    grippers = {
        side: (back - 0.04, middle + y, height + 0.15)
        for side, y in (("left", 0.29), ("right", -0.29))
    }

    def depth(figure: Figure) -> tuple[bool, float, int]:
        """Surfaces first; then from back to front, and each pile from the bottom up."""
        pile = [figure.thing, *scene.below(figure.thing)]
        base = [it for thing in pile for it in figures if it.thing == thing and _is_loose(thing)]
        return _is_loose(figure.thing), (base[-1] if base else figure).foot[0], len(pile)

    painted = sorted(figures, key=depth)
    for thing in scene.held:
        fact, size = scene.whereabouts(thing), thing.size or USUAL_SIZE
        x, y, z = grippers["left" if fact and fact[2][0] == "left" else "right"]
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


def _arranged(scene: Scene) -> Iterator[Figure]:
    """The furniture in a row, the first on the right as in the default scene."""
    edge = 0.0
    for thing in (thing for thing in scene.things if thing.fixed):
        depth, width, height = thing.size or USUAL_SIZE
        size = (depth, width, height if thing.container else SLAB)
        figure = Figure(thing, (0.0, edge - width / 2, 0.0 if thing.container else -SLAB), size)
        edge -= width + AISLE
        yield from _loaded(figure, scene)


def _loaded(support: Figure, scene: Scene) -> Iterator[Figure]:
    """The figure, and all that rests on it."""
    yield support
    load = [thing for thing in scene.movable if scene.below(thing)[:1] == (support.thing,)]
    columns, rows = min(len(load), ROW), ceil(len(load) / ROW)
    x, y, z = support.foot if support.thing.container else support.top
    depth, width = (side * (0.75 if support.thing.round else 1.0) for side in support.size[:2])
    for at, thing in enumerate(load):
        row, column = divmod(at, ROW)
        foot = (
            x + depth * ((row + 0.5) / rows - 0.5),
            y + width * ((column + 0.5) / columns - 0.5),
        )
        yield from _loaded(Figure(thing, (*foot, z), thing.size or USUAL_SIZE), scene)
