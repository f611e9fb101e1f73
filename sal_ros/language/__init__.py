"""English to Innerese and back, and matching names to the scene."""

from sal_ros.language import english
from sal_ros.language.commands import clauses, descriptions, readings
from sal_ros.language.reference import matches
from sal_ros.language.scene import Scene
from sal_ros.language.words import LanguageError, words_of

__all__ = [
    "LanguageError",
    "Scene",
    "clauses",
    "descriptions",
    "english",
    "matches",
    "readings",
    "words_of",
]
