"""What the console knows of the robot: the latest of what its nodes have said."""

import math
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from sal_ros.faculty import Condition
from sal_ros.messages import Message
from sal_ros.messages.chronicle import Chronicle, Remark
from sal_ros.messages.console import Pointing
from sal_ros.messages.decision import Deciding, Problem, Proposal, Result, Step
from sal_ros.messages.dialogue import Command, Expecting, Heard, Listening, Progress, Said, Turn
from sal_ros.messages.executor import Outcome
from sal_ros.messages.guard import Arming, Halted
from sal_ros.messages.humanoid import Approved, Finished, Held, Located
from sal_ros.messages.memory import SENTENCE_KEY, Erased, Lesson, Lessons
from sal_ros.messages.perception import Outlines, Percept, Picture
from sal_ros.messages.speech import Transcript
from sal_ros.teaching.standing import Standing
from sal_ros.world.things import Thing

MAX_REMARKS = 200
SILENCE = 5.0
"""Seconds without a report after which a node is down, and without a frame after which a camera."""
ATTENTION = 3.0
"""Seconds for which a page counts as open after it last looked."""
SETTLING = 0.5
"""Seconds that memory is given to hear of what the console has just heard."""
STARTING, SILENT = Condition("warn", "starting"), Condition("error", "does not answer")


@dataclass(frozen=True)
class Frame:
    jpeg: str
    """In base64."""
    seen: float


class Watch:
    """The node's thread writes and the pages' thread reads, so values are replaced, never changed.

    Times are on `clock`, which is steady.
    """

    def __init__(self, nodes: frozenset[str], clock: Callable[[], float] = time.monotonic) -> None:
        """`nodes` are those that the robot cannot do without."""
        self.nodes = nodes
        self.clock = clock
        self.listening = False
        self.talk: tuple[Remark, ...] = ()
        self.expects: Expecting = ""
        """What the robot's last words wait for."""
        self.standing = Standing()
        self.lessons: tuple[Lesson, ...] = ()
        """All that people have set out to teach, of whatever kind, oldest first."""
        self.pointed = ""
        """The id of the thing that dialogue will take "this one" to mean."""
        self.progress: Progress | None = None
        self.outlines: Outlines | None = None
        self.erasures = 0
        self.percept: Percept | None = None
        self.arming: Arming | None = None
        self.deciding: Deciding | None = None
        self.deliberation: Step | Proposal | Problem | Result | None = None
        """Decision's latest word on its goal."""
        self.choice: Step | Proposal | None = None
        """Its latest choice for that goal."""
        self.outcome: Outcome | None = None
        self.command: Command | None = None
        """What the humanoid is busy with."""
        self.held: Command | None = None
        """What it waits to have approved."""
        self.located: Located | None = None
        self.pose: tuple[float, float, float] | None = None
        """The humanoid's x, y and heading."""
        self.frames: Mapping[str, Frame] = {}
        self.chronicle: Chronicle | None = None
        self._reports: Mapping[str, tuple[Condition, float]] = {}
        self._erasure: Erased | None = None
        self._born = clock()
        self._looked = -math.inf
        self._outdated = -math.inf
        """When the chronicle first fell behind."""

    def receive(self, message: Message) -> None:
        if self.standing.follow(message):
            lessons = self.standing.lessons.values()
            self.lessons = tuple(it for it in lessons if not it.key.startswith(SENTENCE_KEY))
        match message:
            case Listening():
                # Whichever of these holds is repeated next, and neither outlives a restart.
                self.listening, self.pointed, self.progress = True, "", None
            case Pointing():
                self.pointed = message.thing
            case Progress():
                self.progress = message if message.steps else None
            case Outlines():
                self.outlines = message
            case Heard() | Said():
                self.expects = message.expects if isinstance(message, Said) else ""
                self._remark(message, message.text, own=isinstance(message, Said))
            case Transcript() if message.reply:
                self._remark(message, message.text, own=False)
                self._remark(message, message.reply, own=True)
            case Percept():
                self.percept = message
            case Arming():
                self.arming = message
            case Deciding():
                self.deciding = message
            case Step() | Proposal() | Problem() | Result():
                self._pursue(message)
            case Outcome():
                self.outcome = message
            case Halted():
                # A decision node that has died sends no Result.
                self.command = None
                if self.held and self.held.stamp <= message.stamp:
                    self.held = None
                if not isinstance(self.deliberation, Result):
                    self.deliberation = None
            case Command():
                self.command = message
            case Held():
                self.held = message.command
            case Approved() if self.held and self.held.id == message.id:
                self.command, self.held = self.held, None
            case Finished():
                self.command, self.held = (
                    None if it and it.id == message.id else it for it in (self.command, self.held)
                )
            case Located():
                self.located = message
            case Erased():
                # What may still be shown comes back with the next chronicle.
                self.talk, self.chronicle, self._erasure = (), None, message
                self.erasures += 1
                if isinstance(self.deliberation, Result):
                    self.deliberation = self.choice = self.outcome = None
            case Chronicle() if not self._predates_erasure(message):
                self._recollect(message)
        if isinstance(message, Turn | Result | Lessons | Picture | Erased):
            self.outdate()

    def look(self) -> None:
        """A page is open."""
        self._looked = self.clock()

    @property
    def watched(self) -> bool:
        return self.clock() < self._looked + ATTENTION

    @property
    def informed(self) -> bool:
        """It has all that the nodes say only on a change."""
        placed = self.located or "humanoid" not in self.nodes
        told = (self.listening, self.percept, self.arming, self.deciding, self.standing.known)
        return all((*told, placed))

    @property
    def things(self) -> dict[str, Thing]:
        """By their ids."""
        return {thing.id: thing for thing in self.percept.things} if self.percept else {}

    def outdate(self) -> None:
        self._outdated = min(self._outdated, self.clock())

    def renew(self) -> bool:
        """Whether to ask for a chronicle now. If so, it counts as asked for."""
        due = self.watched and self.clock() > self._outdated + SETTLING
        if due:
            self._outdated = math.inf
        return due

    def show(self, camera: str, jpeg: str) -> None:
        self.frames = {**self.frames, camera: Frame(jpeg, self.clock())}

    def report(self, node: str, condition: Condition) -> None:
        self._reports = {**self._reports, node: (condition, self.clock())}

    def answers(self, node: str) -> bool:
        return node in self._reports and self.clock() < self._reports[node][1] + SILENCE

    @property
    def health(self) -> dict[str, Condition]:
        """Of every node that has reported or should have, by name."""
        reports = self._reports
        starting = not self.listening or self.clock() < self._born + SILENCE

        def condition(node: str) -> Condition:
            if self.answers(node):
                return reports[node][0]
            return STARTING if starting and node not in reports else SILENT

        return {node: condition(node) for node in sorted({*self.nodes, *reports})}

    def _remark(self, message: Message, text: str, own: bool) -> None:
        remark = Remark(stamp=message.stamp, text=text, own=own, person=message.speaker)
        self.talk = (*self.talk, remark)[-MAX_REMARKS:]

    def _pursue(self, word: Step | Proposal | Problem | Result) -> None:
        before = self.deliberation
        if isinstance(word, Proposal) and isinstance(before, Proposal) and word.id == before.id:
            word = word.model_copy(update={"stamp": before.stamp})  # Only a repeat.
        if isinstance(word, Step | Proposal):
            self.choice = word
        elif isinstance(word, Problem) or (self.choice and self.choice.goal != word.goal):
            self.choice = None
        self.deliberation = word

    def _predates_erasure(self, chronicle: Chronicle) -> bool:
        """A service's answer can be overtaken by a topic's message."""
        return bool(self._erasure and 0 < self._erasure.stamp - chronicle.stamp < SILENCE)

    def _recollect(self, chronicle: Chronicle) -> None:
        """The journal has what was said before this console started, or before an erasure."""
        if self.chronicle is None:
            journalled = {(remark.stamp, remark.text) for remark in chronicle.talk}
            rest = [remark for remark in self.talk if (remark.stamp, remark.text) not in journalled]
            start = chronicle.talk[0].stamp if chronicle.talk else 0.0
            earlier = [remark for remark in rest if remark.stamp < start]
            self.talk = (*earlier, *chronicle.talk, *rest[len(earlier) :])[-MAX_REMARKS:]
        self.chronicle = chronicle
