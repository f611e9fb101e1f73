"""One handler for each kind of Intent.

To add a kind of utterance, give it a rule in language/frames/ and a handler here: a script, as
script.py describes, from the Part and the Conversation.
"""

from collections.abc import Callable
from typing import Any

from sal_ros.dialogue import (
    defining,
    forbidding,
    guidance,
    halting,
    handling,
    hands,
    looking,
    manners,
    meeting,
    nonunderstanding,
    procedures,
    proposing,
    recognising,
    reflecting,
    skills,
    standing_orders,
    supposing,
    syllabus,
)
from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.recalling import consult
from sal_ros.dialogue.script import Script
from sal_ros.language.intents import Part

Handler = Callable[[Part, Conversation], Script[Any]]

HANDLERS: dict[str, Handler] = {
    "define": defining.define,
    "show": guidance.show,
    "finish": proposing.finish,
    "quit": guidance.quit_lesson,
    "step-back": guidance.take_back,
    "recite": procedures.recite,
    "revise": procedures.revise,
    "progress": procedures.tell_progress,
    "skip": procedures.skip,
    "standing-order": standing_orders.give,
    "standing-orders": standing_orders.list_orders,
    "wake": standing_orders.wake,
    "sleep": standing_orders.sleep,
    "forget-orders": standing_orders.forget,
    "lessons": syllabus.list_lessons,
    "tasks": syllabus.list_lessons,
    "meaning": syllabus.tell_meaning,
    "forget": syllabus.forget,
    "forget-all": syllabus.forget_all,
    "forbid": forbidding.forbid,
    "prerequisite": forbidding.require,
    "permit": forbidding.permit,
    "lift": forbidding.lift,
    "keep-rule": forbidding.keep_rule,
    "rules": forbidding.list_rules,
    "whose-rule": forbidding.whose_rule,
    "see": looking.see,
    "look-for": looking.look_for,
    "naming": looking.name,
    "not-it": recognising.stand_corrected,
    "whether-so": skills.whether,
    "which-so": skills.which_are,
    "externalize": reflecting.externalize,
    "remember-asking": reflecting.remember_asking,
    "forget-asking": reflecting.forget_asking,
    "recall": supposing.recall,
    "social": supposing.recall,
    "forget-me": lambda _, talk: consult(("forget-me",), talk),
    "deny": lambda part, talk: meeting.apologise(meeting.denied(part, talk), talk),
    "help": manners.offer_help,
    "arm": manners.arm,
    "disarm": manners.arm,
    "yes": manners.agree,
    "no": manners.decline,
    "never-mind": manners.decline,
    "retract": manners.decline,
    "objection": manners.decline,
    "courtesy": manners.listen,
    "cue": handling.cue,
    "hand-in-use": hands.tell_hand,
    "halt": lambda _, talk: halting.halt(talk),
    "resume": lambda _, talk: halting.resume(talk),
    "unread": nonunderstanding.unread,
}
"""The kinds that move a body are not here: all such parts of a line make one Plan."""
