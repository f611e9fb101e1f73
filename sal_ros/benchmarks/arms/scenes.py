"""Random scenes on a profile's own table, with things of a size that its gripper can take."""

import numpy as np

from sal_ros.simulation.layout import LayoutError
from sal_ros.simulation.random_scenes import COLOURS
from sal_ros.simulation.scene import Item, Scene
from sal_ros.simulation.staging import Stage

MODELS = ("box", "box", "cylinder", "can")
SMALLEST = 0.025
LARGEST = 0.65
"""As a share of the gripper's opening."""
MOST = 5
STACKED, BINNED = 0.25, 0.15
"""The chances that a thing starts on the one before it, and in the bin."""


def arm_scene(stage: Stage, seed: int) -> Scene:
    """Two to five things of different colours; none is stacked more than two high."""
    rng = np.random.default_rng(seed)
    largest = LARGEST * stage.profile.arms[0].gripper.opening
    while True:
        items: list[Item] = []
        for colour in rng.choice(COLOURS, rng.integers(2, MOST + 1), replace=False):
            model, chance = str(rng.choice(MODELS)), rng.random()
            x, y, z = rng.uniform(SMALLEST, largest, 3).round(3).tolist()
            support = "bin" if chance < BINNED else "table"
            if chance > 1 - STACKED and items and items[-1].rests_on == "table":
                support = items[-1].name
            size = (x, y if model == "box" else x, z)
            items.append(Item(name=f"{colour} {model}", model=model, size=size, rests_on=support))
        scene = stage.with_objects(items)
        try:
            stage.lay_out(scene, seed)
        except LayoutError:
            continue
        return scene
