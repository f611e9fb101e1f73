"""Dialogue as a faculty: lines and messages in, messages out."""

import math
import time
from collections import deque
from collections.abc import Iterable, Sequence

from sal_ros.dialogue import (
    halting,
    meeting,
    pointing,
    procedures,
    responding,
    standing_orders,
    syllabus,
)
from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.line import Line, Utterance
from sal_ros.dialogue.reports import Reports
from sal_ros.dialogue.scheduler import Scheduler
from sal_ros.dialogue.script import Script
from sal_ros.faculty import Faculty
from sal_ros.language.intents import Part
from sal_ros.language.reader import is_stop, read
from sal_ros.language.words import MAX_LINE, words_of
from sal_ros.messages import Message
from sal_ros.messages.console import Pointing, Retraction
from sal_ros.messages.decision import Problem, Result
from sal_ros.messages.dialogue import Command, Goal, Heard, Listening, Progress, Stop, Turn
from sal_ros.messages.envelope import Restarted
from sal_ros.messages.executor import Grip, Offering, Outcome
from sal_ros.messages.guard import Halted
from sal_ros.messages.memory import Erased, Lessons, Notice
from sal_ros.messages.perception import Percept
from sal_ros.reply import Reply
from sal_ros.robot.bodies import ARMS_ALONE, Bodies
from sal_ros.study import NO_STUDY, Study
from sal_ros.world.relations import is_lateral
from sal_ros.world.state import World

MAX_WAITING = 200
APART = 60.0
"""Seconds for the nodes to find each other after a restart."""
_PROGRESS = ("procedure", "steps", "step", "state")


class Dialogue(Faculty):
    def __init__(
        self,
        *,
        connected: bool = True,
        remembers: bool = False,
        patience: float = 10.0,
        bodies: Bodies = ARMS_ALONE,
        study: Study = NO_STUDY,
        has_language_model: bool = False,
    ) -> None:
        """Lines wait for the first percept and, if not yet `connected`, for `connect`.

        If it `remembers`, they also wait for the journal's lessons.
        `patience` is how many seconds another node may take over a reply.
        """
        self.talk = Conversation(bodies, study, has_language_model)
        self.listening = False
        self.connected = connected
        self._remembers = remembers
        self._patience = patience
        self._scheduler = Scheduler(self.talk)
        self._reports = Reports(self.talk, self._scheduler)
        self._recovery = halting.Recovery()
        self._percept: Percept | None = None
        self._seen = World()
        self._waiting: deque[tuple[Line, tuple[Part, ...]]] = deque()
        """Each line with what is left of it, which is nothing until it has been read."""
        self._turns: list[Line] = []
        self._apart_since: float | None = None
        self._progress = Progress()
        self._woke = True
        """Nobody has spoken since it started, or since any node restarted."""

    @property
    def alarm(self) -> float | None:
        """When the pause that it is in will be over, on the ticks' clock."""
        return next((it.deadline for it in self.talk.agenda.jobs if it.pause is not None), None)

    def is_stop(self, text: str) -> bool:
        return is_stop(text[: MAX_LINE + 1], self.talk.lexicon) is not None

    def hear(self, text: str, overtaken: Iterable[str] = ()) -> list[Message]:
        """Take one line from a person. If it is a stop, it drops the lines it has `overtaken`."""
        *earlier, line = [Line(it[: MAX_LINE + 1]) for it in (*overtaken, text)]
        return self.take(line, earlier)

    def take(self, line: Line, earlier: Sequence[Line] = ()) -> list[Message]:
        """The same, for whoever wants to follow what becomes of the line."""
        self._waiting += ((it, ()) for it in earlier)
        self._turns += [*earlier, line]
        if self.is_stop(line.text):
            start = self._begin(())
            self._run(responding.stop(line.text, self.talk), line)
            self._tell_of(line, line.text, start, None)
            self._drop_waiting()
        elif len(self._turns) > MAX_WAITING:
            self._refuse(line, Reply("too-many-lines"))
            self._scheduler.outbox.append(self._turn(self._turns.pop()))
        else:
            self._waiting.append((line, ()))
        return self._proceed()

    def connect(self) -> list[Message]:
        """Every node now hears every other."""
        self.connected = True
        return self._proceed()

    def receive(self, message: Message) -> list[Message]:
        talk, scheduler = self.talk, self._scheduler
        if isinstance(message, Lessons):
            for complaint in talk.knowledge.restore(message):
                self._say(complaint)
            talk.agenda.keep_only(talk.knowledge.tasks)
            talk.see(self._seen)
        if scheduler.deliver(message):
            return self._proceed()
        free = scheduler.idle and not (scheduler.asking or talk.agenda.jobs)
        self._run(meeting.follow(message, talk, free), self._line)
        match message:
            case Percept():
                self._see(message)
            case Result() | Problem():
                active = talk.agenda.active_goals.get(message.goal)
                stopped = isinstance(message, Result) and message.status == "stopped"
                if stopped and active and not active.abandoned:
                    # Decision's news of a stop can overtake the guard's own.
                    self._halt(Halted(voided=(message.goal,), reason=message.reason))
                self._reports.add(message)
            case Outcome():
                self._reports.outcome(message)
            case Offering():
                self._reports.offer(message)
            case Grip(held=False, position=None, taken=False):
                self._reports.drop(message, self._line)
            case Halted() if self._recovery.voided.isdisjoint(message.voided):
                self._halt(message)
            case Restarted(node="memory"):
                self._say(Reply("told", text=message.reason))
            case Restarted():
                self._give_up(message)
            case Pointing():
                self._run(pointing.point(message.thing, talk), self._line)
            case Retraction():
                self._run(syllabus.retract(message.key, talk), Line(""))
            case Notice():
                self._say(Reply("told", text=message.text))
            case Erased() if message.person == talk.speaker:
                talk.speaker, talk.previous, talk.lesson = "", Utterance(), None
                talk.knowledge.drafts.clear()
        return self._proceed()

    def status(self) -> list[Message]:
        pointed = [Pointing(thing=self.talk.pointed)] if self.talk.pointed else []
        under_way = [self._progress] if self._progress.steps else []
        return [Listening(), *pointed, *under_way] if self.listening else []

    def tick(self, now: float) -> list[Message]:
        self._reports.tick(now)
        if not self._recovery.restarts:
            self._apart_since = None
        elif self._apart_since is None:
            self._apart_since = now
        elif now - self._apart_since > APART:
            self._apart_since = math.inf
            self._say(Reply("apart"))
        self._scheduler.tick(now, self._patience)
        return self._proceed()

    @property
    def _line(self) -> Line:
        """The one in whose turn the robot says what nobody asked for."""
        return self._turns[-1] if self._turns else Line("")

    def _say(self, reply: Reply) -> None:
        self._scheduler.say(reply, self._line)

    def _run(self, script: Script[None], line: Line) -> None:
        self._scheduler.start(script, line)

    def _see(self, percept: Percept) -> None:
        talk, self._percept = self.talk, percept
        before, self._seen = self._seen, percept.world(self._seen)
        talk.agenda.watch.see(before, self._seen)
        talk.see(self._seen)
        talk.start = talk.start if talk.start and talk.start.things else talk.world
        talk.latest["percept"] = percept.id
        self._reports.see(percept)

    def _halt(self, halted: Halted) -> None:
        line = next((active.line for active in self.talk.agenda.active_goals.values()), self._line)
        busy = self._scheduler.asking or self.talk.agenda.jobs or not self._scheduler.idle
        watching = self.talk.is_watching
        self._scheduler.interrupt(halted.voided)
        if busy or halted.reason:
            self._run(self._recovery.tell_of(halted), line)
        if watching:
            self._scheduler.say(Reply("orders-asleep"), line)
        self._drop_waiting()

    def _give_up(self, restart: Restarted) -> None:
        """Nothing that was under way goes on. A new decision node has no goals to end."""
        self.connected = False
        self._recovery.restarts.append(restart)
        self._scheduler.interrupt()
        for active in (
            list(self.talk.agenda.active_goals.values()) if restart.node == "decision" else ()
        ):
            ended = active.goal.model_dump(include={"goal", "speaker", "want"})
            steps = tuple(active.completed)
            result = Result(**ended, status="stopped", reason=restart.reason, operators=steps)
            self._scheduler.outbox.append(result)
            self._reports.result(result)
        self._drop_waiting()

    def _proceed(self) -> list[Message]:
        """Do all that can be done now, and return what is to be sent."""
        talk, scheduler = self.talk, self._scheduler
        informed = talk.knowledge.standing.known or not self._remembers
        if self.connected and informed and (self._percept or not talk.bodies.arms):
            if not self.listening:
                self.listening = True
                scheduler.send(Listening())
            if self._recovery.restarts:
                self._recover()
        # Nouns take a few seconds. A line that comes during work may be an objection.
        early = self._percept and self._percept.describing and not talk.agenda.working
        while (
            self.connected and self.listening and self._waiting and not (scheduler.blocked or early)
        ):
            self._understand(*self._waiting.popleft())
        if self.connected and self.listening and not (self._waiting or early):
            self._watch()
        self._tell_progress()
        if scheduler.idle and not (self._waiting or self._recovery.restarts):
            scheduler.outbox += map(self._turn, self._turns)
            self._turns.clear()
        sent, scheduler.outbox = scheduler.outbox, []
        if any(isinstance(message, Goal | Command) for message in sent):
            return sent  # A stop voids only what has gone before it.
        # The guard must not wait behind anything else.
        return sorted(sent, key=lambda message: not isinstance(message, Stop))

    def _recover(self) -> None:
        if not self._turns and any(it.node == "dialogue" for it in self._recovery.restarts):
            # Someone may be waiting for the end of a turn that the last life began.
            self._turns.append(Line(""))
        # A guard that was down has missed these.
        self._scheduler.outbox += self._scheduler.stops
        self._woke = True
        self._run(self._recovery.resume(), self._line)

    def _watch(self) -> None:
        """Take up what waits for the scene to be so: a procedure, or else a standing order."""
        talk, scheduler = self.talk, self._scheduler
        scheduler.signal(self._line)
        teaching = talk.lesson and talk.lesson.is_under_way
        while talk.is_watching and scheduler.idle and not (scheduler.asking or talk.agenda.jobs):
            if teaching or not (script := standing_orders.due(talk)):
                return
            self._run(script, self._line)

    def _tell_progress(self) -> None:
        now = procedures.progress(self.talk)
        if any(getattr(now, it) != getattr(self._progress, it) for it in _PROGRESS):
            self._progress = now
            self._scheduler.send(now)

    def _understand(self, line: Line, rest: tuple[Part, ...]) -> None:
        """Take the line's first part, or all that must be taken together, and leave the others."""
        talk, scheduler = self.talk, self._scheduler
        parts = rest or read(line.text, talk.lexicon)
        start, taken, asked = self._begin(parts[0].words), 1, bool(scheduler.asking)
        try:
            self._run(pointing.take_up(talk), line)
            talk.agenda.watch.hear()
            if self._woke and talk.knowledge.orders and not parts[0].of_kind("wake"):
                scheduler.say(Reply("orders-asleep"), line)
            self._woke = False
            if scheduler.answer(parts[0], line):
                talk.now.meaning = talk.now.meaning or parts[0].kind
            elif not rest and scheduler.signal(line, words_of(line.text)):
                talk.now.meaning, taken = talk.now.meaning or "signal", len(parts)
            else:
                taken = responding.extent(parts, talk)
                self._run(responding.respond(parts[:taken], talk, asked), line)
        finally:
            typed = parts[0].text + "".join(it.joint + it.text for it in parts[1:taken])
            whole = not (rest or parts[taken:])
            self._tell_of(
                line, line.text if whole else typed, start, parts[0].joint if rest else None
            )
        if parts[taken:]:
            self._waiting.appendleft((line, parts[taken:]))

    def _begin(self, words: tuple[str, ...]) -> int:
        self.talk.previous, self.talk.now = self.talk.now, Utterance(words)
        return len(self._scheduler.outbox)

    def _tell_of(self, line: Line, text: str, start: int, joint: str | None) -> None:
        """Put a Heard ahead of all that its words have caused. A later part has a `joint`."""
        now = self.talk.now
        unclear = self._scheduler.asking and now.meaning is None
        heard = Heard(
            text=text,
            meaning=now.meaning,
            speaker=self.talk.speaker,
            waited=time.monotonic() - line.arrived,
            trouble=now.trouble or ("unclear" if unclear else ""),
            continues=joint is not None,
            joint=" " if joint is None else joint,
        )
        self._scheduler.outbox.insert(start, heard)

    def _turn(self, line: Line) -> Turn:
        world = self.talk.world
        met = (fact for fact in self._reports.wanted if is_lateral(fact) and world.satisfies(fact))
        facts = self._percept.facts if self._percept else ()
        return Turn(
            id=line.id,
            heard=line.text,
            said=tuple(line.said),
            operators=tuple(line.operators),
            believed=tuple(dict.fromkeys((*facts, *world.states, *self._seen.adjacencies, *met))),
            status=line.waits or line.status,
            speaker=self.talk.speaker,
        )

    def _refuse(self, line: Line, reply: Reply) -> None:
        line.ends("refused")
        start = len(self._scheduler.outbox)
        self._scheduler.say(reply, line)
        heard = Heard(text=line.text, speaker=self.talk.speaker, trouble="refused")
        self._scheduler.outbox.insert(start, heard)

    def _drop_waiting(self) -> None:
        """What was said before a stop must not start a motion after it."""
        while self._waiting:
            self._refuse(self._waiting.popleft()[0], Reply("dropped-line"))
