"""`sal see COLOR DEPTH`: find the table in two saved images, and say what stands on it."""

import argparse
import sys
from pathlib import Path

import cv2
import numpy as np

from sal_ros.errors import SalError
from sal_ros.innerese import spell, write
from sal_ros.perception.drawing import annotate
from sal_ros.perception.frames import Frame, FrameError, Intrinsics, in_metres
from sal_ros.perception.snapshot import snapshot

MAX_PIXELS = 4096 * 3072


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("colour", type=Path, metavar="COLOR", help="the colour image")
    parser.add_argument(
        "depth",
        type=Path,
        metavar="DEPTH",
        help="depth aligned to it: 16-bit millimetres (PNG) or float metres (TIFF)",
    )
    parser.add_argument(
        "--intrinsics",
        type=float,
        nargs=4,
        required=True,
        metavar=("FX", "FY", "CX", "CY"),
        help="focal lengths and principal point, in pixels",
    )
    parser.add_argument("--out", type=Path, metavar="PNG", help="draw the objects in this file")


def run(options: argparse.Namespace) -> int:
    if options.out and options.out.resolve() in (options.colour.resolve(), options.depth.resolve()):
        raise SalError(f"--out would overwrite the input {options.out}.")
    rgb = cv2.cvtColor(_read(options.colour, cv2.IMREAD_COLOR), cv2.COLOR_BGR2RGB)
    depth = _read(options.depth, cv2.IMREAD_UNCHANGED)
    if depth.ndim != 2 or depth.itemsize == 1:
        raise FrameError(
            f"{options.depth} is not a depth image: "
            "it needs one channel, of 16-bit millimetres or float metres."
        )
    frame = Frame(rgb, in_metres(depth), Intrinsics(*options.intrinsics))
    seen = snapshot(frame, np.random.default_rng(0))
    if options.out:
        picture = annotate(seen.view, {spell(name): box for name, box in seen.things.items()})
        _, png = cv2.imencode(".png", cv2.cvtColor(picture, cv2.COLOR_RGB2BGR))
        try:
            options.out.write_bytes(png.tobytes())
        except OSError as error:
            raise SalError(f"Cannot write {options.out}: {error.strerror}.") from error
    for fact in seen.facts:
        print(write(fact))
    if not seen.facts:
        print("Nothing stands on the table.", file=sys.stderr)
    return 0


def _read(path: Path, flags: int) -> np.ndarray:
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
