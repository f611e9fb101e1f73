"""Stop, and what is said once the guard has."""

import re
from collections.abc import Container
from contextlib import suppress
from functools import partial

from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.corrections import revise
from sal_ros.dialogue.line import Line
from sal_ros.dialogue.orders import offer
from sal_ros.innerese import constituents
from sal_ros.language import LanguageError, clauses, english, matches
from sal_ros.language.lexicon import PREPOSITIONS, longest
from sal_ros.language.reference import fitting
from sal_ros.language.replies import Correction, correction, is_objection, is_resuming
from sal_ros.language.words import Words
from sal_ros.messages.dialogue import Stop
from sal_ros.messages.guard import Halted

UNANSWERED = "I asked my motors to stop, but they have not answered"


def halt(talk: Conversation, rest: Words = ()) -> None:
    """Ask the guard to stop. A command in the `rest` of the line is only offered afterwards."""

    def halted(_: Halted) -> None:
        held = talk.scene.held
        talk.say(f"Stopped. I am still holding {english.names(held)}" if held else "Stopped")
        with suppress(LanguageError):
            revise(correction(rest[1:]) or Correction(rest), talk, partial(offer, talk=talk))

    talk.line.meaning = "stop"
    call_off(talk)
    talk.request(Stop(), Halted, halted, UNANSWERED)


def call_off(talk: Conversation, voided: Container[str] | None = None) -> None:
    """Drop all that could still lead to a motion."""
    talk.pending = None
    talk.agenda.clear()
    talk.trips.open.clear()
    talk.errands.abandon(voided)
    talk.requests = {key: r for key, r in talk.requests.items() if r.reply is Halted}


def countermand(line: Line, talk: Conversation) -> bool:
    """Stop for "wrong", or for "do not move the tire" while there is a goal for the tire."""
    if talk.errands.working and is_objection(line.words):
        halt(talk)
        return True
    forbidden = re.fullmatch(r"(?:no )?(?:do not|never|not|leave) (.+?)(?: alone)?", line.gist)
    if not forbidden or ((change := correction(line.words)) and change.wrong):
        return False
    words = tuple(forbidden[1].split())
    place = longest(PREPOSITIONS, words)  # "not in the bin"
    named = fitting(words[len(place) :], talk.scene)
    with suppress(LanguageError):
        for act in clauses(forbidden[1], talk.scene.names)[0][0]:
            named += matches(act.theme, talk.scene)
    wanted = {part for errand in talk.errands.live for part in constituents(errand.want)}
    if concerned := any(thing.name in wanted for thing in named):
        halt(talk)
    return concerned


def resume(line: Line, talk: Conversation) -> bool:
    """A stop drops every goal, so "carry on" only offers the latest command again."""
    if not is_resuming(line.words):
        return False
    moves = tuple(move.renewed(talk.scene) for move in talk.last_moves)
    if talk.errands.open:
        talk.say("Tell me what to do next" if talk.errands.stuck else "I am still at it")
    elif all(move.is_done(talk.scene) for move in moves):
        talk.say("Tell me what to go on with")
    else:
        offer((moves,), talk)
    return True
