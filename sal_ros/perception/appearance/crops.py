"""The small picture of a thing that the network is shown."""

from typing import NamedTuple

import cv2
import numpy as np

from sal_ros.world.things import Vector

# Its side in pixels, and in the network's patches.
SIDE, PATCHES = 160, 10
MARGIN = 1.08
GREY = 128
# Other things stay faintly there, or what they hide would look like a bite out of the thing.
FADE = 0.65


class Crop(NamedTuple):
    picture: np.ndarray
    """With the table about it, which helps to tell what it is, and other things faded out."""
    patches: np.ndarray
    """For each patch, row by row, whether it shows the thing."""
    colours: np.ndarray
    """Of some of its pixels, from 0 to 1."""
    size: Vector


def crop(rgb: np.ndarray, own: np.ndarray, others: np.ndarray, size: Vector) -> Crop:
    """A square about the mask `own`. `others` masks the other things, and the robot."""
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
    faded = (picture + fade * (table - picture)).astype(np.uint8)
    how = cv2.INTER_AREA if side > SIDE else cv2.INTER_CUBIC
    cover = cv2.resize(own.astype(np.float32), (PATCHES, PATCHES), interpolation=cv2.INTER_AREA)
    core = cv2.erode(own, np.ones((5, 5), np.uint8))
    colours = picture[(core if core.sum() > own.sum() / 4 else own) > 0]
    return Crop(
        cv2.resize(faded, (SIDE, SIDE), interpolation=how),
        cover.ravel() > 0.05 * cover.max(),
        colours[:: len(colours) // 500 + 1] / 255,
        size,
    )
