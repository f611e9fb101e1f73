"""All that an answer may draw on."""

import numpy as np

from sal_ros.language import Scene
from sal_ros.memory.artself import ArtSelf
from sal_ros.memory.autobiography import Autobiography
from sal_ros.memory.event import DEEDS, ENDINGS, MISHAPS, Event
from sal_ros.memory.journal import Journal
from sal_ros.memory.life import Life


class Mind:
    def __init__(self, journal: Journal, rng: np.random.Generator) -> None:
        """Build the networks from the journal. Raises JournalError."""
        self.life = Life(journal)
        self.autobiography = Autobiography(self.life)
        self.artself = ArtSelf(self.life)
        self.rng = rng
        self.scene = Scene()
        """What is in view."""
        self.topic: Event | None = None
        """The event last spoken of, unless the robot has acted since."""

    @property
    def subject(self) -> Event | None:
        """What "that" means: the topic, or else the latest thing done or attempted."""
        latest = [
            self.artself.belief("experiential", "deed"),
            self.artself.belief("experiential", "task"),
            *self.artself.beliefs("mental", "wanted").values(),
        ]
        return self.topic or max(filter(None, latest), key=lambda e: e.number, default=None)

    def experience(self, event: Event) -> Event:
        """Record an event, unflushed, and return it with its number."""
        event = self.life.record(event)
        self.artself.observe(event)
        if event.kind in ("asked", "taught", "stuck", *DEEDS, *MISHAPS, *ENDINGS):
            self.topic = None
        return event
