"""Where everything in the room stands, and the part of that which the humanoid is told."""

import math
from collections.abc import Mapping
from itertools import combinations

from sal_ros.humanoid.anatomy import RADIUS
from sal_ros.humanoid.footprints import Footprint, Point
from sal_ros.humanoid.poses import Pose
from sal_ros.robot.setting import MAX_SPEED, START, Marker, Place, Setting
from sal_ros.simulation.figures import FOOTPRINT, TOES, stance_of
from sal_ros.simulation.layout import LayoutError, Placed
from sal_ros.simulation.obstacles import obstacle_shape
from sal_ros.simulation.room import Room
from sal_ros.simulation.scene import Furniture

ARMS = "arms"
ARMS_BASE = Footprint((-0.06, 0.0), (0.48, 0.48), round=True)
BENCH_MARKER = 45
"""The walls' markers take the ids above it."""


def walls_of(room: Room) -> list[tuple[Point, float, float]]:
    """The middle of each, the way it faces and its length."""
    (x, y), (width, depth) = room.centre, room.size
    return [
        ((x - width / 2, y), 0.0, depth),
        ((x, y - depth / 2), math.pi / 2, width),
        ((x + width / 2, y), math.pi, depth),
        ((x, y + depth / 2), -math.pi / 2, width),
    ]


def markers_of(room: Room, layout: Mapping[str, Placed]) -> tuple[Marker, ...]:
    """One on each wall, and one that hangs under the far edge of the first piece of furniture."""
    markers = []
    for number, ((x, y), facing, length) in enumerate(walls_of(room), BENCH_MARKER + 1):
        # Above a sofa, and off the middle of the wall, where a bookcase would stand.
        dx, dy = math.cos(facing), math.sin(facing)
        at = (x + 0.01 * dx - 0.2 * length * dy, y + 0.01 * dy + 0.2 * length * dx, 1.15)
        markers.append(Marker(id=number, position=at, facing=facing, size=0.4))
    bench = next(iter(layout.values()), None)
    if bench and bench.shape.size[2] > 0.5:
        x, y, top = bench.face
        at = (x + bench.shape.size[0] / 2 + 0.002, y, top - 0.2)
        markers.insert(0, Marker(id=BENCH_MARKER, position=at, facing=0.0, size=0.24))
    return tuple(markers)


def footprints_of(room: Room, layout: Mapping[str, Placed]) -> dict[str, Footprint]:
    """All that the humanoid could touch but the walls, by how a message would call it."""
    found = {"the arms' pedestal": ARMS_BASE} if layout else {}
    for name, placed in layout.items():
        if isinstance(placed.piece, Furniture):
            size = placed.shape.size[:2]
            found[f"'{name}'"] = Footprint(placed.position[:2], size, round=placed.shape.round)
    for number, obstacle in enumerate(room.obstacles, 1):
        shape, yaw = obstacle_shape(obstacle), math.radians(obstacle.yaw)
        label = f"obstacle {number} (a {obstacle.model})"
        found[label] = Footprint(obstacle.at, shape.size[:2], yaw, shape.round)
    for number, figure in enumerate(room.people, 1):
        feet = stance_of(figure, room).then(Pose(TOES))
        found[f"person {number}"] = Footprint(feet.point, FOOTPRINT, feet.yaw)
    return found


def wall_gap(room: Room, point: Point) -> float:
    """From the point to the nearest wall; negative outside."""
    return min(s / 2 - abs(p - c) for s, p, c in zip(room.size, point, room.centre, strict=True))


def fit_room(room: Room, layout: Mapping[str, Placed]) -> Room:
    """The room, less those of the usual obstacles and people that the scene leaves no place for.

    Raises LayoutError if what the scene itself gives does not fit.
    """
    usual = [key for key in ("people", "obstacles") if key not in room.model_fields_set]
    fitted = room.model_copy(update=dict.fromkeys(usual, ()))
    if fault := _fault(fitted, layout):
        raise LayoutError(f"In the humanoid's room, {fault}; change that under 'room'.")
    for key in usual:
        for each in getattr(room, key):
            fuller = fitted.model_copy(update={key: (*getattr(fitted, key), each)})
            fitted = fitted if _fault(fuller, layout) else fuller
    return fitted


def _fault(room: Room, layout: Mapping[str, Placed]) -> str:
    body = Footprint(room.start[:2], (2 * RADIUS, 2 * RADIUS), round=True)
    standing = {**footprints_of(room, layout), "its start": body}
    for label, footprint in standing.items():
        if min(wall_gap(room, tuple(point)) for point in footprint.outline()) < -0.005:
            return f"{label} is not inside the walls"
    laid_out = footprints_of(Room(obstacles=(), people=()), layout)
    for (first, one), (second, other) in combinations(standing.items(), 2):
        if second not in laid_out and one.overlaps(other):
            return f"{second} overlaps {first}"
    ours = [obstacle.name for obstacle in room.obstacles if obstacle.name]
    taken = [name for name in ours if [*layout, START, ARMS, *ours].count(name) > 1]
    return f"the name '{taken[0]}' is taken" if taken else ""


def setting_for(room: Room, layout: Mapping[str, Placed]) -> Setting:
    """Its start, the markers and the named obstacles. People and the rest stay out of it."""
    x, y, heading = room.start
    places = (
        Place(name=o.name, at=o.at, size=obstacle_shape(o).size[:2], yaw=math.radians(o.yaw))
        for o in room.obstacles
        if o.name
    )
    arms = Place(name=ARMS, at=ARMS_BASE.centre, size=ARMS_BASE.size)
    return Setting(
        start=(x, y, math.radians(heading)),
        markers=markers_of(room, layout),
        places=(*[arms] * bool(layout), *places),
        speed=MAX_SPEED,
    )
