"""Knowing people as a faculty: pictures and introductions in, who is there out."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from sal_ros.errors import SalError
from sal_ros.faculty import Faculty
from sal_ros.humanoid.people.acquaintance import Acquaintance, Opinion
from sal_ros.humanoid.people.encounters import LINGER, VIEWS, Encounter, follow
from sal_ros.humanoid.people.faces import faces_in
from sal_ros.humanoid.people.real_faces import FaceFinder
from sal_ros.humanoid.people.view import View
from sal_ros.messages import Message
from sal_ros.messages.dialogue import Heard
from sal_ros.messages.memory import Erased, Notice
from sal_ros.messages.people import Company, Introduced, Mistaken, Resemblance, Studied
from sal_ros.world.things import Vector

PATIENCE = 20.0
"""Seconds that an introduction waits for a face; the head may have to look around first."""
REMINDER = 5.0
"""Seconds between two Resemblances, since dialogue may be too busy to ask."""
AS_NEAR = 1.15
"""Of two people within this ratio of distances, neither is plainly the one who speaks."""


@dataclass
class _Study:
    introduction: Introduced
    obstacle: str = "I cannot see your face"


class People(Faculty):
    def __init__(
        self, home: Path | None = None, learning: bool = True, finder: FaceFinder | None = None
    ) -> None:
        """With no `finder` it goes by colouring alone, as it must for simulated figures.

        Raises AlbumError if the home holds looks that are damaged or newer.
        """
        self._finder = finder
        self.acquaintance = Acquaintance(home)
        self._learning = learning
        self._encounters: list[Encounter] = []
        self._latest: list[Encounter] = []
        """Those in the latest picture that had any, nearest first."""
        self._places: dict[str, Vector] = {}
        """Where each known person was last seen; under empty text, anyone."""
        self._speaker = ""
        self._study: _Study | None = None
        self.company = Company(known=self.acquaintance.names)
        """Who is there now."""

    def see(self, rgb: np.ndarray, view: View, now: float) -> list[Message]:
        """Take one picture of the head camera: rows of pixels, each three bytes."""
        seen = follow(self._encounters, faces_in(rgb, view, self._finder), view.origin, now)
        self._encounters = list(dict.fromkeys([*seen, *self._encounters]))
        for encounter in seen:
            self._judge(encounter)
        if present := [encounter for encounter in seen if encounter.sightings > 1]:
            self._latest = present
        studied = list(self._pursue_study(present))
        for encounter in reversed(present):
            self._places[encounter.name] = self._places[""] = encounter.place
        return [*self._news(now), *studied, *self._doubts(present, now)]

    def whereabouts(self, name: str) -> Vector | None:
        """Where the person's face was last seen. Empty text stands for whoever speaks."""
        speaking = [e for e in self._latest if e.name and e.name == self._speaker]
        speaking = self._subjects(self._latest) if self._study else speaking
        return speaking[0].place if speaking and not name else self._places.get(name)

    def receive(self, message: Message) -> Iterator[Message]:
        match message:
            case Heard():
                self._speaker = message.speaker
            case Introduced():
                yield from self._end_study("someone else spoke before I had a good look")
                self._speaker = message.speaker
                self._study = _Study(message)
                if not (self._learning and message.speaker):
                    yield from self._end_study("I learn no looks just now")
            case Mistaken():
                yield from self._stand_corrected(message.person)
                yield from self._news(message.stamp)
            case Erased() if message.person:
                yield from self._forget(message.person)
                yield from self._news(message.stamp)

    def status(self) -> list[Message]:
        return [self.company]

    def tick(self, now: float) -> Iterator[Message]:
        if self._study and abs(now - self._study.introduction.stamp) > PATIENCE:
            yield from self._end_study(self._study.obstacle)
        yield from self._news(now)

    def _judge(self, encounter: Encounter) -> None:
        if len(encounter.views) == VIEWS:
            opinion = self.acquaintance.opinion(encounter.views)
            encounter.opinion = Opinion() if opinion.person in encounter.denied else opinion

    def _subjects(self, encounters: list[Encounter]) -> list[Encounter]:
        """Who may be introducing themselves: who looks like them, else who is nobody else."""
        theirs = [e for e in encounters if e.opinion and e.opinion.person == self._speaker]
        return theirs or [e for e in encounters if not e.name] or encounters

    def _pursue_study(self, present: list[Encounter]) -> Iterator[Message]:
        if not (self._study and present):
            return
        person = self._study.introduction.speaker
        subject, *others = self._subjects(present)
        if others and others[0].face.distance < AS_NEAR * subject.face.distance:
            self._study.obstacle = "I see several people, and cannot tell which is you"
        elif not self._shows_enough(subject, person):
            way = "" if self._finder else ', or say "come here"'
            self._study.obstacle = f"I cannot see you well; face me from nearer{way}"
        else:
            first = person not in self.acquaintance.names
            try:
                self.acquaintance.learn(person, subject.views)
            except SalError as error:
                yield from self._end_study(str(error))
                return
            subject.denied.discard(person)
            self._judge(subject)
            yield from self._end_study(first=first)

    def _shows_enough(self, subject: Encounter, person: str) -> bool:
        """Where faces can be seen, nobody new is learned by colouring alone."""
        needs_face = self._finder and not self.acquaintance.by_colouring(person)
        faces = all(view.code is not None for view in subject.views)
        return subject.face.clear and len(subject.views) == VIEWS and (faces or not needs_face)

    def _end_study(self, refusal: str = "", first: bool = False) -> Iterator[Studied]:
        if self._study:
            asked, self._study = self._study.introduction, None
            yield Studied(id=asked.id, speaker=asked.speaker, refusal=refusal, first=first)

    def _stand_corrected(self, person: str) -> Iterator[Message]:
        if self._study and self._study.introduction.speaker == person:
            yield from self._end_study("you took that name back")
        self._places.pop(person, None)
        for encounter in self._encounters:
            if (mistake := encounter.opinion) and mistake.person == person:
                encounter.denied.add(person)
                encounter.opinion = Opinion()
                try:
                    if self._learning:
                        self.acquaintance.deny(mistake)
                except SalError as error:
                    yield Notice(text=str(error))

    def _forget(self, person: str) -> Iterator[Message]:
        if self._study and self._study.introduction.speaker == person:
            yield from self._end_study("you asked me to forget you")
        try:
            self.acquaintance.forget(person)
        except SalError as error:
            yield Notice(text=str(error))
        self._places.pop(person, None)
        for encounter in self._encounters:
            self._judge(encounter)

    def _news(self, now: float) -> Iterator[Company]:
        self._encounters = [e for e in self._encounters if abs(now - e.seen) <= LINGER]
        self._latest = [e for e in self._latest if e in self._encounters]
        present = [e for e in self._encounters if e.sightings > 1]
        unnamed = [e for e in present if not e.name]
        company = Company(
            people=tuple(sorted({e.name for e in present} - {""})),
            strangers=len(unnamed),
            unsure=sum(e.opinion != Opinion() for e in unnamed),
            known=self.acquaintance.names,
        )
        if company != self.company.model_copy(update={"id": company.id, "stamp": company.stamp}):
            self.company = company
            yield company

    def _doubts(self, present: list[Encounter], now: float) -> Iterator[Resemblance]:
        """Only the nearest is asked, and not about someone who is plainly there as well."""
        if present and (opinion := present[0].opinion) and not self._study:
            doubtful = opinion.person and opinion.person not in self.company.people
            if doubtful and abs(now - present[0].asked) > REMINDER:
                present[0].asked = now
                yield Resemblance(person=opinion.person)
