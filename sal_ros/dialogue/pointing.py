"""A thing that a person has pointed at is what "this one" means in their next line."""

from itertools import pairwise

from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.script import Script
from sal_ros.messages.console import Pointing
from sal_ros.world.naming import words_in
from sal_ros.world.things import Names


def point(thing: str, talk: Conversation) -> Script[None]:
    talk.pointed = thing if talk.world.with_ids([thing]) else ""
    yield Pointing(thing=talk.pointed)


def take_up(talk: Conversation) -> Script[None]:
    """As a line begins. Furniture is "there", and leaves "it" to what is held."""
    world = talk.world
    talk.now.pointed = world.with_ids([talk.pointed])
    for thing in talk.now.pointed:
        talk.speak_of(world.held if thing in world.fixed and world.held else [thing], thing)
    if talk.pointed:
        yield from point("", talk)


def singled_out(things: Names, talk: Conversation) -> Names:
    """The one of these that the line calls "this block" or the like, if any."""
    nouns = {noun for word, noun in pairwise(talk.now.words) if word in ("this", "that")}
    shown = (thing for thing in talk.now.pointed if thing in things)
    return tuple(thing for thing in shown if nouns & {"thing", *words_in(thing)})
