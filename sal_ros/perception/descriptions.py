"""Names for things that have none."""

from collections.abc import Container
from itertools import chain, count

from sal_ros.innerese import Expr

ORDINALS = ("second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


def description(colour: str, taken: Container[Expr]) -> Expr:
    """`(green thing)`, else `(second green thing)`, and so on to the first that is free."""
    ordinals = chain([()], ((word,) for word in ORDINALS), ((str(n),) for n in count(11)))
    return next(name for ordinal in ordinals if (name := (*ordinal, colour, "thing")) not in taken)
