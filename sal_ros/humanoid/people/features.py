"""A person's looks as a few numbers from 0 to 1, from which no picture can be made."""

import cv2
import numpy as np

from sal_ros.humanoid.people.outlines import Outline

# For each feature: its middle, and the span of values that it tells apart. A colour has three: its
# lightness, redness and yellowness. Lightness has the widest span, since the light changes it.
_HEAD = np.array(
    [
        *((4.5, 3.0), (0.3, 0.4), (0.25, 0.4)),  # skin
        *((4.3, 3.0), (0.35, 1.0), (0.3, 1.0)),  # hair at the crown
        *((-0.4, 6.0), (0.0, 3.0), (0.0, 3.0)),  # beside the jaw, against the skin: long hair
        *((-0.3, 6.0), (0.0, 1.5), (0.0, 1.5)),  # round the mouth, against the skin: a beard
        (0.3, 4.0),  # contrast round the mouth
        (0.3, 4.0),  # contrast round the eyes: glasses and brows
        (0.7, 8.0),  # the neck's width, with any hair, over the head's
        (0.0, 3.0),  # the logarithm of the face's height above the camera, in metres
    ]
)
_CLOTHES = np.array(
    [(4.4, 3.0), (0.0, 3.0), (0.0, 3.0), (4.4, 3.0), (0.0, 1.2), (0.0, 1.2), *[(0.3, 1.5)] * 3]
)
"""The chest's median colour, its mean, and the spread that a pattern gives it."""

HEAD, CLOTHES = len(_HEAD), len(_CLOTHES)
_BLACK = 12.0
"""Added to each colour, out of 255, so that the grain in dark pixels counts for little."""
_BLANK = 0.04
"""A head with less contrast than this where the eyes should be is seen from behind."""
_BLUR = 2.5
"""Pixels within this of the outline are mixed with the backdrop."""


class Portrait:
    """The parts of an outline, in rows from the crown (0) to the shoulders (1)."""

    def __init__(self, outline: Outline) -> None:
        height, self._outline = outline.height, outline
        left = max(0, round(outline.middle - 1.2 * height))
        crop = np.s_[
            : outline.top + round(2.3 * height), left : round(outline.middle + 1.2 * height)
        ]
        red, green, blue = np.log(outline.rgb[crop] + np.float32(_BLACK)).transpose(2, 0, 1)
        self._tones = np.dstack([(red + green + blue) / 3, red - green, green - blue])
        depth = cv2.distanceTransform(outline.inside[crop].astype(np.uint8), cv2.DIST_L2, 3)
        self._inside, self._core = depth > 0, depth > _BLUR
        self._rim = depth < _BLUR + 0.07 * outline.width
        rows, columns = np.indices(depth.shape)
        self._down = (rows - outline.top) / height
        self._across = np.abs(columns + left - outline.middle) / outline.width

    def skin(self) -> np.ndarray | None:
        """The lightness, redness and yellowness of the middle of the face."""
        cheeks = self._part(0.25, 0.55, 0.25)
        return np.median(cheeks, axis=0) if len(cheeks) else None

    def features(self, rise: float) -> np.ndarray | None:
        """The head's and then the clothes'; None if a part is hidden or turned away.

        `rise` is the face's height above the camera, in metres.
        """
        outline, skin = self._outline, self.skin()
        parts = (
            self._part(0.0, 0.3, 0.6, self._rim),
            self._part(0.55, 0.8, 0.6, self._rim),
            self._part(0.45, 0.75, 0.3, ~self._rim),
            self._part(0.2, 0.42, 0.3, ~self._rim),
            self._part(1.25, 2.3, 0.36 * outline.breadth / outline.width),
        )
        crown, jaw, mouth, eyes, chest = parts
        if (
            skin is None
            or not all(map(len, parts))
            or len(chest) < 0.45 * outline.breadth * outline.height
        ):
            return None
        if eyes[:, 0].std() < _BLANK:
            return None
        neck = self._inside & (self._down > 0.7) & (self._down < 0.85) & (self._across < 1)
        values = np.hstack(
            [
                skin,
                np.median(crown, axis=0),
                np.median(jaw, axis=0) - skin,
                mouth.mean(axis=0) - skin,
                mouth[:, 0].std(),
                eyes[:, 0].std(),
                neck.sum() / max(neck.any(axis=1).sum(), 1) / outline.width,
                np.log(rise),
                np.median(chest, axis=0),
                chest.mean(axis=0),
                chest.std(axis=0),
            ]
        )
        middles, spans = np.vstack([_HEAD, _CLOTHES]).T
        return np.asarray(np.clip(0.5 + (values - middles) / spans, 0, 1))

    def _part(
        self, top: float, bottom: float, side: float, within: np.ndarray | bool = True
    ) -> np.ndarray:
        """The tones between two rows, and so many head widths to either side of the middle."""
        zone = (top <= self._down) & (self._down < bottom) & (self._across < side)
        return np.asarray(self._tones[zone & within & self._core])
