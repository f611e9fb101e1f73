"""What people leave out as plain: "now the green one on top", "do the same with the cup"."""

import re
from contextlib import suppress

from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.line import Line
from sal_ros.language import LanguageError, clauses, english
from sal_ros.language.attachment import WHERE
from sal_ros.language.lessons import repeated_for
from sal_ros.language.lexicon import DETERMINERS, longest

_ON_TOP = re.compile(r"(?i)\bon top(?: of (?:that|it))?(?=\W*$)")


def spell_out(line: Line, talk: Conversation) -> bool:
    """Takes no line, but leaves it whole for the utterances that follow."""
    model = talk.model and talk.model.renewed(talk.scene)
    if model and (thing := repeated_for(line.words)):
        place = model.target and f"{model.relation} {english.noun(model.target.name)}"
        line.reword(f"put {thing} {place}" if place else f"pick up {thing}")
    elif talk.guidance and talk.guidance.footing != "unaided" and "?" not in line.words:
        if model and model.target and talk.guidance.told and " it " not in f" {line.gist}":
            line.reword(_ON_TOP.sub(lambda _: f"on {english.noun(model.thing.name)}", line.text))
        if longest(DETERMINERS, tuple(line.gist.split())):
            with suppress(LanguageError):
                if WHERE not in clauses(f"put {line.gist}", talk.scene.names)[0][0][0].places:
                    line.reword(f"put {line.gist}")
    return False
