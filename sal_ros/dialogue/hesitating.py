"""Lines that hold an order but may not mean it: "would you be able to ...", "..., just kidding"."""

import re
from dataclasses import dataclass

from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.line import Line
from sal_ros.language import LanguageError, questions
from sal_ros.language.replies import is_yes
from sal_ros.language.tagging import verb_at

_ABILITY = re.compile(r"\bwould you be able to (.+?)(?: [.?])*$")
_INFLECTED = re.compile(r"\w{3,}ing|\w+[^s]s")
"""Of the lexicon's verbs: "putting" and "puts", but not "bring" or "toss"."""
_SUGGESTING = re.compile(r"\b(?:mind|about)\b")


@dataclass(frozen=True)
class IsThatAnOrder:
    order: str

    def answer(self, line: Line, talk: Conversation) -> bool:
        """Takes no line, but leaves a yes as the order for the utterances that follow."""
        if is_yes(line.words):
            line.reword(self.order)
            line.commands = True
        return False


def hesitate(line: Line, talk: Conversation) -> bool:
    """Raises LanguageError for an order that the rest of its line may have taken back."""
    if line.unread:
        raise LanguageError(f'I do not understand "{line.unread[:60]}", so I will not act on that.')
    ability = _ABILITY.search(" ".join(line.words))
    if line.commands or not (ability or _narrates(line)):
        return False
    order = ability[1].replace(" ,", ",") if ability else line.text.strip(" .!")
    if questions.is_question(line.text, talk.scene.names):
        return False
    if unsure := talk.knowledge.is_order(order, talk.scene):
        talk.ask(f'Shall I take "{order}" as an order?', IsThatAnOrder(order))
    return unsure


def _narrates(line: Line) -> bool:
    """As someone who watches may say "picking up the tire", unlike "how about picking it up"."""
    verb = verb_at(tuple(line.gist.split()))
    inflected = bool(verb) and bool(_INFLECTED.fullmatch(verb[0]))
    return inflected and not _SUGGESTING.search(" ".join(line.words[: line.words.index(verb[0])]))
