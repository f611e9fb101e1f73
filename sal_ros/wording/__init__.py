"""Learn what a person's own wording means, as transformation rules of `sal_ros.rules`."""

from sal_ros.wording.lessons import Lesson, Record, Sentence, WordingError
from sal_ros.wording.phrasebook import Phrasebook
from sal_ros.wording.requests import asks_for_list, defined, to_forget
from sal_ros.wording.rewriting import Rewritten

__all__ = [
    "Lesson",
    "Phrasebook",
    "Record",
    "Rewritten",
    "Sentence",
    "WordingError",
    "asks_for_list",
    "defined",
    "to_forget",
]
