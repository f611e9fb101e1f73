import numpy as np
import pytest

from sal_ros.benchmarks.arms import planned
from sal_ros.documents import load
from sal_ros.guard.inspection import objection
from sal_ros.manipulation.checkup import check_model
from sal_ros.manipulation.clearance import Clearance
from sal_ros.manipulation.planner import plan, tidy
from sal_ros.manipulation.plans import Stance
from sal_ros.manipulation.robot import Robot
from sal_ros.manipulation.timing import Curve, move_fingers, time_curve
from sal_ros.messages.perception import Percept
from sal_ros.robot.profile import Limits, Profile
from sal_ros.robot.shipped import ARMS, profile_path
from sal_ros.simulation.staging import Stage
from sal_ros.world.things import Thing

SIDE = 0.035


def block_at(x, y, yaw):
    block = Thing(id="1", name="block", position=(x, y, SIDE / 2), size=(SIDE,) * 3, yaw=yaw)
    return Percept(facts=(("on", "block", "table"),), things=(block,))


@pytest.mark.parametrize("kind", ["linkage", "one jaw"])
def test_every_pick_and_place_puts_the_jaws_around_the_block_and_passes_the_guard(drafted, kind):
    robot, rng = Stage.of(str(drafted(kind))).robot, np.random.default_rng(0)
    for x, y, _ in robot.profile.surfaces[0].grid(3):
        seen = block_at(x, y, rng.uniform(0, np.pi))
        pick = plan(robot, ("pick", "block"), seen)
        holding = Stance(robot.parked, {pick.limb.name: pick.hold})
        place = plan(robot, ("place", ("on", "block", "table")), seen, holding)
        for course in (pick, place):
            limb, angles = course.limb, course.approach.positions[-1]
            closed = limb.posed(robot.parked, angles, SIDE)
            between = limb.hand(angles).act(limb.geometry.end(closed[limb.fingers[0]]))
            assert between[:2] == pytest.approx(course.place.centre[:2], abs=0.003)
            assert objection(robot, course.approach, robot.parked) == ""
            assert objection(robot, course.retreat, closed) == ""


def test_a_fixed_jaw_comes_down_clear_of_the_block(drafted):
    robot = Stage.of(str(drafted("one jaw"))).robot
    pick = plan(robot, ("pick", "block"), block_at(*robot.profile.surfaces[0].centre[:2], 0.4))
    limb = pick.limb
    near = Clearance(
        robot, limb, limb.posed(robot.parked, gap=pick.spread), [pick.place], {}, 0.001
    )
    heights = [limb.hand(a).translation[2] for a in pick.approach.positions if near.collides(a)]
    assert heights and np.ptp(heights) < 0.004


@pytest.mark.parametrize(("kind", "longest"), [("linkage", 2.5), ("slow linkage", 14)])
def test_a_stroke_passes_the_guard_at_any_share_of_full_speed(drafted, kind, longest):
    profile = load(drafted(kind), Profile).model_copy(update={"limits": Limits(speed=0.05)})
    robot = Robot(profile)
    stroke = move_fingers(robot.limbs[0], robot.parked, 1.0)
    assert stroke.duration < longest and objection(robot, stroke, robot.parked) == ""


def test_a_path_on_which_joints_hardly_move_is_timed_within_the_limits(drafted):
    (limb,), rng = Robot(load(drafted("linkage"), Profile)).limbs, np.random.default_rng(0)
    for _ in range(100):
        path = rng.normal(size=(rng.integers(2, 6), 6)) * 10.0 ** rng.integers(-14, 0, 6)
        path[-1, 0] += 0.3
        motion = time_curve(limb, Curve(path, 0.4))
        assert motion.positions[[0, -1]] == pytest.approx(path[[0, -1]])
        assert (motion.peak_speeds() <= limb.speeds * 1.0001).all()
        assert motion.peak_accelerations().max() <= limb.acceleration * 1.0001


def test_a_straight_path_takes_the_least_time_that_the_limits_allow(drafted):
    (limb,) = Robot(load(drafted("linkage"), Profile)).limbs
    motion = time_curve(limb, Curve(np.array([np.zeros(6), np.eye(6)[0]]), 0.4))
    least = 1 / limb.speeds[0] + limb.speeds[0] / limb.acceleration
    assert least <= motion.duration < 1.05 * least


def test_a_hand_of_meshes_that_is_stopped_against_the_table_gets_away(drafted):
    robot = Stage.of(str(drafted("one jaw"))).robot
    (limb,), (x, y, _) = robot.limbs, robot.profile.surfaces[0].centre
    sunk = limb.posed(robot.parked, limb.reach_down((x, y, -0.001), 0.0)[0])
    (away,) = tidy(robot, Percept(facts=(), things=()), Stance(sunk))
    assert objection(robot, away, sunk) == ""


@pytest.mark.parametrize("arm", ARMS)
def test_a_shipped_arm_passes_the_doctor_and_plans_picks_that_pass_the_guard(arm):
    stage = Stage.of(arm)
    assert [f.text for f in check_model(stage.robot) if f.level != "ok"] == []
    assert [planned(stage, seed)["outcome"] for seed in range(2)] == ["planned"] * 2
    assert load(profile_path(arm), Profile).camera.position is None
