"""An arm's way to a pick or a place, and away from it: to park, to hover, or to the next step."""

from typing import NamedTuple

from sal_ros.manipulation.acts import Act, RearrangedError, StoppedError
from sal_ros.manipulation.body import Body
from sal_ros.manipulation.planner import plan_rise
from sal_ros.manipulation.plans import Intention, Plan
from sal_ros.manipulation.sequel import Sequel, plan_sequel
from sal_ros.messages.perception import Percept

IN_SIGHT = 0.16
"""Metres from a thing at which a hand that has let it go no longer hides it."""


class Onward(NamedTuple):
    """What comes after a step."""

    hover: bool = False
    """The arm has more to do, so it need not park."""
    then: Intention | None = None
    """The step that decision foresees."""


PARK = Onward()


def approach(body: Body, course: Plan, seen: Percept, onward: Onward) -> Act[Sequel | None]:
    """Bring the hand there. Meanwhile plan the next step, and let the other arm set off for it."""
    if body.sequel:
        body.sequel, body.moved = None, True
    else:
        yield from _prepare(body, course)
        yield from body.start(course.approach)
    sequel = None
    if onward.then and body.undisturbed:
        sequel = plan_sequel(body.robot, course, seen, body.stance, onward.then)
    if sequel and sequel.at_once:
        yield from _set_off_for(body, sequel, course)
        sequel = body.sequel
    yield from body.finish(course.limb)
    return sequel


def depart(
    body: Body, course: Plan, seen: Percept, onward: Onward, sequel: Sequel | None
) -> Act[None]:
    """Once the fingers have done their part. With a sequel, it ends while arms still move."""
    try:
        if sequel and (yield from _go_on(body, course, sequel)):
            return
    except RearrangedError:
        return (yield from body.withdraw())
    rise = plan_rise(body.robot, course, seen, body.stance) if onward.hover else None
    yield from body.retreat(rise or course.retreat)
    body.hovering = rise is not None


def _go_on(body: Body, course: Plan, sequel: Sequel) -> Act[bool]:
    """False if the arm has yet to leave."""
    parks = sequel.course.limb is not course.limb
    if parks:
        yield from body.start(course.retreat)
    if not body.sequel:
        yield from _set_off_for(body, sequel, course)
    if not body.sequel:
        yield from body.finish(*body.robot.limbs)
        return parks
    held = body.percept.thing(course.hold.thing)
    if course.fact:
        yield from body.leave(course.limb, course.place.centre, IN_SIGHT)
    elif held and held.name in body.percept.world().held:
        # The camera has watched all the while, and only what the fingers felt is new.
        body.unchanged_since = body.percept.id
    return True


def _set_off_for(body: Body, sequel: Sequel, present: Plan) -> Act[None]:
    """Unless the forecast has lapsed by then, or is refused, which is no fault of this step."""
    try:
        if body.undisturbed and sequel.course.limb is not present.limb:
            yield from _prepare(body, sequel.course)
        yield from body.await_room(sequel.motion)
        if body.undisturbed:
            yield from body.start(sequel.motion)
            body.sequel = sequel
    except StoppedError:
        if body.stopped:
            raise


def _prepare(body: Body, course: Plan) -> Act[None]:
    yield from body.finish(course.limb)
    if course.fact is None:
        yield from body.spread(course.limb, course.spread)
