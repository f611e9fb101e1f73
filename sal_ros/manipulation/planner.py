"""From an operator and a percept to the motions that carry it out. It needs no ROS."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from sal_ros.innerese import Expr, write
from sal_ros.manipulation.layout import Layout
from sal_ros.manipulation.limb import Limb
from sal_ros.manipulation.motion import Array, Trajectory
from sal_ros.manipulation.picking import plan_pick, rank_limbs
from sal_ros.manipulation.placing import plan_place
from sal_ros.manipulation.plans import UNBOUNDED, Bounds, ImpossibleError, Plan, Stance
from sal_ros.manipulation.robot import Robot
from sal_ros.manipulation.routes import way_to_park, way_up
from sal_ros.messages.perception import Percept
from sal_ros.world.relations import is_placement

PARKED = 0.02
"""An arm within this many radians of its parked pose is parked."""


def plan(
    robot: Robot,
    operator: Expr,
    percept: Percept,
    stance: Stance | None = None,
    want: Expr = (),
    bounds: Bounds = UNBOUNDED,
) -> Plan:
    """Plan a pick or a place; by default from the parked pose, with empty hands.

    A pick is made by the hand that the bounds name, or else the one that best suits `want`.
    Raises ImpossibleError with the reason.
    """
    stance = stance or Stance(robot.parked)
    found = _plan(Layout(robot, percept, stance.holds), operator, want, bounds)
    return replace(found, tidying=tidy(robot, percept, stance))


def plan_onward(
    robot: Robot, operator: Expr, percept: Percept, stance: Stance, want: Expr, bounds: Bounds
) -> Plan | None:
    """The same, straight from where one arm hovers; None unless that arm is the one to do it."""
    out = [limb for limb in robot.limbs if not _is_parked(limb, stance.posture)]
    names = operator[1:] if operator[0] == "pick" else operator[1][2:]
    if len(out) != 1 or any(it.name in names and not it.visible for it in percept.things):
        return None
    start = out[0].posed(robot.parked, stance.posture[out[0].indices])
    with suppress(ImpossibleError):
        found = _plan(Layout(robot, percept, stance.holds, start), operator, want, bounds)
        return found if found.limb in out else None
    return None


def plan_rise(robot: Robot, course: Plan, percept: Percept, stance: Stance) -> Trajectory | None:
    """In place of a plan's retreat, once the fingers have done their part: up, to hover."""
    layout, limb = Layout(robot, percept, stance.holds), course.limb
    solids, around = layout.solids, None
    if course.fact:
        solids, around = (
            (*layout.without(course.fact[1]).solids, course.place),
            course.hold.load.gap,
        )
    posture = limb.posed(stance.posture, course.retreat.positions[0])
    return way_up(robot, limb, posture, solids, layout.loads, around)


def _plan(layout: Layout, operator: Expr, want: Expr, bounds: Bounds) -> Plan:
    match operator:
        case ("pick", name):
            return plan_pick(layout, name, rank_limbs(layout, name, want, bounds.hand))
        case ("place", tuple(fact)) if is_placement(fact):
            return plan_place(layout, fact, bounds)
    raise ImpossibleError(f"my arms do not know the operator {write(operator)}")


def _is_parked(limb: Limb, posture: Array) -> bool:
    return bool(np.abs(posture[limb.indices] - limb.parked).max() <= PARKED)


def tidy(robot: Robot, percept: Percept, stance: Stance) -> tuple[Trajectory, ...]:
    """Park each arm in turn, from wherever it is. Raises ImpossibleError."""
    layout = Layout(robot, percept, stance.holds)
    posture, motions = stance.posture, []
    for limb in robot.limbs:
        if not _is_parked(limb, posture):
            motions.append(way_to_park(robot, limb, posture, layout.solids, layout.loads))
            posture = limb.posed(posture, limb.parked)
    return tuple(motions)


def expected_after(
    robot: Robot, course: Plan, seen: Percept, stance: Stance
) -> tuple[Percept, Stance]:
    """How things would stand once the plan had been carried out."""
    limb, posture = course.limb, stance.posture
    for each in robot.limbs:
        posture = each.posed(posture, each.parked)
    thing = next(thing for thing in seen.things if thing.id == course.hold.thing)
    facts = tuple(fact for fact in seen.facts if fact[1] != thing.name)
    holds = {arm: hold for arm, hold in stance.holds.items() if arm != limb.name}
    if course.fact is None:
        stance = Stance(limb.posed(posture, gap=0.0), holds | {limb.name: course.hold})
        held = ("on", thing.name, limb.gripper)
        return seen.model_copy(update={"facts": (*facts, held)}), stance
    place = course.place
    put = thing.model_copy(update={"position": place.centre, "size": place.size, "yaw": place.yaw})
    things = tuple(put if each is thing else each for each in seen.things)
    stance = replace(stance, posture=limb.posed(posture, gap=course.spread), holds=holds)
    return seen.model_copy(update={"facts": (*facts, course.fact), "things": things}), stance
