"""The scene as the robot believes it to be, drawn from the front and a little above."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, count, islice
from math import atan2, cos, radians, sin, tau
from xml.etree.ElementTree import Element

from sal_ros.console import svg
from sal_ros.console.staging import Figure, Stage, stage
from sal_ros.innerese import spell
from sal_ros.language import english
from sal_ros.messages.perception import Percept
from sal_ros.world.things import Vector

SCALE = 420
"""Units of the drawing to a metre."""
AZIMUTH, ELEVATION = radians(-12), radians(28)
FACETS = 32
LEG = 0.08
PAINTS = {
    "red": "#e5484d",
    "orange": "#f5921e",
    "amber": "#f5a524",
    "yellow": "#f5d90a",
    "green": "#46a758",
    "cyan": "#23b8cf",
    "blue": "#3e7bfa",
    "purple": "#9656d6",
    "pink": "#ee86b7",
    "brown": "#96603a",
    "white": "#eceef2",
    "black": "#30333a",
}
GREY, WOOD, STEEL = "#9199a5", "#b99b76", "#5f7689"


def scene_drawing(percept: Percept, before: Percept | None = None) -> str:
    """SVG, in which whatever has moved since `before` glides to its place."""
    now = stage(percept)
    origins = {figure.thing.id: figure.foot for figure in stage(before).figures} if before else {}
    labels = list(_labels(now.figures))
    points = [_project(point) for figure in now.figures for point in _outline(figure, -LEG)]
    points += [
        (x + side * svg.pill_width(name) / 2, y) for name, x, y in labels for side in (-1, 1)
    ]
    x, y = _project(now.robot)
    xs, ys = zip(*points, (x - 150, y - 72), (x + 150, y + 84), strict=True)
    where = english.facts(fact for fact in percept.facts if fact[0] != "beside")
    drawing = svg.canvas(
        min(xs) - 16, min(ys) - 16, max(xs) - min(xs) + 32, max(ys) - min(ys) + 32, where
    )
    _robot(drawing, now)
    for figure in now.figures:
        sensed = figure.thing.visible or figure.held
        group = svg.add(drawing, "g", "thing" if sensed else "thing remembered")
        group.set("data-thing", figure.thing.id)
        (x, y), (x0, y0) = (
            _project(figure.foot),
            _project(origins.get(figure.thing.id, figure.foot)),
        )
        group.set("style", f"--dx:{x0 - x:.0f}px;--dy:{y0 - y:.0f}px")
        _solid(group, figure)
    leaders = svg.add(drawing, "g", "leader")
    for figure, (name, x, y) in zip(now.figures, labels, strict=True):
        if not figure.thing.fixed:
            left, top, right, bottom = _bounds(figure)
            nearest = min(max(x, left), right), min(max(y, top), bottom)
            svg.add(leaders, "polyline", points=svg.path([nearest, (x, y)]))
        kind = "furniture" if figure.thing.fixed else "label" if figure.thing.known else "unknown"
        svg.pill(svg.add(drawing, "g", "name", data_thing=figure.thing.id), (x, y), name, kind)
    return svg.markup(drawing)


def _project(point: Vector) -> svg.Point:
    x, y, z = point
    nearness = x * cos(AZIMUTH) + y * sin(AZIMUTH)
    across = y * cos(AZIMUTH) - x * sin(AZIMUTH)
    return SCALE * across, SCALE * (nearness * sin(ELEVATION) - z * cos(ELEVATION))


def _outline(figure: Figure, height: float) -> list[Vector]:
    """Its footprint, anticlockwise, at this height above its foot."""
    corners = [(1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)]
    if figure.thing.round:
        corners = [(cos(tau * at / FACETS), sin(tau * at / FACETS)) for at in range(FACETS)]
    (x, y, z), yaw = figure.foot, figure.thing.yaw
    offsets = ((u * figure.size[0] / 2, v * figure.size[1] / 2) for u, v in corners)
    return [
        (x + u * cos(yaw) - v * sin(yaw), y + u * sin(yaw) + v * cos(yaw), z + height)
        for u, v in offsets
    ]


def _solid(group: Element, figure: Figure) -> None:
    thing, (depth, width, height) = figure.thing, figure.size
    paint = (STEEL if thing.container else WOOD) if thing.fixed else PAINTS.get(thing.colour, GREY)
    if thing.fixed and not thing.container:
        frame = replace(figure, size=(0.7 * depth, 0.8 * width, 0.0))
        corners = _outline(frame, 0.0)
        for x, y in map(_project, corners[len(corners) // 8 :: len(corners) // 4]):
            svg.add(group, "line", "leg", x1=x, y1=y, x2=x, y2=y + SCALE * LEG)
    if thing.flat:
        _prism(group, figure, paint)
    else:
        body = replace(figure, size=(depth, width, 0.82 * height))
        _prism(group, body, paint)
        cap = (0.4 * depth, 0.4 * depth, 0.18 * height)
        _prism(group, Figure(thing.model_copy(update={"round": True}), body.top, cap), paint)
    if thing.container or thing.hole:
        opening = (0.9 * depth, 0.9 * width) if thing.container else (thing.hole, thing.hole)
        rim = _outline(replace(figure, size=(*opening, height)), height)
        _face(group, rim, paint, 0.35)


def _prism(group: Element, figure: Figure, paint: str) -> None:
    low, high = _outline(figure, 0.0), _outline(figure, figure.size[2])
    for at, (start, end) in enumerate(zip([low[-1], *low], low, strict=False)):
        facing = atan2(start[0] - end[0], end[1] - start[1]) - AZIMUTH
        if cos(facing) > 0:
            light = 0.62 + 0.2 * cos(facing - radians(50))
            _face(group, [start, end, high[at], high[at - 1]], paint, light)
    _face(group, high, paint, 1.0)


def _face(group: Element, corners: list[Vector], paint: str, light: float) -> None:
    shaded = "#" + bytes(round(light * level) for level in bytes.fromhex(paint[1:])).hex()
    svg.add(group, "polygon", points=svg.path(map(_project, corners)), fill=shaded, stroke=shaded)


def _robot(drawing: Element, now: Stage) -> None:
    robot, (x, y) = svg.add(drawing, "g", "robot"), _project(now.robot)
    for side, gripper in now.grippers.items():
        (hand, low), out = _project(gripper), 1 if side == "left" else -1
        shoulder, elbow = (x + 30 * out, y - 18), ((x + hand) / 2 + 26 * out, y - 62)
        svg.add(robot, "polyline", "arm", points=svg.path([shoulder, elbow, (hand, low - 20)]))
        fingers = [(hand + u, low + v) for u, v in ((-16, 8), (-16, -12), (16, -12), (16, 8))]
        svg.add(robot, "polyline", "fingers", points=svg.path(fingers))
        svg.add(robot, "circle", "joint", cx=elbow[0], cy=elbow[1], r=4)
    svg.add(robot, "rect", "shell", x=x - 14, y=y, width=28, height=84, rx=6)
    svg.add(robot, "rect", "shell", x=x - 38, y=y - 34, width=76, height=72, rx=18)
    svg.add(robot, "rect", "shell", x=x - 27, y=y - 80, width=54, height=40, rx=14)
    for eye in (-11, 11):
        svg.add(robot, "circle", "joint", cx=x + eye, cy=y - 60, r=4)


def _labels(figures: tuple[Figure, ...]) -> Iterator[tuple[str, float, float]]:
    """Furniture's name goes under it; a thing's, in the nearest room above it or beside it."""
    taken = [_bounds(figure) for figure in figures if not figure.thing.fixed]
    for figure in figures:
        name = spell(figure.thing.name)
        (left, top, right, bottom), half = _bounds(figure), svg.pill_width(name) / 2 + 1
        x, y = (left + right) / 2, (top + bottom) / 2
        if figure.thing.fixed:
            yield name, x, bottom + 14
            continue
        above = ((x, top - 18 - rise) for rise in count(step=4))
        around = [(right + half + 6, y), (left - half - 6, y), (x, bottom + 16)]
        # A gripper is above what it holds.
        spots = chain(islice(above, 0 if figure.held else 3), around, above)
        yield name, *svg.claim(name, spots, taken)


def _bounds(figure: Figure) -> svg.Bounds:
    corners = [*_outline(figure, 0.0), *_outline(figure, figure.size[2])]
    xs, ys = zip(*map(_project, corners), strict=True)
    return min(xs), min(ys), max(xs), max(ys)
