"""A line that holds several things, such as an introduction and then a command."""

import re
from collections.abc import Iterable

from sal_ros.innerese import Expr
from sal_ros.language.commands import clauses
from sal_ros.language.questions.recognition import classify
from sal_ros.language.words import LanguageError

MAX_JOINTS = 12

_JOINT = re.compile(
    r"(?P<full>(?<=[.!?;])\s+)|\s*(?:,|\s-+\s|\u2014)\s*(?:(?:and|then)\s+)*|\s+(?:(?:and|then)\s+)+",
    re.IGNORECASE,
)
_COURTESIES = (("hello",), ("thanks",))


def parts(text: str, names: Iterable[Expr] = ()) -> tuple[str, ...]:
    """The line, cut so that each question or statement stands alone; whole if it has none.

    No cut frees an order from the question, condition or negation that it stands in.
    """
    names = tuple(names)
    text = text.strip()
    joints = list(_JOINT.finditer(text))
    if len(joints) > MAX_JOINTS or not joints or classify(text, names):
        return (text,)
    for joint in reversed(joints):
        head, tail = text[: joint.start()], text[joint.end() :]
        if (first := classify(head, names)) and tail.strip(" .!?"):
            rest = parts(tail, names)
            second = classify(rest[0], names)
            if first[1] in _COURTESIES and not (second or joint["full"]):
                break
            if joint["full"] or first[0] != "question" or (second and second[0] != "request"):
                return (head, *rest)
    for joint in joints:
        head, tail = text[: joint.start()], text[joint.end() :]
        if _is_command(head, names) and not (tail.endswith("?") and _asks_to_act(tail, names)):
            rest = parts(tail, names)
            if (second := classify(rest[0], names)) and second[1] not in _COURTESIES:
                return (head, *rest)
    return (text,)


def _asks_to_act(text: str, names: tuple[Expr, ...]) -> bool:
    found = classify(text.rstrip("?"), names)
    return bool(found and found[0] == "request")


def _is_command(text: str, names: tuple[Expr, ...]) -> bool:
    try:
        return bool(clauses(text, names))
    except LanguageError:
        return False
