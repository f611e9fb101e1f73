"""Names and faces: a person's word has their looks learned, or puts a mistake right.

A look never says who is speaking. That takes their word, if only a yes to "are you Ann?".
"""

import re

from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.line import Line
from sal_ros.dialogue.trips import Trip
from sal_ros.innerese import name_of, spell
from sal_ros.messages.people import Introduced, Mistaken, Studied

_DENIAL = re.compile(r"(?:no )?(?:i am not|my name is not|this is not) (.+)")


def study(talk: Conversation, now: float) -> None:
    """Have the humanoid learn the looks of the speaker, who has just given their name."""
    person = talk.speaker

    def report(studied: Studied) -> None:
        if studied.refusal:
            talk.say(f"I have not learned your looks: {studied.refusal}")
        elif studied.first:
            talk.say(f'I will know you by sight, {person}, unless you say "forget me"')

    talk.trips.greeted[person] = now
    if talk.study.learning:
        introduced = Introduced()
        talk.trips.open[introduced.id] = Trip(introduced, Studied, report, talk.line)
        talk.send(introduced)


def deny(line: Line, talk: Conversation) -> bool:
    """ "I am not Ann"."""
    denial = _DENIAL.fullmatch(line.gist)
    known = talk.trips.known_people(talk.speaker)
    meant = [person for person in known if denial and spell(name_of(person)) == denial[1]]
    if meant:
        apologise(meant[0], talk)
    return bool(meant)


def apologise(person: str, talk: Conversation) -> None:
    """For having taken someone for this person."""
    talk.line.meaning = "no"
    if talk.speaker == person:
        talk.speaker = ""
    talk.send(Mistaken(person=person))
    talk.say("I am sorry. Tell me your name if you want me to know you")
