"""Dialogue as a faculty: lines and messages in, messages out."""

import math
import time
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from sal_ros.dialogue import halting, hearing, keeping, meeting, recovery
from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.line import Line
from sal_ros.dialogue.reports import Reports, report_drop, report_halt, report_outcome
from sal_ros.dialogue.utterances import UTTERANCES
from sal_ros.faculty import Faculty
from sal_ros.language import LanguageError
from sal_ros.language.stopping import stop_request
from sal_ros.language.words import MAX_LINE, check_line
from sal_ros.messages import Message
from sal_ros.messages.decision import Problem, Result, Step
from sal_ros.messages.dialogue import Command, Goal, Heard, Listening, Stop, Turn
from sal_ros.messages.envelope import Restarted
from sal_ros.messages.executor import Grip, Outcome
from sal_ros.messages.guard import Halted
from sal_ros.messages.memory import Erased, Lessons, Notice
from sal_ros.messages.perception import Percept
from sal_ros.robot.bodies import ARMS_ALONE, Bodies
from sal_ros.studies.study import NO_STUDY, Study

MAX_WAITING = 200


class Dialogue(Faculty):
    def __init__(
        self,
        *,
        connected: bool = True,
        remembers: bool = False,
        patience: float = 10.0,
        bodies: Bodies = ARMS_ALONE,
        study: Study = NO_STUDY,
    ) -> None:
        """Lines wait for the first percept and, if not yet `connected`, for `connect`.

        If it `remembers`, they also wait for the journal's lessons.
        `patience` is how many seconds another node may take over a reply.
        """
        self.talk = Conversation()
        self.talk.bodies, self.talk.study = bodies, study
        self.listening = False
        self.connected = connected
        self._remembers = remembers
        self._patience = patience
        self._latest = Line("")
        self._percept: Percept | None = None
        self._reports = Reports(self.talk)
        self._waiting: deque[Line] = deque()
        self._turns: list[Line] = []
        self._restarts: list[Restarted] = []
        """Those that the person has yet to be told of."""
        self._apart_since: float | None = None

    def is_stop(self, text: str) -> bool:
        return stop_request(self._line(text).text, self.talk.scene.names) is not None

    def hear(self, text: str, overtaken: Iterable[str] = ()) -> list[Message]:
        """Take one line from a person. If it is a stop, it drops the lines it has `overtaken`."""
        earlier, line = [*map(self._line, overtaken)], self._line(text)
        self._waiting += earlier
        self._turns += [*earlier, line]
        if (rest := stop_request(line.text, self.talk.scene.names)) is not None:
            with self._hearing(line):
                halting.halt(self.talk, rest)
            self._drop_waiting()
        elif len(self._turns) > MAX_WAITING:
            with self._hearing(line):
                self.talk.say("I have too many lines waiting; please say that again later")
            self.talk.outbox.append(self._turn(self._turns.pop()))
        else:
            self._waiting += hearing.parts(line, self.talk)
        return self._proceed()

    def connect(self) -> list[Message]:
        """Every node now hears every other."""
        self.connected = True
        return self._proceed()

    def receive(self, message: Message) -> list[Message]:
        talk = self.talk
        talk.line = self._turns[-1] if self._turns else Line("")
        if isinstance(message, Lessons):
            for complaint in talk.knowledge.restore(message):
                talk.say(complaint)
        request = talk.requests.get(message.id)
        if request and isinstance(message, request.reply):
            del talk.requests[message.id]
            with self._answering(request.line):
                request.then(message)
            return self._proceed()
        meeting.follow(message, talk)
        match message:
            case Percept():
                self._see(message)
            case Result() | Problem():
                self._reports.add(message)
            case Step():
                talk.step = message.operator
            case Outcome():
                talk.step = None
                report_outcome(message, talk)
            case Grip(held=False, position=None):
                report_drop(message, talk)
            case Halted():
                report_halt(message, talk, quietly=bool(self._restarts))
                self._drop_waiting()
            case Restarted(node="memory"):
                talk.say(message.reason)
            case Restarted():
                self.connected = False
                self._restarts.append(message)
                recovery.give_up(message, talk)
                self._drop_waiting()
            case Notice():
                talk.say(message.text)
            case Erased() if message.person == talk.speaker:
                talk.speaker, talk.last_moves, talk.guidance = "", (), None
                talk.knowledge.drafts.clear()
        return self._proceed()

    def status(self) -> list[Message]:
        return [Listening()] if self.listening else []

    def tick(self, now: float) -> list[Message]:
        self._reports.tick(now)
        if not self._restarts:
            self._apart_since = None
        elif self._apart_since is None:
            self._apart_since = now
        elif now - self._apart_since > recovery.PATIENCE:
            self._apart_since = math.inf
            self.talk.say(recovery.APART)
        for key, request in list(self.talk.requests.items()):
            if request.deadline is None or request.deadline > now + self._patience:
                request.deadline = now + self._patience
            elif now > request.deadline:
                del self.talk.requests[key]
                with self._answering(request.line):
                    self.talk.say(request.silence)
        return self._proceed()

    def _line(self, text: str) -> Line:
        line = Line(text[: MAX_LINE + 1])
        if len(text) <= MAX_LINE:
            line.reword(hearing.addressed(text, self.talk))
        return line

    def _see(self, percept: Percept) -> None:
        talk, self._percept = self.talk, percept
        for old, new in percept.renamed(talk.scene.things):
            keeping.rename(old.name, new.name, talk)
        talk.scene = talk.scene.seeing(percept.things, percept.facts)
        talk.knowledge.rulebook.follow(percept)
        talk.latest["percept"] = percept.id
        self._reports.see(percept)

    def _proceed(self) -> list[Message]:
        """Do all that can be done now, and return what is to be sent."""
        talk = self.talk
        informed = talk.knowledge.rulebook.known or not self._remembers
        sighted = self._percept or not talk.bodies.arms
        if self.connected and sighted and informed and not self.listening:
            self.listening = True
            talk.send(Listening())
        if self._restarts and self.connected and self.listening:
            self._recover()
        self._work()
        while self.connected and self.listening and self._waiting and not talk.requests:
            with self._hearing(line := self._waiting.popleft()):
                self._understand(line)
            self._work()
        if not (
            self._waiting
            or self._restarts
            or talk.requests
            or talk.errands.working
            or talk.trips.open
        ):
            talk.outbox += map(self._turn, self._turns)
            self._turns.clear()
        sent, talk.outbox = talk.outbox, []
        if any(isinstance(message, Goal | Command) for message in sent):
            return sent  # A stop voids only what has gone before it.
        # The guard must not wait behind anything else.
        return sorted(sent, key=lambda message: not isinstance(message, Stop))

    def _recover(self) -> None:
        restarts, self._restarts = self._restarts, []
        if not self._turns and any(restart.node == "dialogue" for restart in restarts):
            # Someone may be waiting for the end of a turn that the last life began.
            self._turns.append(Line(""))
        self.talk.line = self._turns[-1] if self._turns else Line("")
        recovery.resume(restarts, self.talk)

    def _understand(self, line: Line) -> None:
        talk = self.talk
        talk.previous, self._latest = self._latest, line
        line.rephrases = talk.previous.wording * talk.previous.puzzling
        check_line(line.text)
        any(utterance(line, talk) for utterance in UTTERANCES)

    def _work(self) -> None:
        """Send the goals that are due, after taking up what has waited for the robot to be idle."""
        talk = self.talk
        while talk.agenda and not (talk.busy or talk.pending or talk.requests):
            talk.line, job = talk.agenda.popleft()
            try:
                job()
            except LanguageError as refusal:
                talk.say(str(refusal))
                talk.agenda.clear()
        talk.outbox += talk.errands.due()

    def _turn(self, line: Line) -> Turn:
        return Turn(
            heard=line.typed,
            said=tuple(line.said),
            operators=tuple(line.operators),
            believed=self._percept.facts if self._percept else (),
            speaker=self.talk.speaker,
        )

    def _drop_waiting(self) -> None:
        """What was said before a stop must not start a motion after it."""
        while self._waiting:
            with self._hearing(self._waiting.popleft()):
                self.talk.say("I dropped an earlier line because of the stop")

    @contextmanager
    def _answering(self, line: Line) -> Iterator[None]:
        """Speak in this line's turn, and answer with the sentence of any LanguageError."""
        self.talk.line = line
        try:
            yield
        except LanguageError as refusal:
            line.refused = True
            self.talk.say(str(refusal))
        except Exception:
            # The node logs it and goes on, and this is sent with the next message.
            self.talk.say("Something went wrong in me, and I could not follow that")
            raise

    @contextmanager
    def _hearing(self, line: Line) -> Iterator[None]:
        """The same, and tell of the line ahead of all that it causes."""
        start = len(self.talk.outbox)
        try:
            with self._answering(line):
                yield
        finally:
            self.talk.outbox.insert(start, self._heard(line))

    def _heard(self, line: Line) -> Heard:
        return Heard(
            text=line.typed,
            meaning=line.meaning,
            speaker=self.talk.speaker,
            waited=time.monotonic() - line.arrived,
            trouble=line.trouble(asked_back=bool(self.talk.pending)),
            continues=line is self._latest and line.said is self.talk.previous.said,
            joint=line.joint,
        )
