"""No frame, however odd, may end the node."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from sal_ros.messages.dialogue import Naming
from sal_ros.messages.executor import Observe
from sal_ros.perception.frames import Frame, Intrinsics
from sal_ros.perception.snapshot import snapshot
from sal_ros.perception.table import NoTableError

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

THINGS = [
    {"name": "jug", "model": "jug", "rests_on": "workbench"},
    {"name": "block", "model": "box", "colour": "red", "rests_on": "stool"},
]


def littered(frame, rng):
    """With blots of any colour, raised, sunk or missing."""
    rgb, lift = frame.rgb.copy(), np.zeros_like(frame.depth)
    for _ in range(25):
        spot = rng.integers((40, 180), (600, 400)).tolist()
        blot = (spot, rng.integers(1, 70, 2).tolist(), rng.uniform(0, 180))
        cv2.ellipse(rgb, blot, rng.integers(0, 256, 3).tolist(), -1)
        cv2.ellipse(lift, blot, rng.choice([rng.uniform(-0.02, 0.15)] * 8 + [np.nan, -np.inf]), -1)
    return replace(frame, rgb=rgb, depth=frame.depth - lift)


@pytest.mark.parametrize("seed", range(2))
def test_in_litter_every_thing_has_one_name_and_one_support(room, seed):
    scene, rng = room(*THINGS, seed=seed), np.random.default_rng(seed)
    scene.watch()
    for _ in range(2):
        list(scene.perception.receive(Observe()))
        (percept,) = scene.perception.see(littered(scene.frame(), rng))
        movable = [thing for thing in percept.things if not thing.fixed]
        resting = [fact[1] for fact in percept.facts if fact[0] == "on" and fact[1] != "nothing"]
        assert resting == [thing.name for thing in movable]
        assert len(set(resting)) == len(resting)
        *_, answer = scene.perception.receive(Naming(thing=movable[-1].id, name=percept.id))
        assert not answer.refusal


@pytest.mark.parametrize("shape", [(1, 1), (2, 9), (48, 64)])
def test_a_scrap_of_noise_holds_no_table(shape):
    rng = np.random.default_rng(0)
    rgb, depth = rng.integers(0, 255, (*shape, 3), np.uint8), rng.uniform(0.3, 2.5, shape)
    with pytest.raises(NoTableError):
        snapshot(Frame(rgb, depth, Intrinsics(60, 60, 32, 24)))
