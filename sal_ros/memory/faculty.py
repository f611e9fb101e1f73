"""Memory as a faculty: it records every message, and answers questions from the record."""

import logging
import time
from collections.abc import Callable, Generator, Iterator
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

import numpy as np

from sal_ros.faculty import Faculty
from sal_ros.innerese import Expr, read, spell, write
from sal_ros.memory.album import AlbumError
from sal_ros.memory.answers import QUESTIONS, Enquiry, Reply, answer
from sal_ros.memory.erasure import erase, names_of, without
from sal_ros.memory.event import Event
from sal_ros.memory.follow_ups import in_full
from sal_ros.memory.journal import Journal, JournalError
from sal_ros.memory.lessons import unlisted_names
from sal_ros.memory.mind import Mind
from sal_ros.memory.names import words_in
from sal_ros.memory.narration import sentences
from sal_ros.memory.query import queries_of
from sal_ros.memory.recorder import Recorder
from sal_ros.messages import Message
from sal_ros.messages.decision import Problem, Result, Step
from sal_ros.messages.dialogue import Command, Heard, Question
from sal_ros.messages.humanoid import Finished, Located
from sal_ros.messages.memory import Answer, Erased, Lessons, Notice, Portray, Taught, Untaught
from sal_ros.messages.people import Company
from sal_ros.messages.perception import Percept, Picture
from sal_ros.robot.bodies import ARMS_ALONE, Bodies
from sal_ros.study import EXPLANATIONS, NO_STUDY, UNEXPLAINED, Study

PATIENCE = 3.0
"""Seconds that an answer waits for a message from another node."""
CLOCK_JUMP = 30.0
"""A deadline that is more seconds away than this was set before the clock jumped back."""
RETRY = 5.0
"""Seconds between attempts to write to a journal that could not be written."""


@dataclass(eq=False)
class _Inquiry:
    """A Question on its way to an Answer."""

    question: Question
    remaining: list[tuple[Expr, ...]]
    deadline: float
    replies: list[Reply] = field(default_factory=list)
    enquiry: Enquiry | None = None
    kind: str = ""
    """Of the question that was last taken up."""


class Memory(Faculty):
    def __init__(
        self,
        home: Path | None = None,
        *,
        pictures: bool = True,
        seed: int = 0,
        clock: Callable[[], float] = time.time,
        bodies: Bodies = ARMS_ALONE,
        study: Study = NO_STUDY,
    ) -> None:
        """With no home, the journal is kept in RAM. `clock` is read once, to date this start.

        Raises SalError if the home is in use, or its journal is damaged or newer.
        """
        self._study = study
        self._journal = Journal(home)
        try:
            self.mind = Mind(self._journal, np.random.default_rng(seed), bodies, study.explaining)
        except BaseException:
            self._journal.close()
            raise
        for lesson in unlisted_names(self.mind.life):
            self.mind.experience(lesson)
        self.mind.experience(Event(clock(), "woke", detail=asdict(study)))
        sights = self.mind.artself.beliefs("physical")
        self._recorder = Recorder({t: (s.about[0], t, s.about[2]) for t, s in sights.items()})
        self.marks = self._journal.marks
        self._pictures = pictures
        self._inquiries: list[_Inquiry] = []
        self._awaited: tuple[str, ...] = ()
        """What the last question waited for. If it never came, waiting again is no use."""
        self._erased: set[str] = set()
        """Whose names must not come back with messages that were under way."""
        self._trouble = ""
        self._retry_at = 0.0

    def receive(self, message: Message) -> Iterator[Message]:
        if isinstance(message, Picture) and not self._pictures:
            return
        events = self._recorder.events(message)
        for event in events:
            self._record(event)
        if not isinstance(message, Question):
            # A question is written together with its answer, which spares a wait for the disk.
            yield from self._save(message.stamp)
        match message:
            case Percept():
                self.mind.world = message.world(self.mind.world)
            case Located() | Command() | Finished():
                self.mind.located = self._recorder.travel_log.located or self.mind.located
            case Company():
                self.mind.company = message
            case Heard():
                self.mind.line = message.text
            case Question() if events:
                remaining = queries_of(message.question)
                self._inquiries.append(_Inquiry(message, remaining, message.stamp + PATIENCE))
            case Result() if events and self._pictures and message.operators:
                world = self.mind.world
                if things := world.ids(it for it in events[0].things if world[it].position):
                    yield Portray(goal=message.goal, things=things)
            case Taught() | Untaught():
                yield self._lessons().model_copy(update={"id": message.id})
        yield from self._proceed(message.stamp, message)

    def review(self, message: Message) -> None:
        """Take up the thread from a message that was recorded before this start.

        Not from a person's lines and goals, since they may have been erased since.
        """
        if isinstance(message, Percept | Step | Problem | Result):
            self._recorder.events(message)

    def status(self) -> Iterator[Message]:
        life = self.mind.life
        yield self._lessons()
        starts = life.recall(["woke"])[-2:]
        for erasure in life.recall(["erased"], after=starts[0].number if starts[1:] else 0):
            if not erasure.detail["announced"]:
                yield _announcement("", erasure)

    def tick(self, now: float) -> Iterator[Message]:
        yield from self._save(now)
        yield from self._proceed(now)

    def close(self) -> None:
        try:
            self._journal.flush()
        finally:
            self._journal.close()

    def _lessons(self) -> Lessons:
        naming = self.mind.artself.belief("identity", "name")
        name, lessons = naming.text if naming else "", self.mind.syllabus.lessons
        return Lessons(lessons=lessons, stored=not self._trouble, name=name)

    def _record(self, event: Event) -> Event:
        if event.kind == "arrived":
            self._erased = {p for p in self._erased if words_in(p) != words_in(event.person)}
        for person in self._erased:
            event = without(person, event)
        return self.mind.experience(event)

    def _save(self, now: float) -> Iterator[Notice]:
        """Flush the journal, and tell of it when that starts or stops failing."""
        before = self._trouble
        if before and 0 < self._retry_at - now <= CLOCK_JUMP:
            return
        try:
            self._journal.flush()
            self._trouble = ""
        except JournalError as error:
            self._trouble, self._retry_at = str(error), now + RETRY
        if self._trouble and not before:
            risk = "Until that is mended, I will lose what happens now if I am restarted"
            yield Notice(text=sentences(self._trouble, risk))
        elif before and not self._trouble:
            yield Notice(text="I can write to my journal again, and have lost nothing.")

    def _proceed(self, now: float, arrived: Message | None = None) -> Iterator[Message]:
        """Answer questions in the order asked, as far as they have all that they wait for."""
        while self._inquiries:
            inquiry = self._inquiries[0]
            question, enquiry = inquiry.question, inquiry.enquiry
            late = not 0 <= inquiry.deadline - now <= CLOCK_JUMP
            if enquiry:
                if isinstance(arrived, enquiry.response) and arrived.id == enquiry.request.id:
                    step = enquiry.then(arrived)
                elif late:
                    step = Reply(enquiry.silence)
                else:
                    return
            elif not inquiry.remaining:
                self._inquiries.pop(0)
                if inquiry.replies:
                    yield from self._answer(inquiry)
                continue
            elif late or self._has_seen(question.after):
                self._awaited = question.after
                asked = in_full(inquiry.remaining.pop(0), self.mind.question)
                self.mind.question = asked if asked[0] in QUESTIONS else ()
                inquiry.kind = spell(asked[0])
                step = yield from self._consider(asked, question)
            else:
                return
            if isinstance(step, Enquiry):
                inquiry.enquiry, inquiry.deadline = step, now + PATIENCE
                yield step.request
            else:
                inquiry.enquiry = None
                inquiry.replies.append(step)
                self.mind.topic = step.evidence[-1] if step.evidence else self.mind.topic

    def _has_seen(self, ids: tuple[str, ...]) -> bool:
        new = (key for key in ids if key not in self._awaited)
        return all(self._recorder.has_had(key, Percept, Result, Problem) for key in new)

    def _consider(
        self, asked: tuple[Expr, ...], question: Question
    ) -> Generator[Message, None, Reply | Enquiry]:
        try:
            if asked == ("erase",) and question.speaker:
                for person in names_of(self._journal, question.speaker):
                    yield from self._erase(person, question.stamp)
                return Reply("I have forgotten you", person="")
            if asked[0] in EXPLANATIONS and not self._study.explaining:
                return Reply(UNEXPLAINED)
            return answer(asked, question.speaker, question.stamp, self.mind)
        except (JournalError, AlbumError) as error:
            return Reply(str(error))
        except (ArithmeticError, LookupError, TypeError, ValueError):
            # Any node may publish a Question, and the journal must outlive a malformed one.
            logging.getLogger(__name__).exception("Cannot answer %s", asked[:1])
            return Reply("I could not make sense of that question")

    def _erase(self, person: str, now: float) -> Iterator[Message]:
        self._erased.add(person)
        try:
            erasure = erase(self._journal, person, now)
        finally:
            old = self.mind
            self.mind = Mind(self._journal, old.rng, old.bodies, self._study.explaining)
            self.mind.world, self.mind.located = old.world, old.located
        if erasure:
            yield _announcement(person, erasure)
        yield self._lessons()

    def _answer(self, inquiry: _Inquiry) -> Iterator[Message]:
        """Put on disk what was said and on what grounds, and only then answer."""
        question, last = inquiry.question, inquiry.replies[-1]
        if last.news:
            last = replace(last, evidence=[self._record(last.news)])
        text = sentences(*(reply.text for reply in inquiry.replies))
        subject = last.evidence[-1] if last.evidence else None
        detail = {
            "id": question.id,
            "kind": inquiry.kind,
            "text": text,
            "verdict": last.verdict,
            "grounds": last.grounds,
            "evidence": [event.number for event in last.evidence],
            "content": last.goal and write(last.goal),
        }
        person = last.person or question.speaker
        goal = subject.goal if subject else ""
        self._record(Event(question.stamp, "answered", None, person, goal, detail=detail))
        yield from self._save(question.stamp)
        if last.news and last.news.kind == "christened":
            yield self._lessons()
        yield Answer(
            id=question.id,
            speaker=question.speaker if last.person is None else last.person,
            text=text,
            content=last.goal,
            memories=last.memories,
            about=subject.things[:1] if subject else (),
            person=last.person,
            confirm=last.confirm,
            verdict=inquiry.replies[0].verdict,
        )


def _announcement(person: str, erasure: Event) -> Erased:
    names = tuple(map(read, erasure.detail["names"]))
    return Erased(person=person, goals=tuple(erasure.detail["goals"]), names=names)
