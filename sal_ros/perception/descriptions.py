"""Names for things that have none."""

from collections.abc import Container
from itertools import chain, count

import numpy as np

from sal_ros.innerese import Expr, name_of
from sal_ros.perception.colours import colour_word
from sal_ros.perception.sightings import Sighting

# The most of a plain thing that shows other colours.
PLAIN = 0.3
ORDINALS = ("second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


def description(colour: str, taken: Container[Expr], noun: str = "") -> Expr:
    """`(green mug)`, else `(second green mug)`, and so on to the first that is free."""
    words = (*colour.split(), *(noun or "thing").split())
    ordinals = chain([()], ((word,) for word in ORDINALS), ((str(n),) for n in count(11)))
    names = (name_of(" ".join((*ordinal, *words))) for ordinal in ordinals)
    return next(name for name in names if name not in taken)


def described(seen: Sighting, noun: str, taken: Container[Expr]) -> Expr:
    """With a noun, only a plain thing is called by its colour too."""
    colour = colour_word(np.array(seen.rgb))
    needless = noun and (seen.printed > PLAIN or colour in noun.split())
    return description("" if needless else colour, taken, noun)
