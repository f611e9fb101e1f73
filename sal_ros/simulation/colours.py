"""Colours as a scene file gives them."""

from PIL import ImageColor

Rgb = tuple[float, float, float]

# Paint, rather than the pure lights that CSS has under the same names.
PAINTS: dict[str, Rgb] = {
    "red": (0.80, 0.08, 0.08),
    "orange": (0.95, 0.42, 0.05),
    "amber": (0.95, 0.62, 0.06),
    "yellow": (0.95, 0.85, 0.10),
    "green": (0.10, 0.60, 0.15),
    "cyan": (0.10, 0.72, 0.78),
    "blue": (0.10, 0.20, 0.80),
    "purple": (0.48, 0.14, 0.68),
    "pink": (0.95, 0.48, 0.68),
    "brown": (0.40, 0.22, 0.10),
    "white": (0.93, 0.93, 0.93),
    "grey": (0.50, 0.50, 0.50),
    "gray": (0.50, 0.50, 0.50),
    "black": (0.16, 0.16, 0.16),
}


def rgb_of(colour: str) -> Rgb:
    """From 0 to 1, for a paint, a CSS name or "#rrggbb". Raises ValueError."""
    key = colour.lower().replace(" ", "")
    if key in PAINTS:
        return PAINTS[key]
    try:
        red, green, blue = ImageColor.getrgb(key)[:3]
        if max(red, green, blue) > 255:
            raise ValueError(colour)
    except ValueError:
        raise ValueError(
            f"'{colour}' is not a colour; use a name such as red, or \"#rrggbb\" in quotes"
        ) from None
    return (red / 255, green / 255, blue / 255)


def paint_of(rgb: Rgb) -> str:
    """The name of the nearest paint."""
    return min(
        PAINTS, key=lambda name: sum((a - b) ** 2 for a, b in zip(PAINTS[name], rgb, strict=True))
    )
