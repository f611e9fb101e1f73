"""Dialogue as a faculty: lines and messages in, messages out.

To add a kind of utterance, write a function `(line, talk) -> bool` that acts on a line of its kind
and says whether it was one, and list it in UTTERANCES. It may raise LanguageError, whose sentence
is then the answer. To add a kind of question, write a class with `answer(line, talk) -> bool`, as
in pending.py, and pass it to `talk.ask`.
"""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from sal_ros.dialogue import corrections, halting, looking, manners, orders, recalling
from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.line import Line
from sal_ros.dialogue.pending import take_answer
from sal_ros.dialogue.reports import Reports, report_halt, report_mishap
from sal_ros.faculty import Faculty
from sal_ros.language import LanguageError, questions
from sal_ros.language.stopping import stop_request
from sal_ros.language.words import MAX_LINE, check_line
from sal_ros.messages import Message
from sal_ros.messages.decision import Problem, Result
from sal_ros.messages.dialogue import Heard, Listening, Stop, Turn
from sal_ros.messages.executor import Outcome
from sal_ros.messages.guard import Halted
from sal_ros.messages.memory import Erased, Notice
from sal_ros.messages.perception import Percept

MAX_WAITING = 200

UTTERANCES: tuple[Callable[[Line, Conversation], bool], ...] = (
    take_answer,
    manners.offer_help,
    halting.countermand,
    looking.look,
    recalling.recall,
    manners.acknowledge,
    corrections.correct,
    orders.command,
)
"""The first that takes a line has it. A stop never gets this far: see `hear`."""


class Dialogue(Faculty):
    def __init__(self, *, connected: bool = True, patience: float = 10.0) -> None:
        """Lines wait for the first percept and, if not yet `connected`, for `connect`.

        `patience` is how many seconds another node may take over a reply.
        """
        self.talk = Conversation()
        self.listening = False
        self._connected = connected
        self._patience = patience
        self._percept: Percept | None = None
        self._reports = Reports(self.talk)
        self._waiting: deque[Line] = deque()
        self._turns: list[Line] = []

    def hear(self, text: str) -> list[Message]:
        """Take one line from a person."""
        line = Line(text[: MAX_LINE + 1])
        self._turns.append(line)
        if (rest := stop_request(line.text, self.talk.scene.names)) is not None:
            with self._hearing(line):
                halting.halt(self.talk, rest)
            self._drop_waiting()
        elif len(self._waiting) >= MAX_WAITING:
            with self._hearing(line):
                self.talk.say("I have too many lines waiting; please say that again later")
        else:
            self._waiting += self._parts(line)
        return self._proceed()

    def connect(self) -> list[Message]:
        """Every node now hears every other."""
        self._connected = True
        return self._proceed()

    def receive(self, message: Message) -> list[Message]:
        talk = self.talk
        talk.line = self._turns[-1] if self._turns else Line("")
        request = talk.requests.get(message.id)
        if request and isinstance(message, request.reply):
            del talk.requests[message.id]
            with self._answering(request.line):
                request.then(message)
            return self._proceed()
        match message:
            case Percept():
                self._percept = message
                talk.scene = talk.scene.seeing(message.things, message.facts)
                talk.latest["percept"] = message.id
                self._reports.see(message)
            case Result() | Problem():
                self._reports.add(message)
            case Outcome():
                report_mishap(message, talk)
            case Halted():
                report_halt(message, talk)
                self._drop_waiting()
            case Notice():
                talk.say(message.text)
            case Erased() if message.person == talk.speaker:
                talk.speaker, talk.last_moves = "", ()
        return self._proceed()

    def status(self) -> list[Message]:
        return [Listening()] if self.listening else []

    def tick(self, now: float) -> list[Message]:
        self._reports.tick(now)
        for key, request in list(self.talk.requests.items()):
            if request.deadline is None:
                request.deadline = now + self._patience
            elif now > request.deadline:
                del self.talk.requests[key]
                with self._answering(request.line):
                    self.talk.say(request.silence)
        return self._proceed()

    def _parts(self, line: Line) -> list[Line]:
        """Hear "I am Ann. Pick up the tire" as two lines that share one turn."""
        whole = len(line.text) > MAX_LINE
        texts = () if whole else questions.parts(line.text, self.talk.scene.names)
        return [replace(line, text=text) for text in texts] if texts[1:] else [line]

    def _proceed(self) -> list[Message]:
        """Do all that can be done now, and return what is to be sent."""
        talk = self.talk
        if self._connected and self._percept and not self.listening:
            self.listening = True
            talk.send(Listening())
        talk.outbox += talk.errands.due()
        while self.listening and self._waiting and not talk.requests:
            with self._hearing(line := self._waiting.popleft()):
                check_line(line.text)
                any(utterance(line, talk) for utterance in UTTERANCES)
            talk.outbox += talk.errands.due()
        if not (self._waiting or talk.requests or talk.errands.working):
            talk.outbox += self._end_turns()
        sent, talk.outbox = talk.outbox, []
        # The guard must not wait behind anything.
        return sorted(sent, key=lambda message: not isinstance(message, Stop))

    def _end_turns(self) -> Iterator[Turn]:
        ended, self._turns = self._turns, []
        for line in ended:
            yield Turn(
                heard=line.text,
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
            self.talk.say(str(refusal))

    @contextmanager
    def _hearing(self, line: Line) -> Iterator[None]:
        """The same, and tell of the line ahead of all that it causes."""
        start = len(self.talk.outbox)
        with self._answering(line):
            yield
        heard = Heard(text=line.text, meaning=line.meaning, speaker=self.talk.speaker)
        self.talk.outbox.insert(start, heard)
