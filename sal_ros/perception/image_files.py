"""Frames and pictures in files."""

from pathlib import Path

import cv2
import numpy as np

from sal_ros.errors import SalError
from sal_ros.perception.frames import Frame, FrameError, Intrinsics, in_metres

MAX_PIXELS = 4096 * 3072


def read_frame(colour: Path, depth: Path, lens: Intrinsics) -> Frame:
    """Depth is in 16-bit millimetres or float metres. Raises FrameError."""
    rgb = cv2.cvtColor(read_image(colour, cv2.IMREAD_COLOR), cv2.COLOR_BGR2RGB)
    distances = read_image(depth, cv2.IMREAD_UNCHANGED)
    if distances.ndim != 2 or distances.itemsize == 1:
        raise FrameError(
            f"{depth} is not a depth image: "
            "it needs one channel, of 16-bit millimetres or float metres."
        )
    return Frame(rgb, in_metres(distances), lens)


def read_image(path: Path, flags: int) -> np.ndarray:
    """With OpenCV's `flags`. Raises FrameError."""
    try:
        data = np.fromfile(path, np.uint8)
    except OSError as error:
        raise FrameError(f"Cannot read {path}: {error.strerror}.") from error
    image = cv2.imdecode(data, flags) if len(data) else None
    if image is None:
        raise FrameError(f"{path} is not an image, or is damaged.")
    if image.shape[0] * image.shape[1] > MAX_PIXELS:
        raise FrameError(f"{path} has more than {MAX_PIXELS:,} pixels.")
    return image


def write_png(path: Path, image: np.ndarray) -> None:
    """Of one channel, or of red, green and blue. Raises SalError."""
    _, png = cv2.imencode(".png", image[..., ::-1] if image.ndim == 3 else image)
    try:
        path.write_bytes(png.tobytes())
    except OSError as error:
        raise SalError(f"Cannot write {path}: {error.strerror}.") from error
