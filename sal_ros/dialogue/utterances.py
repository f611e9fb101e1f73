"""The kinds of line that the robot understands, in the order in which they are tried.

To add a kind of utterance, write a function `(line, talk) -> bool` that acts on a line of its kind
and says whether it was one, and list it in UTTERANCES. It may raise LanguageError, whose sentence
is then the answer. To add a kind of question, write a class with `answer(line, talk) -> bool`, as
in pending.py, and pass it to `talk.ask`.
"""

from collections.abc import Callable

from sal_ros.dialogue import (
    bidding,
    corrections,
    defining,
    ellipsis,
    forbidding,
    guidance,
    halting,
    hesitating,
    introductions,
    looking,
    manners,
    performing,
    recalling,
    rephrasing,
    syllabus,
)
from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.line import Line
from sal_ros.dialogue.pending import take_answer

UTTERANCES: tuple[Callable[[Line, Conversation], bool], ...] = (
    take_answer,
    rephrasing.take_verdict,
    defining.define,
    guidance.steer,
    syllabus.list_lessons,
    defining.reword,
    hesitating.hesitate,
    ellipsis.spell_out,
    manners.offer_help,
    manners.decline_arming,
    bidding.countermand,
    forbidding.review,
    syllabus.forget,
    forbidding.forbid,
    halting.countermand,
    bidding.repeat,
    halting.resume,
    performing.perform,
    bidding.bid,
    introductions.deny,
    looking.look,
    recalling.recall,
    manners.acknowledge,
    corrections.correct,
    forbidding.refuse,
    guidance.command,
)
"""The first that takes a line has it. A stop never gets this far: see `Dialogue.hear`."""
