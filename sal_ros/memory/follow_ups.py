"""Questions that lean on the one before: "and the tire?", "where does she think it is?"."""

from sal_ros.innerese import Expr, substitute

Asked = tuple[Expr, ...]

_PRONOUN = ("person", "him")
# What "what about …?" asks when the last question has no room for it.
_AFRESH: dict[Expr, str] = {"thing": "where", "person": "met", "time": "recap"}


def in_full(question: Asked, previous: Asked) -> Asked:
    """The question with what it leaves out taken from the previous one, which may be `()`."""
    match question:
        case ("likewise", (label, _) as part) if label in _AFRESH:
            return _with_other(part, previous) or (_AFRESH[label], part)
        case ("after",) if previous[:1] in (("doing",), ("next",)):
            return ("next",)
        case ("again", "unspecified") if previous:
            # After an answer, "once more" may only ask to hear it again.
            return ("said",)
    people = [p for p in previous if p[:1] == ("person",) and p[1:] not in (("me",), ("him",))]
    return tuple(substitute(question, {_PRONOUN: people[0]})) if people else question


def _with_other(part: Expr, previous: Asked) -> Asked:
    """The previous question about another thing, place, person or time; `()` if it has none."""
    for new in (part, ("to", part)) if part[0] == "thing" else (part,):
        for at, old in enumerate(previous):
            if old[:1] == new[:1]:
                return (*previous[:at], new, *previous[at + 1 :])
    return (*previous, part) if previous and part[0] == "time" else ()
