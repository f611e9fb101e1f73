"""Runs the scripts: does what each yields, and takes it up again with what it waits for."""

import math
from collections.abc import Container
from dataclasses import dataclass
from typing import Any

from sal_ros.dialogue.agenda import MAX_STAGES, ActiveGoal, Job, titles
from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.line import Line
from sal_ros.dialogue.script import (
    Advise,
    Ask,
    Await,
    Claim,
    Cued,
    Ends,
    Halt,
    Lapsed,
    Release,
    Request,
    Resume,
    Script,
    Work,
)
from sal_ros.language.intents import Part
from sal_ros.language.words import Words
from sal_ros.language.writer import say, verdict_of
from sal_ros.messages import Message, new_id
from sal_ros.messages.dialogue import Cue, Expecting, Gesture, Help, Said, Stop
from sal_ros.reply import RefusedError, Reply


@dataclass
class _Awaited:
    job: Job
    request: Request
    deadline: float | None = None


class Scheduler:
    def __init__(self, talk: Conversation) -> None:
        self._talk = talk
        self._agenda = talk.agenda
        self._awaited: dict[str, _Awaited] = {}
        self.asking: Job | None = None
        """The script whose question is open."""
        self.outbox: list[Message] = []

    @property
    def blocked(self) -> bool:
        """Whether later lines must wait for another node's reply."""
        return any(awaited.request.silence for awaited in self._awaited.values())

    @property
    def idle(self) -> bool:
        pausing = any(job.pause is not None for job in self._agenda.jobs)
        return not (self._awaited or self._agenda.working or pausing)

    @property
    def stops(self) -> list[Message]:
        """Those that the guard has not answered."""
        sent = (awaited.request.message for awaited in self._awaited.values())
        return [message for message in sent if isinstance(message, Stop)]

    def start(self, script: Script[Any], line: Line) -> None:
        self.advance(Job(script, line), None)

    def advance(self, job: Job, value: Any) -> None:
        """Run a script until it waits or ends, and then any whose turn that brings."""
        error: RefusedError | None = None
        try:
            while True:
                job.waiting = job.script.throw(error) if error else job.script.send(value)
                try:
                    value, error = None, None
                    if self._perform(job):
                        break
                except RefusedError as refusal:
                    error = refusal
        except (StopIteration, Lapsed):
            self._leave(job)
        except RefusedError as refusal:
            self._talk.now.trouble = self._talk.now.trouble or "refused"
            job.line.ends("failed" if job.line.operators else "refused")
            self.say(refusal.reply, job.line)
            self._leave(job)
        except Exception:
            # The node logs it and goes on, and this is sent with the next message.
            job.line.ends("refused")
            self.say(Reply("internal-error"), job.line)
            self._leave(job)
            raise
        self._take_turns()

    def signal(self, line: Line, said: Words | None = None) -> bool:
        """Whether a script was waiting for what has been `said` or, if nothing, for this scene."""
        for job in (job for job in self._agenda.jobs if job.is_parked):
            cue, sight = job.waiting.cue, job.waiting.sight
            if (sight and sight()) if said is None else (cue and cue(said)):
                job.line.waits, job.line, job.waiting = None, line, Claim(job.stages)
                self._agenda.jobs.remove(job)
                self._agenda.jobs.append(job)
                self._take_turns()
                return True
        return False

    def say(self, reply: Reply, line: Line, goal: str = "", expects: Expecting = "") -> None:
        line.said.append(say(reply, self._talk.scope, self._talk.study.explaining))
        self.send(Said(text=line.said[-1], goal=goal, expects=expects))
        if self._talk.bodies.humanoid and (verdict := verdict_of(reply)) is not None:
            self.send(Gesture(verb="nod" if verdict else "shake"))

    def send(self, message: Message) -> None:
        if "speaker" not in message.model_fields_set:
            message = message.model_copy(update={"speaker": self._talk.speaker})
        self._talk.knowledge.standing.follow(message)
        self.outbox.append(message)

    def answer(self, part: Part, line: Line) -> bool:
        """Whether the part answers the open question. If not, that lapses."""
        if not (job := self.asking):
            return False
        self.asking, job.line.waits, job.line = None, None, line
        value = job.waiting.accept(part)
        self.advance(job, value)
        return value is not None

    def deliver(self, message: Message) -> bool:
        """Whether the message is a reply that a script waited for."""
        awaited = self._awaited.get(message.id)
        if not (awaited and isinstance(message, awaited.request.reply)):
            return False
        del self._awaited[message.id]
        self.advance(awaited.job, message)
        return True

    def tick(self, now: float, patience: float) -> None:
        for job in list(self._agenda.jobs):
            if job.pause is not None:
                # The clock may have jumped back.
                job.deadline = min(job.deadline or math.inf, now + job.pause)
                if now >= job.deadline:
                    self.advance(job, None)
        for key, awaited in list(self._awaited.items()):
            if awaited.deadline is None or awaited.deadline > now + patience:
                awaited.deadline = now + patience
            elif awaited.request.silence and now > awaited.deadline:
                del self._awaited[key]
                awaited.job.script = _refusing(awaited.request.silence)
                self.advance(awaited.job, None)

    def interrupt(self, voided: Container[str] | None = None) -> None:
        """Drop all that could still lead to a motion, but keep the orders for a "carry on"."""
        agenda = self._agenda
        if self.asking:
            self.asking.line.waits = None
        self.asking = None
        for key, awaited in list(self._awaited.items()):
            if not isinstance(awaited.request.message, Stop):
                self._awaited.pop(key).job.line.ends("stopped")
        for job in agenda.jobs:
            job.line.ends("stopped")
            job.line.waits = None
        agenda.stopped = [job for job in agenda.jobs if titles(job.stages)] or agenda.stopped
        agenda.jobs = []
        agenda.watch.awake.clear()
        self._abandon(voided)

    def _take_turns(self) -> None:
        due = (it for it in self._agenda.jobs if isinstance(it.waiting, Claim))
        if waiting := next(filter(self._agenda.has_turn, due), None):
            self.advance(waiting, None)

    def _perform(self, job: Job) -> bool:
        """Do what the script has yielded, and say whether it must wait. Raises RefusedError."""
        match effect := job.waiting:
            case Reply():
                self.say(effect, job.line, effect.parts.get("goal", ""))
            case Message():
                self.send(effect)
            case Ask():
                self.say(effect.question, job.line, expects=effect.expects)
                if not effect.optional:
                    job.line.waits = "proposed" if effect.expects == "verdict" else "asked"
                self.asking = job if effect.accept else self.asking
                return bool(effect.accept)
            case Request():
                self._awaited[effect.message.id] = _Awaited(job, effect)
                self.send(effect.message)
                return True
            case Work():
                goal = effect.goal()
                self._agenda.active_goals[goal.goal] = ActiveGoal(goal, effect, job, job.line)
                self.send(goal)
                return True
            case Await():
                job.deadline, job.line.waits = None, "asked" if job.is_parked else None
                return True
            case Claim():
                return self._join(job, effect)
            case Advise() if (active := self._agenda.stuck) and active.problem:
                self.send(Help(id=active.problem.id, goal=active.goal.goal, step=effect.step))
                active.problem = active.line.waits = None
                active.line = active.job.line = job.line
            case Cued() if active := self._agenda.offering:
                self.send(Cue(goal=active.goal.goal))
                active.offering, active.line.waits = False, None
                active.line = active.job.line = job.line
            case Ends():
                job.line.ends(effect.status)
            case Release():
                self._leave(job)
            case Halt():
                if self._agenda.jobs:
                    job.line.ends("stopped")
                self.interrupt()
            case Resume():
                self._resume(job.line)
        return False

    def _join(self, job: Job, claim: Claim) -> bool:
        agenda = self._agenda
        if len(agenda.stages) + len(claim.stages) > MAX_STAGES:
            raise RefusedError("too-much-to-do")
        if claim.replacing:
            replaced = [other for other in agenda.jobs if other.needs_arms or other.is_parked]
            begun = [it for it in replaced if it.stages and it.stages[0].execution]
            agenda.stopped = begun or agenda.stopped
            for other in replaced:
                other.line.ends("stopped")
                other.line.waits = None
                self._leave(other)
            self._abandon(None)
        job.stages = claim.stages
        agenda.jobs.append(job)
        return not agenda.has_turn(job)

    def _resume(self, line: Line) -> None:
        """Each stopped script asks again for what it was waiting for."""
        stopped, self._agenda.stopped = self._agenda.stopped, []
        for job in stopped:
            job.script, job.line = _again(job.script, job.waiting), line
            job.waiting = Claim(job.stages)
            self._agenda.jobs.append(job)

    def _leave(self, job: Job) -> None:
        if job in self._agenda.jobs:
            self._agenda.jobs.remove(job)
        self._awaited = {key: it for key, it in self._awaited.items() if it.job is not job}

    def _abandon(self, goals: Container[str] | None) -> None:
        """These goals, or all, stay open only for their Results."""
        for key, active in self._agenda.active_goals.items():
            if goals is None or key in goals:
                active.problem, active.abandoned = None, True


def _refusing(reply: Reply) -> Script[None]:
    yield from ()
    raise RefusedError.of(reply)


def _again(script: Script[Any], effect: Any) -> Script[None]:
    """The rest of a script, from the effect that it was stopped at."""
    if isinstance(effect, Request):
        fresh = {"id": new_id(), "goal": effect.message.goal and new_id()}
        effect = Request(effect.message.model_copy(update=fresh), effect.reply, effect.silence)
    value = None if isinstance(effect, Claim) else (yield effect)
    while True:
        try:
            effect = script.send(value)
        except StopIteration:
            return
        value = yield effect
