"""A line that holds several things, such as an introduction and then a command."""

import re
from collections.abc import Iterable
from functools import lru_cache

from sal_ros.innerese import Expr
from sal_ros.language.questions.recognition import classify, is_command, recognise
from sal_ros.language.words import MAX_LINE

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
    return _parts(text, tuple(names))


@lru_cache(maxsize=256)
def _parts(text: str, names: tuple[Expr, ...]) -> tuple[str, ...]:
    joints = list(_JOINT.finditer(text)) if len(text) <= MAX_LINE else []
    if not 0 < len(joints) <= MAX_JOINTS or _class_of(text, names) not in ("", "gist"):
        return (text,)
    cuts = [(text[: j.start()], text[j.end() :], bool(j["full"])) for j in joints]
    cuts = [cut for cut in cuts if cut[1].strip(" .!?")]
    for head, tail, full in reversed(cuts):
        first = _class_of(head, names)
        if first and (first != "gist" or (full and head == cuts[0][0])):
            rest = _parts(tail, names)
            second = _class_of(rest[0], names)
            if recognise(head, names) in _COURTESIES and not (second or full):
                break
            if full or first in ("statement", "request") or second not in ("", "request"):
                return (head, *rest)
    for head, tail, _ in cuts:
        if is_command(head, names):
            rest = _parts(tail, names)
            if recognise(rest[0], names) not in (None, *_COURTESIES):
                return (head, *rest)
    return (text,)


def _class_of(text: str, names: tuple[Expr, ...]) -> str:
    found = classify(text, names)
    return found[0] if found else ""
