"""An arm's way to a pick or a place, and away from it: to park, to hover, or to the next step."""

from typing import NamedTuple

from sal_ros.manipulation.body import Act, Body, RearrangedError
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
        yield from _set_off(body, course)
    sequel = None
    if onward.then and _may_foresee(body):
        sequel = plan_sequel(body.robot, course, seen, body.stance, onward.then)
    if sequel and sequel.at_once:
        body.sequel = sequel
        yield from _set_off(body, sequel.course)
    yield from body.finish(course.limb)
    return sequel


def depart(
    body: Body, course: Plan, seen: Percept, onward: Onward, sequel: Sequel | None
) -> Act[None]:
    """Once the fingers have done their part. With a sequel, it ends while arms still move."""
    if not (sequel and (body.sequel or _may_foresee(body))):
        rise = plan_rise(body.robot, course, seen, body.stance) if onward.hover else None
        yield from body.retreat(rise or course.retreat)
        body.hovering = rise is not None
        return
    try:
        yield from _go_on(body, course, sequel)
    except RearrangedError:
        yield from body.withdraw()


def _may_foresee(body: Body) -> bool:
    return body.undisturbed and not body.superseded


def _go_on(body: Body, course: Plan, sequel: Sequel) -> Act[None]:
    is_under_way, body.sequel = body.sequel, sequel
    if sequel.course.limb is course.limb:
        yield from body.start(sequel.motion)
    else:
        yield from body.start(course.retreat)
        yield from () if is_under_way else _set_off(body, sequel.course)
    if course.fact:
        yield from body.leave(course.limb, course.place.centre, IN_SIGHT)
    elif (held := body.percept.thing(course.hold.thing)) and held.name in body.percept.world().held:
        # The camera has watched all the while, and only what the fingers felt is new.
        body.unchanged_since = body.percept.id


def _set_off(body: Body, course: Plan) -> Act[None]:
    yield from body.finish(course.limb)
    if course.fact is None:
        yield from body.spread(course.limb, course.spread)
    yield from body.start(course.approach)
