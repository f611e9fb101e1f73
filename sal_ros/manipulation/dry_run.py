"""A dry run: a whole goal is planned in an imagined world, and the guard checks every motion."""

from collections.abc import Iterator
from dataclasses import replace

from sal_ros.innerese import Expr
from sal_ros.manipulation.body import Act, Body, StoppedError
from sal_ros.manipulation.limb import Limb
from sal_ros.manipulation.motion import Trajectory
from sal_ros.manipulation.planner import plan
from sal_ros.manipulation.plans import Bounds, ImpossibleError, Plan, Stance
from sal_ros.manipulation.timing import move_fingers
from sal_ros.messages.decision import Step
from sal_ros.messages.executor import DryRunReport
from sal_ros.messages.perception import Percept
from sal_ros.world.actions import is_action


def dry_run(body: Body, step: Step, seen: Percept) -> Act[None]:
    """Ends in StoppedError, since the goal cannot come about."""
    imagined = yield from body.imagine(step.want)
    agrees = imagined.operators[:1] == (step.operator,)
    operators = imagined.operators if agrees else (step.operator,)
    queue: list[tuple[Expr, Limb | None]] = [(operator, None) for operator in operators]
    stance, seconds = body.stance, 0.0
    deeds: list[tuple[Expr, str]] = []
    reason = "" if agrees and imagined.solved else "I would need help from there"
    try:
        while queue:
            operator, limb = queue.pop(0)
            if is_action(operator):
                raise ImpossibleError(f"my skill '{operator[0]}' comes next, and I call none now")
            course = plan(body.robot, operator, seen, stance, step.want, limb, Bounds.of(step))
            for motion in _motions(course, stance):
                yield from body.submit(motion)
                seconds += motion.duration
            seen, stance = _after(body, course, seen, stance)
            if course.fact:
                deeds.append((("place", course.fact), course.limb.my("arm")))
                if course.relay:
                    queue[:0] = [(("pick", course.fact[1]), course.relay), (operator, None)]
            else:
                deeds.append((operator, course.limb.my("arm")))
    except (ImpossibleError, StoppedError) as refusal:
        if body.stopped:
            raise
        reason = str(refusal)
    body.moved = False
    yield DryRunReport(goal=step.goal, deeds=tuple(deeds), seconds=seconds, reason=reason)
    yield from body.await_stop()


def _motions(course: Plan, stance: Stance) -> Iterator[Trajectory]:
    limb = course.limb
    spreading = move_fingers(limb, stance.posture, course.spread)
    yield from course.tidying
    if course.fact:
        yield from (course.approach, spreading)
    else:
        closing = move_fingers(limb, limb.posed(stance.posture, gap=course.spread), 0.0)
        yield from (spreading, course.approach, closing)
    yield course.retreat


def _after(body: Body, course: Plan, seen: Percept, stance: Stance) -> tuple[Percept, Stance]:
    """How things would stand once the plan had been carried out."""
    limb, posture = course.limb, stance.posture
    for each in body.robot.limbs:
        posture = each.posed(posture, each.parked)
    thing = next(thing for thing in seen.things if thing.id == course.hold.thing)
    facts = tuple(fact for fact in seen.facts if fact[1] != thing.name)
    holds = {arm: hold for arm, hold in stance.holds.items() if arm != limb.name}
    if course.fact is None:
        stance = Stance(limb.posed(posture, gap=0.0), holds | {limb.name: course.hold})
        return Percept(facts=facts, things=seen.things), stance
    place = course.place
    put = thing.model_copy(update={"position": place.centre, "size": place.size, "yaw": place.yaw})
    things = tuple(put if each is thing else each for each in seen.things)
    stance = replace(stance, posture=limb.posed(posture, gap=course.spread), holds=holds)
    return Percept(facts=(*facts, course.fact), things=things), stance
