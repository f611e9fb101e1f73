"""The plan for the step that decision foresees, made while the present step runs.

An arm may go as far as that step's thing or spot. Its fingers wait until the step is really asked
for, so nothing is taken or let go on a forecast.
"""

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from sal_ros.manipulation.changes import is_rearranged
from sal_ros.manipulation.clearance import Clearance
from sal_ros.manipulation.layout import Layout
from sal_ros.manipulation.limb import Limb
from sal_ros.manipulation.motion import Trajectory
from sal_ros.manipulation.picking import serves, usable
from sal_ros.manipulation.planner import expected_after, plan, plan_onward, plan_rise
from sal_ros.manipulation.plans import ImpossibleError, Intention, Plan, Stance
from sal_ros.manipulation.robot import Robot
from sal_ros.manipulation.routes import CLOSE, WIDE
from sal_ros.manipulation.sweep import APART, Sweep
from sal_ros.manipulation.timing import overlaid, retimed
from sal_ros.messages.perception import Percept

ROOM = APART + 0.02
"""Metres between two arms' sweeps: a little more than the guard demands."""
AS_PLANNED = 0.006
"""Metres from where they were expected, within which things leave a plan its margins."""
OVERLAPS = (0.7, 0.5, 0.3, 0.0)
"""The shares of a rise during which the next approach may already be under way."""


@dataclass(frozen=True)
class Sequel:
    intention: Intention
    expected: Percept
    """How things should stand once the present step is done."""
    course: Plan
    motion: Trajectory
    """To where the course's approach ends: for the same arm, from where its fingers now work."""
    at_once: bool = False
    """It is for the other arm, which need not wait for this one to leave."""

    def is_for(self, step: Intention, seen: Percept) -> bool:
        """Whether that is the step that was foreseen, and things stand as was expected."""
        same = (step.operator, step.bounds) == (self.intention.operator, self.intention.bounds)
        names = {thing.id: thing.name for thing in self.expected.things}
        renamed = any(names.get(thing.id) != thing.name for thing in seen.things)
        return same and not (renamed or is_rearranged(self.expected, seen, AS_PLANNED))


def plan_sequel(
    robot: Robot, course: Plan, seen: Percept, stance: Stance, intention: Intention
) -> Sequel | None:
    """By the other arm, if that can work beside this one; or else by this one, without a halt."""
    if course.relay or course.hold.is_precarious:
        return None
    expected, after = expected_after(robot, course, seen, stance)
    other = None
    with suppress(ImpossibleError):
        other = _by_another(robot, course, expected, after, intention)
    if not (other and other.at_once):
        with suppress(ImpossibleError):
            return _by_the_same(robot, course, seen, expected, after, intention) or other
    return other


def _by_another(
    robot: Robot, course: Plan, expected: Percept, after: Stance, intention: Intention
) -> Sequel | None:
    operator, want, bounds = intention
    layout = Layout(robot, expected, after.holds)
    others = [it for it in usable(robot, bounds.hand) if it is not course.limb]
    if operator[0] == "pick":
        able = (it for it in others if serves(it, layout, operator[1], want))
        limb = next((it for it in able if it.name not in after.holds), None)
    else:
        able = (it for it in others if it.name == layout.holder(operator[1][1]))
        limb = next((it for it in able if not after.holds[it.name].guessed), None)
    if limb is None:
        return None
    if operator[0] == "pick":
        bounds = replace(bounds, hand=limb.gripper)
    found = plan(robot, operator, expected, after, want, bounds)
    leaving = sweep_of(robot, course.limb, course.retreat, after)
    at_once = not leaving.clears(sweep_of(robot, limb, found.approach, after), ROOM)
    return Sequel(intention, expected, found, found.approach, at_once)


def _by_the_same(
    robot: Robot, course: Plan, seen: Percept, expected: Percept, after: Stance, then: Intention
) -> Sequel | None:
    limb = course.limb
    gap = course.spread if course.fact else course.hold.load.gap
    down = Stance(limb.posed(after.posture, course.retreat.positions[0], gap), after.holds)
    # A fixed jaw steps aside by as much as the other opens, so it opens for one thing at a time.
    if (course.fact and limb.geometry.lean) or not (rise := plan_rise(robot, course, seen, down)):
        return None
    up = Stance(limb.posed(down.posture, rise.positions[-1]), after.holds)
    if not (found := plan_onward(robot, then.operator, expected, up, then.want, then.bounds)):
        return None
    if course.fact:
        found = replace(found, spread=(gap := max(gap, found.spread)))
    layout, posture = Layout(robot, expected, after.holds), limb.posed(down.posture, gap=gap)
    close = Clearance(robot, limb, posture, layout.solids, layout.loads, CLOSE)
    if course.fact and close.collides(rise.positions[0]) and gap > course.spread:
        return None
    if found.fact is None and close.collides(found.approach.positions[-1]):
        return None
    close.leaving(rise.positions[0]).leaving(found.approach.positions[-1])
    wide = Clearance(robot, limb, posture, layout.solids, layout.loads, WIDE)
    wide.leaving(rise.positions[-1])
    for share in OVERLAPS:
        overlap = share * min(rise.duration, found.approach.duration / 2)
        before, corner, rest = overlaid(rise, found.approach, overlap)
        if not (len(corner) > 1 and wide.obstacle_along(corner)):
            motion = retimed(limb, np.vstack([before, corner, rest]))
            if not close.obstacle_along(motion.positions):
                return Sequel(then, expected, found, motion)
    return None


def sweep_of(robot: Robot, limb: Limb, trajectory: Trajectory, stance: Stance) -> Sweep:
    hold = stance.holds.get(limb.name)
    return Sweep(robot, limb, trajectory, hold.reach if hold else 0.0)
