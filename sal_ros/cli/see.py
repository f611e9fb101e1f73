"""`sal see COLOR DEPTH`: find the table in two saved images, and say what stands on it."""

import argparse
import sys
from pathlib import Path

import numpy as np

from sal_ros.errors import SalError
from sal_ros.innerese import spell, write
from sal_ros.perception.drawing import annotate
from sal_ros.perception.frames import Intrinsics
from sal_ros.perception.image_files import read_frame, write_png
from sal_ros.perception.snapshot import snapshot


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
    parser.add_argument(
        "--masks", type=Path, metavar="PNG", help="write a label image: 0 for no object, N for the Nth"
    )


def run(options: argparse.Namespace) -> int:
    taken = {path.resolve(): path for path in (options.colour, options.depth)}
    for option, path in (("--out", options.out), ("--masks", options.masks)):
        if path and taken.setdefault(path.resolve(), path) is not path:
            raise SalError(f"{option} would overwrite {path}.")
    seen = snapshot(read_frame(options.colour, options.depth, Intrinsics(*options.intrinsics)))
    if options.masks:
        write_png(options.masks, seen.masks.astype(np.min_scalar_type(len(seen.things))))
    if options.out:
        boxes = {spell(name): box for name, box in seen.things.items()}
        write_png(options.out, annotate(seen.view, boxes))
    for fact in seen.facts:
        print(write(fact))
    if not seen.facts:
        print("Nothing stands on the table.", file=sys.stderr)
    return 0
