"""Orders for the humanoid: find what each is about, send it as a Command, and say how it went."""

import math
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from sal_ros.dialogue import orders
from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.halting import halt
from sal_ros.dialogue.line import Line
from sal_ros.dialogue.looking import look
from sal_ros.dialogue.pending import Confirm
from sal_ros.dialogue.performing import perform, put_off
from sal_ros.dialogue.recalling import recall
from sal_ros.dialogue.targets import aim
from sal_ros.dialogue.trips import Trip
from sal_ros.innerese import Expr, spell
from sal_ros.language import LanguageError, english, questions
from sal_ros.language.bids import bids_in
from sal_ros.language.english import GERUND, IMPERATIVE, PAST
from sal_ros.language.lessons import sequel
from sal_ros.language.questions.recognition import is_command
from sal_ros.language.replies import correction, is_never_mind, is_objection, is_resuming
from sal_ros.language.trips import doing, metres, place_name
from sal_ros.messages import new_id
from sal_ros.messages.dialogue import Command
from sal_ros.messages.humanoid import Finished

_UNITS = {"metres": 1.0, "centimetres": 0.01, "feet": 0.3048, "steps": 0.2}
_UNITS |= {"degrees": math.pi / 180, "seconds": 1.0, "minutes": 60.0}
_SIZES = {
    "turn": (math.pi / 2, math.pi / 9, 2 * math.pi, "turn by up to 360 degrees"),
    "step": (0.3, 0.1, 5.0, "walk up to 5 metres"),
    "explore": (0.0, 0.0, 1800.0, "explore for up to 30 minutes"),
}
"""For each verb: how much is meant where it is not said, how much "a bit" is, and the most."""


def bid(line: Line, talk: Conversation) -> bool:
    """Later clauses, whichever body they are for, wait until the one before has been done."""
    scene = talk.scene
    if not (clauses := _bids(_in_full(line, talk), talk)) or questions.is_question(
        line.text, scene.names
    ):
        return False
    if clauses[0][0] == "other" and not talk.knowledge.understands(spell(clauses[0][1:]), scene):
        return False
    if not talk.bodies.humanoid:
        if scene.held and is_command(line.text, scene.names):
            return False  # "Move to the stool" may speak of what is held.
        raise LanguageError(
            "I cannot walk, look or point: I am two fixed arms, and have no humanoid body."
        )
    first, *later = [_job(clause, line, talk) for clause in clauses]
    talk.last_moves = ()
    if talk.trips.bids:
        talk.agenda.clear()
    first()
    put_off(later, talk)
    return True


def countermand(line: Line, talk: Conversation) -> bool:
    """To a humanoid that is under way, "no", "never mind" and "do not go there" mean stop."""
    negated = re.fullmatch(r"(?:no )?(?:do not|never) (.+)", line.gist)
    if negated and not _bids(negated[1], talk):
        negated = None
    if talk.trips.bids and (negated or is_objection(line.words) or is_never_mind(line.words)):
        halt(talk)
        return True
    if negated and talk.bodies.humanoid:
        raise LanguageError("I will not do that now, but I keep no rules about where I go or look.")
    return False


def repeat(line: Line, talk: Conversation) -> bool:
    """After a bid, "again", "carry on" and "undo that" must not set the arms going."""
    if not (last := talk.trips.last):
        return False
    asked = questions.recognise(line.text, talk.scene.names)
    if asked == ("again", "unspecified") and talk.previous.meaning != "bid":
        _offer(last, talk)  # It may only ask to hear an answer again.
    elif asked in (("again",), ("again", "unspecified")):
        _send(last, talk)
    elif asked == ("undo",):
        raise LanguageError('I cannot undo that; tell me where to go, or say "go home".')
    elif not is_resuming(line.words) or talk.errands.open:
        return False
    elif talk.trips.bids:
        talk.say("I am still at it")
    elif talk.trips.unfinished:
        _offer(last, talk)
    else:
        talk.say("Tell me what to go on with")
    return True


def _in_full(line: Line, talk: Conversation) -> str:
    """After "go to the stool", "no, the sofa" and "now the sofa" are bids too."""
    change, last = correction(line.words), talk.trips.last
    if not last or talk.previous.meaning != "bid" or "?" in line.words:
        return line.text
    meant = " ".join(change.right) if change and change.marked and not change.before else ""
    target = sequel(line.words) or meant
    if target.startswith("the ") and last.verb in ("go", "look", "point"):
        return f"{last.verb} to {target}"
    return meant if meant and _bids(meant, talk) else line.text


def _bids(text: str, talk: Conversation) -> tuple[Expr, ...]:
    if talk.knowledge.name:  # "Come here Rex"
        text = re.sub(rf"(?i)(?<=here) {re.escape(talk.knowledge.name)}\W*$", "", text)
    places = {tuple(spell(place).split()) for place in talk.trips.places}
    return bids_in(text, talk.scene.spelt | places)


def _job(clause: Expr, line: Line, talk: Conversation) -> Callable[[], object]:
    """Raises LanguageError now, before anything moves, for what could never be done."""
    verb, parts = spell(clause[0]), tuple(clause[1:])
    if verb == "unable":
        raise LanguageError(
            "I cannot do that, but I can come to you, go to a place, explore, turn left or right, "
            "walk forward, look at things and point at them."
        )
    if verb == "other":
        if not talk.knowledge.understands(text := spell(parts), talk.scene):
            raise LanguageError(f'I do not understand "{text[:60]}", so I will not act on that.')
        part = replace(line, text=text)
        return lambda: any(take(part, talk) for take in (perform, look, recall, orders.command))
    asked = Command.model_validate({"verb": verb, "amount": _amount(verb, parts)})
    if verb in ("go", "look", "point"):
        return partial(aim, asked, parts[0], talk, lambda aimed: _send(aimed, talk))
    return partial(_send, asked, talk)


def _amount(verb: str, parts: tuple[Expr, ...]) -> float:
    """In radians, metres or seconds. Raises LanguageError."""
    if verb not in _SIZES:
        return 0.0
    amount, little, most, limit = _SIZES[verb]
    if unit := next((unit for unit in _UNITS if unit in parts), None):
        amount = float(spell(parts[parts.index(unit) - 1])) * _UNITS[unit]
        if not 0 < amount <= most:
            raise LanguageError(f"I can {limit} at a time, and it must be more than nothing.")
    elif "slightly" in parts:
        amount = little
    elif "about" in parts:
        amount = math.pi
    return -amount if {"right", "backward"}.intersection(parts) else amount


def _offer(asked: Command, talk: Conversation) -> None:
    talk.ask(f"Shall I {_told(asked, IMPERATIVE, talk)}?", Confirm(lambda: _send(asked, talk)))


def _send(asked: Command, talk: Conversation) -> None:
    trips = talk.trips
    asked = asked.model_copy(update={"id": new_id(), "goal": new_id()})
    if trips.bids:
        talk.say(f"I will {_told(asked, IMPERATIVE, talk)} instead")
    elif asked.verb == "explore":
        talk.say('I will explore for a while; say "stop" if that is enough')
    trips.last, trips.unfinished, talk.line.meaning = asked, True, "bid"
    trips.open[asked.id] = Trip(asked, Finished, partial(_report, asked, talk), talk.line)
    talk.send(asked)


def _report(asked: Command, talk: Conversation, finished: Finished) -> None:
    if finished.status == "done":
        talk.trips.unfinished = False
        talk.say(_achieved(asked, finished, talk), asked.goal)
    elif finished.status == "failed":
        because = f": {finished.reason}" if finished.reason and talk.study.explaining else ""
        talk.say(f"I cannot {_told(asked, IMPERATIVE, talk)}{because}", asked.goal)
        if talk.agenda:
            talk.say("So I will not go on with the rest", asked.goal)
    if finished.status in ("failed", "stopped"):
        talk.agenda.clear()


def _achieved(asked: Command, finished: Finished, talk: Conversation) -> str:
    if asked.verb == "go":
        return "Here I am" if _target(asked, talk) == "you" else f"I am by {_target(asked, talk)}"
    if asked.verb in ("look", "point"):
        return f"I am {_told(asked, GERUND, talk)}"
    walked = f", and walked {metres(finished.distance)}" * (asked.verb == "explore")
    return f"I {_told(asked, PAST, talk)}{walked}"


def _told(asked: Command, form: int, talk: Conversation) -> str:
    return doing(asked.verb, _target(asked, talk), asked.amount, form)


def _target(asked: Command, talk: Conversation) -> str:
    if asked.person is not None:
        return "you" if asked.person in ("", talk.speaker) else asked.person
    if asked.place is not None:
        return place_name(asked.place)
    things = talk.scene.with_ids([asked.thing])
    return english.names(things) if things else "it" * bool(asked.thing)
