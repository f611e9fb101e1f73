"""The Object Segmentation Database (Richtsfeld and others, 2012), as a folder of PNG images.

A frame is NAME-color.png, NAME-depth.png in millimetres, and NAME-label.png with 0 for no object.
"""

from pathlib import Path

import cv2
import numpy as np

from sal_ros.benchmarks.run import Run
from sal_ros.errors import SalError
from sal_ros.perception.frames import Frame, Intrinsics
from sal_ros.perception.image_files import read_frame, read_image

LENS = Intrinsics(525, 525, 319.5, 239.5)
TUNED = {*(f"learn{n}" for n in range(0, 45, 2)), *(f"test{n}" for n in (*range(0, 65, 4), 42))}
"""The frames whose results were looked at while the methods were made."""


def frames(run: Run) -> dict[str, list[str]]:
    """The names of the frames that played no part in tuning, and of those that did."""
    if not (paths := sorted(run.path.glob("*-label.png"))):
        raise SalError("This part needs a folder of frames: NAME-color, -depth and -label.png.")
    names = [path.name.removesuffix("-label.png") for path in paths][:: run.size(1, quick=8)]
    groups = {
        "Not tuned on": [name for name in names if name not in TUNED],
        "Tuned on": [name for name in names if name in TUNED],
    }
    return {title: group for title, group in groups.items() if group}


def load(folder: Path, name: str) -> tuple[Frame, np.ndarray]:
    """The frame and its true labels."""
    colour, depth, labels = (folder / f"{name}-{part}.png" for part in ("color", "depth", "label"))
    return read_frame(colour, depth, LENS), read_image(labels, cv2.IMREAD_UNCHANGED)
