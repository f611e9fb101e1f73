"""Build a scene's room, with its figures, markers and humanoid, into an SDF world."""

import math
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement

from sal_ros.resources import share
from sal_ros.robot.setting import Marker
from sal_ros.robot.urdf import expand
from sal_ros.simulation.figures import figure_parts, stance_of
from sal_ros.simulation.floor_plan import markers_of, walls_of
from sal_ros.simulation.layout import Placed
from sal_ros.simulation.obstacles import obstacle_shape
from sal_ros.simulation.parts import Box, Part, Plane
from sal_ros.simulation.room import HUMANOID, Figure, Obstacle, Room
from sal_ros.simulation.sdf import add, add_parts, brighten, numbers, open_world, save_world

WALL_HEIGHT = 2.6
PLASTER = (0.86, 0.89, 0.88)
SKIRTING = (0.42, 0.46, 0.50)
DAYLIGHT = 0.4
"""The one lamp hangs over the workbench, and would leave faces in the dark."""
PAPER = 1.25
"""A marker's sheet, as a multiple of its black square."""


def furnish(world_file: Path, room: Room, layout: Mapping[str, Placed]) -> None:
    """Add to a world that has been written; what it refers to goes beside it."""
    folder = world_file.parent
    world = open_world(world_file)
    fixtures = [*_walls(room), *map(_sheet, markers_of(room, layout))]
    world.append(_fixed("room", (0.0, 0.0, 0.0), 0.0, fixtures, folder))
    for number, obstacle in enumerate(room.obstacles):
        world.append(obstacle_model(f"obstacle_{number}", obstacle, folder))
    for number, figure in enumerate(room.people):
        world.append(figure_model(f"figure_{number}", figure, room, folder))
    urdf = folder / f"{HUMANOID}.urdf"
    urdf.write_text(expand(share() / "worlds" / "robots" / f"{HUMANOID}.urdf.xacro"))
    humanoid = SubElement(world, "include")
    x, y, heading = room.start
    add(humanoid, "uri", str(urdf))
    add(humanoid, "name", HUMANOID)
    add(humanoid, "pose", numbers([x, y, 0, 0, 0, math.radians(heading)]))
    save_world(world, world_file)


def obstacle_model(name: str, obstacle: Obstacle, folder: Path) -> Element:
    shape = obstacle_shape(obstacle)
    centre = (*obstacle.at, shape.size[2] / 2)
    return _fixed(name, centre, math.radians(obstacle.yaw), shape.parts, folder)


def figure_model(name: str, figure: Figure, room: Room, folder: Path) -> Element:
    """Its mesh is written to `folder`. Gazebo keeps a mesh by its path, so `name` must be new."""
    x, y, yaw = stance_of(figure, room)
    return _fixed(name, (x, y, 0.0), yaw, figure_parts(figure, folder / f"{name}.obj"), folder)


def _fixed(
    name: str, position: Iterable[float], yaw: float, parts: Iterable[Part], folder: Path
) -> Element:
    model = Element("model", name=name)
    add(model, "static", "true")
    add(model, "pose", numbers([*position, 0, 0, yaw]))
    link = SubElement(model, "link", name="body")
    add_parts(link, parts, folder / name)
    brighten(link, DAYLIGHT)
    return model


def _walls(room: Room) -> Iterator[Part]:
    """Seen only from inside, so that Gazebo's window can look in."""
    for (x, y), facing, length in walls_of(room):
        dx, dy = math.cos(facing), math.sin(facing)
        upright = (math.pi / 2, 0.0, facing + math.pi / 2)
        for height, out, rgb in ((WALL_HEIGHT, 0.0, PLASTER), (0.1, 0.004, SKIRTING)):
            at = (x + out * dx, y + out * dy, height / 2)
            yield Part(Plane((length, height)), at, rgb, solid=False, rpy=upright)
        behind = (x - 0.05 * dx, y - 0.05 * dy, 0.51)
        yield Part(Box((0.1, length - 0.01, 1.0)), behind, seen=False, rpy=(0.0, 0.0, facing))


def _sheet(marker: Marker) -> Part:
    side = PAPER * marker.size
    upright = (math.pi / 2, 0.0, marker.facing + math.pi / 2)
    texture = f"marker {marker.id}"
    return Part(Plane((side, side)), marker.position, (1, 1, 1), texture, solid=False, rpy=upright)
