"""Carrying out an operator: plan, move, and make sure."""

import contextlib
from dataclasses import replace

from sal_ros.innerese import Expr, name_of, spell, the
from sal_ros.language import english
from sal_ros.manipulation.body import Act, Body, MishapError, RearrangedError, has_moved
from sal_ros.manipulation.layout import Layout
from sal_ros.manipulation.limb import Limb
from sal_ros.manipulation.motion import Trajectory
from sal_ros.manipulation.planner import plan, tidy
from sal_ros.manipulation.plans import UNBOUNDED, Bounds, Fact, Hold, ImpossibleError, Plan
from sal_ros.messages.perception import Percept

LOOKS = 3
REPLANS = 3


def perform(
    body: Body,
    operator: Expr,
    want: Expr,
    seen: Percept,
    limb: Limb | None = None,
    bounds: Bounds = UNBOUNDED,
) -> Act[None]:
    """From rest, and from what has just been seen. Ends once the senses confirm it.

    Raises ImpossibleError, MishapError or StoppedError.
    """
    for _ in range(REPLANS):
        with contextlib.suppress(RearrangedError):
            return (yield from _attempt(body, operator, want, seen, limb, bounds))
        seen = yield from body.look()
    raise MishapError("things keep being moved")


def _attempt(
    body: Body, operator: Expr, want: Expr, seen: Percept, limb: Limb | None, bounds: Bounds
) -> Act[None]:
    match operator:
        # A pick that was cut short with the fingers closed needs only to be finished.
        case ("pick", name) if Layout(body.robot, seen, body.holds).holder(name):
            if motions := tidy(body.robot, seen, body.stance):
                for motion in motions:
                    yield from body.move(motion)
                return
        # A mishap between two steps is still a mishap, and not a step that made no sense.
        case ("place", (_, name, *_)) if spell(name) in body.slipped:
            raise MishapError(f"I dropped {the(name)}")
        case ("place", (_, name, *_)):
            arm = Layout(body.robot, seen, body.holds).holder(name)
            if arm and body.holds[arm].guessed:
                seen = yield from _examine(body, name, seen)
    course = plan(body.robot, operator, seen, body.stance, want, limb, bounds)
    if course.tidying:
        for motion in course.tidying:
            yield from body.move(motion)
        # The arms may have hidden a change.
        seen = yield from body.look()
        course = plan(body.robot, operator, seen, body.stance, want, limb, bounds)
    try:
        if course.fact is None:
            yield from _pick(body, course, seen)
        else:
            yield from _place(body, course, course.fact, seen)
    except MishapError:
        yield from _withdraw(body)
        raise
    if course.relay and course.fact:
        pick = ("pick", course.fact[1])
        yield from perform(body, pick, want, (yield from body.look()), course.relay)
        yield from perform(body, operator, want, (yield from body.look()), bounds=bounds)


def _pick(body: Body, course: Plan, seen: Percept) -> Act[None]:
    limb, name = course.limb, the(course.place.name)
    thing = next(each for each in seen.things if each.id == course.hold.thing)
    yield body.go_for(limb, course.hold, thing)
    yield from body.spread(limb, course.spread)
    yield from body.move(course.approach)
    if not (yield from body.grip(limb, course.hold)):
        yield from body.release(limb, course.spread)
        yield from _retreat(body, course.approach.backwards())
        raise MishapError(f"I missed {name}")
    yield from _retreat(body, course.retreat)
    if limb.name not in body.holds:
        raise MishapError(f"I dropped {name}")
    if thing.may_be_two:
        yield from _look_beneath(body, limb)


def _look_beneath(body: Body, limb: Limb) -> Act[None]:
    """See whether the lower half of what was lifted has stayed behind, and hold what is left."""
    yield from _withdraw(body)
    seen = yield from body.look()
    hold = body.holds.get(limb.name)
    if hold and (thing := seen.thing(hold.thing)) and thing.size:
        load, height = hold.load, thing.size[2]
        centre, size = (*load.centre[:2], load.top - height / 2), (*load.size[:2], height)
        body.holds[limb.name] = Hold(hold.thing, replace(load, centre=centre, size=size))


def _place(body: Body, course: Plan, fact: Fact, before: Percept) -> Act[None]:
    relation, name, target = fact[:3]
    base = next((each for each in before.things if each.name == target and not each.fixed), None)
    yield from body.move(course.approach)
    # Letting go over a thing that someone has taken away would be a fall.
    if base and relation == "on" and has_moved(base, (yield from body.look())):
        yield from _retreat(body, course.approach.backwards())
        raise MishapError(f"{the(target)} is no longer where it was")
    if course.limb.name not in body.holds:
        yield from _retreat(body, course.approach.backwards())
        raise MishapError(f"I dropped {the(name)}")
    yield from body.release(course.limb, course.spread, course.place.centre)
    yield from _retreat(body, course.retreat)
    for _ in range(LOOKS):
        seen = yield from body.look()
        # A thing can be given a new name at any moment.
        thing = seen.thing(course.hold.thing)
        names = {old.name: new.name for old, new in seen.renamed(before.things)}
        meant = (relation, *(names.get(it, it) for it in fact[1:]))
        if not (thing and thing.visible):
            trouble = f"I cannot see {the(name)} where I put it"
        elif meant not in seen.facts and not seen.world().satisfies(meant):
            trouble = f"{the(name)} did not stay {english.place(fact)}"
        else:
            return
    raise MishapError(trouble)


def _examine(body: Body, name: Expr, seen: Percept) -> Act[Percept]:
    """Hold a thing of unknown size over a free spot, to see how far it hangs below the fingers."""
    course = _somewhere(body, name, seen)
    for motion in (*course.tidying, course.approach):
        yield from body.move(motion)
    limb, hold = course.limb, course.hold
    thing = (yield from body.look()).thing(hold.thing)
    height = float(limb.hand(body.posture[limb.indices]).translation[2])
    yield from _retreat(body, course.approach.backwards())
    if limb.name not in body.holds:
        raise MishapError(f"I dropped {the(name)}")
    if not (thing and thing.visible and thing.position and thing.size):
        raise ImpossibleError(f"I cannot see how far {the(name)} hangs down; please pull it out")
    size = (max(thing.size[:2]), hold.load.size[1], thing.size[2])
    load = replace(hold.load, centre=(0.0, 0.0, thing.position[2] - height), size=size)
    body.holds[limb.name] = Hold(hold.thing, load)
    return (yield from body.look())


def _somewhere(body: Body, name: Expr, seen: Percept) -> Plan:
    """A placement on any flat surface, by the hand that holds it. Raises ImpossibleError."""
    for surface in body.robot.profile.surfaces:
        with contextlib.suppress(ImpossibleError):
            fact = ("on", name, name_of(surface.name))
            return plan(body.robot, ("place", fact), seen, body.stance)
    raise ImpossibleError(f"I have no room to look at {the(name)}; please pull it out")


def _retreat(body: Body, motion: Trajectory) -> Act[None]:
    """Park, by another way if this one may no longer be clear."""
    try:
        yield from body.move(motion)
    except RearrangedError:
        yield from _withdraw(body)


def _withdraw(body: Body) -> Act[None]:
    """Clear the camera's view, if that can be done: a mishap before it is still the news."""
    with contextlib.suppress(ImpossibleError, MishapError):
        for motion in tidy(body.robot, body.percept, body.stance):
            yield from body.move(motion)
