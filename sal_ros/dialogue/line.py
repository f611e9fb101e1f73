"""One line from a person, from when it is heard until its turn is over."""

from dataclasses import dataclass, field
from functools import cached_property

from sal_ros.innerese import Expr
from sal_ros.language.sentences import without_courtesies
from sal_ros.language.words import MAX_LINE, Words, unpunctuated, words_of


@dataclass(eq=False)
class Line:
    text: str
    meaning: Expr | None = None
    """What it was taken to mean, for the journal."""
    said: list[str] = field(default_factory=list)
    operators: list[Expr] = field(default_factory=list)

    @cached_property
    def words(self) -> Words:
        return words_of(self.text[:MAX_LINE])

    @cached_property
    def gist(self) -> str:
        """Its words without punctuation or courtesies."""
        return " ".join(unpunctuated(without_courtesies(self.words)))
