"""The small pictures of a thing that the networks are shown."""

from typing import NamedTuple

import cv2
import numpy as np

from sal_ros.world.things import Vector

# Their sides in pixels, which are whole numbers of each network's patches.
IN_PLACE, ALONE = 176, 140
MARGIN = 1.2
GREY = 128
# Other things stay faintly there, or what they hide would look like a bite out of the thing.
FADE = 0.65


class Crop(NamedTuple):
    in_place: np.ndarray
    """With the table about it, which helps to tell what it is, and other things faded out."""
    alone: np.ndarray
    """With all else grey, so that it looks the same wherever it stands."""
    colours: np.ndarray
    """Of some of its pixels, from 0 to 1."""
    size: Vector


def crop(rgb: np.ndarray, own: np.ndarray, others: np.ndarray, size: Vector) -> Crop:
    """Squares about the mask `own`. `others` masks the other things, and the robot."""
    left, top, width, height = cv2.boundingRect(own.view(np.uint8))
    side = round(MARGIN * max(width, height)) + 4
    shift = np.array([[1.0, 0, (side - width) // 2 - left], [0, 1, (side - height) // 2 - top]])
    picture = cv2.warpAffine(rgb, shift, (side, side), borderValue=(GREY,) * 3)
    own, others = (
        cv2.warpAffine(mask.view(np.uint8), shift, (side, side)) for mask in (own, others)
    )
    # Depth has holes where a thing is dark or shiny, and is a little out of register with colour.
    hull = cv2.fillConvexPoly(np.zeros_like(own), cv2.convexHull(cv2.findNonZero(own)), 1)
    near = cv2.dilate(own, np.ones((5, 5), np.uint8))
    others = cv2.dilate(others, np.ones((7, 7), np.uint8)) > near
    bare = ~others & (hull == 0)
    table = np.median(picture[bare], axis=0) if bare.any() else np.full(3, GREY)
    fade = FADE * cv2.blur(others.astype(np.float32), (5, 5))[..., None]
    in_place = (picture + fade * (table - picture)).astype(np.uint8)
    alone = np.where(((hull > 0) & ~others)[..., None], picture, np.uint8(GREY))
    core = cv2.erode(own, np.ones((3, 3), np.uint8))
    colours = picture[(core if core.any() else own) > 0]
    colours = colours[:: len(colours) // 500 + 1] / 255
    return Crop(_resized(in_place, IN_PLACE), _resized(alone, ALONE), colours, size)


def _resized(picture: np.ndarray, side: int) -> np.ndarray:
    how = cv2.INTER_AREA if len(picture) > side else cv2.INTER_CUBIC
    return cv2.resize(picture, (side, side), interpolation=how)
