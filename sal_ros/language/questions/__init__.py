"""English about the robot's self, past and people, as Innerese for memory.

The wording is all in the .grammar files; notation.py says how to read them.
"""

from sal_ros.language.questions.recognition import is_question, recognise
from sal_ros.language.questions.splitting import parts

__all__ = ["is_question", "parts", "recognise"]
