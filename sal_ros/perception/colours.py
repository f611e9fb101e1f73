"""Colour as a tone, which keeps hue and saturation apart from how brightly a face is lit."""

import colorsys

import numpy as np

# Added to brightness, so that noise in dark pixels does not read as hue.
FLARE = 0.05
HUE_TOLERANCE = 0.16
# How much darker and lighter than its paint a face may look, as logarithms.
SHADE, GLARE = 0.8, 0.45
# The share of its paint's brightness that a wall shows, and a top, in a room lit from above.
WALL, TOP = 0.6, 0.85
# The least `contrast` that tells two things apart.
FAINT = 0.35
HUES = (
    (15, "red"),
    (42, "orange"),
    (70, "yellow"),
    (165, "green"),
    (195, "cyan"),
    (255, "blue"),
    (305, "purple"),
    (342, "pink"),
    (361, "red"),
)


def unshaded(rgb: np.ndarray, upness: np.ndarray) -> np.ndarray:
    """The paint that would look like this on a face whose normal has that upward part."""
    brightest = np.maximum(np.maximum(rgb[:, 0], rgb[:, 1]), rgb[:, 2])
    return rgb / np.maximum(WALL + (TOP - WALL) * upness, brightest)[:, None]


def tone_of(rgb: np.ndarray) -> np.ndarray:
    """From sRGB in 0 to 1: a place on the unit hue disc, then the logarithm of brightness."""
    red, green, blue = np.moveaxis(rgb, -1, 0)
    brightness = np.maximum(np.maximum(red, green), blue) + FLARE
    hue = [(red - (green + blue) / 2) / brightness, 0.866 * (green - blue) / brightness]
    return np.stack([*hue, np.log(brightness)], axis=-1)


def painted(tones: np.ndarray, paint: np.ndarray) -> np.ndarray:
    """Which tones that paint could show, in light or in shade."""
    x, y, lighter = (tones[..., axis] - float(paint[axis]) for axis in range(3))
    return (x * x + y * y < HUE_TOLERANCE**2) & (lighter > -SHADE) & (lighter < GLARE)


def difference(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """The distance between tones, in which brightness counts for little."""
    x, y, lighter = (one[..., axis] - other[..., axis] for axis in range(3))
    return np.sqrt(x * x + y * y + (lighter / 4) ** 2)


def main_colour(rgb: np.ndarray) -> np.ndarray:
    """The commonest paint among the pixels."""
    rgb = rgb[:: len(rgb) // 200 + 1]
    tones = tone_of(rgb)
    alike = difference(tones[:, None], tones[::4]) < 0.13
    members = alike[:, alike.sum(axis=0).argmax()]
    return np.median(rgb[members], axis=0)


def contrast(one: np.ndarray, other: np.ndarray) -> float:
    """From 0 where two sets of tones hold the same paints to 1 where they share none."""
    if not (len(one) and len(other)):
        return 1.0
    one, other = one[:: len(one) // 80 + 1], other[:: len(other) // 80 + 1]
    alike = difference(one[:, None], other) < HUE_TOLERANCE
    shared = [(alike.mean(axis=axis) > 0.08).mean() for axis in (0, 1)]
    return 1 - float(np.mean(shared))


def colour_word(rgb: np.ndarray) -> str:
    """The everyday word for a colour."""
    turn, saturation, value = colorsys.rgb_to_hsv(*rgb.tolist())
    if value < 0.2 or saturation < 0.3:
        return "black" if value < 0.25 else "grey" if value < 0.74 else "white"
    word = next(word for limit, word in HUES if 360 * turn < limit)
    if word == "orange" and value < 0.6:
        return "brown"
    return "pink" if word == "red" and saturation < 0.5 and value > 0.6 else word
