"""From an operator and a percept to the motions that carry it out. It needs no ROS."""

from dataclasses import replace

import numpy as np

from sal_ros.innerese import Expr, write
from sal_ros.manipulation.layout import Layout
from sal_ros.manipulation.limb import Limb
from sal_ros.manipulation.motion import Trajectory
from sal_ros.manipulation.picking import plan_pick, rank_limbs
from sal_ros.manipulation.placing import plan_place
from sal_ros.manipulation.plans import UNBOUNDED, Bounds, ImpossibleError, Plan, Stance
from sal_ros.manipulation.robot import Robot
from sal_ros.manipulation.routes import way_to_park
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
    limb: Limb | None = None,
    bounds: Bounds = UNBOUNDED,
) -> Plan:
    """Plan a pick or a place; by default from the parked pose, with empty hands.

    A pick is made by the given limb, or else by the one that best suits the goal, `want`.
    Raises ImpossibleError with the reason.
    """
    stance = stance or Stance(robot.parked)
    layout = Layout(robot, percept, stance.holds)
    match operator:
        case ("pick", name):
            found = plan_pick(layout, name, [limb] if limb else rank_limbs(layout, name, want))
        case ("place", tuple(fact)) if is_placement(fact):
            found = plan_place(layout, fact, bounds)
        case _:
            raise ImpossibleError(f"my arms do not know the operator {write(operator)}")
    return replace(found, tidying=tidy(robot, percept, stance))


def tidy(robot: Robot, percept: Percept, stance: Stance) -> tuple[Trajectory, ...]:
    """Park each arm in turn, from wherever it is. Raises ImpossibleError."""
    layout = Layout(robot, percept, stance.holds)
    posture, motions = stance.posture, []
    for limb in robot.limbs:
        if np.abs(posture[limb.indices] - limb.parked).max() > PARKED:
            motions.append(way_to_park(robot, limb, posture, layout.solids, layout.loads))
            posture = limb.posed(posture, limb.parked)
    return tuple(motions)
