"""Colour as a tone, which keeps hue and saturation apart from how brightly a face is lit."""

import colorsys
from collections import Counter
from collections.abc import Sequence
from itertools import chain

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
GREYS = [(0.0, 0.0, light) for light in (-2.0, -1.2, -0.6, 0.0)]
# What else people call each colour.
_ALSO = {
    "cyan": ("blue", "green", "teal", "turquoise"),
    "grey": ("gray", "silver"),
    "yellow": ("gold",),
    "purple": ("violet",),
}
COLOUR_WORDS = frozenset(
    ("black", "white", "brown", *_ALSO, *(word for _, word in HUES), *chain(*_ALSO.values()))
)
# The share of a thing that must have a colour, for the thing to be called by it.
PREVAILING = 0.3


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


def palette(saturations: Sequence[float], hues: int) -> np.ndarray:
    """Tones for a histogram of colours: the GREYS, then so many hues at each saturation."""
    turns = np.arange(hues) * 2 * np.pi / hues
    vivid = [(r * np.cos(turn), r * np.sin(turn), -0.4) for r in saturations for turn in turns]
    return np.array(GREYS + vivid)


def paint_shares(tones: np.ndarray, paints: np.ndarray, blur: float) -> np.ndarray:
    """For each tone, how it is shared out between the paints within about `blur` of it."""
    nearness = np.exp(-((difference(tones[:, None], paints) / blur) ** 2)) + 1e-9
    return np.asarray(nearness / nearness.sum(axis=1, keepdims=True))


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


def colour_words(rgb: np.ndarray) -> frozenset[str]:
    """All that a person might call a thing with these pixels: navy is both black and blue."""
    rgb, votes = rgb[:: len(rgb) // 130 + 1], Counter[str]()
    for pixel in rgb:
        turn, saturation, value = colorsys.rgb_to_hsv(*pixel.tolist())
        # As it would look in better light, and with its hue a little to either side.
        others = [(turn, saturation, min(1.35 * value, 1))]
        if saturation > 0.25:
            vivid = max(saturation, 0.5), max(value, 0.3)
            others += [((turn + shift) % 1, *vivid) for shift in (-0.015, 0.015)]
        looks = [pixel, *(np.array(colorsys.hsv_to_rgb(*other)) for other in others)]
        votes.update(set(map(colour_word, looks)))
    words = {word for word, count in votes.items() if count > PREVAILING * len(rgb)}
    return frozenset(words.union(*(_ALSO.get(word, ()) for word in words)))
