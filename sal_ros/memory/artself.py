"""ARTSELF (Subagdja and Tan, 2017): one fusion ART that binds five aspects of self to views."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, get_args

import numpy as np

from sal_ros.art import Codebook, FusionART, Pattern
from sal_ros.art.codebook import WIDTH
from sal_ros.innerese import Expr
from sal_ros.memory.event import DEEDS, ENDINGS, REMARKS, Event
from sal_ros.memory.life import Life
from sal_ros.memory.whereabouts import last_sights, last_together

Aspect = Literal["identity", "physical", "mental", "experiential", "social"]
View = tuple[str, ...]
"""Whose belief: `()` is the robot's own, `("Ann", "Bob")` what it thinks Ann thinks Bob thinks."""

ASPECTS: tuple[Aspect, ...] = get_args(Aspect)


class ArtSelf:
    """The hub. A node binds a view, a topic in one aspect and a value, and points to its evidence.

    | Aspect       | Topic                  | Value                 | Evidence                |
    |--------------|------------------------|-----------------------|-------------------------|
    | identity     | name                   |                       | `christened`            |
    | physical     | a thing                | its place, or gripper | `saw`                   |
    | mental       | an open goal's id      | wanted                | `asked`                 |
    |              | choice, problem        |                       | `chose`, `stuck`        |
    | experiential | deed, task             |                       | the latest of each      |
    | social       | a person               | here, away            | `arrived`, `left`       |
    |              | me, in a person's view |                       | their latest remark     |
    """

    def __init__(self, life: Life) -> None:
        """Take up the self where the journal leaves it."""
        self._life = life
        self._codebook = Codebook()
        self.network = FusionART(map(Codebook.channel, ("view", *ASPECTS, "value")))
        self._evidence: dict[int, Event] = {}
        for thing, sight in last_sights(life).items():
            self._hold("physical", thing, sight, sight.about[2])
        woke = life.recall(["woke"]).last
        standing = [
            *life.recall(["christened", "chose", "woke"]).latest("kind"),
            *life.recall(DEEDS)[-1:],
            *life.recall(ENDINGS)[-1:],
            *life.recall(["arrived", "left"]).latest("person"),
            *life.recall(REMARKS).latest("person"),
        ]
        since = woke.number if woke else 0
        asked = life.recall(["asked"], after=since)
        ended = life.network.episodes(life.recall(ENDINGS, after=since).occurrences)
        standing += asked.only(~np.isin(life.network.episodes(asked.occurrences), ended))
        standing += life.recall(["stuck", "helped"], after=since)[-2:]
        for event in sorted(standing, key=lambda event: event.number):
            self.observe(event)

    def observe(self, event: Event) -> None:
        """Bring the self up to date with an event."""
        match event.kind:
            case "christened":
                self._hold("identity", "name", event)
            case "saw":
                self._hold("physical", event.about[1], event, event.about[2])
            case "lost":
                self._drop("physical", event.about[1])
            case "renamed":
                if sight := self.belief("physical", event.about[1]):
                    self._drop("physical", event.about[1])
                    self._hold("physical", event.about[2], sight, sight.about[2])
            case "asked":
                # Messages from two senders may cross, so that a goal's end is heard of first.
                task = self.belief("experiential", "task")
                if not task or task.goal != event.goal:
                    self._hold("mental", event.goal, event, "wanted")
            case "chose":
                self._hold("mental", "choice", event)
                self._drop("mental", "problem")
            case "stuck":
                self._hold("mental", "problem", event)
            case "helped":
                problem = self.belief("mental", "problem")
                if problem and problem.detail["id"] == event.detail["id"]:
                    self._drop("mental", "problem")
            case kind if kind in ENDINGS:
                self._hold("experiential", "task", event)
                self._drop("mental", event.goal)
                if (problem := self.belief("mental", "problem")) and problem.goal == event.goal:
                    self._drop("mental", "problem")
            case kind if kind in DEEDS:
                self._hold("experiential", "deed", event)
            case "arrived" | "left" if event.person:
                self._hold(
                    "social", event.person, event, "away" if event.kind == "left" else "here"
                )
            case kind if kind in REMARKS:
                self._hold("social", "me", event, view=(event.person,))
            case "woke":
                for goal in ("problem", *self.beliefs("mental", "wanted")):
                    self._drop("mental", goal)
                for person, arrival in self.beliefs("social", "here").items():
                    self._hold("social", person, arrival, "away")

    def belief(self, aspect: Aspect, topic: Expr, view: View = ()) -> Event | None:
        """The evidence for what is held about a topic, if anything is."""
        node = self.network.search(self._cue(view, {aspect: topic}))
        return None if node is None else self._evidence[node]

    def beliefs(
        self, aspect: Aspect, value: Expr | None = None, view: View = ()
    ) -> dict[Expr, Event]:
        """The evidence by topic, oldest first, for all that an aspect holds, or with this value."""
        cue = self._cue(view, {} if value is None else {"value": value})
        # All ones at a vigilance just above none: any topic resonates, but not an empty field.
        nodes = self.network.resonant({**cue, aspect: np.ones(WIDTH)}, {aspect: 1 / WIDTH})
        ordered = sorted(nodes.tolist(), key=lambda node: self._evidence[node].number)
        return {self._topic(node, aspect): self._evidence[node] for node in ordered}

    @contextmanager
    def viewpoint(self, view: View) -> Iterator[int | None]:
        """Hold for a while, under this view, the places of things as its people last shared them.

        Gives the number of the event that parted them, END if none has, or None if they have
        never been here together; the view is empty then.
        """
        parting = last_together(self._life, view)
        sights = last_sights(self._life, parting) if parting else {}
        for thing, sight in sights.items():
            self._hold("physical", thing, sight, sight.about[2], view)
        try:
            yield parting
        finally:
            for thing in sights:
                self._drop("physical", thing, view)

    def _hold(
        self, aspect: Aspect, topic: Expr, evidence: Event, value: Expr = "", view: View = ()
    ) -> None:
        self._drop(aspect, topic, view)
        empty: Pattern = dict.fromkeys(ASPECTS, np.zeros(WIDTH))
        node = self.network.commit({**empty, **self._cue(view, {aspect: topic, "value": value})})
        self._evidence[node] = evidence

    def _drop(self, aspect: Aspect, topic: Expr, view: View = ()) -> None:
        for node in self.network.resonant(self._cue(view, {aspect: topic})).tolist():
            self.network.forget([node])
            del self._evidence[node]

    def _cue(self, view: View, symbols: dict[str, Expr]) -> Pattern:
        return {name: self._codebook.pattern(s) for name, s in {"view": view, **symbols}.items()}

    def _topic(self, node: int, aspect: Aspect) -> Expr:
        return self._codebook.symbol(self.network.readout(node, aspect))
