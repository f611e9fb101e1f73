"""What rests on what, and what stands beside what, from boxes."""

from collections.abc import Container, Mapping

import numpy as np

from sal_ros.innerese import Expr
from sal_ros.perception.boxes import Box
from sal_ros.world.geometry import Footprint
from sal_ros.world.relations import neighbours

# A support's foot is at least this far below its load's.
RISE = 0.005

Boxes = Mapping[Expr, Box]


def supports(things: Boxes, surfaces: Boxes, containers: Container[Expr] = ()) -> dict[Expr, Expr]:
    """For each thing, the highest thing or surface that lies under it."""
    found = {}
    for name, box in things.items():
        centre = np.array(box.centre)
        under = {
            other: below.bottom
            for other, below in things.items()
            if (other in containers and is_within(box, below))
            or (
                below.bottom < box.bottom - RISE
                and (below.outside(centre) < 0.003 or is_propped(box, below))
            )
        }
        found[name] = max(under, key=under.__getitem__) if under else _surface(box, surfaces)
    return found


def resting(things: Boxes, surfaces: Boxes, containers: Container[Expr] = ()) -> list[Expr]:
    """One `on` or `in` fact for each thing."""
    bins = {name for name, surface in surfaces.items() if surface.size[2]}
    return [
        ("in" if support in bins or support in containers else "on", name, support)
        for name, support in supports(things, surfaces, containers).items()
    ]


def facts(things: Boxes, surfaces: Boxes, containers: Container[Expr] = ()) -> list[Expr]:
    """`on`, `in`, `beside` both ways round, and `(on nothing S)` for each bare top."""
    support = supports(things, surfaces, containers)
    found = resting(things, surfaces, containers)
    found += neighbours(
        {
            name: Footprint.of(box.centre, box.size, box.yaw, box.round, support[name])
            for name, box in things.items()
            if support[name] in surfaces
        }
    )
    bare = [
        name for name, top in surfaces.items() if not top.size[2] and name not in support.values()
    ]
    return [*found, *(("on", "nothing", name) for name in bare)]


def is_within(box: Box, container: Box) -> bool:
    """However thin the container's floor is."""
    smaller = max(box.size[:2]) < max(container.size[:2])
    inside = container.outside(np.array(box.centre)) < 0
    return bool(smaller and inside and container.bottom - RISE < box.bottom < container.top + RISE)


def is_propped(box: Box, below: Box) -> bool:
    return abs(box.bottom - below.top) < RISE and box.overlap(below) > 0.25


def _surface(box: Box, surfaces: Boxes) -> Expr:
    """The highest under its centre, else the nearest."""
    centre = np.array(box.centre)

    def remoteness(name: Expr) -> tuple[bool, float, float]:
        surface = surfaces[name]
        return surface.bottom > centre[2], max(float(surface.outside(centre)), 0), -surface.bottom

    return min(surfaces, key=remoteness)
