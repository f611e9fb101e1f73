"""One line from a person, from when it is heard until its turn is over."""

import time
from dataclasses import dataclass, field
from functools import cached_property

from sal_ros.innerese import Expr
from sal_ros.language.sentences import without_courtesies
from sal_ros.language.words import MAX_LINE, Words, unpunctuated, words_of
from sal_ros.messages.dialogue import Trouble


@dataclass(eq=False)
class Line:
    text: str
    """In the robot's own words, once taught wordings have been applied."""
    typed: str = field(init=False)
    wording: str = ""
    """The text before they were."""
    rephrases: str = ""
    """The wording of the line before, if that was not understood."""
    joint: str = " "
    """What was typed between the part before and this one, if the line was cut."""
    unread: str = ""
    """What follows its order in the same turn and is not understood: "but not now"."""
    arrived: float = field(default_factory=time.monotonic)
    puzzling: bool = False
    refused: bool = False
    corrects: bool = False
    commands: bool = False
    """It is a command in itself, unlike a correction or the answer to a question."""
    meaning: Expr | None = None
    """What it was taken to mean, for the journal."""
    said: list[str] = field(default_factory=list)
    operators: list[Expr] = field(default_factory=list)
    confirmed: list[str] = field(default_factory=list)
    """The journal's keys for having got it right, which a "no" takes back."""

    def __post_init__(self) -> None:
        self.typed = self.text

    def reword(self, text: str) -> None:
        self.text = text
        for derived in ("words", "gist"):
            vars(self).pop(derived, None)

    def trouble(self, asked_back: bool) -> Trouble:
        """What went amiss with it, for the journal."""
        if self.puzzling:
            return "unknown"
        if self.refused:
            return "refused"
        if self.corrects:
            return "correction"
        return "unclear" if asked_back and self.meaning is None else ""

    @cached_property
    def words(self) -> Words:
        return words_of(self.text[:MAX_LINE])

    @cached_property
    def gist(self) -> str:
        """Its words without punctuation or courtesies."""
        return " ".join(unpunctuated(without_courtesies(self.words)))
