import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sal_ros.manipulation.clearance import Clearance
from sal_ros.manipulation.planner import plan
from sal_ros.manipulation.plans import Bounds, ImpossibleError, Stance
from sal_ros.manipulation.routes import way_to_park
from sal_ros.manipulation.solids import Solid, slab


def plan_both(cell, name, fact):
    pick = plan(cell.robot, ("pick", name), cell.percept())
    stance = Stance(cell.robot.parked, {pick.limb.name: pick.hold})
    return pick, plan(cell.robot, ("place", fact), cell.percept(), stance)


def test_both_arms_reach_all_of_both_surfaces_up_to_a_stack_of_four(cell):
    for surface in cell.robot.profile.surfaces[:2]:
        top = slab(surface)
        for limb in cell.robot.limbs:
            for place in top.outline():
                for height in (0.01, 0.3):
                    assert limb.reach_down((*place, top.top + height), 0.3)


def test_a_box_is_taken_across_its_narrow_side(cell):
    cell.put("a", "stool", size=(0.03, 0.07, 0.04), yaw=0.7)
    pick = plan(cell.robot, ("pick", "a"), cell.percept())
    closing = pick.limb.hand(pick.approach.positions[-1]).rotation[:2, 1]
    assert abs(closing @ [np.cos(0.7), np.sin(0.7)]) == pytest.approx(1, abs=1e-3)


def test_the_fingers_go_where_touching_neighbours_leave_room(cell):
    for name, y in (("a", -0.045), ("b", 0.0), ("c", 0.045)):
        cell.put(name, "stool", (0, y))
    pick = plan(cell.robot, ("pick", "b"), cell.percept())
    assert abs(pick.limb.hand(pick.approach.positions[-1]).rotation[0, 1]) > 0.99
    cell.put("d", "stool", (0.045, 0))
    with pytest.raises(ImpossibleError, match=r"no room to take b, next to .*d"):
        plan(cell.robot, ("pick", "b"), cell.percept())


def test_a_spot_behind_a_tower_is_not_chosen(cell):
    cell.put("a", "workbench")
    cell.put("tower", "stool", (0.11, 0.06), size=(0.07, 0.07, 0.3))
    _, place = plan_both(cell, "a", ("on", "a", "stool"))
    eye = cell.robot.profile.camera.position
    assert not cell.standing["tower"].hides(np.array([place.place.centre]), eye)


def test_a_thing_is_dropped_into_a_gap_in_a_bin_that_is_too_narrow_for_the_fingers(cell):
    cell.put("a", "workbench")
    cell.put("long", "bin", (0.03, 0.0), size=(0.1, 0.16, 0.04))
    cell.put("short", "bin", (-0.05, 0.03), size=(0.06, 0.1, 0.04))
    _, place = plan_both(cell, "a", ("in", "a", "bin"))
    assert 0.76 < place.place.bottom < 0.81


def test_a_thing_goes_off_centre_to_make_way_for_a_taller_neighbour(cell):
    cell.put("a", "workbench")
    cell.put("b", "stool")
    cell.put("tall", "stool", (0.0, 0.045), size=(0.045, 0.045, 0.07))
    _, place = plan_both(cell, "a", ("on", "a", "b"))
    assert 0.002 < cell.standing["b"].centre[1] - place.place.centre[1] < 0.012


def test_a_thing_does_not_change_hands_on_a_barred_surface(cell):
    cell.put("a", "shelf")
    pick, place = plan_both(cell, "a", ("on", "a", "cart"))
    assert place.fact == ("on", "a", "workbench")
    asked = (
        ("place", ("on", "a", "cart")),
        cell.percept(),
        Stance(cell.robot.parked, {"left": pick.hold}),
    )
    assert plan(cell.robot, *asked, bounds=Bounds(("workbench",))).fact == ("on", "a", "stool")
    with pytest.raises(ImpossibleError, match="my rules leave me nowhere"):
        plan(cell.robot, *asked, bounds=Bounds(("workbench", "stool")))


def test_a_tall_thin_stack_is_refused(cell):
    cell.put("a", "workbench")
    cell.put("post", "stool", size=(0.025, 0.025, 0.23))
    with pytest.raises(ImpossibleError, match=r"would not be stable .* too tall"):
        plan_both(cell, "a", ("on", "a", "post"))


def test_a_ring_is_not_put_on_what_would_pass_through_it(cell):
    cell.put("ring", "workbench", size=(0.075, 0.075, 0.03), round=True, hole=0.04)
    cell.put("peg", "stool", size=(0.03, 0.03, 0.05), round=True)
    with pytest.raises(ImpossibleError, match=r"would not be stable .* too small"):
        plan_both(cell, "ring", ("on", "ring", "peg"))


def test_a_pillar_too_tall_to_pass_over_is_gone_round(cell):
    robot, limb = cell.robot, cell.robot.limbs[0]
    pillar = Solid("pillar", (0.5, 0.33, 1.4), (0.05, 0.05, 1.3))
    solids = (*robot.furniture, pillar)
    posture = limb.posed(robot.parked, limb.reach_down((0.6, -0.05, 0.77), 0.0)[0])
    clearance = Clearance(robot, limb, posture, solids, {}, 0.0)
    assert clearance.obstacle_along(np.array([posture[limb.indices], limb.parked])) == "the pillar"
    assert clearance.obstacle_along(way_to_park(robot, limb, posture, solids, {}).positions) is None


extents = st.floats(0.025, 0.075)
things = st.tuples(
    st.tuples(extents, extents, st.floats(0.02, 0.2)), st.floats(-3, 3), st.booleans()
)


@settings(max_examples=20)
@given(st.lists(things, min_size=2, max_size=6))
def test_whatever_is_planned_touches_nothing_and_keeps_the_limits(new_cell, shapes):
    cell = new_cell()
    places = [("workbench", (x, y)) for x in (-0.06, 0.06) for y in (-0.18, -0.06)]
    places += [("stool", (0.0, y)) for y in (-0.08, 0.08)]
    for number, ((size, yaw, round), (on, at)) in enumerate(zip(shapes, places, strict=False)):
        cell.put(f"t{number}", on, at, size, yaw, round)
    pick, place = plan_both(cell, "t0", ("on", "t0", "stool"))
    robot, limb = cell.robot, pick.limb
    others = (*robot.furniture, *list(cell.standing.values())[1:])
    laden, width = {limb.name: pick.hold.load}, pick.hold.load.size[1]
    for motion, gap, solids, loads in (
        (pick.approach, pick.spread, (*others, pick.place), {}),
        (pick.retreat, width, others, laden),
        (place.approach, width, others, laden),
        (place.retreat, place.spread, (*others, place.place), {}),
    ):
        clearance = Clearance(robot, limb, limb.posed(robot.parked, gap=gap), solids, loads, -0.001)
        assert not any(map(clearance.collides, motion.positions))
        assert (motion.peak_speeds() <= limb.speeds * 1.0001).all()
        assert motion.peak_accelerations().max() <= limb.acceleration * 1.0001
        assert ((limb.lower <= motion.positions) & (motion.positions <= limb.upper)).all()


@pytest.mark.parametrize(
    ("fact", "direction"),
    [
        (("left-of", "a", "b"), 1j),
        (("right-of", "a", "b"), -1j),
        (("front-of", "a", "b"), -1),
        (("behind", "a", "b"), 1),
        (("between", "a", "b", "c"), -1j),
    ],
)
def test_a_spot_is_where_its_relation_has_it(cell, fact, direction):
    cell.put("a", "stool")
    cell.put("b", "workbench", (0.0, -0.02))
    cell.put("c", "workbench", (0.0, -0.23))
    _, place = plan_both(cell, "a", fact)
    offset = (
        complex(*place.place.centre[:2]) - complex(*cell.standing["b"].centre[:2])
    ) / direction
    assert abs(offset.imag) + 0.01 < offset.real < 0.16


def test_a_spot_keeps_to_the_rules_and_is_the_one_asked_for(cell):
    cell.put("a", "workbench")
    cell.put("b", "stool", (0.0, 0.03))
    pick = plan(cell.robot, ("pick", "a"), cell.percept())
    stance = Stance(cell.robot.parked, {pick.limb.name: pick.hold})

    def spot(**bounds):
        step = ("place", ("on", "a", "stool"))
        return plan(cell.robot, step, cell.percept(), stance, bounds=Bounds(**bounds)).place.centre

    assert spot(spot=(0.45, -0.41))[:2] == pytest.approx((0.45, -0.41), abs=0.015)
    assert math.dist(spot(avoided=(("beside", "a", "b"),))[:2], (0.45, -0.30)) > 0.15
    assert spot(avoided=(("right-of", "a", "b"),))[1] > -0.30
    favourite = spot()[:2]
    assert math.dist(spot(reserved=((*favourite, 0.03),))[:2], favourite) > 0.06
