"""What is learned about wording, as plain data that a journal can keep."""

import json
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Literal, Protocol, TypeAlias

from pydantic import TypeAdapter

from sal_ros.innerese import Expr, read, write
from sal_ros.language.words import Words, spoken
from sal_ros.messages.memory import SENTENCE_KEY, WORDING_KEY
from sal_ros.reply import RefusedError
from sal_ros.rules import AbstractSequence, Evidence, TransformationRule, Variable
from sal_ros.rules.learning.analogy import NAMES, REST, START

VERSION = 1
SLOTS = NAMES
"""What stands for a noun phrase. A line's own words are all in lower case."""

Scope: TypeAlias = Literal["clause", "verb", "words"]
"""A rule replaces a whole clause, the start of one, or some words wherever they stand."""
Source: TypeAlias = Literal["definition", "rephrasing", "experience"]


class Record(Protocol):
    """A Wording or a Sentence as it is stored and handed back."""

    @property
    def key(self) -> str: ...
    @property
    def body(self) -> str: ...
    @property
    def teacher(self) -> str: ...


@dataclass(frozen=True)
class Wording:
    """The phrase means the meaning, with the same noun phrases in the slots of both."""

    phrase: Words
    meaning: Words
    scope: Scope
    source: Source = "definition"
    examples: int = 1
    teacher: str = ""

    def __post_init__(self) -> None:
        slots = [{word for word in side if word in SLOTS} for side in (self.phrase, self.meaning)]
        if not self.words or not self.meaning or slots[0] != slots[1]:
            raise ValueError("A lesson needs words on both sides, and the same slots.")

    @property
    def key(self) -> str:
        return WORDING_KEY + " ".join(self.phrase)

    @property
    def text(self) -> str:
        return f'"{spoken(self.phrase)}" means "{spoken(self.meaning)}"'

    @property
    def body(self) -> str:
        return _body(self)

    @property
    def words(self) -> Words:
        """The phrase without its slots."""
        return tuple(word for word in self.phrase if word not in SLOTS)

    @cached_property
    def rule(self) -> TransformationRule:
        before = [START] * (self.scope == "words")
        after = [REST] * (self.scope != "clause")
        left, right = (
            AbstractSequence(
                (*before, *(Variable(w, shortest=1) if w in SLOTS else w for w in side), *after)
            )
            for side in (self.phrase, self.meaning)
        )
        return TransformationRule(left, right, Evidence(self.examples))

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Sentence:
    """A line whose result the person confirmed."""

    words: Words
    result: Expr
    understood: bool = True
    """False if the robot had to be shown, or told in other words."""
    teacher: str = ""

    @property
    def key(self) -> str:
        return SENTENCE_KEY + " ".join(self.words)

    @property
    def text(self) -> str:
        return spoken(self.words)

    @property
    def body(self) -> str:
        return _body(self)


def load(record: Record) -> Wording | Sentence:
    """The inverse of `body`. Raises RefusedError if the record is damaged or of a newer version."""
    try:
        fields = json.loads(record.body)
        if fields.pop("version") > VERSION:
            raise RefusedError("wording-too-new", key=record.key)
        fields["teacher"] = record.teacher
        if record.key.startswith(WORDING_KEY):
            return _WORDING.validate_python(fields)
        words, result = _WORDS.validate_python(fields.pop("words")), read(fields.pop("result"))
        return Sentence(words, result, **fields)
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise RefusedError("wording-damaged", key=record.key) from error


def _body(item: Wording | Sentence) -> str:
    # The teacher is stored beside the body, where erasing a person finds it.
    fields = {name: value for name, value in asdict(item).items() if name != "teacher"}
    if isinstance(item, Sentence):
        fields["result"] = write(item.result)
    return json.dumps({"version": VERSION, **fields})


_WORDING = TypeAdapter(Wording)
_WORDS = TypeAdapter(Words)
