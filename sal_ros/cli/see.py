"""`sal see COLOR DEPTH`: find the table in two saved images, and say what stands on it."""

import argparse
import sys
from pathlib import Path

import cv2
import numpy as np

from sal_ros.errors import SalError
from sal_ros.innerese import spell, write
from sal_ros.perception.appearance.nouns import SURE, chances_of
from sal_ros.perception.drawing import annotate
from sal_ros.perception.frames import Frame, Intrinsics
from sal_ros.perception.image_files import read_frame, write_png
from sal_ros.perception.snapshot import Snapshot, snapshot
from sal_ros.perception.table import NoTableError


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
        "--masks",
        type=Path,
        metavar="PNG",
        help="write a label image: 0 for no object, N for the Nth",
    )
    parser.add_argument(
        "--find",
        action="append",
        default=[],
        metavar="TEXT",
        help="print a pixel of this thing, or ?, in place of the facts",
    )
    parser.add_argument(
        "--no-nouns", action="store_true", help="call things by their colours alone"
    )
    parser.add_argument(
        "--vision-models",
        type=Path,
        metavar="DIR",
        help="a folder of models, in place of the model hub",
    )


def run(options: argparse.Namespace) -> int:
    taken = {path.resolve(): path for path in (options.colour, options.depth)}
    for option, path in (("--out", options.out), ("--masks", options.masks)):
        if path and taken.setdefault(path.resolve(), path) is not path:
            raise SalError(f"{option} would overwrite {path}.")
    if options.find and options.no_nouns:
        raise SalError("--find goes by nouns, so it cannot do without them.")
    frame = read_frame(options.colour, options.depth, Intrinsics(*options.intrinsics))
    seen, found = (snapshot(frame), []) if options.no_nouns else _named(frame, options)
    if options.masks:
        write_png(options.masks, seen.masks.astype(np.min_scalar_type(len(seen.things))))
    if options.out:
        boxes = {spell(name): box for name, box in seen.things.items()}
        write_png(options.out, annotate(seen.view, boxes))
    for line in found or map(write, seen.facts):
        print(line)
    if not seen.facts:
        print("Nothing stands on the table.", file=sys.stderr)
    return 0


def _named(frame: Frame, options: argparse.Namespace) -> tuple[Snapshot, list[str]]:
    """With a line for each thing to be found. Offline, facts can still be had without nouns."""
    from sal_ros.perception.appearance.encoders import Encoders

    encoders = Encoders(options.vision_models)
    try:
        seen = snapshot(frame, networks=encoders)
    except SalError as error:
        if options.find or options.vision_models or isinstance(error, NoTableError):
            raise
        print(f"Things are called by their colours alone. {error}", file=sys.stderr)
        return snapshot(frame), []
    lines = []
    for text in options.find:
        chances = chances_of(text, seen.appearances, encoders.phrases)
        sure = max(chances, default=0) > SURE
        lines.append(f"{text}\t{_middle(seen.masks == np.argmax(chances) + 1) if sure else '?'}")
    return seen, lines


def _middle(mask: np.ndarray) -> str:
    """The column and row that lie deepest inside it."""
    depths = cv2.distanceTransform(np.pad(mask, 1).view(np.uint8), cv2.DIST_L2, 5)[1:-1, 1:-1]
    row, column = np.unravel_index(depths.argmax(), depths.shape)
    return f"{column} {row}"
