"""A camera's calibration, and its images as a pinhole camera would have taken them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol, Self

import cv2
import numpy as np

from sal_ros.perception.frames import Frame, FrameError, Image, Intrinsics, colour_of, depth_of

FISHEYE = "equidistant"
MODELS = {"plumb_bob": (4, 5), "rational_polynomial": (8, 12, 14), FISHEYE: (4,)}
"""And how many coefficients each may have."""


class CameraInfo(Protocol):
    """The fields of a sensor_msgs/CameraInfo."""

    width: int
    height: int
    distortion_model: str
    d: Sequence[float]
    k: Sequence[float]
    p: Sequence[float]


@dataclass(frozen=True)
class Lens:
    intrinsics: Intrinsics
    model: str = ""
    coefficients: tuple[float, ...] = ()
    """None for a lens that does not distort."""

    @classmethod
    def of(cls, info: CameraInfo, topic: str = "") -> Self:
        """For the images on a topic, which by ROS's custom is named `image_rect...` if they have
        been straightened already. Raises FrameError.
        """
        if topic.rpartition("/")[2].startswith("image_rect"):
            p = info.p
            return cls(Intrinsics.of([*p[:3], *p[4:7]] if p[0] else info.k))
        model, coefficients = info.distortion_model or "plumb_bob", tuple(map(float, info.d))
        if not any(coefficients) and model != FISHEYE:
            return cls(Intrinsics.of(info.k))
        if len(coefficients) not in MODELS.get(model, ()) or not np.isfinite(coefficients).all():
            raise FrameError(
                f"The camera info's distortion, '{model}' with {len(coefficients)} coefficients, "
                f"is not a sound one of {', '.join(MODELS)}."
            )
        return cls(Intrinsics.of(info.k), model, coefficients)

    def straighten(self, pixels: np.ndarray, blending: bool = True) -> np.ndarray:
        """Zero where the camera saw nothing. Blended depths would hang in mid-air at each edge."""
        if not self.coefficients:
            return pixels
        method = cv2.INTER_LINEAR if blending else cv2.INTER_NEAREST
        return cv2.remap(pixels, *_sources(self, pixels.shape[1], pixels.shape[0]), method)


@lru_cache(maxsize=2)
def _sources(lens: Lens, width: int, height: int) -> tuple[np.ndarray, np.ndarray]:
    """For each straight pixel, the column and the row that it comes from."""
    maker = cv2.fisheye if lens.model == FISHEYE else cv2
    matrix, coefficients = lens.intrinsics.matrix, np.array(lens.coefficients)
    columns, rows = maker.initUndistortRectifyMap(
        matrix, coefficients, np.eye(3), matrix, (width, height), cv2.CV_32FC1
    )
    return columns, rows


def depth_frame_of(depth: Image, info: CameraInfo, topic: str, stamp: float) -> Frame:
    """From a camera that has no colour, so it is grey all over. Raises FrameError."""
    lens = Lens.of(info, topic)
    metres = lens.straighten(depth_of(depth), blending=False)
    return Frame(np.broadcast_to(np.uint8(128), (*metres.shape, 3)), metres, lens.intrinsics, stamp)


def frame_of(
    colour: Image, depth: Image, info: CameraInfo, topic: str, stamp: float = 0.0
) -> Frame:
    """`topic` is the colour's, to which the depth is aligned. Raises FrameError."""
    lens = Lens.of(info, topic)
    rgb, metres = (
        lens.straighten(colour_of(colour)),
        lens.straighten(depth_of(depth), blending=False),
    )
    return Frame(rgb, metres, lens.intrinsics, stamp)
