"""Lines that ask for no motion and no answer: "help", "never mind", a yes that answers nothing."""

from sal_ros.dialogue import guidance
from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.halting import halt
from sal_ros.dialogue.script import Advise, Script
from sal_ros.language.english import listing
from sal_ros.language.intents import Part
from sal_ros.reply import Reply
from sal_ros.world.actions import words_for


def offer_help(_part: Part, talk: Conversation) -> Script[None]:
    """Say what the robot understands, with examples from the world that no rule forbids."""
    talk.now.meaning = "help"
    if talk.bodies.humanoid:
        yield Reply("help-humanoid")
    if not talk.bodies.arms:
        yield Reply("help-stop")
        return
    thing = next(iter(talk.world.movable), "block")
    example = next(talk.rulebook.moves(talk.world), None)
    told = Reply("help-try", want=example) if example else Reply("help-move")
    yield Reply("help", moving=told, thing=example[1] if example else thing)
    if actions := talk.world.skillset.actions:
        yield Reply("help-skills", deeds=listing(map(words_for, actions)))


def arm(part: Part, talk: Conversation) -> Script[None]:
    """Anyone in earshot can speak, so words may stop the motors but never enable them."""
    if part.of_kind("disarm"):
        yield from halt(talk)
    talk.now.meaning = talk.now.meaning or "enable"
    yield Reply("words-cannot", verb="disable" if part.of_kind("disarm") else "enable")


def agree(_part: Part, talk: Conversation) -> Script[None]:
    talk.now.meaning = "yes"
    if talk.lesson and talk.lesson.is_open and not talk.agenda.active_goals:
        yield from guidance.agree(talk, talk.lesson)
    elif talk.study.approval and (talk.agenda.working or talk.agenda.walking):
        yield Reply("approve-in-console")
    else:
        yield Reply("what-step" if talk.agenda.stuck else "listening")


def decline(part: Part, talk: Conversation) -> Script[None]:
    """ "No" and "never mind", to a robot that is not at work."""
    talk.now.meaning, talk.now.stage = "no", talk.previous.stage
    if talk.agenda.stuck:
        yield Advise(None)
    else:
        if part.of_kind("never-mind") and talk.agenda.execution:
            talk.agenda.stopped = []
        yield Reply(
            "what-meant" if part.of_kind("no", "objection") and talk.now.stage else "all-right"
        )


def listen(_part: Part, _talk: Conversation) -> Script[None]:
    yield Reply("listening")
