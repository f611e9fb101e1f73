"""Give every piece of a scene its place, by the file or by the seed."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from sal_ros.errors import SalError
from sal_ros.simulation.models import BIN_WALL, shape_of
from sal_ros.simulation.parts import Shape
from sal_ros.simulation.scene import Furniture, Item, Piece, Scene
from sal_ros.world.things import Vector

MAX_MOVABLE = 12
MAX_EXTENT = 0.5
USUAL_PLACES = {"workbench": (0.48, 0.17), "stool": (0.45, -0.33)}
ROBOT_RADIUS = 0.2
# Seeded things leave room for fingers between them where they can.
GAPS = (0.05, 0.035, 0.02, 0.002)
EDGE_MARGIN = 0.015
TRIES = 200
TOUCHING = -0.0005


class LayoutError(SalError):
    """The pieces do not fit where the scene puts them."""


@dataclass(frozen=True)
class Placed:
    piece: Piece
    shape: Shape
    position: Vector
    """The centre of its bounding box, in the world."""
    yaw: float = 0.0

    @property
    def fixed(self) -> bool:
        return isinstance(self.piece, Furniture) or self.piece.model == "bin"

    @property
    def roomy(self) -> bool:
        """Several things may rest on it or in it."""
        return self.fixed or self.piece.is_container

    @property
    def face(self) -> Vector:
        """The centre of the face on which things rest."""
        x, y, z = self.position
        half = self.shape.size[2] / 2
        return (x, y, z - half + BIN_WALL if self.piece.is_container else z + half)

    @property
    def face_size(self) -> tuple[float, float]:
        walls = 2 * BIN_WALL if self.piece.is_container else 0.0
        return (self.shape.size[0] - walls, self.shape.size[1] - walls)

    def outline(self) -> np.ndarray:
        """The corners of its footprint, counter-clockwise."""
        if self.shape.round:
            corners = np.exp(2j * np.pi * np.arange(24) / 24) * self.shape.size[0] / 2
        else:
            x, y, _ = self.shape.size
            corners = (np.array([1, -1, -1, 1]) * x + 1j * np.array([1, 1, -1, -1]) * y) / 2
        turned = corners * np.exp(1j * self.yaw)
        return np.column_stack([turned.real, turned.imag]) + self.position[:2]

    def bears(self, points: np.ndarray, margin: float = 0.0) -> bool:
        """Whether all the (x, y) points lie at least `margin` inside its face."""
        local = (np.atleast_2d(points) - self.position[:2]) @ [1, 1j] * np.exp(-1j * self.yaw)
        x, y = np.array(self.face_size) / 2 - margin
        if self.shape.round:
            return bool((abs(local) <= x).all())
        return bool((abs(local.real) <= x).all() and (abs(local.imag) <= y).all())


def gap(one: Placed, other: Placed) -> float:
    """The widest band between two footprints along one of their sides; negative on overlap."""
    a, b = one.outline(), other.outline()
    sides = np.vstack([np.roll(a, -1, axis=0) - a, np.roll(b, -1, axis=0) - b])
    normals = sides[:, ::-1] * (1, -1) / np.linalg.norm(sides, axis=1, keepdims=True)
    along_a, along_b = a @ normals.T, b @ normals.T
    return float(np.maximum(along_a.min(0) - along_b.max(0), along_b.min(0) - along_a.max(0)).max())


def lay_out(
    scene: Scene, seed: int, allowed: Callable[[Placed], bool] = lambda _: True
) -> dict[str, Placed]:
    """Every piece by name, supports first. The seed chooses among places that are `allowed`.

    Raises LayoutError or ModelError.
    """
    if len(scene.movable) > MAX_MOVABLE:
        count = len(scene.movable)
        raise LayoutError(
            f"Too many objects for Gazebo: {count}, where {MAX_MOVABLE} is the limit."
        )
    rng = np.random.default_rng(seed)
    layout: dict[str, Placed] = {}
    for furniture in scene.furniture:
        if furniture.top is None:
            _add(layout, _stand(furniture))
        else:  # It was measured, so it is taken to fit.
            layout[furniture.name] = _stand(furniture)
    # What the file places goes first, then the bins, so that the seed works around them.
    waiting = sorted(scene.bottom_up(), key=lambda item: (item.at is None, item.model != "bin"))
    while waiting:
        item = next(item for item in waiting if item.rests_on in layout)
        waiting.remove(item)
        _add(layout, _rest(item, layout[item.rests_on], list(layout.values()), rng, allowed))
    return layout


def pinned(scene: Scene, layout: dict[str, Placed]) -> Scene:
    """The scene with nothing left to the seed, for a node that lays it out by itself."""
    objects = []
    for item in scene.objects:
        placed = layout[item.name]
        at = np.subtract(placed.position, layout[item.rests_on].position)[:2].tolist()
        objects.append(
            item.model_copy(update={"at": tuple(at), "yaw": float(np.degrees(placed.yaw))})
        )
    return Scene(objects=objects, furniture=scene.furniture, noise=scene.noise)


def floor_of(layout: Mapping[str, Placed]) -> float:
    """Its height, which is below zero where a profile measures from the top of a table."""
    return min([0.0, *(p.position[2] - p.shape.size[2] / 2 for p in layout.values() if p.fixed)])


def model_names(layout: Mapping[str, Placed]) -> dict[str, str]:
    """Each piece's name in Gazebo. People's names stay out of the SDF, where `::` has a meaning."""
    return {name: f"piece_{number}" for number, name in enumerate(layout)}


def _stand(furniture: Furniture) -> Placed:
    place = furniture.at or USUAL_PLACES.get(furniture.name) or USUAL_PLACES.get(furniture.model)
    if place is None:
        raise LayoutError(f"The furniture '{furniture.name}' needs its place, as 'at: [x, y]'.")
    shape = shape_of(furniture)
    placed = Placed(furniture, shape, (*place, shape.size[2] / 2))
    if furniture.top is not None:
        return replace(
            placed, position=(*place, placed.position[2] + furniture.top - placed.face[2])
        )
    if placed.bears(np.zeros(2), margin=-ROBOT_RADIUS):
        raise LayoutError(f"The furniture '{furniture.name}' overlaps the robot, at [0, 0].")
    return placed


def _rest(
    item: Item,
    support: Placed,
    others: list[Placed],
    rng: np.random.Generator,
    allowed: Callable[[Placed], bool],
) -> Placed:
    shape = shape_of(item)
    if max(shape.size) > MAX_EXTENT:
        raise LayoutError(
            f"'{item.name}' is {max(shape.size):g} m across, where the limit is {MAX_EXTENT} m; "
            "give its 'size' in metres."
        )
    poses = _poses(item, shape, support, rng)
    if item.at is not None or not support.roomy:
        placed = next(poses)
        if not support.bears(np.array(placed.position[:2])):
            raise LayoutError(f"'{item.name}' is beyond the edge of '{item.rests_on}'.")
        if support.piece.is_container and not support.bears(placed.outline(), TOUCHING):
            raise LayoutError(f"'{item.name}' overlaps the wall of '{item.rests_on}'.")
        return placed
    neighbours = [other for other in others if other is not support and not _holds(other, support)]
    for room in GAPS:
        for placed in islice(poses, TRIES):
            inside = support.bears(placed.outline(), min(EDGE_MARGIN, room))
            if inside and not _in_the_way(placed, neighbours, room) and allowed(placed):
                return placed
    raise LayoutError(f"There is no room for '{item.name}' on '{item.rests_on}'.")


def _poses(item: Item, shape: Shape, support: Placed, rng: np.random.Generator) -> Iterator[Placed]:
    x, y, z = support.face
    while True:
        dx, dy = item.at or (rng.uniform(-0.5, 0.5, 2) * support.face_size * support.roomy).tolist()
        if item.model == "bin":
            yaw = 0.0
        elif item.yaw is not None:
            yaw = float(np.radians(item.yaw))
        elif not support.fixed:
            yaw = support.yaw
        else:
            yaw = 0.0 if item.at else float(rng.uniform(-np.pi, np.pi))
        yield Placed(item, shape, (x + dx, y + dy, z + shape.size[2] / 2), yaw)


def _add(layout: dict[str, Placed], placed: Placed) -> None:
    support = getattr(placed.piece, "rests_on", None)
    others = [other for name, other in layout.items() if name != support]
    # Whatever is in a bin lies within the bin's box.
    others = [other for other in others if not _holds(other, placed)]
    if other := _in_the_way(placed, others, TOUCHING):
        raise LayoutError(f"'{placed.piece.name}' overlaps '{other.piece.name}'.")
    layout[placed.piece.name] = placed


def _holds(bin_: Placed, placed: Placed) -> bool:
    above_its_floor = placed.position[2] - placed.shape.size[2] / 2 > bin_.face[2] + TOUCHING
    return bin_.piece.is_container and above_its_floor and bin_.bears(placed.outline())


def _in_the_way(placed: Placed, others: Sequence[Placed], room: float) -> Placed | None:
    for other in others:
        apart = abs(placed.position[2] - other.position[2])
        level = apart - (placed.shape.size[2] + other.shape.size[2]) / 2 < TOUCHING
        if level and gap(placed, other) < room:
            return other
    return None
