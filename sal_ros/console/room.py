"""The room from above, with the humanoid where it believes itself to be."""

from itertools import count
from math import degrees

from sal_ros.console import svg
from sal_ros.innerese import spell
from sal_ros.language import english
from sal_ros.messages.humanoid import Located

SCALE = 70
"""Units of the drawing to a metre."""
MARGIN = 36


def room_drawing(located: Located, pose: tuple[float, float, float] | None) -> str:
    """SVG, turned as the scene is: the world's x runs down the page, and y to the right."""
    x, y, heading = pose or (*located.position, 0.0)
    discs = [(SCALE * y, SCALE * x, SCALE * radius) for x, y, radius in (*located.spots, (x, y, 0))]
    left, top = (min(disc[axis] - disc[2] for disc in discs) - MARGIN for axis in (0, 1))
    right, bottom = (max(disc[axis] + disc[2] for disc in discs) + MARGIN for axis in (0, 1))
    near = f"near {english.noun(located.place)}" if located.place else "in the open"
    drawing = svg.canvas(left, top, right - left, bottom - top, f"The humanoid is {near}")
    places = list(zip(located.places, discs[:-1], strict=False))
    for name, (u, v, radius) in places:
        here = "place here" if name == located.place else "place"
        svg.add(drawing, "circle", here, cx=u, cy=v, r=max(radius, 4.0))
    taken: list[svg.Bounds] = []
    for name, (u, v, radius) in places:
        spots = ((u, v + drop) for drop in count(0 if radius else 22, step=4))
        svg.pill(drawing, svg.claim(spell(name), spots, taken), spell(name), "bare")
    turned = f"translate({SCALE * y:.1f} {SCALE * x:.1f}) rotate({-degrees(heading):.0f})"
    humanoid = svg.add(drawing, "g", "humanoid", transform=turned)
    svg.add(humanoid, "path", "gaze", d="M0,0 L-24,42 A48,48 0 0 0 24,42 Z")
    svg.add(humanoid, "rect", x=-15, y=-6, width=30, height=12, rx=6)
    svg.add(humanoid, "circle", r=8)
    return svg.markup(drawing)
