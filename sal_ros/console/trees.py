"""Innerese drawn as a tree: each list's first word above the rest of it."""

from collections.abc import Container
from xml.etree.ElementTree import Element

from sal_ros.console import svg
from sal_ros.innerese import Expr, spell, write

LEVEL = 38
GAP = 6
_RELATIONS = {
    "is",
    "not",
    "want",
    "and",
    "on",
    "in",
    "beside",
    "holding",
    "remember",
    "pick",
    "place",
    "then",
}


def tree(expression: Expr, names: Container[Expr] = ()) -> str:
    """SVG. A name is one leaf, even one of these `names` that begins like a fact."""

    def parts(node: Expr) -> tuple[str, tuple[Expr, ...]]:
        if isinstance(node, tuple) and node[1:] and node[0] in _RELATIONS and node not in names:
            return spell(node[0]), node[1:]
        return spell(node), ()

    def span(nodes: tuple[Expr, ...]) -> float:
        return sum(max(svg.pill_width(word) + GAP, span(rest)) for word, rest in map(parts, nodes))

    def depth(node: Expr) -> int:
        return max((1 + depth(branch) for branch in parts(node)[1]), default=0)

    def draw(node: Expr, x: float, y: float, drawing: Element) -> None:
        word, branches = parts(node)
        left = x - span(branches) / 2
        for branch in branches:
            width = span((branch,))
            at, bend = left + width / 2, y + LEVEL / 2
            curve = svg.path([(x, bend), (at, bend), (at, y + LEVEL - 10)])
            svg.add(drawing, "path", "branch", d=f"M{x:.1f},{y + 10} C{curve}")
            draw(branch, at, y + LEVEL, drawing)
            left += width
        svg.pill(drawing, (x, y), word, "relation" if branches else "name")

    width = span((expression,))
    drawing = svg.canvas(0, 0, width, LEVEL * depth(expression) + 22, write(expression))
    drawing.set("width", f"{width:.0f}")
    draw(expression, width / 2, 11, drawing)
    return svg.markup(drawing)
