"""A dry run: a whole goal is planned in an imagined world, and the guard checks every motion."""

from collections.abc import Iterator

from sal_ros.innerese import Expr
from sal_ros.manipulation.acts import Act, StoppedError
from sal_ros.manipulation.body import Body
from sal_ros.manipulation.motion import Trajectory
from sal_ros.manipulation.planner import expected_after, plan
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
    bounds = Bounds.of(step)
    queue = [(operator, bounds) for operator in operators]
    stance, seconds = body.stance, 0.0
    deeds: list[tuple[Expr, str]] = []
    reason = "" if agrees and imagined.solved else "I would need help from there"
    try:
        while queue:
            operator, terms = queue.pop(0)
            if is_action(operator):
                raise ImpossibleError(f"my skill '{operator[0]}' comes next, and I call none now")
            course = plan(body.robot, operator, seen, stance, step.want, terms)
            for motion in _motions(course, stance):
                yield from body.submit(motion)
                seconds += motion.duration
            seen, stance = expected_after(body.robot, course, seen, stance)
            if course.fact:
                deeds.append((("place", course.fact), course.limb.my("arm")))
                if course.relay:
                    other = Bounds(hand=course.relay.gripper)
                    queue[:0] = [(("pick", course.fact[1]), other), (operator, bounds)]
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
