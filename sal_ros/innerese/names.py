"""Names: a word, or a flat list of words that ends in its noun."""

import re
import unicodedata

from sal_ros.innerese.expressions import Expr
from sal_ros.innerese.text import InnereseError

_WORD = re.compile(r"[^\W_]+(?:['-][^\W_]+)*")


def name_of(text: str) -> Expr:
    """The name that a person typed, without case, accents or punctuation.

    "Café Cup" and "cafe cup" both give `(cafe cup)`. Raises InnereseError if no word is left.
    """
    letters = unicodedata.normalize("NFKD", text.casefold().replace("\u2019", "'"))
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    words = _WORD.findall(unicodedata.normalize("NFC", bare).lower())
    if not words:
        raise InnereseError(f"The name {text!r} has no letters or digits.")
    return words[0] if len(words) == 1 else tuple(words)


def is_name(expression: Expr) -> bool:
    return bool(expression) and all(isinstance(word, str) for word in expression)


def spell(name: Expr) -> str:
    """A name's words with spaces between them."""
    return name if isinstance(name, str) else " ".join(spell(word) for word in name)


def the(name: Expr) -> str:
    """A name in a sentence: "the oil jug", but "block a", "cup 12" and "Ann's mug"."""
    if spell(name).partition(" ")[0].endswith("'s"):
        return spell(name).capitalize()
    last = spell(name).rpartition(" ")[2]
    return spell(name) if len(last) == 1 or last.isdigit() else f"the {spell(name)}"
