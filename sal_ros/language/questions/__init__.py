"""English about the robot's self, past and people, as Innerese for memory."""

from collections.abc import Iterable

from sal_ros.innerese import Expr


def recognise(text: str, names: Iterable[Expr] = ()) -> Expr | None:
    """The question or statement that the whole text is, or None."""
    return None


def parts(text: str, names: Iterable[Expr] = ()) -> tuple[str, ...]:
    """The line, cut so that each question or statement stands alone."""
    return (text,)
