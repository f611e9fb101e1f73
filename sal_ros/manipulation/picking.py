"""Planning a pick: which arm, and which grasp."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice

import numpy as np

from sal_ros.innerese import Expr, conjuncts, the
from sal_ros.manipulation.clearance import Clearance
from sal_ros.manipulation.grasps import Grasp, grasps
from sal_ros.manipulation.layout import Layout
from sal_ros.manipulation.limb import Limb
from sal_ros.manipulation.motion import Array
from sal_ros.manipulation.plans import Hold, ImpossibleError, OutOfReachError, Plan
from sal_ros.manipulation.routes import CLOSE, MAX_ROUTES, way_to_park
from sal_ros.manipulation.solids import Solid, slab
from sal_ros.world.relations import is_placement


def reaches(limb: Limb, layout: Layout, name: Expr) -> bool:
    """Whether the arm can point down at a thing, or at some part of a surface."""
    if surface := layout.surfaces.get(name):
        top = slab(surface)
        middle = np.array(top.centre[:2])
        places = [middle, *(middle + 0.7 * (top.outline()[::2] - middle))]
    else:
        _, top = layout.find(name)
        places = [np.array(top.centre[:2])]
    return any(limb.reach_down((*place, top.top), top.yaw) for place in places)


def rank_limbs(layout: Layout, name: Expr, want: Expr) -> list[Limb]:
    """First the arms that reach where the goal wants the thing, and of those the nearest."""
    _, solid = layout.find(name)
    targets = [
        fact[2]
        for fact in conjuncts(want)
        if is_placement(fact) and fact[1] == name
        if fact[2] in layout.surfaces or fact[2] in layout.standing
    ]
    return sorted(
        layout.robot.limbs,
        key=lambda limb: (
            not all(reaches(limb, layout, target) for target in targets),
            np.linalg.norm(limb.hand(limb.parked).translation - solid.centre),
        ),
    )


def plan_pick(layout: Layout, name: Expr, limbs: Sequence[Limb]) -> Plan:
    """With the first of the arms that can. Raises ImpossibleError."""
    layout.find_clear(name)
    busy = [limb for limb in limbs if limb.name in layout.holds]
    if len(busy) == len(limbs):
        raise ImpossibleError("my hands are full")
    refusals = []
    for limb in limbs:
        try:
            if limb not in busy:
                return _pick_with(limb, layout, name)
        except ImpossibleError as refusal:
            refusals.append(refusal)
    best = min(refusals, key=lambda refusal: isinstance(refusal, OutOfReachError))
    if isinstance(best, OutOfReachError) and any(reaches(limb, layout, name) for limb in busy):
        raise ImpossibleError(f"{the(name)} is out of reach of my free hand")
    raise best


def _pick_with(limb: Limb, layout: Layout, name: Expr) -> Plan:
    robot = layout.robot
    thing, solid = layout.find(name)
    others = [each for each in layout.solids if each is not solid]
    refusals = []
    for grasp, angles in islice(_clear_grasps(limb, layout, solid, thing.may_be_two), MAX_ROUTES):
        opened = limb.posed(robot.parked, angles, grasp.spread)
        closed = limb.posed(robot.parked, angles, grasp.load.size[1])
        try:
            empty = way_to_park(
                robot, limb, opened, layout.solids, layout.loads, grasp.load.size[1]
            )
            laden = way_to_park(robot, limb, closed, others, layout.loads | {limb.name: grasp.load})
        except ImpossibleError as refusal:
            refusals.append(refusal)
        else:
            hold = Hold(thing.id, grasp.load)
            return Plan(limb, hold, solid, grasp.spread, empty.backwards(), laden)
    raise refusals[0]


def _clear_grasps(
    limb: Limb, layout: Layout, solid: Solid, by_the_top: bool
) -> Iterator[tuple[Grasp, Array]]:
    """Grasps at which the open hand touches nothing. Raises ImpossibleError if there is none."""
    robot = layout.robot
    clearance = Clearance(robot, limb, robot.parked, layout.solids, layout.loads, CLOSE)
    # A fixed jaw then steps up to the thing, and takes the open one further out on its side.
    others = [each for each in layout.solids if each is not solid]
    stepped = Clearance(robot, limb, robot.parked, others, layout.loads, CLOSE)
    reach_down = cache(limb.reach_down)
    obstacles = []
    for grasp in grasps(solid, limb.arm.gripper, by_the_top):
        clearance.spread(grasp.spread)
        stepped.spread(grasp.spread)
        width = grasp.load.size[1]
        for angles in reach_down(grasp.position, grasp.yaw, width):
            if (apart := limb.recentred(angles, width, grasp.spread)) is None:
                continue
            obstacles.append(clearance.obstacle(apart) or stepped.obstacle(angles))
            if obstacles[-1] is None:
                yield grasp, angles
                break
    if not obstacles:
        raise OutOfReachError(f"{the(solid.name)} is out of my reach")
    if None not in obstacles:
        blocking = " and ".join(dict.fromkeys(filter(None, obstacles)))
        raise ImpossibleError(f"my hand has no room to take {the(solid.name)}, next to {blocking}")
