"""A typed line as plain words, and the slips that fingers make in them."""

import re
import unicodedata

from sal_ros.errors import SalError

MAX_LINE = 2_000

Words = tuple[str, ...]

_APOSTROPHES = str.maketrans(dict.fromkeys("\u2018\u2019\u02bc\u00b4`", "'"))
_PIECE = re.compile(r"[^\W_]+(?:['-][^\W_]+)*|[,.?]")
_MARKS = {
    re.compile(r"[.!][.! ]{0,9}\?"): "?",
    re.compile(r"\b([a-z])\.([a-z])\."): r"\1\2",
    re.compile(r"\.{2,}|[:()\u2013\u2014]|\s-+\s|--+"): " , ",
    re.compile(r"[!;\n]"): " . ",
    re.compile(r"&"): " and ",
}
_CONTRACTIONS = {
    re.compile(r"\b(?:can'?t|cannot)\b"): "can not",
    re.compile(r"\bwon'?t\b"): "will not",
    re.compile(r"\b(do|does|did|is|are|was|were|[cw]ould|should|must|have|has)n'?t\b"): r"\1 not",
    re.compile(r"\b(that|whatever|what|where|who|there|here|how)'?s\b|\b(it)'s\b"): r"\1\2 is",
    re.compile(r"\b(?:do nto|dnot|dno'?t|donot)\b"): "do not",
    re.compile(r"\b(?:nevr|nver|nevre|nveer|neevr)\b"): "never",
    re.compile(r"\blet'?s\b"): "let us",
    re.compile(r"\bi'?m\b"): "i am",
    re.compile(r"\b(i|we|you)'d\b"): r"\1 would",
    re.compile(r"\b(you|they|we)'re\b"): r"\1 are",
}
_KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_KEYS = {
    key: (row, at + row / 2) for row, keys in enumerate(_KEYBOARD) for at, key in enumerate(keys)
}


class LanguageError(SalError):
    """English that is not to be acted on. The message is the robot's one-sentence answer."""


def words_of(text: str) -> Words:
    """Lower-case words without accents or contractions, and the marks `,`, `.` and `?`."""
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_APOSTROPHES))
    plain = "".join(c for c in letters if not unicodedata.combining(c))
    plain = unicodedata.normalize("NFC", plain).lower()
    for pattern, replacement in (_MARKS | _CONTRACTIONS).items():
        plain = pattern.sub(replacement, plain)
    return tuple(_PIECE.findall(plain))


def unpunctuated(words: Words) -> Words:
    return tuple(word for word in words if word not in ",.?")


def check_line(text: str) -> None:
    """Raises LanguageError if the line is too long or has no words."""
    if len(text) > MAX_LINE:
        raise LanguageError(f"That line is too long: I read at most {MAX_LINE:,} characters.")
    if not text.strip():
        raise LanguageError("That line is empty.")
    if not unpunctuated(words_of(text)):
        raise LanguageError("That line has no words in it.")


def is_slip(typed: str, meant: str) -> bool:
    """Whether one slip of the fingers turns `meant` into `typed`.

    Plain edit distance would take a mug for a jug and a clock for a block. So the first letter
    must stand, and in a short word a wrong or extra letter must come from a neighbouring key.
    """
    if typed == meant or min(len(typed), len(meant)) < 3 or not (typed + meant).isalpha():
        return False
    at = next((i for i, (a, b) in enumerate(zip(typed, meant, strict=False)) if a != b), None)
    at = min(len(typed), len(meant)) if at is None else at
    if typed == meant[:at] + meant[at : at + 2][::-1] + meant[at + 2 :]:
        return True
    if at == 0:
        return False
    if typed == meant[:at] + meant[at + 1 :]:
        return True
    long = len(meant) > 5
    if typed[:at] + typed[at + 1 :] == meant:
        return long or any(_neighbours(typed[at], key) for key in meant[at - 1 : at + 1])
    if len(typed) == len(meant) and typed[at + 1 :] == meant[at + 1 :]:
        return long or (len(meant) > 3 and _neighbours(typed[at], meant[at]))
    return False


def _neighbours(one: str, other: str) -> bool:
    if one not in _KEYS or other not in _KEYS:
        return False
    return all(abs(a - b) <= 1 for a, b in zip(_KEYS[one], _KEYS[other], strict=True))
