"""What people leave out as plain: "now the green one on top", "do the same with the cup"."""

import re
from contextlib import suppress

from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.line import Line
from sal_ros.language import LanguageError, clauses, english
from sal_ros.language.attachment import WHERE
from sal_ros.language.lessons import repeated_for, sequel
from sal_ros.language.lexicon import DETERMINERS, longest
from sal_ros.language.reference import fitting
from sal_ros.language.sentences import has_preposition

_ON_TOP = re.compile(r"(?i)\bon top(?: of (?:that|it))?(?=\W*$)")


def spell_out(line: Line, talk: Conversation) -> bool:
    """Takes no line, but leaves it whole for the utterances that follow."""
    model = talk.model and talk.model.renewed(talk.scene)
    guidance = talk.guidance if talk.guidance and talk.guidance.footing != "unaided" else None
    goes_on = bool(talk.last_moves and talk.previous.commands and sequel(line.words))
    if goes_on or (guidance and "?" not in line.words):
        begun = goes_on or (guidance and guidance.told)
        if model and model.target and begun and " it " not in f" {line.gist}":
            line.reword(_ON_TOP.sub(lambda _: f"on {english.noun(model.thing.name)}", line.text))
        if _is_placed(line.gist, talk) and (guidance or (model and model.target)):
            line.reword(f"put {line.gist}")
    if model and (thing := repeated_for(line.words) or (goes_on and _next_thing(line, talk))):
        place = model.target and f"{model.relation} {english.noun(model.target.name)}"
        line.reword(f"put {thing} {place}" if place else f"pick up {thing}")
    return False


def _next_thing(line: Line, talk: Conversation) -> str:
    words = tuple((sequel(line.words) or "").split())
    return " ".join(words) if not has_preposition(words) and fitting(words, talk.scene) else ""


def _is_placed(text: str, talk: Conversation) -> bool:
    """Whether the text is a thing with a place for it, as in "the cup on the stool"."""
    words = tuple(text.split())
    if not (longest(DETERMINERS, words) or (words[1:] and fitting(words[:1], talk.scene))):
        return False
    with suppress(LanguageError):
        return WHERE not in clauses(f"put {text}", talk.scene.names)[0][0][0].places
    return False
