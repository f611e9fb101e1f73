"""The one meaning of a line, where there is no scene to choose among its readings."""

from sal_ros.innerese import Expr
from sal_ros.language.commands import readings
from sal_ros.language.queries import query_readings
from sal_ros.language.stopping import stop_request
from sal_ros.language.words import LanguageError, check_line, words_of


def meaning(text: str) -> Expr:
    """A stop, a question about the scene or a command's first reading. Raises LanguageError."""
    check_line(text)
    if stop_request(text) is not None:
        return "stop"
    if queries := query_readings(words_of(text)):
        return queries[0]
    likeliest, *others = readings(text)
    # "Take the box on the table on the couch": people mean one as often as the other.
    if _verb(likeliest) == "pick" and any(map(_carries_from_a_place, others)):
        raise LanguageError("That could mean picking it up or putting it somewhere.")
    return likeliest


def _verb(reading: Expr) -> Expr:
    """The last step's."""
    return _verb(reading[-1]) if reading[0] == "then" else reading[0]


def _carries_from_a_place(reading: Expr) -> bool:
    match reading:
        case ("then", _, rest):
            return _carries_from_a_place(rest)
        case ("place", (_, ("that", _, ("on" | "in", _)), _)):
            return True
    return False
