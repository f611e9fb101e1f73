"""By the planner alone. Gazebo has the physics: `sal bench workcell --part hard`."""

from contextlib import suppress

import numpy as np
import pytest

from sal_ros.manipulation.clearance import SPILLING, Clearance, is_level
from sal_ros.manipulation.layout import Layout
from sal_ros.manipulation.picking import can_pick
from sal_ros.manipulation.planner import plan
from sal_ros.manipulation.plans import UNBOUNDED, Bounds, CrowdedError, ImpossibleError, Stance
from sal_ros.manipulation.pushing import clearings, plan_push
from sal_ros.manipulation.solids import slab
from sal_ros.manipulation.standing import plan_standing
from sal_ros.messages.guard import Squeezing
from sal_ros.world.things import Handhold


def layout_of(cell):
    return Layout(cell.robot, cell.percept(), {})


def hands(*plans):
    return [it.limb.hand(it.retreat.positions[0]).copy() for it in plans]


def carried(cell, name):
    pick = plan(cell.robot, ("pick", name), cell.percept())
    holding = Stance(cell.robot.parked, {pick.limb.name: pick.hold})
    return pick, plan(cell.robot, ("place", ("on", name, "stool")), cell.percept(), holding)


def assert_carried_rigidly(pick, place, up):
    """The hand's motion takes the thing to its spot, with what was `up` pointing up."""
    before, after = hands(pick, place)
    motion = after * before.inverse()
    assert motion.act(np.array(pick.place.centre)) == pytest.approx(place.place.centre, abs=0.006)
    assert abs(motion.rotation @ up)[2] == pytest.approx(1, abs=0.01)


def test_a_wide_thing_is_carried_by_its_rim(cell):
    rim = Handhold(offset=(0.0, 0.057, -0.02), yaw=0.0, width=0.006)
    cell.put("tray", "workbench", (0, -0.1), size=(0.16, 0.12, 0.04), yaw=0.5, handholds=[rim])
    pick, place = carried(cell, "tray")
    assert pick.hold.load.gap == 0.006
    assert_carried_rigidly(pick, place, (0, 0, 1))


def test_a_thing_at_the_foot_of_a_tall_one_is_taken_at_a_tilt_and_set_down_upright(cell):
    cell.put("a", "workbench", (0, -0.1), size=(0.03, 0.03, 0.04))
    cell.put("tower", "workbench", (0.042, -0.1), size=(0.05, 0.06, 0.17))
    pick, place = carried(cell, "a")
    assert pick.hold.load.tilt
    assert_carried_rigidly(pick, place, (0, 0, 1))


@pytest.mark.parametrize("yaw", [0.0, 1.1, 2.5])
def test_a_lying_thing_is_stood_on_its_end_where_it_lay(cell, yaw):
    cell.put("a", "workbench", (0, -0.1), size=(0.1, 0.04, 0.04), yaw=yaw)
    pick, place = plan_standing(layout_of(cell), "a", list(cell.robot.limbs), UNBOUNDED)
    assert place.place.centre == pytest.approx((*pick.place.centre[:2], 0.8), abs=0.003)
    assert_carried_rigidly(pick, place, (np.cos(yaw), np.sin(yaw), 0))


def test_a_block_that_is_hemmed_in_is_freed_without_touching_what_is_protected(cell):
    for name, at in (("a", (0, -0.1)), ("b", (0.046, -0.1)), ("c", (0, -0.054))):
        cell.put(name, "workbench", at)
    layout, limbs = layout_of(cell), cell.robot.limbs
    with pytest.raises(CrowdedError):
        plan(cell.robot, ("pick", "a"), cell.percept())
    push, then = next(clearings(layout, "a", limbs, Bounds(protected=("b",))))
    assert push.name == "c" and can_pick(then, "a", limbs)
    assert not list(clearings(layout, "a", limbs, Bounds(protected=("b", "c"))))


@pytest.mark.parametrize("seed", range(8))
def test_no_push_goes_over_an_edge_or_into_another_thing(cell, seed):
    rng = np.random.default_rng(seed)
    at = rng.uniform(-0.06, 0.06, 2)
    cell.put("a", "stool", at, yaw=rng.uniform(-3, 3))
    cell.put("b", "stool", at + 0.075 * np.array([np.cos(seed), np.sin(seed)]))
    layout, pushes = layout_of(cell), []
    for way in ("left", "right", "forward", "back"):
        with suppress(ImpossibleError):
            pushes.append(plan_push(layout, ("push", "a", way), cell.robot.limbs, UNBOUNDED))
    assert len(pushes) < 4, "one way or another is blocked"
    for push in pushes:
        assert slab(layout.surfaces["stool"]).distance(push.end.outline()).max() < -0.015
        assert cell.standing["b"].distance(push.end.outline()).min() > 0
        tips = [push.limb.hand(angles).translation[2] for angles in push.stroke.positions]
        assert tips == pytest.approx([0.706] * len(tips), abs=0.005)


def filled_tray(cell, height=0.06):
    """A percept of a tray, with a block by one of its two handholds."""
    rims = [Handhold(offset=(0.0, y, -0.02), yaw=0.0, width=0.006) for y in (0.057, -0.057)]
    traits = {"container": True, "inside": (0.14, 0.1, 0.034), "handholds": rims}
    cell.put("tray", "workbench", (0, -0.1), size=(0.16, 0.12, 0.04), **traits)
    cell.put("a", "workbench", (0, -0.065), size=(0.03, 0.03, height))
    cell.put("b", "workbench", (0, 0.05))
    seen = cell.percept()
    facts = [("in", "a", "tray") if it[:2] == ("on", "a") else it for it in seen.facts]
    return seen.model_copy(update={"facts": tuple(it for it in facts if it[0] != "beside")})


def test_a_filled_tray_is_taken_where_its_contents_leave_room_and_kept_level(cell):
    pick = plan(cell.robot, ("pick", "tray"), filled_tray(cell))
    assert hands(pick)[0].translation[1] < cell.standing["tray"].centre[1]
    assert pick.hold.load.heap == pytest.approx(0.02) and pick.hold.is_precarious
    limb, loads = pick.limb, {pick.limb.name: pick.hold.load}
    assert all(is_level(limb.hand(angles)) for angles in pick.retreat.positions)
    tilted = limb.parked + np.array([0, 0, 0, 0, 0.3, 0])
    assert Clearance(cell.robot, limb, cell.robot.parked, (), loads, 0).obstacle(tilted) == SPILLING


def test_a_filled_tray_is_still_kept_level_by_an_executor_that_has_restarted(cell):
    seen, left = filled_tray(cell), cell.robot.limbs[0]
    facts = [("on", "tray", left.gripper), *(it for it in seen.facts if it[1] != "tray")]
    cell.percept = lambda after="": seen.model_copy(update={"facts": tuple(facts), "after": after})
    cell.posture, cell.jammed = left.posed(cell.posture, gap=0.006), True
    cell.loop.post([cell.percept(), Squeezing(arms={"left": True})])
    cell.run_until(lambda: cell.executor._body.holds)
    assert cell.executor._body.holds["left"].load.heap is not None


def test_a_thing_by_the_wall_of_a_tray_is_not_taken_with_that_wall(cell):
    seen = filled_tray(cell)
    cell.put("a", "workbench", (0, -0.066), size=(0.04, 0.03, 0.04))
    seen = seen.model_copy(update={"things": cell.percept().things})
    assert plan(cell.robot, ("pick", "a"), seen).hold.load.gap == 0.04


def test_a_low_thing_that_touches_the_wall_is_taken_off_centre(cell):
    seen = filled_tray(cell)
    cell.put("a", "workbench", (0, -0.06), size=(0.028, 0.028, 0.03))
    seen = seen.model_copy(update={"things": cell.percept().things})
    pick = plan(cell.robot, ("pick", "a"), seen)
    assert not pick.hold.load.tilt
    assert hands(pick)[0].translation[1] == pytest.approx(pick.place.centre[1] - 0.006, abs=0.001)


def test_a_tray_in_which_something_would_topple_is_refused(cell):
    with pytest.raises(ImpossibleError, match="would topple in the tray"):
        plan(cell.robot, ("pick", "tray"), filled_tray(cell, height=0.1))


def test_a_thing_is_put_in_a_tray_clear_of_its_walls_and_contents(cell):
    seen = filled_tray(cell)
    pick = plan(cell.robot, ("pick", "b"), seen)
    holding = Stance(cell.robot.parked, {pick.limb.name: pick.hold})
    outline = plan(cell.robot, ("place", ("in", "b", "tray")), seen, holding).place.outline()
    assert cell.standing["tray"].distance(outline).max() < -0.01
    assert cell.standing["a"].distance(outline).min() > 0
