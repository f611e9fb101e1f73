"""What tells one very thing from others: its codes, its colours and its size."""

from typing import NamedTuple

import numpy as np

from sal_ros.perception.colours import GREYS, paint_shares, palette, tone_of
from sal_ros.world.things import Vector

_CODE, _PALETTE = 768, palette(saturations=(0.25, 0.45, 0.7), hues=20)
_ENDS = np.cumsum([_CODE, _CODE // 8, len(_PALETTE), 3])
LENGTH = int(_ENDS[-1])
"""Of a signature, in bytes."""
COLOURS = slice(2 * _CODE, 2 * _CODE + len(_PALETTE))
"""Which of its features those are."""
# An extent is kept in steps of 1.25%, counted from 3 cm less than nothing so that a thin side's
# noise weighs no more than a long one's. Past so many steps, one may as well be hidden.
_SLACK, _STEPS_PER_E, _REACH = 0.03, 80, 6


class Codes(NamedTuple):
    """What SigLIP makes of a thing."""

    meaning: np.ndarray
    """Of unit length. It can be compared with the codes of nouns."""
    texture: np.ndarray
    """From an inner layer. Only its signs count."""


def signature(codes: Codes, colours: np.ndarray, size: Vector) -> bytes:
    """With the colours of some of its pixels, from 0 to 1, and its box in metres."""
    # As in good light, though not so far that black turns white.
    gain = 0.9 / max(np.percentile(colours.max(axis=1), 90), 0.45)
    paints = paint_shares(tone_of(gain * colours), _PALETTE, 0.08).mean(axis=0)
    # Greys come and go with the light, and most things have some.
    paints[: len(GREYS)] *= 0.2
    parts = [
        255 * (0.5 + codes.meaning * np.sqrt(_CODE) / 6),
        np.packbits(codes.texture > 0),
        # Another side has the same colours in other shares, so a little counts almost as a lot.
        255 * paints**0.4,
        _STEPS_PER_E * np.log1p(np.sort(size) / _SLACK),
    ]
    return np.rint(np.concatenate(parts).clip(0, 255)).astype(np.uint8).tobytes()


def features(signed: bytes) -> np.ndarray:
    """From 0 to 1, and weighted so that the sum of their differences is the mismatch of two things.

    Each extent is a bump on a scale, so that one that is far out costs no more than a near miss.
    """
    meaning, texture, paints, extents = np.split(np.frombuffer(signed, np.uint8), _ENDS[:-1])
    bumps = abs(np.arange(-_REACH, 256 + _REACH) - extents[:, None]) <= _REACH
    parts = [
        3.0 * meaning / 255 / _CODE,
        np.unpackbits(texture) / _CODE,
        0.5 * paints / max(paints.sum(), 1),
        bumps.ravel() / bumps.sum() / 6,
    ]
    return np.concatenate(parts)
