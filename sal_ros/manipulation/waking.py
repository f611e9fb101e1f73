"""An executor that has just started finds out what its hands hold, so as not to drop it."""

from collections.abc import Mapping
from contextlib import suppress

import numpy as np

from sal_ros.innerese import spell
from sal_ros.manipulation.body import EMPTY, Act, Body
from sal_ros.manipulation.grasps import grasps
from sal_ros.manipulation.layout import Layout
from sal_ros.manipulation.limb import Limb
from sal_ros.manipulation.plans import Hold, ImpossibleError
from sal_ros.manipulation.solids import Solid
from sal_ros.messages.executor import Grip
from sal_ros.messages.memory import Notice
from sal_ros.messages.perception import Thing

STRANGER = 0.06
"""The length and height allowed for a thing in the hand that nobody knows, in metres."""


def wake(body: Body, squeezing: Mapping[str, bool]) -> Act[set[Limb]]:
    """Moves nothing, and returns the hands of which only a squeeze can tell.

    `squeezing` is what the guard last told each arm's fingers. Where it is as new as the
    executor, perception's word is taken. Perception is told whatever it has missed.
    """
    yield from body.await_fingers()
    seen = yield from body.look()
    doubtful = set()
    for limb in body.robot.limbs:
        believed = next(
            (t for t in seen.things if ("on", t.name, limb.gripper) in seen.facts), None
        )
        if squeezing.get(limb.name, believed is not None) and not body.is_shut(limb):
            last = body.grasping.get(limb.name)
            grip = _take(body, limb, believed or (last.thing if last else None))
            if not believed:
                yield grip
        elif believed:
            hand = limb.hand(body.posture[limb.indices]).translation.tolist()
            yield Grip(
                goal=body.goal, gripper=limb.gripper, thing=believed.id, held=False, position=hand
            )
        elif limb.name not in {*squeezing, *body.grasping} and _is_ajar(body, limb):
            doubtful.add(limb)
            yield Notice(text=f"If anything is in {limb.my('gripper')}, please pull it out.")
    yield from _ask_for_help(body)
    return doubtful


def make_sure(body: Body, limb: Limb) -> Act[None]:
    """Close the fingers, which drops nothing, and count as held whatever stops them."""
    if _is_ajar(body, limb) and (yield from body.squeeze(limb)) and limb.name not in body.holds:
        yield _take(body, limb, _between_the_fingers(body, limb))
        yield from _ask_for_help(body)


def _is_ajar(body: Body, limb: Limb) -> bool:
    """No grasp leaves the fingers shut, or wide open."""
    return not body.is_shut(limb) and limb.gap(body.posture) < limb.arm.gripper.opening - EMPTY


def _ask_for_help(body: Body) -> Act[None]:
    """If even perception does not know what a hand holds."""
    if body.holds and (plea := Layout(body.robot, (yield from body.look()), body.holds).plea()):
        yield Notice(text=f"{plea[0].upper()}{plea[1:]}.")


def _between_the_fingers(body: Body, limb: Limb) -> Thing | None:
    hand = limb.hand(body.posture[limb.indices]).translation
    layout = Layout(body.robot, body.percept, body.holds)
    for name, solid in layout.standing.items():
        if solid.distance(np.array(hand[:2])) < 0 and solid.bottom < hand[2] < solid.top:
            return layout.things[name]
    return None


def _take(body: Body, limb: Limb, thing: Thing | None) -> Grip:
    """By the grasp that fits best. A hand with a stranger in it is never opened."""
    gap, last = limb.gap(body.posture), body.grasping.get(limb.name)
    holds = [Hold("", Solid("thing in my hand", (0.0, 0.0, 0.0), (STRANGER, gap, STRANGER)))]
    if thing and thing.size:
        shape = Solid(spell(thing.name), (0.0, 0.0, 0.0), thing.size, 0.0, thing.round)
        with suppress(ImpossibleError):
            holds = [Hold(thing.id, grasp.load) for grasp in grasps(shape, limb.arm.gripper)]

    def misfit(hold: Hold) -> tuple[float, float]:
        return abs(hold.load.size[1] - gap), abs(hold.depth - last.depth) if last else 0.0

    return body.take(limb, min(holds, key=misfit))
