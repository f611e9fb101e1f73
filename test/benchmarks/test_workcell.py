from dataclasses import replace

import numpy as np
import pytest

from sal_ros.benchmarks.workcell.errands import Errand, random_errand
from sal_ros.simulation.layout import lay_out
from sal_ros.simulation.random_scenes import random_scene
from sal_ros.simulation.scene import load_scene
from sal_ros.simulation.truth import Actual, Truth


def as_laid_out(layout):
    loose = {name: placed for name, placed in layout.items() if not placed.fixed}
    return Truth(0.0, {name: Actual(p, p.piece.rests_on) for name, p in loose.items()})


@pytest.mark.parametrize("seed", range(10))
def test_no_goal_is_met_by_standing_still(seed):
    layout = lay_out(random_scene(seed, most=8), seed)
    assert not random_errand(layout, np.random.default_rng(seed)).met(as_laid_out(layout))


@pytest.mark.parametrize(
    ("offset", "support", "met"),
    [(0.09, "stool", True), (0.2, "stool", False), (0.09, "left gripper", False)],
)
def test_beside_needs_the_same_surface_and_a_small_gap(offset, support, met):
    layout = lay_out(load_scene(), 0)
    truth = as_laid_out(layout)
    x, y, z = layout["tire"].position
    truth.things["oil jug"] = Actual(
        replace(layout["oil jug"], position=(x, y + offset, z)), support
    )
    assert Errand("beside", "oil jug", "tire").met(truth) is met
