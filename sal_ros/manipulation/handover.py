"""Giving a thing to a person, and taking one from them, at the profile's `handover` place."""

import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

import numpy as np

from sal_ros.innerese import Expr, spell, the
from sal_ros.manipulation.acts import Act, MishapError
from sal_ros.manipulation.body import Body
from sal_ros.manipulation.clearance import Clearance
from sal_ros.manipulation.layout import Layout
from sal_ros.manipulation.limb import Limb
from sal_ros.manipulation.motion import Trajectory
from sal_ros.manipulation.plans import ImpossibleError
from sal_ros.manipulation.robot import Robot
from sal_ros.manipulation.routes import WIDE, way_to_park
from sal_ros.manipulation.solids import Load, Solid
from sal_ros.manipulation.timing import GENTLE, gently
from sal_ros.manipulation.waking import take_stranger
from sal_ros.messages.executor import OFFER, Offering
from sal_ros.world.things import Vector

TOUCH = 0.7
"""Seconds for which a hand must be seen on a thing to count as taking it."""
HEIGHTS = (0.2, 0.15, 0.1, 0.07)
"""Metres above a surface, which leave room for a palm under the thing; the best first."""
OUTWARDS = (0.3, 0.15, 0.0, -0.15)
"""From its middle towards the person, as shares of its length."""


def place_of(robot: Robot) -> Vector:
    """Raises ImpossibleError."""
    if robot.profile.handover is None:
        raise ImpossibleError("my profile names no 'handover' place to hold my hand out at")
    return robot.profile.handover


def is_reached(robot: Robot, limb: Limb, place: Vector) -> bool:
    """Whether the open hand can be held out there."""
    with suppress(ImpossibleError):
        return bool(_way_out(robot, limb, place, limb.arm.gripper.opening, robot.furniture, {}))
    return False


def usual_place(robot: Robot) -> Vector | None:
    """For a new profile: over the first surface, and as high and far out as every hand gets."""
    (x, y, z), (length, _) = robot.profile.surfaces[0].centre, robot.profile.surfaces[0].size
    places = (
        (round(x + share * math.copysign(length, x), 2), y, round(z + height, 2))
        for height in HEIGHTS
        for share in OUTWARDS
    )
    return next(
        (it for it in places if all(is_reached(robot, arm, it) for arm in robot.limbs)), None
    )


def give(body: Body, operator: Expr, layout: Layout) -> Act[None]:
    """Lets go only on the person's word, or if their hand is seen on the thing."""
    name, arm = operator[1], layout.holder(operator[1])
    if arm is None:
        raise ImpossibleError(f"I am not holding {the(name)}")
    limb = body.robot.limb(arm)
    place, gap = place_of(body.robot), layout.holds[arm].load.gap
    out = _way_out(body.robot, limb, place, gap, layout.solids, layout.loads)
    yield from body.move(out)
    touched_since = np.inf

    def is_taken() -> Act[bool]:
        nonlocal touched_since
        lasted = body.senses.clock > touched_since + TOUCH
        if lasted:
            yield from body.look()  # A camera that has stalled would show a touch for ever.
        touched = limb.gripper in body.intrusion.touched
        touched_since = min(touched_since, body.senses.clock) if touched else np.inf
        return (lasted and touched) or arm not in body.holds

    taken = arm in body.holds and (yield from _offer(body, limb, operator, is_taken))
    if taken and arm in body.holds:
        yield from body.release(limb, limb.arm.gripper.opening, taken=True)
    # It has changed hands, or not, whatever becomes of the way back.
    with suppress(ImpossibleError, MishapError):
        yield from body.retreat(out.backwards())
    if spell(name) in body.slipped:
        raise MishapError(f"I dropped {the(name)}")
    if not taken:
        raise MishapError("nobody took it")


def receive(body: Body, operator: Expr, layout: Layout, limbs: list[Limb]) -> Act[None]:
    """Closes only on the person's word: the camera cannot tell their fingers from the thing."""
    place, refusal = place_of(body.robot), ImpossibleError("my hands are full")
    for limb in (it for it in limbs if it.name not in body.holds):
        try:
            gap = limb.arm.gripper.opening
            out = _way_out(body.robot, limb, place, gap, layout.solids, layout.loads)
            break
        except ImpossibleError as error:
            refusal = error
    else:
        raise refusal
    yield from body.spread(limb, limb.arm.gripper.opening)
    yield from body.move(out)
    told = yield from _offer(body, limb, operator)
    if told and (yield from body.close(limb)):
        yield take_stranger(body, limb, operator[1], spell(operator[1]))
    yield from body.withdraw()
    if limb.name not in body.holds:
        raise MishapError("I feel nothing between my fingers" if told else "nobody gave it to me")


def _offer(
    body: Body, limb: Limb, operator: Expr, is_over: Callable[[], Act[bool]] | None = None
) -> Act[bool]:
    """Wait with the hand held out. False if it is in vain, or there is another goal."""
    body.cued, body.offering, since = False, limb, body.senses.clock
    yield Offering(goal=body.goal, operator=operator)
    try:
        while body.senses.clock < since + OFFER and not body.superseded:
            yield from body.pause()
            if body.cued or (is_over and (yield from is_over())):
                return True
    finally:
        body.offering = None
    return False


def _way_out(
    robot: Robot,
    limb: Limb,
    place: Vector,
    gap: float,
    solids: Sequence[Solid],
    loads: Mapping[str, Load],
) -> Trajectory:
    """From the parked pose, slowly. Raises ImpossibleError."""
    posture, load = limb.posed(robot.parked, gap=gap), loads.get(limb.name)
    clearance = Clearance(robot, limb, posture, solids, loads, WIDE)
    for yaw in np.arange(4) * np.pi / 4:
        for angles in limb.reach_down(place, yaw, gap, load.tilt if load else 0.0):
            if not clearance.collides(angles):
                back = way_to_park(robot, limb, limb.posed(posture, angles), solids, loads)
                return gently(limb, back, GENTLE).backwards()
    raise ImpossibleError(f"{limb.my('hand')} cannot get to the place where I hand things over")
