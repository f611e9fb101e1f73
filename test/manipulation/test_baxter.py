"""Planning and the guard know nothing of the simulated robot: here they get a real one's URDF."""

from functools import cache
from pathlib import Path

import numpy as np
import pytest

from sal_ros.documents import load
from sal_ros.guard.inspection import objection
from sal_ros.manipulation.planner import plan, tidy
from sal_ros.manipulation.plans import ImpossibleError, Stance
from sal_ros.manipulation.robot import Robot
from sal_ros.manipulation.timing import move_fingers
from sal_ros.messages.perception import Percept
from sal_ros.robot.profile import Profile, Workspace
from sal_ros.world.things import Thing

PROFILE = load(Path(__file__).parents[1] / "profiles/baxter.yaml", Profile)
SIDE = 0.035


@cache
def baxter(**changes):
    return Robot(PROFILE.model_copy(update=changes))


def block_on(support, offset=(0.0, 0.0), yaw=0.0):
    (x, y, z) = next(each.centre for each in PROFILE.surfaces if each.name == support)
    position = (x + offset[0], y + offset[1], z + SIDE / 2)
    block = Thing(id="1", name="block", position=position, size=(SIDE,) * 3, yaw=yaw)
    return Percept(facts=(("on", "block", support),), things=(block,))


def carry_out(robot, course, gaps):
    """Put each motion to the guard, and return the hand's pose at the thing."""
    limb, posture = course.limb, robot.parked
    for gap, motion in zip(gaps, (course.approach, course.retreat), strict=True):
        assert objection(robot, move_fingers(limb, posture, gap), posture) == ""
        posture = limb.posed(posture, gap=gap)
        assert objection(robot, motion, posture) == ""
        posture = limb.posed(posture, motion.positions[-1])
    return limb.hand(course.approach.positions[-1])


@pytest.mark.parametrize(
    ("arms", "source", "target", "seed"),
    [
        (PROFILE.arms, "workbench", "workbench", 0),
        (PROFILE.arms, "stool", "workbench", 1),
        (PROFILE.arms, "stool", "stool", 2),
        (PROFILE.arms[1:], "stool", "stool", 3),
    ],
)
def test_the_guard_accepts_its_picks_and_places(arms, source, target, seed):
    robot, rng = baxter(arms=arms), np.random.default_rng(seed)
    seen = block_on(source, rng.uniform(-0.1, 0.1, 2), rng.uniform(0, np.pi))
    pick = plan(robot, ("pick", "block"), seen)
    hand = carry_out(robot, pick, (pick.spread, SIDE))
    assert hand.translation[:2] == pytest.approx(seen.things[0].position[:2], abs=1e-3)
    assert hand.rotation[2, 2] == pytest.approx(-1)

    holding = Stance(robot.parked, {pick.limb.name: pick.hold})
    place = plan(robot, ("place", ("on", "block", target)), seen, holding)
    hand = carry_out(robot, place, (SIDE, place.spread))
    assert hand.translation[:2] == pytest.approx(place.place.centre[:2], abs=1e-3)
    assert place.fact == ("on", "block", target)


def test_its_mimic_finger_follows_and_its_head_need_not_be_reported():
    robot = baxter()
    names = list(robot.model.names[1:])
    posture = robot.posture(
        {name: 0.02 for name in names if "r_finger" not in name and "head" not in name}
    )
    assert posture[names.index("l_gripper_r_finger_joint")] == -0.02
    assert robot.limbs[0].gap(robot.parked) == 0.016


def test_plans_keep_to_the_workspace_and_lead_back_into_it():
    robot = baxter(workspace=Workspace(lower=(-0.2, -1.2, -0.2), upper=(0.6, 1.2, 0.8)))
    with pytest.raises(ImpossibleError, match="the edge of my workspace"):
        plan(robot, ("pick", "block"), block_on("workbench"))
    left = robot.limbs[0]
    outside = left.posed(robot.parked, left.reach_down((0.7, 0.5, 0.1), 0.0)[0])
    (back,) = tidy(robot, Percept(facts=(), things=()), Stance(outside))
    assert objection(robot, back, outside) == ""
