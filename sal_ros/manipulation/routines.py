"""Carrying out an operator: look, plan, move, and make sure."""

import contextlib
import math

from sal_ros.innerese import Expr
from sal_ros.manipulation.body import Act, Body, MishapError
from sal_ros.manipulation.layout import the
from sal_ros.manipulation.limb import Limb
from sal_ros.manipulation.planner import plan, tidy
from sal_ros.manipulation.plans import Fact, ImpossibleError, Plan
from sal_ros.messages.perception import Percept, Thing

SHIFTED = 0.02
"""A thing seen this many metres from where it was has been moved."""
LOOKS = 3


def perform(body: Body, operator: Expr, want: Expr, limb: Limb | None = None) -> Act[None]:
    """Ends once the senses confirm it. Raises ImpossibleError, MishapError or StoppedError."""
    yield from body.come_to_rest()
    seen = yield from body.look()
    course = plan(body.robot, operator, seen, body.stance, want, limb)
    if course.tidying:
        for motion in course.tidying:
            yield from body.move(motion)
        # The arms may have hidden a change.
        seen = yield from body.look()
        course = plan(body.robot, operator, seen, body.stance, want, limb)
    try:
        if course.fact is None:
            yield from _pick(body, course)
        else:
            yield from _place(body, course, course.fact, seen)
    except MishapError:
        yield from _withdraw(body)
        raise
    if course.relay and course.fact:
        yield from perform(body, ("pick", course.fact[1]), want, course.relay)
        yield from perform(body, operator, want)


def _pick(body: Body, course: Plan) -> Act[None]:
    limb, name = course.limb, f"the {course.place.name}"
    yield from body.spread(limb, course.spread)
    yield from body.move(course.approach)
    if not (yield from body.grip(limb, course.hold)):
        yield from body.release(limb, course.spread)
        yield from body.move(course.approach.backwards())
        raise MishapError(f"I missed {name}")
    yield from body.move(course.retreat)
    if limb.name not in body.holds:
        raise MishapError(f"I dropped {name}")


def _place(body: Body, course: Plan, fact: Fact, seen: Percept) -> Act[None]:
    relation, name, target = fact
    yield from body.move(course.approach)
    if course.limb.name not in body.holds:
        yield from body.move(course.approach.backwards())
        raise MishapError(f"I dropped {the(name)}")
    if _has_moved(_named(seen, target), _named(body.percept, target)):
        yield from body.move(course.approach.backwards())
        raise MishapError(f"{the(target)} is no longer where it was")
    yield from body.release(course.limb, course.spread, course.place.centre)
    yield from body.move(course.retreat)
    for _ in range(LOOKS):
        seen = yield from body.look()
        thing = _named(seen, name)
        if thing and thing.visible and fact in seen.facts:
            return
    if not (thing and thing.visible):
        raise MishapError(f"I cannot see {the(name)} where I put it")
    raise MishapError(f"{the(name)} did not stay {relation} {the(target)}")


def _withdraw(body: Body) -> Act[None]:
    """Clear the camera's view after a mishap. If that fails too, the mishap is still the news."""
    with contextlib.suppress(ImpossibleError, MishapError):
        for motion in tidy(body.robot, body.percept, body.stance):
            yield from body.move(motion)


def _named(percept: Percept, name: Expr) -> Thing | None:
    return next((thing for thing in percept.things if thing.name == name), None)


def _has_moved(before: Thing | None, now: Thing | None) -> bool:
    if before is None or before.fixed or before.position is None:
        return False
    return now is None or math.dist(before.position, now.position or before.position) > SHIFTED
