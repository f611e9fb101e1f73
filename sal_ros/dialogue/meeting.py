"""People in the humanoid's sight. A look never says who is speaking: that takes their word."""

import math

from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.recalling import consult
from sal_ros.dialogue.script import Ask, Script
from sal_ros.innerese import name_of
from sal_ros.language.intents import Part
from sal_ros.language.words import unpunctuated, words_of
from sal_ros.messages import Message
from sal_ros.messages.humanoid import Located
from sal_ros.messages.memory import Erased
from sal_ros.messages.people import Company, Mistaken, Resemblance
from sal_ros.reply import Reply
from sal_ros.world.naming import words_in

ABSENCE = 600.0
"""Seconds that someone must have been out of sight to be greeted, or asked about, again."""


def follow(message: Message, talk: Conversation, free: bool) -> Script[None]:
    """Unless the talk is `free`, a question would take a yes or no that is meant for another."""
    room, free = talk.room, free and not (talk.lesson and talk.lesson.is_open)
    match message:
        case Located():
            room.places = message.places
        case Company():
            yield from _greet(message, talk, free)
        case Resemblance() if free and unpunctuated(words_of(message.person)):
            if _is_back(room.doubted, message.person, message.stamp):
                yield from _make_sure(message.person, talk)
        case Erased():
            talk.model, talk.agenda.stopped = None, []
            room.greeted.pop(message.person, None)
            room.doubted.pop(message.person, None)


def denied(part: Part, talk: Conversation) -> str:
    """The person of "I am not Ann", if the robot knows one of that name."""
    names = [reading.parts[0] for reading in part.of_kind("deny")]
    return next((person for person in talk.people if words_in(name_of(person)) in names), "")


def apologise(person: str, talk: Conversation) -> Script[None]:
    """For having taken someone for this person."""
    talk.now.meaning = "no"
    if talk.speaker == person:
        talk.speaker = ""
    yield Mistaken(person=person)
    yield Reply("mistaken")


def _make_sure(person: str, talk: Conversation) -> Script[None]:
    name = words_in(name_of(person))

    def accept(part: Part) -> bool | None:
        returned = ("returned",) in (reading.parts[0] for reading in part.of_kind("social"))
        if (
            part.of_kind("yes")
            or returned
            or part.words in (name, ("i", "am"), ("that", "is", "me"))
        ):
            return True
        return False if part.of_kind("no") else None

    answer = yield Ask(Reply("are-you", person=person), accept, "verdict", optional=True)
    if answer:
        yield from consult(("i-am", name), talk)
    elif answer is False:
        yield from apologise(person, talk)


def _greet(company: Company, talk: Conversation, free: bool) -> Script[None]:
    room = talk.room
    before, room.company = room.company, company
    for person in (*before.people, *([""] if before.strangers > before.unsure else [])):
        room.greeted[person] = company.stamp
    if back := [
        person for person in company.people if _is_back(room.greeted, person, company.stamp)
    ]:
        yield Reply("hello", people=back)
    newcomer = company.strangers > company.unsure and _is_back(room.greeted, "", company.stamp)
    if newcomer and free and talk.study.learning and not company.people:
        yield Reply("hello-stranger")


def _is_back(last: dict[str, float], person: str, now: float) -> bool:
    """Whether they were last noted long ago, or never. Notes them now."""
    then, last[person] = last.get(person, -math.inf), now
    return now - then > ABSENCE
