"""Drawings as ElementTree builds them, so that a name in one is always text."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement, tostring

Point = tuple[float, float]
Bounds = tuple[float, float, float, float]
"""Left, top, right and bottom."""
LETTER = 7.3
"""The width of a letter in the drawings' monospaced type."""


def canvas(left: float, top: float, width: float, height: float, description: str) -> Element:
    view = f"{left:.1f} {top:.1f} {width:.1f} {height:.1f}"
    return Element("svg", {"viewBox": view, "role": "img", "aria-label": description})


def add(parent: Element, tag: str, classes: str = "", text: str = "", **values: object) -> Element:
    """Underscores in the attributes' names become hyphens."""
    attributes = {
        name.replace("_", "-"): f"{value:.1f}" if isinstance(value, float) else str(value)
        for name, value in values.items()
    }
    child = SubElement(parent, tag, attributes | ({"class": classes} if classes else {}))
    child.text = text
    return child


def pill(parent: Element, centre: Point, text: str, classes: str) -> None:
    """A word or a name, on a rounded plate."""
    (x, y), width = centre, pill_width(text)
    group = add(parent, "g", f"pill {classes}")
    add(group, "rect", x=x - width / 2, y=y - 10, width=width, height=20, rx=6)
    add(group, "text", text=text, x=x, y=y + 4)


def pill_width(text: str) -> float:
    return LETTER * len(text) + 14


def claim(text: str, spots: Iterable[Point], taken: list[Bounds]) -> Point:
    """The first of these endless spots where a pill covers nothing `taken`. It is taken then."""
    half = pill_width(text) / 2 + 1
    plates = ((x - half, y - 11, x + half, y + 11) for x, y in spots)
    taken.append(next(it for it in plates if not any(_overlap(it, other) for other in taken)))
    return taken[-1][0] + half, taken[-1][1] + 11


def _overlap(one: Bounds, other: Bounds) -> bool:
    return all(one[axis] < other[axis + 2] and other[axis] < one[axis + 2] for axis in (0, 1))


def path(points: Iterable[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


def markup(drawing: Element) -> str:
    return tostring(drawing, encoding="unicode")
