"""What stands on the floor of the humanoid's room, each drawn to fill a box of any size."""

from dataclasses import replace

from sal_ros.simulation.colours import PAINTS, Rgb, rgb_of
from sal_ros.simulation.models import STEEL, Model, extents
from sal_ros.simulation.parts import Box, Cylinder, Lathe, Part, Shape
from sal_ros.simulation.room import Obstacle

BOOKS = ((0.55, 0.16, 0.14), (0.16, 0.28, 0.48), (0.80, 0.72, 0.52), (0.20, 0.42, 0.30))
SHELVES = 4


def _darker(rgb: Rgb) -> Rgb:
    return (0.8 * rgb[0], 0.8 * rgb[1], 0.8 * rgb[2])


def _crate(x: float, y: float, z: float, rgb: Rgb) -> list[Part]:
    battens = (Part(Box((x, y, 0.1 * z)), (0, 0, h * z), _darker(rgb)) for h in (-0.45, 0.45))
    return [Part(Box((0.98 * x, 0.98 * y, 0.98 * z)), rgb=rgb, texture="wood"), *battens]


def _barrel(x: float, _: float, z: float, rgb: Rgb) -> list[Part]:
    hoops = (Part(Cylinder(x, 0.04 * z), (0, 0, h * z), STEEL) for h in (-0.3, 0.3))
    return [Part(Cylinder(0.98 * x, z), rgb=rgb), *hoops]


def _sofa(x: float, y: float, z: float, rgb: Rgb) -> list[Part]:
    frame, arm = _darker(rgb), (x, 0.1 * y, 0.75 * z)
    return [
        Part(Box((0.98 * x, 0.8 * y, 0.55 * z)), (0, 0, -0.225 * z), rgb),
        Part(Box((0.25 * x, 0.8 * y, z)), (-0.375 * x, 0, 0), frame),
        *(Part(Box(arm), (0, side * y, -0.125 * z), frame) for side in (-0.45, 0.45)),
    ]


def _bookcase(x: float, y: float, z: float, rgb: Rgb) -> list[Part]:
    parts = [Part(Box((0.9 * x, y, z)), (-0.05 * x, 0, 0), rgb, "wood")]
    for shelf in range(SHELVES):
        for side in (0, 1):
            books = Box((0.2 * x, (0.42 - 0.1 * ((shelf + side) % 3)) * y, 0.7 * z / SHELVES))
            at = (0.4 * x, (side - 0.5) * 0.45 * y, ((shelf + 0.5) / SHELVES - 0.5) * z)
            parts.append(Part(books, at, BOOKS[(shelf + 2 * side) % len(BOOKS)]))
    return parts


def _plant(x: float, _: float, z: float, rgb: Rgb) -> list[Part]:
    def turned(*outline: tuple[float, float]) -> Lathe:
        return Lathe(tuple((radius * x, height * z) for radius, height in outline))

    pot = turned((0, -0.5), (0.42, -0.5), (0.5, -0.1), (0, -0.1))
    crown = turned((0.05, -0.1), (0.05, 0), (0.4, 0.05), (0.5, 0.17), (0.35, 0.36), (0, 0.5))
    return [Part(pot, rgb=(0.70, 0.38, 0.25)), Part(crown, rgb=rgb)]


OBSTACLES = {
    "crate": Model(_crate, (0.45, 0.45, 0.5), (0.72, 0.56, 0.36)),
    "barrel": Model(_barrel, (0.45, 0.45, 0.7), PAINTS["blue"], round=True),
    "sofa": Model(_sofa, (0.75, 1.6, 0.8), (0.25, 0.45, 0.52)),
    "bookcase": Model(_bookcase, (0.32, 1.0, 1.6), (0.58, 0.44, 0.32)),
    "plant": Model(_plant, (0.45, 0.45, 1.2), (0.22, 0.50, 0.24), round=True),
}


def obstacle_shape(obstacle: Obstacle) -> Shape:
    """To the physics it is one solid that fills its box."""
    model = OBSTACLES[obstacle.model]
    rgb = rgb_of(obstacle.colour) if obstacle.colour else model.rgb
    x, y, z = extents(obstacle.size, model.size)
    size = (x, x if model.round else y, z)
    solid = Part(Cylinder(x, z) if model.round else Box(size), seen=False)
    looks = (replace(part, solid=False) for part in model.draw(*size, rgb))
    return Shape((solid, *looks), size, rgb, model.round)
