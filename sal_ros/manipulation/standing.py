"""Standing a thing up: it is taken with the hand tilted one way, and set down tilted the other."""

from dataclasses import replace

import numpy as np

from sal_ros.innerese import Expr, the
from sal_ros.manipulation.grasps import tilted
from sal_ros.manipulation.layout import Layout
from sal_ros.manipulation.limb import Limb
from sal_ros.manipulation.picking import picks
from sal_ros.manipulation.placing import plan_place
from sal_ros.manipulation.plans import Bounds, Hold, ImpossibleError, Plan

LEEWAY = 0.003
"""Metres by which it is let go higher, since a lying thing's middle is less sure than its top."""


def plan_standing(
    layout: Layout, name: Expr, limbs: list[Limb], bounds: Bounds
) -> tuple[Plan, Plan]:
    """The pick, and the place on its end where it lay or near by. Raises ImpossibleError."""
    _, solid = layout.find_clear(name)
    fact = layout.world.whereabouts(name)
    assert isinstance(fact, tuple)
    bounds = replace(bounds, spot=solid.centre[:2])
    for limb in (it for it in limbs if it.name not in layout.holds):
        lengthwise = [
            grasp
            for grasp in tilted(solid, limb.arm.gripper, [np.pi / 4])
            if grasp.load.size[0] == max(solid.size[:2])
        ]
        for pick in picks(limb, layout, name, lengthwise, []):
            try:
                held = layout.holding(limb.name, _stood(pick.hold))
                return pick, plan_place(held, fact, replace(bounds, hand=limb.gripper))
            except ImpossibleError:
                continue
    raise ImpossibleError(f"my hand has no room to turn {the(name)}")


def _stood(hold: Hold) -> Hold:
    """The same hold, told as it is once the hand has turned a quarter about its closing axis."""
    load, sign = hold.load, np.sign(hold.load.tilt)
    (x, y, z), (length, width, height) = load.centre, load.size
    centre, size = (-sign * z, y, sign * x - LEEWAY / 2), (height, width, length + LEEWAY)
    return replace(hold, load=replace(load, centre=centre, size=size, tilt=-load.tilt))
