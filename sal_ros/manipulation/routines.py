"""Carrying out an operator: plan, move, and make sure."""

import contextlib
import math
from dataclasses import replace
from itertools import islice

from sal_ros.innerese import Expr, conjuncts, name_of, spell, the
from sal_ros.language import english
from sal_ros.manipulation import handover
from sal_ros.manipulation.acts import Act, MishapError, RearrangedError
from sal_ros.manipulation.body import Body
from sal_ros.manipulation.changes import has_moved
from sal_ros.manipulation.layout import Layout
from sal_ros.manipulation.limb import Limb
from sal_ros.manipulation.picking import can_pick, rank_limbs, usable
from sal_ros.manipulation.planner import plan, plan_onward, tidy
from sal_ros.manipulation.plans import (
    Bounds,
    CrowdedError,
    Fact,
    Hold,
    ImpossibleError,
    Intention,
    Plan,
)
from sal_ros.manipulation.pushing import MOST_PUSHES, Push, clearings, plan_push
from sal_ros.manipulation.routes import MAX_ROUTES
from sal_ros.manipulation.standing import plan_standing
from sal_ros.manipulation.travel import PARK, Onward, approach, depart
from sal_ros.messages.executor import Grip
from sal_ros.messages.memory import Notice
from sal_ros.messages.perception import Percept
from sal_ros.world.handlings import handling_of, pushed_to
from sal_ros.world.relations import is_placement
from sal_ros.world.skills import is_step

LOOKS = 3
REPLANS = 3


def perform(body: Body, step: Intention, seen: Percept, then: Intention | None = None) -> Act[None]:
    """From what has just been seen. Ends once the senses confirm it.

    The arms start from rest, or from their way to this step; and may set off for the one after.
    Raises ImpossibleError, MishapError or StoppedError.
    """
    for _ in range(REPLANS):
        try:
            return (yield from _attempt(body, step, seen, then))
        except RearrangedError:
            seen = body.percept
        except MishapError:
            yield from body.withdraw()
            raise
    raise MishapError("things keep being moved")


def _attempt(body: Body, step: Intention, seen: Percept, then: Intention | None) -> Act[None]:
    operator, want, bounds = step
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
    if want[:1] == ("give",):
        handover.place_of(body.robot)  # Nothing is fetched in vain.
    if handling_of(operator):
        return (yield from _handle(body, operator, (yield from _tidied(body, seen)), bounds))
    course = body.sequel.course if body.sequel else None
    if body.hovering and is_step(operator):
        course = plan_onward(body.robot, operator, seen, body.stance, want, bounds)
    if course is None:
        course, seen = yield from _plan_parked(body, step, seen)
    onward = Onward(_is_followed(course, want, seen), then)
    if course.fact:
        yield from _place(body, course, course.fact, seen, onward)
    else:
        yield from _pick(body, course, seen, onward)
    if course.relay and course.fact:
        pick = Intention(("pick", course.fact[1]), want, Bounds(hand=course.relay.gripper))
        yield from perform(body, pick, (yield from body.look()))
        yield from perform(body, step, (yield from body.look()), then)


def _plan_parked(body: Body, step: Intention, seen: Percept) -> Act[tuple[Plan, Percept]]:
    """Park the arms and make room, as far as there is need, and plan for what is then seen."""
    operator, want, bounds = step
    if body.hovering:
        # That ends the last step, so this one may still be refused as having moved nothing.
        seen, body.moved = (yield from _tidied(body, seen)), False
    try:
        course = plan(body.robot, operator, seen, body.stance, want, bounds)
        if not course.tidying:
            return course, seen
        seen = yield from _tidied(body, seen)
    except CrowdedError:
        seen = yield from _make_room(body, operator[1], (yield from _tidied(body, seen)), bounds)
    return plan(body.robot, operator, seen, body.stance, want, bounds), seen


def _is_followed(course: Plan, want: Expr, seen: Percept) -> bool:
    """Whether the goal has a further placement, for which this arm may as well stay out."""
    if seen.skills:  # A lab's own machine may move next, and does not know of the arm.
        return False
    world = seen.world()
    left = [it for it in conjuncts(want) if is_placement(it) and not world.satisfies(it)]
    if course.fact is None:
        return any(spell(fact[1]) == course.place.name for fact in left)
    return not course.relay and any(fact[1] not in (course.fact[1], "nothing") for fact in left)


def _tidied(body: Body, seen: Percept) -> Act[Percept]:
    """Park the arms. If that moves them, look again: they may have hidden a change."""
    if not (motions := tidy(body.robot, seen, body.stance)):
        return seen
    for motion in motions:
        yield from body.move(motion)
    return (yield from body.look())


def _handle(body: Body, operator: Expr, seen: Percept, bounds: Bounds) -> Act[None]:
    """From the parked pose: one case for each entry of HANDLINGS."""
    layout, name = Layout(body.robot, seen, body.holds), operator[1]
    match operator[0]:
        case "give":
            yield from handover.give(body, operator, layout)
        case "receive":
            yield from handover.receive(body, operator, layout, usable(body.robot, bounds.hand))
        case "push":
            push = plan_push(layout, operator, rank_limbs(layout, name, (), bounds.hand), bounds)
            seen = yield from _push(body, push, layout)
            if (fact := pushed_to(operator)) and not seen.world().satisfies(fact):
                raise MishapError(f"{the(name)} did not end up {english.place(fact)}")
        case "stand-up":
            pick, place = plan_standing(
                layout, name, rank_limbs(layout, name, (), bounds.hand), bounds
            )
            assert place.fact
            yield from _pick(body, pick, seen)
            body.holds[pick.limb.name] = place.hold
            yield from _place(body, place, place.fact, seen)
            if (thing := body.percept.thing(place.hold.thing)) is None or thing.is_lying:
                raise MishapError(f"{the(name)} fell over again")


def _make_room(body: Body, name: Expr, seen: Percept, bounds: Bounds) -> Act[Percept]:
    """Push things until a grasp has room, if a few pushes can see to that, and look."""
    for _ in range(MOST_PUSHES + 1):
        layout = Layout(body.robot, seen, body.holds)
        limbs = rank_limbs(layout, name, (), bounds.hand)
        if can_pick(layout, name, limbs):
            break
        ways = islice(clearings(layout, name, limbs, bounds), MAX_ROUTES)
        if not (push := next((it for it, then in ways if can_pick(then, name, limbs)), None)):
            break
        pushed = the(push.name)
        yield Notice(
            goal=body.goal, text=f"I am pushing {pushed} aside, to make room for my fingers."
        )
        seen = yield from _push(body, push, layout)
    return seen


def _push(body: Body, push: Push, layout: Layout) -> Act[Percept]:
    thing, start = layout.find(push.name)
    yield from body.spread(push.limb, push.spread)
    yield from body.move(push.approach)
    yield from body.move(push.stroke)
    yield Grip(
        goal=body.goal,
        gripper=push.limb.gripper,
        thing=thing.id,
        held=False,
        position=push.end.centre,
    )
    yield from body.retreat(push.retreat)
    seen = yield from body.look()
    now = seen.thing(thing.id)
    if not (now and now.position):
        raise MishapError(f"I cannot see {the(push.name)} where I pushed it")
    if math.dist(now.position, push.end.centre) > math.dist(start.centre, push.end.centre) / 2:
        raise MishapError(f"{the(push.name)} did not go where I pushed it")
    return seen


def _pick(body: Body, course: Plan, seen: Percept, onward: Onward = PARK) -> Act[None]:
    limb, name = course.limb, the(course.place.name)
    thing = next(each for each in seen.things if each.id == course.hold.thing)
    yield body.go_for(limb, course.hold, thing)
    onward = PARK if thing.may_be_two else onward
    sequel = yield from approach(body, course, seen, onward)
    if not (yield from body.close(limb)):
        yield from body.release(limb, course.spread)
        yield from body.retreat(course.approach.backwards())
        raise MishapError(f"I missed {name}")
    yield body.take(limb, course.hold)
    yield from depart(body, course, seen, onward, sequel)
    if limb.name not in body.holds:
        raise MishapError(f"I dropped {name}")
    if thing.may_be_two:
        yield from _look_beneath(body, limb)


def _look_beneath(body: Body, limb: Limb) -> Act[None]:
    """See whether the lower half of what was lifted has stayed behind, and hold what is left."""
    yield from body.withdraw()
    seen = yield from body.look()
    hold = body.holds.get(limb.name)
    if hold and (thing := seen.thing(hold.thing)) and thing.size:
        load, height = hold.load, thing.size[2]
        centre, size = (*load.centre[:2], load.top - height / 2), (*load.size[:2], height)
        body.holds[limb.name] = Hold(hold.thing, replace(load, centre=centre, size=size))


def _place(
    body: Body, course: Plan, fact: Fact, before: Percept, onward: Onward = PARK
) -> Act[None]:
    relation, name, target = fact[:3]
    base = next((each for each in before.things if each.name == target and not each.fixed), None)
    sequel = yield from approach(body, course, before, onward)
    # Letting go over a thing that someone has taken away would be a fall.
    if base and relation in ("on", "in") and has_moved(base, (yield from body.look())):
        yield from body.retreat(course.approach.backwards())
        raise MishapError(f"{the(target)} is no longer where it was")
    if course.limb.name not in body.holds:
        yield from body.retreat(course.approach.backwards())
        raise MishapError(f"I dropped {the(name)}")
    spread = sequel.course.spread if sequel and sequel.course.limb is course.limb else course.spread
    yield from body.release(course.limb, spread, course.place.centre)
    yield from depart(body, course, before, onward, sequel)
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
        yield from body.withdraw()
    raise MishapError(trouble)


def _examine(body: Body, name: Expr, seen: Percept) -> Act[Percept]:
    """Hold a thing of unknown size over a free spot, to see how far it hangs below the fingers."""
    course = _somewhere(body, name, seen)
    for motion in (*course.tidying, course.approach):
        yield from body.move(motion)
    limb, hold = course.limb, course.hold
    thing = (yield from body.look()).thing(hold.thing)
    height = float(limb.hand(body.posture[limb.indices]).translation[2])
    yield from body.retreat(course.approach.backwards())
    if limb.name not in body.holds:
        raise MishapError(f"I dropped {the(name)}")
    if not (thing and thing.visible and thing.position and thing.size):
        raise ImpossibleError(f"I cannot see how far {the(name)} hangs down; please pull it out")
    size = (max(thing.size[:2]), hold.load.gap, thing.size[2])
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
