"""Whether a line tells the robot to stop. In doubt it does, since a needless stop costs little."""

import re
from collections.abc import Iterable

from sal_ros.innerese import Expr, spell
from sal_ros.language.words import Words, words_of

_ANYWHERE = r"s+t+o+p+|s[ -]t[ -]o[ -]p|stpo|sotp|tsop|stp|e-?stop|halt|abort|whoa+|woah+|ouch|ow+"
# At the head of a line these need nothing after them: "wait what are you doing".
_OPENING = (
    r"wait(?: a \w+| wait| up)*|(?:hold|hang) on(?! to\b)(?: a \w+)?|hold (?:it right there|still)"
    r"|freeze|pause|cease|(?:watch|look) out|do not move a muscle"
)
_AS_A_CLAUSE = (
    rf"{_OPENING}|hold (?:it|up|everything)|emergency|danger|quit(?: it| that)?|stopping"
    r"|(?:that is )?enough(?: already)?|cut it out|knock it off|watch it|back off|hold your horses"
    r"|(?:stay|stand|keep|be) still|stay (?:there|here|put|where you are)"
    r"|do not(?: move| do (?:that|it|this))?|no no(?: no)*|noo+"
    r"|(?:give me )?(?:one|a) (?:moment|sec|second|minute)"
)
_LEAD = (
    r"(?:(?:no|oh|hey|ok|okay|robot|sal|please|just|now|i said|(?:can|could|would|will) you"
    r"|[,.]) )*"
)
_STOP = re.compile(
    rf"(?:(?<![^ ])(?:{_ANYWHERE})(?![^ ])"
    rf"|^{_LEAD}(?:{_AS_A_CLAUSE})(?= (?:[,.?]|please|now|robot|sal)(?![^ ])|$)"
    rf"|^{_LEAD}(?:{_OPENING})(?![^ ])"
    rf"|[,.] (?:{_AS_A_CLAUSE})(?: please)?(?: \.)*$)"
)
# "Why did you stop?" asks about one, and "do not stop" is the opposite.
_MENTION = re.compile(
    r"\b(?:(?:why|when|where) did you|did you|made you|(?:told|asked|tell|ask) you to"
    r"|(?:until|till) i (?:say|tell you to)|do not|never) stop\b"
)


def stop_request(text: str, names: Iterable[Expr] = ()) -> Words | None:
    """None unless the line asks for a stop; else the clauses after it ("stop, and put it down").

    A thing in the scene may be called a "stop sign" or a "door stop".
    """
    line = " ".join(words_of(text))
    for name in names:
        if isinstance(name, tuple):
            line = line.replace(spell(name), spell(name).replace(" ", "_"))
    line = _MENTION.sub(lambda mention: mention[0].replace(" ", "_"), line)
    if not (stop := _STOP.search(line)):
        return None
    rest = tuple(line[stop.end() :].replace("_", " ").split())
    return rest if rest[:1] in ((",",), (".",), ("and",), ("then",)) else ()
