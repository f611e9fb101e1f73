"""Tell the person how their goals are going."""

import math
from collections import deque

from sal_ros.dialogue.agenda import ActiveGoal, titles
from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.line import Line
from sal_ros.dialogue.scheduler import Scheduler
from sal_ros.innerese import Expr, conjuncts, spell
from sal_ros.messages.decision import Problem, Result
from sal_ros.messages.dialogue import Help
from sal_ros.messages.executor import Grip, Offering, Outcome
from sal_ros.messages.perception import Percept
from sal_ros.reply import Reply
from sal_ros.world.handlings import handling_of
from sal_ros.world.relations import is_lateral, is_placement
from sal_ros.world.skills import effect_of, is_step, moved_in

SIGHT_DELAY = 2.0
"""Seconds to wait for the percept that a report rests on."""


class Reports:
    """Holds each Result or Problem until the percept that caused it has come too.

    They have different senders, so the report can overtake it, and the turn would then end on
    what the robot believed before it moved.
    """

    def __init__(self, talk: Conversation, scheduler: Scheduler) -> None:
        self._talk, self._scheduler = talk, scheduler
        self._active_goals = talk.agenda.active_goals
        self._percepts: deque[str] = deque(maxlen=256)
        self._held: deque[Result | Problem] = deque()
        self._deadline = math.inf
        self._dropped = False
        """A drop has been told, so the failure of its step need not be."""
        self.wanted: tuple[Expr, ...] = ()
        """The facts of the latest goal that was met."""

    def see(self, percept: Percept) -> None:
        self._percepts.append(percept.id)
        self._release()

    def add(self, report: Result | Problem) -> None:
        self._held.append(report)
        self._release()

    def tick(self, now: float) -> None:
        if self._held:
            # The clock may have jumped back.
            self._deadline = min(self._deadline, now + SIGHT_DELAY)
            self._release(late=now > self._deadline)

    def outcome(self, outcome: Outcome) -> None:
        """Only a mishap is told at once."""
        told, self._dropped = self._dropped, False
        world = self._talk.world
        handling = handling_of(outcome.operator)
        is_skill = world.skillset.offers(outcome.operator) or handling
        if not (active := self._active_goals.get(outcome.goal)) or not (
            is_skill or is_step(outcome.operator)
        ):
            return
        if active.offering:
            active.offering, active.line.waits = False, None
        if outcome.moved and active.work.deed in (deeds := self._talk.deeds):
            # Another order may have come and gone while this one waited.
            deeds.remove(active.work.deed)
            deeds.append(active.work.deed)
        if handling:
            moved = outcome.operator[1:2] if outcome.moved else ()
            active.work.deed.moved |= dict.fromkeys(world.ids(moved))
        elif is_skill and outcome.done:
            active.work.deed.moved |= dict.fromkeys(world.ids(outcome.operator[1:]) or [""])
        elif outcome.moved or outcome.done:
            effect = effect_of(outcome.operator)
            thing = self._talk.world[moved_in(effect)].id
            active.work.deed.moved[thing] = None
            if effect[0] == "holding" and effect not in conjuncts(active.goal.want):
                self._talk.unasked.add(thing)
        if outcome.done:
            active.completed.append(outcome.operator)
            active.work.deed.operators.append(outcome.operator)
        elif outcome.moved and not (active.abandoned or told or handling):
            failure = Reply("step-failed", step=outcome.operator, reason=outcome.reason)
            self._scheduler.say(failure, active.line, outcome.goal)

    def offer(self, offering: Offering) -> None:
        if (active := self._active_goals.get(offering.goal)) and not active.abandoned:
            active.offering, active.line.waits = True, "asked"
            active.line.operators += active.completed[active.reported :]
            active.reported = len(active.completed)
            reply = Reply(f"ready-to-{spell(offering.operator[0])}", thing=offering.operator[1])
            self._scheduler.say(reply, active.line, offering.goal, "answer")

    def drop(self, grip: Grip, line: Line) -> None:
        """A thing can slip between two steps, where no Outcome would tell of it."""
        line = next((active.line for active in self._active_goals.values()), line)
        fallen, self._dropped = self._talk.world.with_ids([grip.thing]), True
        reply = Reply("dropped", things=fallen) if fallen else Reply("dropped-something")
        self._scheduler.say(reply, line, grip.goal)

    def result(self, result: Result) -> None:
        active = self._take_up(result)
        self._active_goals.pop(result.goal, None)
        line = active.line if active else Line("")
        if result.status == "done":
            line.ends("done")
            self.wanted = conjuncts(result.want)
            if result.operators or not (active and active.work.quiet):
                told, goal = self._achieved(result), active and active.goal
                if (
                    goal
                    and goal.spots[1:]
                    and not goal.memories
                    and len({it[2] for it in self.wanted}) == 1
                ):
                    told = Reply("exchanged", **told.parts)
                self._scheduler.say(told, line, result.goal)
        elif result.status == "declined":
            line.ends("failed" if result.operators or line.operators else "refused")
            task = (active and active.work.title) or Reply("goal", want=result.want)
            self._scheduler.say(Reply("cannot", task=task, reason=result.reason), line, result.goal)
            if active and (rest := titles(active.job.stages[1:])) and not active.abandoned:
                self._scheduler.say(Reply("so-not", tasks=rest), line, result.goal)
        else:
            line.ends("stopped")
        awaited = active and active.job.waiting is active.work and not active.abandoned
        if active and awaited and active.job in self._talk.agenda.jobs:
            self._scheduler.advance(active.job, result.status == "done")

    def _achieved(self, result: Result) -> Reply:
        """A place that was cleared says nothing of where its things went, so that is added."""
        world, facts = self._talk.world, tuple(it for it in conjuncts(result.want) if it[1:])
        if not result.operators:
            return Reply("already", facts=facts)
        if any(fact[1] == "nothing" for fact in facts):
            moved = (step[1] for step in result.operators if step[0] == "pick")
            facts += tuple(filter(None, map(world.whereabouts, dict.fromkeys(moved))))
        wanted = {moved_in(fact) for fact in facts}
        kept = [it for it in world.held if world[it].id in self._talk.unasked and it not in wanted]
        return Reply(
            "achieved", facts=(*dict.fromkeys(facts), *(("holding", "i", it) for it in kept))
        )

    def _problem(self, problem: Problem) -> None:
        """Externalize: the state, the goal and the memories, and then the request."""
        active = self._take_up(problem)
        if not active or active.abandoned:
            return
        if active.work.steps and not (problem.operators or active.advised):
            active.advised = True
            self._scheduler.send(Help(id=problem.id, goal=problem.goal, step=active.work.steps))
            return
        active.problem, active.line.waits = problem, "asked"
        state = [fact for fact in problem.facts if is_placement(fact) and not is_lateral(fact)]
        state += self._talk.world.skillset.changing(self._talk.world)
        reasons = [
            *([Reply("achieved", facts=state)] if state else []),
            Reply("wanting", want=problem.want),
            *(Reply("recalling", memory=memory) for memory in problem.memories),
            *([Reply("told", text=problem.reason)] if problem.reason else []),
        ]
        asking = Reply("stuck", reasons=reasons if self._talk.study.explaining else [])
        self._scheduler.say(asking, active.line, problem.goal, "answer")

    def _release(self, late: bool = False) -> None:
        while self._held and (late or self._held[0].seen in ("", *self._percepts)):
            self._deadline = math.inf
            report = self._held.popleft()
            if isinstance(report, Result):
                self.result(report)
            else:
                self._problem(report)

    def _take_up(self, report: Result | Problem) -> ActiveGoal | None:
        """Add the report's new operators to the turn that it belongs to."""
        self._talk.latest["report"] = report.id
        if active := self._active_goals.get(report.goal):
            active.line.operators += report.operators[active.reported :]
            active.reported = len(report.operators)
        return active
