"""Roaming as TD-FALCON sees it: five ways to go, as in the minefield, and the network's file."""

import math
from pathlib import Path
from typing import NamedTuple

import safetensors.numpy

from sal_ros.art import TDFALCON, FalconParameters
from sal_ros.art.falcon import State
from sal_ros.errors import SalError
from sal_ros.files import replace_file
from sal_ros.humanoid.poses import Pose
from sal_ros.humanoid.roaming.echoes import Echoes

SHIPPED = Path(__file__).with_name("roaming.safetensors")
FORMAT = {"sal_ros": "roaming 1"}

STEP = 0.12
"""Metres walked after each choice."""
FORESIGHT = 3
"""Free steps that count as an open way."""
EIGHTH = math.tau / 8
TURNS = {"left": 2, "half left": 1, "ahead": 0, "half right": -1, "right": -2}
"""In eighths of a circle."""
BEARINGS = (
    *("ahead", "half left", "left", "back left"),
    *("back", "back right", "right", "half right"),
)
FEATURES = (*(f"echo {way}" for way in TURNS), *(f"target {way}" for way in BEARINGS))


class Ways(NamedTuple):
    state: State
    headings: list[float]
    """Of each action, in the frame of the odometry."""

    def barred(self, action: int) -> bool:
        return self.state[action] == 1


def survey(echoes: Echoes, pose: Pose, target: tuple[float, float]) -> Ways:
    """For each way 1 / (1 + free steps), or 0 if it is open; then the bearing, one-hot."""
    bearing = pose.bearing(target)
    eighths = round(bearing / EIGHTH)
    # The ways are turned so that the target lies exactly on one, and the robot need not zigzag.
    ahead = pose.yaw + bearing - eighths * EIGHTH
    headings = [ahead + turn * EIGHTH for turn in TURNS.values()]
    steps = [max(0.0, clearance) / STEP for clearance in echoes.clearances(pose, headings)]
    nearness = [1 / (1 + int(free)) if free < FORESIGHT else 0.0 for free in steps]
    one_hot = [float(way == eighths % len(BEARINGS)) for way in range(len(BEARINGS))]
    return Ways((*nearness, *one_hot), headings)


def untrained() -> TDFALCON:
    """Every step is rewarded, so a short horizon will do, and it sets the actions further apart."""
    parameters = FalconParameters(vigilance=0.9, discount=0.6, step_weight=0.3)
    return TDFALCON(FEATURES, list(TURNS), parameters)


def save_policy(falcon: TDFALCON, path: Path) -> None:
    replace_file(path, safetensors.numpy.save(falcon.arrays(), FORMAT))


def load_policy(path: Path = SHIPPED) -> TDFALCON:
    """Raises SalError if the file is missing, damaged or of another version."""
    falcon = untrained()
    try:
        with safetensors.safe_open(path, "numpy") as file:
            if file.metadata() != FORMAT:
                raise SalError(f"{path} is not a roaming policy of this version of sal_ros.")
        falcon.restore(safetensors.numpy.load_file(path))
    except (OSError, ValueError, safetensors.SafetensorError) as error:
        raise SalError(f"Cannot read the roaming policy {path}: {error}") from error
    return falcon
