"""Programs' lines. They are taken one at a time, so that each gets a result of its own."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from sal_ros.dialogue.faculty import Dialogue
from sal_ros.dialogue.line import Line
from sal_ros.innerese import write
from sal_ros.language.words import MAX_LINE
from sal_ros.language.writer import say
from sal_ros.messages import Message
from sal_ros.messages.decision import Step
from sal_ros.messages.dialogue import Said, Status, Stop, Turn
from sal_ros.messages.guard import Halted
from sal_ros.reply import Reply

MAX_WAITING = 100
MAX_SPEAKER = 60


@dataclass(frozen=True)
class Result:
    status: Status
    reason: str = ""
    """Why it is neither `done` nor `answered`, or what the robot asks."""
    said: tuple[str, ...] = ()
    operators: tuple[str, ...] = ()
    """The steps that the body completed, such as "(pick cup)"."""

    @property
    def ok(self) -> bool:
        return self.status in ("done", "answered")


@dataclass(eq=False)
class Call:
    text: str
    speaker: str
    finish: Callable[[Result], None]
    report: Callable[[str, str], None] = lambda said, step: None
    """Is given each thing that the robot says, or each step that it begins."""


class Callers:
    def __init__(self, dialogue: Dialogue) -> None:
        self._dialogue = dialogue
        self._waiting: deque[Call] = deque()
        self._lines: dict[Call, Line] = {}
        """One line at most, but for stops."""
        self._told: dict[Call, int] = {}
        self._speakers: tuple[str, str] | None = None
        """The caller, and whoever was speaking before."""
        self._own_stops: deque[str] = deque(maxlen=MAX_WAITING)
        self._in_the_way = False
        """The robot has asked one caller something, and the next call was made before that."""

    def add(self, call: Call) -> list[Message]:
        """Gives what dialogue sends. Each of those must be passed to `follow`."""
        if self._dialogue.is_stop(call.text):
            return self._hear(call)
        if len(self._waiting) >= MAX_WAITING:
            call.finish(Result("refused", say(Reply("too-many-lines"))))
        else:
            self._waiting.append(call)
        return self.proceed()

    def cancel(self, call: Call) -> list[Message]:
        """The robot stops if it has begun on this one. The other callers keep their places."""
        if call in self._waiting:
            self._waiting.remove(call)
            call.finish(Result("stopped", say(Reply("cancelled"))))
        sent = self._dialogue.hear("stop") if call in self._lines else []
        self._own_stops += (message.id for message in sent if isinstance(message, Stop))
        return sent

    def proceed(self) -> list[Message]:
        if not self._dialogue.connected:  # A node has been restarted.
            self._drop_waiting()
        if self._lines or not self._waiting:
            return []
        sent = self._dialogue.hear("never mind") if self._in_the_way else []
        self._in_the_way, call, talk = False, self._waiting.popleft(), self._dialogue.talk
        if name := " ".join(call.speaker.split())[:MAX_SPEAKER]:
            self._speakers = (name.title() if name.islower() else name, talk.speaker)
            talk.speaker = self._speakers[0]
        return sent + self._hear(call)

    def follow(self, message: Message) -> None:
        """Take note of a message that dialogue has sent or received."""
        match message:
            case Said():
                for call, line in self._lines.items():
                    for text in line.said[self._told[call] :]:
                        call.report(text, "")
                    self._told[call] = len(line.said)
            case Step() if active := self._dialogue.talk.agenda.active_goals.get(message.goal):
                for call in (it for it, line in self._lines.items() if line is active.line):
                    call.report("", write(message.operator))
            case Turn():
                for call in [it for it, line in self._lines.items() if line.id == message.id]:
                    self._end(call, message)
            case Halted() if message.id not in self._own_stops:
                self._drop_waiting()

    def _hear(self, call: Call) -> list[Message]:
        self._lines[call], self._told[call] = Line(call.text[: MAX_LINE + 1]), 0
        return self._dialogue.take(self._lines[call])

    def _end(self, call: Call, turn: Turn) -> None:
        del self._lines[call], self._told[call]
        talk = self._dialogue.talk
        if self._speakers and talk.speaker == self._speakers[0]:
            talk.speaker = self._speakers[1]
        self._speakers = None
        self._in_the_way = bool(self._waiting) and turn.status in ("asked", "proposed")
        reason = ""
        if turn.status not in ("done", "answered"):
            stopped = turn.status == "stopped" or not turn.said
            reason = say(Reply("was-stopped")) if stopped else turn.said[-1]
        call.finish(Result(turn.status, reason, turn.said, tuple(map(write, turn.operators))))

    def _drop_waiting(self) -> None:
        """What was asked before a stop must not start a motion after it."""
        while self._waiting:
            self._waiting.popleft().finish(Result("refused", say(Reply("dropped-line"))))
