"""Drawings as ElementTree builds them, so that a name in one is always text."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement, tostring

Point = tuple[float, float]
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


def path(points: Iterable[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


def markup(drawing: Element) -> str:
    return tostring(drawing, encoding="unicode")
