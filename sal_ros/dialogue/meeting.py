"""What the humanoid reports: the end of what it was asked for, where it can go, whom it sees."""

import math
from dataclasses import dataclass

from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.introductions import apologise
from sal_ros.dialogue.line import Line
from sal_ros.dialogue.recalling import consult
from sal_ros.innerese import name_of, spell
from sal_ros.language import english
from sal_ros.language.replies import is_no, is_yes
from sal_ros.memory.names import words_in
from sal_ros.messages import Message
from sal_ros.messages.humanoid import Located
from sal_ros.messages.memory import Erased
from sal_ros.messages.people import Company, Resemblance

ABSENCE = 600.0
"""Seconds that someone must have been out of sight to be greeted, or asked about, again."""


def follow(message: Message, talk: Conversation) -> None:
    trips = talk.trips
    trip = trips.open.get(message.id)
    if trip and isinstance(message, trip.reply):
        del trips.open[message.id]
        talk.line = trip.line
        trip.then(message)
    match message:
        case Located():
            trips.places = message.places
        case Company():
            _greet(message, talk)
        case Resemblance() if words_in(message.person) and _is_free(talk):
            if _is_back(trips.doubted, message.person, message.stamp):
                talk.ask(f"Are you {message.person}?", AreYou(message.person))
        case Erased():
            trips.last = None
            trips.greeted.pop(message.person, None)
            trips.doubted.pop(message.person, None)


@dataclass(frozen=True)
class AreYou:
    person: str

    def answer(self, line: Line, talk: Conversation) -> bool:
        name = spell(name_of(self.person))
        if is_yes(line.words) or line.gist in ("i am", "it is me", "that is me", name):
            consult(("i-am", tuple(name.split())), talk)
        elif is_no(line.words) or line.gist in ("i am not", "no i am not"):
            apologise(self.person, talk)
        else:
            return False
        return True


def _greet(company: Company, talk: Conversation) -> None:
    trips = talk.trips
    before, trips.company = trips.company, company
    for person in (*before.people, *[""] * (before.strangers > before.unsure)):
        trips.greeted[person] = company.stamp
    if back := [p for p in company.people if _is_back(trips.greeted, p, company.stamp)]:
        talk.say(f"Hello, {english.listing(back)}")
    newcomer = company.strangers > company.unsure and _is_back(trips.greeted, "", company.stamp)
    if newcomer and _is_free(talk) and talk.study.learning and not company.people:
        talk.say("Hello. I do not know you by sight; tell me your name if you want me to")


def _is_back(last: dict[str, float], person: str, now: float) -> bool:
    """Whether they were last noted long ago, or never. Notes them now."""
    then, last[person] = last.get(person, -math.inf), now
    return now - then > ABSENCE


def _is_free(talk: Conversation) -> bool:
    """A question of its own must not take the yes or no that is meant for something else."""
    lesson = talk.guidance and talk.guidance.footing != "unaided"
    return not (talk.busy or talk.trips.open or talk.pending or talk.requests or lesson)
