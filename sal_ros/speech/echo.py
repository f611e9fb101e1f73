"""Tell a person's words from what is left of the robot's own after echo cancellation."""

import re
from difflib import SequenceMatcher

MIN_RUN = 2
"""So many of its own words in a row are taken for an echo."""


def without_echo(text: str, said: str) -> str:
    """The words of `text` that do not repeat what the robot `said` meanwhile."""
    heard, own = (re.findall(r"[\w']+", line.lower()) for line in (text, said))
    if own == ["stopped"]:
        # It is at rest, and to hear a "stop" in its own answer would have it answer for ever.
        return ""
    for run in reversed(SequenceMatcher(None, heard, own, autojunk=False).get_matching_blocks()):
        if run.size >= MIN_RUN:
            misheard = own[: run.b] == ["stopped"] and heard[: run.a] == ["stop"]
            del heard[run.a - misheard : run.a + run.size]
    return " ".join(heard)
