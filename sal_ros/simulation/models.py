"""The built-in models, each drawn to fill a box of any size."""

import math
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from transforms3d.euler import euler2mat, mat2euler

from sal_ros.simulation.colours import PAINTS, Rgb, rgb_of
from sal_ros.simulation.model_files import read_model, resized
from sal_ros.simulation.parts import Box, Cylinder, Lathe, Part, Shape
from sal_ros.simulation.scene import Furniture, Piece
from sal_ros.world.things import Vector

BIN_WALL = 0.006
STEEL = (0.30, 0.32, 0.35)


def _box(x: float, y: float, z: float, rgb: Rgb) -> list[Part]:
    return [Part(Box((x, y, z)), rgb=rgb)]


def _cylinder(x: float, _: float, z: float, rgb: Rgb) -> list[Part]:
    return [Part(Cylinder(x, z), rgb=rgb)]


def _jug(x: float, y: float, z: float, rgb: Rgb) -> list[Part]:
    body, neck, bar = 0.74 * z, 0.26 * z, 0.07 * z
    low, high = (body - z) / 2, (z - neck) / 2
    spout = min(0.55 * x, 0.36 * y)
    looks = [
        Part(Box((x + 0.0006, 0.7 * y, 0.4 * body)), (0, 0, low), rgb, "label"),
        Part(Cylinder(0.85 * spout, neck / 2), (0, -0.3 * y, high - neck / 4), rgb),
        Part(Cylinder(spout, neck / 2), (0, -0.3 * y, high + neck / 4), PAINTS["red"]),
        Part(Box((0.35 * x, 0.62 * y, bar)), (0, 0.17 * y, (z - bar) / 2), rgb),
        Part(Box((0.35 * x, bar, neck)), (0, 0.48 * y - bar / 2, high), rgb),
    ]
    return [
        Part(Box((x, y, body)), (0, 0, low), rgb),
        Part(Box((spout, 0.96 * y, neck)), (0, 0, high), seen=False),
        *(replace(part, solid=False) for part in looks),
    ]


def _tire(x: float, _: float, z: float, rgb: Rgb) -> list[Part]:
    section = [(0.46, -0.30), (0.62, -0.5), (0.88, -0.5), (1.0, -0.30)]
    section += [(radius, -height) for radius, height in reversed(section)]
    outline = tuple((radius * x / 2, height * z) for radius, height in [*section, section[0]])
    return [
        Part(Lathe(outline, tread=0.02 * x), rgb=rgb, solid=False),
        Part(Cylinder(x, z), seen=False),
    ]


def _can(x: float, _: float, z: float, rgb: Rgb) -> list[Part]:
    lid = (0.72, 0.73, 0.75)
    return [
        Part(Cylinder(x, z), rgb=rgb),
        Part(Cylinder(x + 0.0006, 0.4 * z), rgb=rgb, texture="label", solid=False),
        Part(Cylinder(0.6 * x, 0.0006), (0, 0, z / 2), lid, solid=False),
    ]


def _cup(x: float, _: float, z: float, rgb: Rgb) -> list[Part]:
    outer, inner, floor = x / 2, x / 2 - 0.004, 0.005 - z / 2
    outline = ((0, -z / 2), (outer, -z / 2), (outer, z / 2), (inner, z / 2), (inner, floor))
    return [
        Part(Lathe((*outline, (0, floor))), rgb=rgb, solid=False),
        Part(Cylinder(x, z), seen=False),
    ]


def _bin(x: float, y: float, z: float, rgb: Rgb) -> list[Part]:
    walls = [
        wall
        for side in (-0.5, 0.5)
        for wall in (
            Part(Box((BIN_WALL, y, z)), (side * (x - BIN_WALL), 0, 0), rgb),
            Part(Box((x, BIN_WALL, z)), (0, side * (y - BIN_WALL), 0), rgb),
        )
    ]
    return [Part(Box((x, y, BIN_WALL)), (0, 0, (BIN_WALL - z) / 2), rgb), *walls]


def _tub(x: float, _: float, z: float, rgb: Rgb) -> list[Part]:
    stave, out = Box((BIN_WALL, x * math.tan(math.pi / 12), z)), (x - BIN_WALL) / 2
    turns = [math.pi * number / 6 for number in range(12)]
    walls = [
        Part(stave, (out * math.cos(yaw), out * math.sin(yaw), 0), rgb, rpy=(0, 0, yaw))
        for yaw in turns
    ]
    # A cylinder meets another at a single point, and would wobble across a round floor.
    plank, floor = Box((x * math.sqrt(3) / 2, x / 2, BIN_WALL)), (0, 0, (BIN_WALL - z) / 2)
    planks = [Part(plank, floor, seen=False, rpy=(0, 0, yaw)) for yaw in turns[:6:2]]
    return [Part(Cylinder(x, BIN_WALL), floor, rgb, solid=False), *planks, *walls]


def _pot(x: float, _: float, z: float, rgb: Rgb) -> list[Part]:
    """Shut, with a bow handle on its lid."""
    bow, bar, span = 0.35 * z, 0.12 * z, 0.5 * x
    posts = [(side * (span - bar), 0, (z - bow) / 2) for side in (-0.5, 0.5)]
    return [
        Part(Cylinder(x, z - bow), (0, 0, -bow / 2), rgb),
        Part(Box((span, 1.5 * bar, bar)), (0, 0, (z - bar) / 2), rgb),
        *(Part(Box((bar, 1.5 * bar, bow)), at, rgb) for at in posts),
    ]


def _legs(x: float, y: float, z: float, top: float) -> list[Part]:
    return [
        Part(Box((0.035, 0.035, z - top)), (i * x, j * y, -top / 2), STEEL, solid=False)
        for i in (-1, 1)
        for j in (-1, 1)
    ]


def _table(x: float, y: float, z: float, rgb: Rgb) -> list[Part]:
    top = min(0.04, z / 2)
    return [
        Part(Box((x, y, top)), (0, 0, (z - top) / 2), rgb, "wood"),
        Part(Box((0.85 * x, 0.9 * y, top / 2)), (0, 0, -0.2 * z), rgb, "wood", solid=False),
        *_legs(0.42 * x, 0.45 * y, z, top),
    ]


def _stool(x: float, _: float, z: float, rgb: Rgb) -> list[Part]:
    top = min(0.04, z / 2)
    rung = tuple((x * r, z * h) for r, h in ((0.36, 0), (0.42, 0), (0.42, 0.03), (0.36, 0.03)))
    return [
        Part(Cylinder(x, top), (0, 0, (z - top) / 2), rgb, "wood"),
        Part(Lathe((*rung, rung[0])), (0, 0, -0.2 * z), STEEL, solid=False),
        *_legs(0.27 * x, 0.27 * x, z, top),
    ]


class Model(NamedTuple):
    draw: Callable[[float, float, float, Rgb], list[Part]]
    size: Vector
    rgb: Rgb
    round: bool = False


MODELS = {
    "jug": Model(_jug, (0.045, 0.07, 0.11), PAINTS["amber"]),
    "tire": Model(_tire, (0.075, 0.075, 0.03), PAINTS["black"], round=True),
    "box": Model(_box, (0.045, 0.045, 0.045), PAINTS["grey"]),
    "cylinder": Model(_cylinder, (0.045, 0.045, 0.06), PAINTS["grey"], round=True),
    "can": Model(_can, (0.05, 0.05, 0.07), PAINTS["grey"], round=True),
    "cup": Model(_cup, (0.055, 0.055, 0.06), PAINTS["white"], round=True),
    "tray": Model(_bin, (0.16, 0.12, 0.035), PAINTS["grey"]),
    "bowl": Model(_tub, (0.13, 0.13, 0.05), PAINTS["white"], round=True),
    "pot": Model(_pot, (0.13, 0.13, 0.1), PAINTS["grey"], round=True),
    "bin": Model(_bin, (0.172, 0.172, 0.056), (0.33, 0.42, 0.48)),
    "workbench": Model(_table, (0.36, 0.56, 0.75), (0.80, 0.66, 0.48)),
    "table": Model(_table, (0.30, 0.30, 0.75), (0.74, 0.62, 0.50)),
    "stool": Model(_stool, (0.34, 0.34, 0.70), (0.66, 0.52, 0.40), round=True),
}


def shape_of(piece: Piece) -> Shape:
    """As it rests in the scene."""
    shape = upright_shape(piece)
    if not piece.tilt:
        return shape
    turn = euler2mat(0, math.radians(piece.tilt), 0)
    x, y, z = (abs(turn) @ shape.size).round(9).tolist()
    parts = (
        replace(part, at=tuple(turn @ part.at), rpy=mat2euler(turn @ euler2mat(*part.rpy)))
        for part in shape.parts
    )
    return Shape(tuple(parts), (x, y, z), shape.rgb)


def upright_shape(piece: Piece) -> Shape:
    """Without a `colour`, a built-in model takes a colour word from its name, else its own."""
    rgb = rgb_of(piece.colour) if piece.colour else None
    if piece.model not in MODELS:
        shape = read_model(Path(piece.model), rgb)
        return resized(shape, extents(piece.size, shape.size))
    model = MODELS[piece.model]
    if isinstance(piece, Furniture) and piece.round:
        model = model._replace(draw=_tub if piece.model == "bin" else _stool, round=True)
    rgb = rgb or next((PAINTS[word] for word in piece.name.split() if word in PAINTS), model.rgb)
    x, y, z = extents(piece.size, model.size)
    size = (x, x if model.round else y, z)
    return Shape(tuple(model.draw(*size, rgb)), size, rgb, model.round)


def extents(given: tuple[float, ...], usual: Vector) -> Vector:
    """A size as a scene file gives it, completed in the usual proportions."""
    match given:
        case (x, y, z):
            return (x, y, z)
        case (width, height):
            scale = width / max(usual[:2])
            return (scale * usual[0], scale * usual[1], height)
        case (largest,):
            scale = largest / max(usual)
            return (scale * usual[0], scale * usual[1], scale * usual[2])
    return usual
