"""Whether a line tells the robot to stop. In doubt it does, since a needless stop costs little."""

import re
from collections.abc import Iterable

from sal_ros.innerese import Expr, spell
from sal_ros.language.words import Words, words_of

_ANYWHERE = r"s+t+o+p+|stpo|sotp|tsop|stp|e-?stop|halt|abort|whoa+|woah+"
_AS_A_CLAUSE = (
    r"wait(?: a \w+| wait| up)*|(?:hold|hang) on(?: a \w+)?|hold (?:it(?: right there)?|up)"
    r"|freeze|emergency|pause|cease|quit(?: it| that)?|(?:that is )?enough|cut it out"
    r"|(?:watch|look) out|(?:stay|stand|hold|keep|be) still|stay there|hold everything"
    r"|do not(?: move| do (?:that|it|this))?|no no(?: no)*"
)
_LEAD = r"(?:(?:no|oh|hey|ok|okay|robot|sal|please|just|now|can you|could you|[,.]) )*"
_STOP = re.compile(
    rf"(?:(?<![^ ])(?:{_ANYWHERE})(?![^ ])"
    rf"|^{_LEAD}(?:{_AS_A_CLAUSE})(?= (?:[,.?]|please|now|robot|sal)(?![^ ])|$)"
    rf"|[,.] (?:{_AS_A_CLAUSE})(?: please)?(?: \.)*$)"
)
# "Why did you stop?" asks about one, and "do not stop" is the opposite.
_MENTION = re.compile(
    r"\b(?:(?:why|when|where) did you|did you|made you|(?:told|asked|tell|ask) you to"
    r"|do not|never) stop\b"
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
