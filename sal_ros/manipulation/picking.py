"""Planning a pick: which arm, and which grasp."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import islice, product

import numpy as np

from sal_ros.innerese import Expr, conjuncts, the
from sal_ros.manipulation.clearance import Clearance, is_level
from sal_ros.manipulation.grasps import Grasp, by_handholds, from_above, off_centre, tilted
from sal_ros.manipulation.layout import Layout
from sal_ros.manipulation.limb import Limb
from sal_ros.manipulation.motion import Array
from sal_ros.manipulation.plans import CrowdedError, Hold, ImpossibleError, OutOfReachError, Plan
from sal_ros.manipulation.robot import Robot
from sal_ros.manipulation.routes import CLOSE, MAX_ROUTES, way_to_park
from sal_ros.manipulation.solids import Solid, slab
from sal_ros.robot.profile import Gripper
from sal_ros.world.relations import is_placement


def reaches(limb: Limb, layout: Layout, name: Expr) -> bool:
    """Whether the arm can point down at a thing, or at some part of a surface."""
    if surface := layout.surfaces.get(name):
        top: Solid = slab(surface)
        middle = np.array(top.centre[:2])
        places = [middle, *(middle + 0.7 * (top.outline()[::2] - middle))]
    else:
        _, top = layout.find(name)
        places = [np.array(top.centre[:2])]
    return any(limb.reach_down((*place, top.top), top.yaw) for place in places)


def usable(robot: Robot, hand: Expr | None) -> list[Limb]:
    """The arm with that gripper; or every arm, if none is named."""
    return [limb for limb in robot.limbs if hand in (None, limb.gripper)]


def serves(limb: Limb, layout: Layout, name: Expr, want: Expr) -> bool:
    """Whether the arm reaches wherever the goal wants the thing."""
    return all(
        reaches(limb, layout, fact[2])
        for fact in conjuncts(want)
        if is_placement(fact) and fact[1] == name
        if fact[2] in layout.surfaces or fact[2] in layout.standing
    )


def rank_limbs(layout: Layout, name: Expr, want: Expr, hand: Expr | None = None) -> list[Limb]:
    """First an arm that reaches where the goal wants it, then one that is out, then the nearest."""
    _, solid = layout.find(name)
    return sorted(
        usable(layout.robot, hand),
        key=lambda limb: (
            not serves(limb, layout, name, want),
            np.allclose(layout.start[limb.indices], limb.parked),
            np.linalg.norm(limb.hand(limb.parked).translation - solid.centre),
        ),
    )


def plan_pick(layout: Layout, name: Expr, limbs: Sequence[Limb]) -> Plan:
    """From above if any of the arms can, and by the first that can. Raises ImpossibleError."""
    thing, solid = layout.find_clear(name)
    if not (free := [limb for limb in limbs if limb.name not in layout.holds]):
        raise ImpossibleError("my hands are full")
    walled = (floor := layout.floor(layout.supports.get(name, ""))) and floor.rim
    kinds: tuple[Callable[[Gripper], list[Grasp]], ...] = (
        lambda gripper: from_above(solid, gripper, thing.may_be_two),
        lambda gripper: off_centre(solid, gripper) if walled else [],
        lambda gripper: by_handholds(solid, thing.handholds, gripper),
        lambda gripper: tilted(solid, gripper),
    )
    if layout.contents(name):
        kinds = kinds[:-1]
        if not (free := [limb for limb in free if is_level(limb.hand(limb.parked))]):
            raise ImpossibleError(f"I cannot carry {the(name)} level; it must be emptied first")
    troubles: list[str | ImpossibleError] = []
    fits = False
    for kind, limb in product(kinds, free):
        fits |= bool(grasps := kind(limb.arm.gripper))
        if found := next(picks(limb, layout, name, grasps, troubles), None):
            return found
        # A route that fails has cost a whole search, and another grasp would hardly mend it.
        if limb is free[-1] and (lost := [it for it in troubles if not isinstance(it, str)]):
            raise lost[0]
    if not fits:
        raise ImpossibleError(f"{the(name)} is too wide for my gripper")
    if troubles:
        blocking = " and ".join(dict.fromkeys(map(str, troubles)))
        raise CrowdedError(f"my hand has no room to take {the(name)}, next to {blocking}")
    if any(reaches(limb, layout, name) for limb in limbs if limb not in free):
        raise ImpossibleError(f"{the(name)} is out of reach of my free hand")
    raise OutOfReachError(f"{the(name)} is out of my reach")


def can_pick(layout: Layout, name: Expr, limbs: Sequence[Limb]) -> bool:
    with suppress(ImpossibleError):
        return bool(plan_pick(layout, name, limbs))
    return False


def picks(
    limb: Limb,
    layout: Layout,
    name: Expr,
    grasps: Sequence[Grasp],
    troubles: list[str | ImpossibleError],
) -> Iterator[Plan]:
    """By the first few of the grasps. What is in the way of each other is added to `troubles`."""
    robot, others = layout.robot, layout.without(name).solids
    thing, solid = layout.find(name)
    if contents := [layout.standing[it] for it in layout.contents(name) if it in layout.standing]:
        heap = max(solid.top, *(it.top for it in contents)) - solid.top
        grasps = [replace(it, load=replace(it.load, heap=heap)) for it in grasps]
    for grasp, angles in islice(_clear_grasps(limb, layout, name, grasps, troubles), MAX_ROUTES):
        opened = limb.posed(robot.parked, angles, grasp.spread)
        closed = limb.posed(robot.parked, angles, grasp.load.gap)
        try:
            empty = way_to_park(
                robot,
                limb,
                opened,
                layout.solids,
                layout.loads,
                grasp.load.gap,
                layout.start[limb.indices],
            )
            laden = way_to_park(robot, limb, closed, others, layout.loads | {limb.name: grasp.load})
        except ImpossibleError as refusal:
            troubles.append(refusal)
        else:
            hold = Hold(thing.id, grasp.load)
            yield Plan(limb, hold, solid, grasp.spread, empty.backwards(), laden)


def _clear_grasps(
    limb: Limb,
    layout: Layout,
    name: Expr,
    grasps: Sequence[Grasp],
    troubles: list[str | ImpossibleError],
) -> Iterator[tuple[Grasp, Array]]:
    """Those at which the hand touches nothing else, each the quicker way round."""
    if not grasps:
        return
    robot, first = layout.robot, grasps[0].load
    others = [solid for solid in layout.solids if solid.name != first.name]
    # A handhold is inside its thing's box, where perception has seen room for the fingers.
    whole = first.gap == first.size[1]
    clearance = Clearance(
        robot, limb, robot.parked, layout.solids if whole else others, layout.loads, CLOSE
    )
    # A fixed jaw then steps up to the thing, and takes the open one further out on its side.
    stepped = Clearance(robot, limb, robot.parked, others, layout.loads, CLOSE)
    # Open fingers may straddle something thin, such as a bowl's wall, and would take that too.
    shut = Clearance(robot, limb, robot.parked, others, layout.loads, 0.0)
    reach = cache(limb.reach)
    for grasp in grasps:
        clearance.spread(grasp.spread)
        stepped.spread(grasp.spread)
        shut.spread(grasp.load.gap)
        ways = [
            (it, angles)
            for it in (grasp, grasp.flipped())
            if (angles := reach(it.position, it.yaw, it.load.gap, it.load.tilt)) is not None
        ]
        for way, angles in sorted(ways, key=lambda way: limb.remoteness(way[1])):
            if (apart := limb.recentred(angles, way.load.gap, way.spread)) is None:
                continue
            obstacle = clearance.obstacle(apart) or stepped.obstacle(angles)
            if not (obstacle := obstacle or shut.obstacle(angles)):
                yield way, angles
                break
            # What only a tilted hand would meet is not what keeps it from the thing.
            troubles += () if way.load.tilt else [obstacle]
