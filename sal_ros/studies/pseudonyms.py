"""Numbers in the place of people's names, wherever a name or a part of one is written."""

from collections.abc import Iterable

from sal_ros.innerese import Expr, constituents, spell
from sal_ros.memory.event import Event
from sal_ros.memory.names import WORD, words_in
from sal_ros.studies.turns import Row

_PROSE = ("participant", "speaker", "heard", "meaning", "said", "operators", "reason")
_PRONOUNS = (("me",), ("him",))


class Pseudonyms:
    """`person1` is the first whom the journal names, so a later export gives the same numbers."""

    def __init__(self, events: Iterable[Event]) -> None:
        self._people: dict[tuple[str, ...], str] = {}
        self._parts: dict[tuple[str, ...], str] = {}
        for name in dict.fromkeys(name for event in events for name in _names_in(event)):
            words = tuple(words_in(name))
            if words and words not in self._people:
                self._people[words] = pseudonym = f"person{len(self._people) + 1}"
                for word in (word for word in words if word[1:]):
                    # A surname that two people share says nothing of which is meant.
                    self._parts[word,] = "person" if (word,) in self._parts else pseudonym
        self._longest = max(map(len, self._people), default=0)

    def row(self, row: Row) -> Row:
        return row | {column: self.text(str(row[column])) for column in _PROSE}

    def text(self, text: str) -> str:
        found = list(WORD.finditer(text))
        words = ["".join(words_in(match[0])) for match in found]
        pieces, copied = [], 0
        for at, match in enumerate(found):
            for length in range(min(self._longest, len(found) - at), 0, -1):
                name = tuple(words[at : at + length])
                pseudonym = self._people.get(name) or self._parts.get(name)
                if pseudonym and match.start() >= copied:
                    pieces += [text[copied : match.start()], pseudonym]
                    copied = found[at + length - 1].end()
        return "".join([*pieces, text[copied:]])


def _names_in(event: Event) -> list[str]:
    """Of who spoke, who was asked about, and a participant whose label is no code such as P07."""
    label = str(event.detail.get("participant", "")) if event.kind == "woke" else ""
    is_code = len(label) < 2 or any(map(str.isdigit, label))
    meaning: Expr = event.expression("meaning") if event.kind == "heard" else ()
    marked = (part for part in constituents(meaning) if part[:1] == ("person",))
    asked_about = [spell(it[1:]).removesuffix("'s") for it in marked if it[1:] not in _PRONOUNS]
    return [event.person, *asked_about, "" if is_code else label]
