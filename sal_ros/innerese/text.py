"""Innerese as text."""

import re

from sal_ros.errors import SalError
from sal_ros.innerese.expressions import Expr

MAX_LENGTH = 100_000
MAX_DEPTH = 64

_TOKEN = re.compile(r"[()]|[^\s()]+")


class InnereseError(SalError, ValueError):
    """The text is not one well-formed expression within the limits."""


def read(text: str) -> Expr:
    """The one expression in the text, in lower case. Raises InnereseError."""
    if len(text) > MAX_LENGTH:
        raise InnereseError(f"The expression is longer than {MAX_LENGTH:,} characters.")
    open_lists: list[list[Expr]] = [[]]
    for token in _TOKEN.findall(text.lower()):
        if token == "(":
            if len(open_lists) > MAX_DEPTH:
                raise InnereseError(f"The expression nests deeper than {MAX_DEPTH} levels.")
            open_lists.append([])
        elif token == ")":
            if len(open_lists) == 1:
                raise InnereseError("The expression has a ')' that closes nothing.")
            closed = tuple(open_lists.pop())
            open_lists[-1].append(closed)
        else:
            open_lists[-1].append(token)
    if len(open_lists) > 1:
        raise InnereseError("The expression has a '(' that is never closed.")
    if len(open_lists[0]) != 1:
        raise InnereseError(f"Expected one expression, but found {len(open_lists[0])}.")
    return open_lists[0][0]


def write(expression: Expr) -> str:
    if isinstance(expression, str):
        return expression
    return f"({' '.join(write(child) for child in expression)})"
