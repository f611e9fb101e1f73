"""Before a line is understood: the robot's name is taken out, and the line is cut into parts."""

import re
from contextlib import suppress
from dataclasses import replace

from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.defining import definition_in
from sal_ros.dialogue.line import Line
from sal_ros.innerese import spell
from sal_ros.language import LanguageError, questions, words_of
from sal_ros.language.lessons import is_ending, is_undo, offer_to_show
from sal_ros.language.questions.recognition import classify
from sal_ros.language.words import MAX_LINE
from sal_ros.teaching.forbidding import forbidden

MAX_CUTS = 12

_JOINT = re.compile(r"(?<=[.!?;:,])\s+(?:and\s+|then\s+)*|\s+(?:and|then)\s+", re.IGNORECASE)
_GREETING = r"(?:(?:hey|hi|hello|ok|okay|oh|now|so|please|no|yes)\b[ ,]*)*"


def addressed(text: str, talk: Conversation) -> str:
    """With "robot" for its given name, where that only calls it: "Rex, pick up the tire"."""
    if not (given := talk.knowledge.name):
        return text
    # A robot called Red must still be told "red block goes on the stool".
    labels = {word for name in talk.scene.names for word in spell(name).split()}
    plain = labels.isdisjoint(words_of(given))
    name = re.escape(given)
    after = r"\s*[,:!]" + r"|\s+(?!is\b|means\b|here\b)(?=\w)|\W*$" * plain
    text = re.sub(rf"(?i)^(\s*{_GREETING}){name}(?={after})", r"\1robot", text)
    before = ",|please" if plain else ","
    return re.sub(rf"(?i)({before})\s*{name}(?=\W*$|\s*,)", r"\1, robot", text).replace(",,", ",")


def parts(line: Line, talk: Conversation) -> list[Line]:
    """Hear "I am Ann. Pick up the tire" as two lines that share one turn."""
    if len(line.text) > MAX_LINE:
        return [line]
    texts = questions.parts(line.text, talk.scene.names)
    if definition_in(line.text) and not any(map(definition_in, texts[1:])):
        texts = (line.text,)
    elif whole := _around_lesson(line.text):
        texts = tuple(t for part in whole for t in questions.parts(part, talk.scene.names))
    if not texts[1:]:
        return [line]
    lines, rest = [], line.text
    for text in texts:
        joint, _, rest = rest.partition(text)
        lines.append(replace(line, text=text, joint=joint))
    for at, part in enumerate(lines[:-1]):
        # An order that the rest may take back must stay one line, which moves nothing.
        doubts = (later.text for later in lines[at + 1 :] if _casts_doubt(later, part, talk))
        if doubt := next(doubts, ""):
            uncut = part.text + "".join(later.joint + later.text for later in lines[at + 1 :])
            return [*lines[:at], replace(part, text=uncut, unread=doubt.strip(" .!"))]
    return lines


def _casts_doubt(later: Line, part: Line, talk: Conversation) -> bool:
    """As in "put it back, but not now" and "pick up the cup, sorry, wrong robot"."""
    if "wrong" in later.words and "?" not in later.words:
        return talk.knowledge.is_order(part.text, talk.scene)
    return _recalls_a_goal(part, talk) and not _stands(later, talk)


def _recalls_a_goal(part: Line, talk: Conversation) -> bool:
    kind = classify(part.text, talk.scene.names)
    return is_undo(part.words) or bool(kind and kind[0] == "request")


def _stands(part: Line, talk: Conversation) -> bool:
    """Whether the part means something on its own."""
    knowledge, scene = talk.knowledge, talk.scene
    with suppress(LanguageError):
        return bool(
            not part.gist
            or is_ending(part.words)
            or forbidden(part.words, scene)
            or knowledge.understands(knowledge.phrasebook.rewrite(part.text).text, scene)
        )
    return False


def _around_lesson(text: str) -> tuple[str, ...]:
    """Cut off a leading "let me show you" or "undo that", and a closing "that's it"."""
    words = words_of(text)
    if is_ending(words) or is_undo(words):
        return ()
    joints = list(_JOINT.finditer(text))
    for joint in joints[-MAX_CUTS:]:
        head, tail = text[: joint.start()], text[joint.end() :]
        if is_ending(words_of(tail)) and not is_ending(words_of(head)):
            return (*(_around_lesson(head) or (head,)), tail)
    for joint in joints[:MAX_CUTS]:
        head, tail = text[: joint.start()], text[joint.end() :]
        opening = offer_to_show(words_of(head))
        if opening == () or (opening and head[-1] in ".:!") or is_undo(words_of(head)):
            return (head, tail)
    return ()
