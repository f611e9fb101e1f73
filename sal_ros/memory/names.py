"""People's names, which are the same whatever their case, accents and hyphens."""

import re

from sal_ros.innerese import name_of, spell

WORD = re.compile(r"[^\W_](?:[^\W_]|[\u0300-\u036f])*")


def words_in(name: str) -> list[str]:
    """A name's words, without case or accents."""
    return [spell(name_of(word)) for word in WORD.findall(name)]
