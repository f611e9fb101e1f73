"""Innerese, SAL's inner language: S-expressions over lower-case words.

An expression is a plain value, a word (`str`) or a tuple of expressions, so it hashes, compares
and works in `match` statements: `("on", ("oil", "jug"), "stool")`.
"""

from sal_ros.innerese.expressions import Expr, conjoin, conjuncts, constituents, substitute
from sal_ros.innerese.names import is_name, name_of, spell, the
from sal_ros.innerese.text import MAX_DEPTH, MAX_LENGTH, InnereseError, read, write

__all__ = [
    "MAX_DEPTH",
    "MAX_LENGTH",
    "Expr",
    "InnereseError",
    "conjoin",
    "conjuncts",
    "constituents",
    "is_name",
    "name_of",
    "read",
    "spell",
    "substitute",
    "the",
    "write",
]
