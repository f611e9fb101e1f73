"""A standing person, facing along x with their feet at the origin."""

import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from sal_ros.humanoid.poses import Pose
from sal_ros.simulation.faces import paint_head, paint_top
from sal_ros.simulation.lofts import Loft, ellipsoid, write_lofts
from sal_ros.simulation.looks import Clothes, Looks, clothes_of, looks_of
from sal_ros.simulation.parts import Box, Mesh, Part
from sal_ros.simulation.room import Figure, Room

HEAD_HEIGHT = 0.23
CHIN = 1.47
"""Its height on the average adult, whose measures the rings below are."""
FOOTPRINT, TOES = (0.26, 0.36), 0.04
"""A rectangle that holds the shoes and legs, and how far forward its middle is."""
SHOES = np.full(3, 0.12)


def face_height(figure: Figure) -> float:
    """Of the middle of the head, which is over the figure's place."""
    return looks_of(figure.looks).height - HEAD_HEIGHT / 2


def stance_of(figure: Figure, room: Room) -> Pose:
    x, y = figure.at
    towards_start = math.atan2(room.start[1] - y, room.start[0] - x)
    return Pose(x, y, towards_start if figure.yaw is None else math.radians(figure.yaw))


def figure_parts(figure: Figure, mesh: Path) -> list[Part]:
    """Writes the OBJ file `mesh`, and its texture beside it."""
    looks = looks_of(figure.looks)
    clothes = clothes_of(figure.looks if figure.clothes is None else figure.clothes)
    write_lofts([*_body(looks, clothes), *_head(looks)], mesh)
    return [
        Part(Mesh(mesh, (1.0, 1.0, 1.0)), rgb=(1, 1, 1), texture="own", solid=False),
        Part(Box((*FOOTPRINT, 1.0)), (TOES, 0.0, 0.5), seen=False),
    ]


def _body(looks: Looks, clothes: Clothes) -> Iterator[Loft]:
    tall, stout, broad = (looks.height - HEAD_HEIGHT) / CHIN, looks.girth, looks.shoulders
    wide = max(broad, stout)

    def loft(rings: ArrayLike, paint: np.ndarray, side: int = 1) -> Loft:
        return Loft(np.multiply(rings, (1, side, tall, 1, 1)), paint)

    trunk = [
        (0, 0, 0.86, 0.01, 0.01),
        (0, 0, 0.87, 0.115 * stout, 0.175 * stout),
        (0, 0, 1.05, 0.108 * stout, 0.155 * stout),
        (0, 0, 1.25, 0.115 * stout, 0.170 * broad),
        (-0.01, 0, 1.37, 0.085, 0.195 * broad),
        (-0.01, 0, 1.41, 0.065, 0.150 * broad),
        (-0.01, 0, 1.44, 0.050, 0.055),
    ]
    yield loft(trunk, paint_top(clothes))
    yield loft([(-0.01, 0, 1.40, 0.05, 0.052), (-0.01, 0, 1.54, 0.046, 0.046)], 0.9 * looks.skin)
    leg = [
        (0, 0.09, 0.06, 0.050, 0.046),
        (0, 0.09, 0.48, 0.062, 0.058),
        (0, 0.085 * stout, 0.78, 0.092 * stout, 0.084 * stout),
        (0, 0.07 * stout, 0.90, 0.085 * stout, 0.085 * stout),
    ]
    sleeve = [
        (-0.01, 0.225 * wide, 1.12, 0.045, 0.042),
        (-0.01, 0.200 * broad, 1.33, 0.056, 0.050),
        (-0.01, 0.185 * broad, 1.385, 0.040, 0.036),
        (-0.01, 0.170 * broad, 1.40, 0.002, 0.002),
    ]
    forearm = [(0.03, 0.235 * wide, 0.86, 0.029, 0.026), (-0.01, 0.225 * wide, 1.13, 0.043, 0.04)]
    for side in (-1, 1):
        yield loft(leg, clothes.trousers, side)
        yield loft(ellipsoid((0.04, 0.09, 0.04), (0.125, 0.05, 0.04), 5), SHOES, side)
        yield loft(sleeve, clothes.top, side)
        yield loft(forearm, clothes.top if clothes.long_sleeves else looks.skin, side)
        yield loft(ellipsoid((0.035, 0.235 * wide, 0.8), (0.04, 0.02, 0.085), 5), looks.skin, side)


def _head(looks: Looks) -> Iterator[Loft]:
    chin, wide, jaw = looks.height - HEAD_HEIGHT, looks.face_width, looks.jaw

    def loft(rings: ArrayLike, paint: np.ndarray) -> Loft:
        return Loft(np.multiply(rings, (1, wide, 1, 1, wide)) + np.array([0, 0, chin, 0, 0]), paint)

    skull = [
        (0.035, 0, 0.000, 0.002, 0.002),
        (0.030, 0, 0.008, 0.045, 0.032 * jaw),
        (0.012, 0, 0.040, 0.076, 0.060 * jaw),
        (0.003, 0, 0.085, 0.090, 0.074),
        (0.000, 0, 0.130, 0.094, 0.078),
        (0.000, 0, 0.175, 0.090, 0.074),
        (-0.004, 0, 0.210, 0.064, 0.052),
        (-0.006, 0, 0.226, 0.030, 0.025),
        (-0.006, 0, HEAD_HEIGHT, 0.002, 0.002),
    ]
    yield loft(skull, paint_head(looks))
    nose = np.multiply((0.018, 0.014, 0.024), looks.nose)
    yield loft(ellipsoid((0.092, 0, 0.094), nose, 5), 0.94 * looks.skin)
    for side in (-1, 1):
        yield loft(ellipsoid((-0.005, 0.079 * side, 0.11), (0.014, 0.008, 0.028), 5), looks.skin)
    for rings in _hair(looks.hairstyle):
        yield loft(rings, looks.hair)


def _hair(style: str) -> list[np.ndarray]:
    """Shapes set back on the head, so that the face stands out of them."""
    cap = ellipsoid((-0.012, 0, 0.168), (0.102, 0.088, 0.078))

    def falling(to: float) -> np.ndarray:
        ends = [(-0.05, 0, to, 0.002, 0.002), (-0.05, 0, to + 0.01, 0.068, 0.1)]
        return np.array([*ends, (-0.03, 0, 0.09, 0.088, 0.102), (-0.02, 0, 0.18, 0.09, 0.086)])

    return {
        "short": [cap],
        "curly": [ellipsoid((-0.026, 0, 0.175), (0.118, 0.116, 0.1))],
        "bob": [cap, falling(0.015)],
        "long": [cap, falling(-0.14)],
        "bun": [cap, ellipsoid((-0.05, 0, 0.265), (0.048, 0.048, 0.042))],
    }.get(style, [])
