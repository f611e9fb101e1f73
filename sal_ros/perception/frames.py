"""A camera's images, as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol, Self

import numpy as np

from sal_ros.errors import SalError

MAX_RANGE = 10.0
# For each encoding, the type of a sample, the samples in a pixel and which of them to take.
_COLOUR = {
    "rgb8": ("u1", 3, slice(0, 3)),
    "rgba8": ("u1", 4, slice(0, 3)),
    "bgr8": ("u1", 3, slice(2, None, -1)),
    "bgra8": ("u1", 4, slice(2, None, -1)),
}
_DEPTH = {"32FC1": ("f4", 1, slice(1)), "16UC1": ("u2", 1, slice(1)), "mono16": ("u2", 1, slice(1))}


class FrameError(SalError):
    """The images cannot be read, or do not belong together."""


class Image(Protocol):
    """The fields of a sensor_msgs/Image."""

    encoding: str
    height: int
    width: int
    step: int
    is_bigendian: int
    data: Any


@dataclass(frozen=True)
class Intrinsics:
    """A pinhole camera, in pixels."""

    fx: float
    fy: float
    cx: float
    cy: float

    def __post_init__(self) -> None:
        if not (np.isfinite([self.fx, self.fy, self.cx, self.cy]).all() and self.fx > 0 < self.fy):
            raise FrameError("The intrinsics must be finite, and both focal lengths above zero.")

    @classmethod
    def of(cls, k: Sequence[float]) -> Self:
        """From the matrix by rows, which is a CameraInfo's `k`. Raises FrameError."""
        return cls(float(k[0]), float(k[4]), float(k[2]), float(k[5]))

    @property
    def matrix(self) -> np.ndarray:
        return np.array([[self.fx, 0, self.cx], [0, self.fy, self.cy], [0, 0, 1]])


@dataclass(frozen=True, eq=False)
class Frame:
    """Raises FrameError unless colour and depth are of one size."""

    rgb: np.ndarray
    """Rows by columns by 3, in bytes."""
    depth: np.ndarray
    """Metres along the optical axis. Zero, NaN and infinity all mean no reading."""
    intrinsics: Intrinsics
    stamp: float = 0.0
    """Seconds, on the joint states' clock."""

    def __post_init__(self) -> None:
        if self.rgb.shape[:2] != self.depth.shape:
            colour, depth = (
                f"{image.shape[1]}x{image.shape[0]}" for image in (self.rgb, self.depth)
            )
            raise FrameError(
                f"The colour image is {colour} and the depth image {depth}; "
                "depth must be aligned to colour."
            )

    @property
    def blank(self) -> bool:
        """Whether it is black or has next to no depth, as when a camera starts or is covered."""
        return bool(
            self.rgb[::8, ::8].max() < 10 or (readings(self.depth[::8, ::8]) > 0).mean() < 0.1
        )


def readings(depth: np.ndarray) -> np.ndarray:
    """Depth with zero for every kind of missing reading."""
    clean = depth.astype(np.float32, order="C")
    clean[~((clean > 0) & (clean < MAX_RANGE))] = 0
    return clean


def colour_of(image: Image) -> np.ndarray:
    """Red, green and blue. Raises FrameError."""
    return np.ascontiguousarray(_samples(image, _COLOUR))


def depth_of(image: Image) -> np.ndarray:
    """Metres. Raises FrameError."""
    return in_metres(_samples(image, _DEPTH)[..., 0])


def in_metres(depth: np.ndarray) -> np.ndarray:
    """By REP 118, whole numbers are millimetres and floats are metres."""
    return depth.astype(np.float32) / np.float32(1 if depth.dtype.kind == "f" else 1000)


def _samples(image: Image, encodings: dict[str, tuple[str, int, slice]]) -> np.ndarray:
    if image.encoding not in encodings:
        raise FrameError(f"The encoding '{image.encoding}' is none of {', '.join(encodings)}.")
    code, channels, wanted = encodings[image.encoding]
    sample = np.dtype(code).newbyteorder(">" if image.is_bigendian else "<")
    pixel = channels * sample.itemsize
    if not 0 < image.width * pixel <= image.step or not 0 < image.height * image.step <= len(
        image.data
    ):
        raise FrameError(f"The {image.encoding} image's data do not fill its width and height.")
    shape = (image.height, image.width, channels)
    strides = (image.step, pixel, sample.itemsize)
    return np.ndarray(shape, sample, image.data, strides=strides)[..., wanted]
