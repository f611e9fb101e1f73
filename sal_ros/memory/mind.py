"""All that an answer may draw on."""

import numpy as np

from sal_ros.innerese import Expr
from sal_ros.memory.artself import ArtSelf
from sal_ros.memory.autobiography import Autobiography
from sal_ros.memory.event import DEEDS, ENDINGS, MISHAPS, Event
from sal_ros.memory.journal import Journal
from sal_ros.memory.lessons import Syllabus
from sal_ros.memory.life import Life
from sal_ros.messages.humanoid import Located
from sal_ros.messages.people import Company
from sal_ros.robot.bodies import ARMS_ALONE, Bodies
from sal_ros.world.state import World

_ACTIVE = ("asked", "chose", "stuck", *DEEDS, *MISHAPS, *ENDINGS)


class Mind:
    def __init__(
        self,
        journal: Journal,
        rng: np.random.Generator,
        bodies: Bodies = ARMS_ALONE,
        explaining: bool = True,
    ) -> None:
        """Build the networks from the journal. Raises JournalError."""
        self.life = Life(journal, explaining)
        self.autobiography = Autobiography(self.life)
        self.artself = ArtSelf(self.life)
        self.syllabus = Syllabus(self.life)
        self.rng = rng
        self.world = World()
        """What is in view."""
        self.bodies = bodies
        self.located = Located(place=None, position=(0.0, 0.0))
        """Where the humanoid is."""
        self.company = Company()
        """Who is in its sight."""
        self.line = ""
        """The latest line, as it was typed."""
        self.topic: Event | None = None
        """The event last spoken of, unless the robot has acted or the talk has moved on."""
        self.question: tuple[Expr, ...] = ()
        """The question that a follow-up leans on, unless the talk has moved on."""
        self._answered = True

    @property
    def subject(self) -> Event | None:
        """What "do that" means: a deed or task just spoken of, or else the latest."""
        if self.topic and self.topic.kind in _ACTIVE:
            return self.topic
        spoken_of = self.topic.things if self.topic else ()
        if deed := next((self.life.recall(DEEDS, thing=thing).last for thing in spoken_of), None):
            return deed
        latest = [
            self.artself.belief("experiential", "deed"),
            self.artself.belief("experiential", "task"),
            *self.artself.beliefs("mental", "wanted").values(),
        ]
        return max(filter(None, latest), key=lambda event: event.number, default=None)

    def experience(self, event: Event) -> Event:
        """Record an event, unflushed, and return it with its number."""
        event = self.life.record(event)
        self.artself.observe(event)
        self.syllabus.observe(event)
        if event.kind in (*_ACTIVE, "taught", "bidden") or (
            event.kind == "heard" and not self._answered
        ):
            self.topic = None
        if event.kind == "heard" and not self._answered:
            self.question = ()
        if event.kind in ("heard", "answered"):
            self._answered = event.kind == "answered"
        return event
