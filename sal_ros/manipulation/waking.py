"""An executor that has just started finds out what its hands hold, so as not to drop it."""

from collections.abc import Mapping

import numpy as np

from sal_ros.innerese import Expr, spell
from sal_ros.manipulation.body import Act, Body
from sal_ros.manipulation.grasps import grasps
from sal_ros.manipulation.layout import Layout
from sal_ros.manipulation.limb import Limb
from sal_ros.manipulation.planner import tidy
from sal_ros.manipulation.plans import Hold
from sal_ros.manipulation.solids import Solid
from sal_ros.messages.executor import Grip
from sal_ros.messages.perception import Percept, Thing

STRANGER = 0.06
"""The length and height allowed for a thing in the hand that nobody knows, in metres."""


def wake(body: Body, squeezing: Mapping[str, bool], seen: Percept) -> Act[None]:
    """`squeezing` is what the guard last told each arm's fingers. Where it is as new as the
    executor, perception's word is taken. Perception is told whatever it has missed.
    """
    yield from body.await_fingers()
    for limb in body.robot.limbs:
        believed = next(
            (t for t in seen.things if ("on", t.name, limb.gripper) in seen.facts), None
        )
        if squeezing.get(limb.name, believed is not None) and not body.is_shut(limb):
            thing = believed or _between_the_fingers(body, limb, seen)
            grip = body.take(limb, _hold(limb, thing, limb.gap(body.posture)))
            if thing and not believed:
                yield grip
        elif believed:
            hand = limb.hand(body.posture[limb.indices]).translation.tolist()
            yield Grip(
                goal=body.goal, gripper=limb.gripper, thing=believed.id, held=False, position=hand
            )


def _between_the_fingers(body: Body, limb: Limb, seen: Percept) -> Thing | None:
    hand = limb.hand(body.posture[limb.indices]).translation
    layout = Layout(body.robot, seen, body.holds)
    for name, solid in layout.standing.items():
        if solid.distance(np.array(hand[:2])) < 0 and solid.bottom < hand[2] < solid.top:
            return layout.things[name]
    return None


def _hold(limb: Limb, thing: Thing | None, gap: float) -> Hold:
    """By the grasp that fits the gap best. A hand with a stranger in it is never opened."""
    shape = Solid("thing in my hand", (0.0, 0.0, 0.0), (STRANGER, gap, STRANGER))
    if thing and thing.size:
        shape = Solid(spell(thing.name), (0.0, 0.0, 0.0), thing.size, 0.0, thing.round)
    loads = [grasp.load for grasp in grasps(shape, limb.arm.gripper)]
    likeliest = min(loads, key=lambda load: abs(load.size[1] - gap), default=shape)
    return Hold(thing.id if thing else "", likeliest)


def is_picked(body: Body, operator: Expr, seen: Percept) -> Act[bool]:
    """If the last executor had got as far as closing the fingers for this pick, finish it."""
    match operator:
        case ("pick", name) if Layout(body.robot, seen, body.holds).holder(name):
            motions = tidy(body.robot, seen, body.stance)
            for motion in motions:
                yield from body.move(motion)
            return bool(motions)
    return False
