"""The state of the conversation, and the few things that its parts can do."""

import re
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from sal_ros.dialogue.errands import Errands
from sal_ros.dialogue.knowledge import Knowledge
from sal_ros.dialogue.lesson import Guidance
from sal_ros.dialogue.line import Line
from sal_ros.dialogue.moves import Move
from sal_ros.dialogue.trips import Trips
from sal_ros.innerese import Expr
from sal_ros.language import LanguageError, Scene, english
from sal_ros.messages import Message
from sal_ros.messages.dialogue import Gesture, GestureVerb, Said
from sal_ros.messages.perception import Thing
from sal_ros.robot.bodies import ARMS_ALONE
from sal_ros.studies.study import FROZEN, NO_STUDY

_AFFIRMING = re.compile(r"(?:Yes|All right)\b")
_DENYING = re.compile(r"(?:No|Never|I cannot|I do not (?:know|see))\b")


class Pending(Protocol):
    """A question that the robot has asked. It lapses unless the next line answers it."""

    def answer(self, line: Line, talk: "Conversation") -> bool:
        """Act on the line if it is an answer, and say whether it was."""


@dataclass
class Request:
    """A message that awaits another node's reply."""

    reply: type[Message]
    then: Callable[[Any], None]
    line: Line
    silence: str
    """What to say if no reply comes."""
    deadline: float | None = None


class Conversation:
    def __init__(self) -> None:
        self.bodies = ARMS_ALONE
        self.study = NO_STUDY
        self.trips = Trips()
        self.scene = Scene()
        self.speaker = ""
        self.errands = Errands()
        self.agenda: deque[tuple[Line, Callable[[], object]]] = deque()
        """What must wait until the robot is idle, each with the line that asked for it."""
        self.step: Expr | None = None
        """The pick or place that the body is busy with."""
        self.knowledge = Knowledge()
        self.guidance: Guidance | None = None
        self.pending: Pending | None = None
        self.last_moves: tuple[Move, ...] = ()
        """The latest clause that was acted on: what a correction corrects, until talk moves on."""
        self.model: Move | None = None
        """The latest move that was asked for: what "the same" and "on top" refer to."""
        self.latest: dict[str, str] = {}
        """The ids of the latest percept and report, which memory must have before it answers."""
        self.line = Line("")
        """The line whose turn is being spoken in."""
        self.previous = Line("")
        """The line before the one that is being understood."""
        self.numbered: tuple[str, ...] = ()
        """The keys of the rules as they were last read out: what "rule 2" means."""
        self.stopped_for = ""
        """The reason of the latest stop that was told unasked, until a recovery has used it."""
        self.recovering_from: tuple[str, ...] = ()
        """The reasons that a recovery is about to give."""
        self.requests: dict[str, Request] = {}
        self.outbox: list[Message] = []

    @property
    def busy(self) -> bool:
        """Whether either body has something to finish."""
        return bool(self.errands.open or self.trips.bids)

    def check_learning(self) -> None:
        """Raises LanguageError if a study has frozen what the robot knows."""
        if not self.study.learning:
            raise LanguageError(FROZEN)

    def check_arms(self) -> None:
        """Raises LanguageError if the humanoid is the robot's only body."""
        if not self.bodies.arms:
            raise LanguageError("I have no arms that can pick things up.")

    def say(self, text: str, goal: str = "") -> None:
        self.line.said.append(english.sentence(text))
        self.send(Said(text=self.line.said[-1], goal=goal))
        if _AFFIRMING.match(self.line.said[-1]):
            self.gesture("nod")
        elif _DENYING.match(self.line.said[-1]):
            self.gesture("shake")

    def gesture(self, verb: GestureVerb, thing: Thing | None = None) -> None:
        """Go with what is said, if there is a humanoid to do so."""
        if self.bodies.humanoid:
            self.send(Gesture(verb=verb, thing=thing.id if thing else ""))

    def ask(self, question: str, pending: Pending) -> None:
        self.say(question)
        self.pending = pending

    def send(self, message: Message) -> None:
        self.outbox.append(message.model_copy(update={"speaker": self.speaker}))

    def request(
        self, message: Message, reply: type[Message], then: Callable[[Any], None], silence: str
    ) -> None:
        """Send the message and pass its reply to `then`. Later lines wait until it has come."""
        self.requests[message.id] = Request(reply, then, self.line, silence)
        self.send(message)
