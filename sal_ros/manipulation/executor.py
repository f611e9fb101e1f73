"""The executor: one Outcome for every Step."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from sal_ros.faculty import Faculty
from sal_ros.innerese import Expr, the
from sal_ros.manipulation.acts import Act, MishapError, StoppedError
from sal_ros.manipulation.belongings import Belongings, Held
from sal_ros.manipulation.body import Body
from sal_ros.manipulation.dry_run import dry_run
from sal_ros.manipulation.layout import Layout
from sal_ros.manipulation.limb import Limb
from sal_ros.manipulation.motion import JointReading, Request
from sal_ros.manipulation.picking import reaches
from sal_ros.manipulation.plans import ImpossibleError, Intention
from sal_ros.manipulation.robot import Robot
from sal_ros.manipulation.routines import perform
from sal_ros.manipulation.waking import make_sure, wake
from sal_ros.messages import Message
from sal_ros.messages.decision import Imagined, Problem, Result, Step
from sal_ros.messages.dialogue import Cue, Goal
from sal_ros.messages.envelope import Restarted
from sal_ros.messages.executor import Grasping, Outcome, Reachable
from sal_ros.messages.guard import Arming, Halted, Paused, Squeezing, Verdict
from sal_ros.messages.memory import Reach
from sal_ros.messages.perception import Intrusion, Percept, Reminder
from sal_ros.world.things import Thing

REMEMBERED_IDS = 10_000
STOPPED = "I was stopped"
FRESH = 1.0
"""Seconds for which the look after one step does for the next."""
LONGEST_TICK = 1.0
"""A longer gap between ticks is a jump of the clock, or time spent planning, not waiting."""


class Executor(Faculty):
    def __init__(
        self, robot: Robot, submit: Callable[[Request], None], home: Path | None = None
    ) -> None:
        """`submit` sends a trajectory to the guard, whose Verdict comes back as a message.

        What the hands hold is kept under `home`, if there is one.
        """
        self._belongings = Belongings(home)
        self._body = Body(robot, submit)
        self._waiting: deque[Step] = deque()
        self._taken: deque[str] = deque(maxlen=REMEMBERED_IDS)
        self._voided: deque[str] = deque(maxlen=REMEMBERED_IDS)
        self._dry_run = False
        self._squeezing: dict[str, bool] | None = None
        self._awake = self._recovering = False
        self._doubtful: set[Limb] = set()
        """Hands that must be squeezed before anything else moves."""
        self._forgotten: tuple[Thing, ...] = ()
        """What perception believed before its last restart."""
        self._states: tuple[Expr, ...] = ()
        self._last = ("", -FRESH)
        """The id of the last Outcome, and when it was on the body's clock."""
        self._lapse: Problem | Result | None = None
        """Decision's word that no step comes for now."""
        self._now = 0.0
        self._work = self._serve()

    def receive(self, message: Message) -> Iterable[Message]:
        match message:
            case Step() if self._body.percept.world().skillset.offers(message.operator):
                pass  # The skills node's.
            case Step() if message.id not in self._taken:
                self._taken.append(message.id)
                self._waiting.append(message)
            case Percept():
                self._body.percept = message
                self._keep_hands()
            case Verdict():
                self._body.verdict = message
            case Paused():
                self._body.heed(message)
            case Intrusion():
                self._body.intrusion = message
                self._body.undisturbed &= message.is_empty
            case Cue() if message.goal == self._body.goal:
                self._body.cued = True
            case Goal() if message.goal != self._body.goal:
                self._body.superseded, self._body.undisturbed = True, False
            case Problem() | Result() if message.goal == self._body.goal:
                self._lapse = message
            case Halted():
                self._voided += message.voided
                self._recovering = False
                self._body.forget_motions()
                if self._body.goal in message.voided:
                    self._body.stopped = message.reason or STOPPED
            case Restarted() if message.node not in ("memory", "executor"):
                self._give_up(message)
                if message.node == "perception":
                    self._body.intrusion = Intrusion()
                if message.node == "perception" and self._body.percept.things:
                    self._forgotten = self._body.percept.things
                    self._states = self._body.percept.states
                    yield self._reminder()
            case Arming():
                self._dry_run = message.dry_run
            case Squeezing():
                self._squeezing = message.arms
            case Grasping():
                self._body.grasping.setdefault(message.arm, message)
            case Imagined():
                self._body.imagined = message
            case Reach():
                yield self._reachable(message)
        yield from self._advance()

    def status(self) -> Iterable[Message]:
        yield from self._body.grasping.values()
        if self._forgotten:
            yield self._reminder()
        if self._body.request:
            yield self._body.request

    def feel(self, reading: JointReading) -> Iterable[Message]:
        yield from self._body.feel(reading)
        yield from self._advance()

    def tick(self, now: float) -> Iterable[Message]:
        self._body.wall_clock += min(max(now - self._now, 0.0), LONGEST_TICK)
        self._now = now
        return self._advance()

    def _keep_hands(self) -> None:
        body = self._body
        if self._awake:
            things = {thing.id: thing for thing in body.percept.things}
            self._belongings.keep(
                {
                    limb.name: Held(
                        thing=thing,
                        depth=hold.depth,
                        gap=limb.gap(body.posture),
                        plain=hold.load.is_plain,
                    )
                    for limb in body.robot.limbs
                    if (hold := body.holds.get(limb.name)) and (thing := things.get(hold.thing))
                }
            )

    def _give_up(self, restart: Restarted) -> None:
        """End the present step and those that wait."""
        self._voided += [step.goal for step in self._waiting]
        self._body.stopped, self._recovering = restart.reason, True
        self._body.forget_motions()
        if restart.node == "guard":
            self._body.forgo_verdict()
            # The guard leads such fingers point by point, and may have left them short.
            self._doubtful |= {
                limb
                for limb in self._body.robot.limbs
                if limb.arm.gripper.kind == "forward" and limb.name in self._body.holds
            }

    def _reminder(self) -> Reminder:
        """With the hands as they are now, and what is in them even if it had been lost to sight."""
        body, things = self._body, {thing.name: thing for thing in self._forgotten}
        missing = {hold.thing for hold in body.holds.values()} - {t.id for t in self._forgotten}
        things |= {g.thing.name: g.thing for g in body.grasping.values() if g.thing.id in missing}
        full = [limb for limb in body.robot.limbs if limb.name in body.holds]
        held = tuple((limb.gripper, body.holds[limb.name].thing) for limb in full)
        return Reminder(things=tuple(things.values()), held=held, states=self._states)

    def _advance(self) -> Iterator[Message]:
        try:
            while (message := next(self._work)) is not None:
                yield message
        except Exception:
            # The node survives an error, but a generator does not.
            self._work = self._serve()
            raise

    def _serve(self) -> Act[None]:
        body = self._body
        while True:
            # Not left to the first step: nobody can ask for one about a thing that is lost.
            if body.percept.things and not (self._squeezing is None or body.senses.posture is None):
                body.stopped = ""
                with suppress(ImpossibleError, StoppedError):
                    yield from self._wake()
            lapse, self._lapse = self._lapse, None
            if lapse and body.sequel:
                # No hand is left around a thing that it will not take.
                body.begin(lapse)
                with suppress(StoppedError):
                    yield from body.withdraw()
            while self._waiting:
                yield from self._carry_out(self._waiting.popleft())
            yield None

    def _wake(self) -> Act[None]:
        if not self._awake:
            self._doubtful |= yield from wake(
                self._body, self._squeezing or {}, self._belongings.by_arm
            )
            self._awake = True

    def _carry_out(self, step: Step) -> Act[None]:
        self._body.begin(step)
        self._lapse = None
        reason, mishap = "", False
        try:
            if step.goal in self._voided:
                raise StoppedError(STOPPED)
            yield from self._perform(step)
        except (ImpossibleError, MishapError, StoppedError) as failure:
            reason, mishap = str(failure), isinstance(failure, MishapError)
            self._body.sequel = None
        except Exception:
            yield self._outcome(step, "something went wrong in my executor; its log says what")
            raise
        # Decision may not have heard of the restart yet, and would try again or ask for help.
        with suppress(ImpossibleError):
            yield from self._body.until(lambda: not self._recovering, STOPPED)
        self._body.slipped.clear()
        yield self._outcome(step, reason, mishap)

    def _outcome(self, step: Step, reason: str, mishap: bool = False) -> Outcome:
        body = self._body
        self._last = (step.id, body.senses.clock)
        outcome = Outcome.of(step, reason, body.moved or mishap)
        return outcome.model_copy(update={"seen": "" if reason else body.unchanged_since})

    def _perform(self, step: Step) -> Act[None]:
        body = self._body
        intention = Intention.of(step)
        then = Intention.after(step)
        if sequel := body.sequel:
            if body.undisturbed and sequel.is_for(intention, body.percept):
                return (yield from perform(body, intention, body.percept, then))
            # That ends the last step, so this one may still be refused as having moved nothing.
            yield from body.withdraw()
            body.moved, self._last = False, ("", -FRESH)
        yield from body.come_to_rest()
        body.forget_motions()
        yield from self._wake()
        if self._dry_run:
            yield from dry_run(body, step, (yield from body.look()))
            return
        for limb in body.robot.limbs:
            if limb in self._doubtful:
                yield from make_sure(body, limb)
                self._doubtful.remove(limb)
        # Decision has just looked, to choose this step.
        is_fresh = body.percept.after == self._last[0] and body.senses.clock < self._last[1] + FRESH
        seen = body.percept if is_fresh and not body.moved else (yield from body.look())
        body.undisturbed = body.intrusion.is_empty and not body.superseded
        yield from perform(body, intention, seen, then)

    def _reachable(self, reach: Reach) -> Reachable:
        body = self._body
        layout = Layout(body.robot, body.percept, body.holds)
        holder = layout.holder(reach.thing)
        try:
            grippers = tuple(
                limb.gripper
                for limb in body.robot.limbs
                if (limb.name == holder if holder else reaches(limb, layout, reach.thing))
            )
            reason = "" if grippers else f"{the(reach.thing)} is out of my reach"
        except ImpossibleError as refusal:
            grippers, reason = (), str(refusal)
        return Reachable(id=reach.id, thing=reach.thing, grippers=grippers, reason=reason)
