"""Stop, and what is said once the guard has."""

from collections.abc import Container
from contextlib import suppress

from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.corrections import revise
from sal_ros.dialogue.line import Line
from sal_ros.dialogue.orders import Plan, carry_out, wants_of
from sal_ros.dialogue.pending import Confirm
from sal_ros.innerese import conjuncts
from sal_ros.language import LanguageError, clauses, english, matches
from sal_ros.language.commands import sequence
from sal_ros.language.replies import Correction, correction
from sal_ros.language.words import Words
from sal_ros.messages.dialogue import Stop
from sal_ros.messages.guard import Halted


def halt(talk: Conversation, rest: Words = ()) -> None:
    """Ask the guard to stop. A command in the `rest` of the line is only offered afterwards."""

    def offer(plan: Plan) -> None:
        task = english.imperative(sequence(wants_of(plan)))
        talk.ask(f"Shall I {task}?", Confirm(lambda: carry_out(plan, talk)))

    def halted(_: Halted) -> None:
        held = talk.scene.held
        talk.say(f"Stopped. I am still holding {english.names(held)}" if held else "Stopped")
        with suppress(LanguageError):
            revise(correction(rest[1:]) or Correction(rest), talk, offer)

    talk.line.meaning = "stop"
    call_off(talk)
    talk.request(Stop(), Halted, halted, "I asked my motors to stop, but they have not answered")


def call_off(talk: Conversation, voided: Container[str] | None = None) -> None:
    """Drop all that could still lead to a motion."""
    talk.pending = None
    talk.errands.abandon(voided)
    talk.requests = {key: r for key, r in talk.requests.items() if r.reply is Halted}


def countermand(line: Line, talk: Conversation) -> bool:
    """ "Do not move the tire" is a stop while the robot has a goal for the tire."""
    if not line.gist.startswith("do not "):
        return False
    try:
        [clause] = clauses(line.gist.removeprefix("do not "), talk.scene.names)
    except (LanguageError, ValueError):
        return False
    what = clause[0][0]
    named = {t.name for t in matches(what[1] if what[0] == "pick" else what[1][1], talk.scene)}
    wanted = (fact for errand in talk.errands.open for fact in conjuncts(errand.want))
    if concerned := any(named.intersection(fact) for fact in wanted):
        halt(talk)
    return concerned
