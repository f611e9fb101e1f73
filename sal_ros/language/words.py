"""A typed line as plain words."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from sal_ros.reply import RefusedError

MAX_LINE = 2_000

Words = tuple[str, ...]

_APOSTROPHES = str.maketrans(dict.fromkeys("\u2018\u2019\u02bc\u00b4`", "'"))
_PIECE = re.compile(r"\d+\.\d+|[^\W_]+(?:['-][^\W_]+)*|[,.?]")
_MARKS = {
    re.compile(r"[.!][.! ]{0,9}\?"): "?",
    re.compile(r"\b([a-z])\.([a-z])\."): r"\1\2",
    re.compile(r"[-=]+>|\u2192"): " to ",
    re.compile(r"\.{2,}|[:()\u2013\u2014]|\s-+\s|--+"): " , ",
    re.compile(r"[!;\n]"): " . ",
    re.compile(r"(?<![\d.,])(\d+),(\d+)(?![\d.,])"): r"\1.\2",
    re.compile(r"(?<=\d)(?=(?:c?m|s|deg)\b)"): " ",
    re.compile(r"\b2(?= the\b)"): "to",
    re.compile(r"&|\s\+\s"): " and ",
    re.compile(r"\bple+a+s+e+\b"): "please",
    re.compile("°"): " degrees ",
}
_JOINT = re.compile(
    r"((?:\s*(?:[!?;:()\u2013\u2014\n]|[.,](?!\d)|(?<!\d)[.,]|\s-+\s|--+)"
    r"|\s*\b(?<!^)(?:and|n|then|but(?! first))(?=[\s,]+\w))+\s*"
    r"|\s+(?=(?:because|cos|cuz|so|after that|no wait|wait no|no the|i mean|it'?s)\b(?! by)"
    r"|to \w+ (?:it|them)\b)"
    # Dictation has no commas: "pick up the jug put it on the stool".
    r"|\s+(?=(?:pick|put|place|take|grab|move|drop|stack|lift|bring) (?:it|them)\b))",
    re.IGNORECASE,
)
_ENDINGS = {"n't": "not", "'ll": "will", "'ve": "have", "'re": "are", "'m": "am", "'d": "would"}
_SHORT = {
    short: tuple(full.split())
    for full, shorts in {
        "can not": "can't cant cannot",
        "will not": "won't wont",
        "shall not": "shan't",
        "do not": "dnot dno't donot",
        "never": "nevr nver nevre nveer neevr",
        "let us": "let's lets",
        "i am": "im",
        "i have": "ive",
        "you have": "youve",
        "you are": "youre",
        "it is": "it's",
        "you": "u ya",
        "your": "ur",
        "are": "r",
        "what": "wat wut",
        "did you": "didja",
        "going to": "gonna",
        "what are you": "whatcha",
        "the": "teh hte th tje thw tha thr",
        "and": "adn nad n",
        "from": "form frm",
        "of": "fo",
        "to": "ot",
        "in": "ni",
        "up": "pu upp",
        "on": "onn om",
        **{f"{w} not": f"{w}nt" for w in ("do", "does", "did", "is", "are", "was", "were", "has")},
        **{f"{w} not": f"{w}nt" for w in ("could", "would", "should", "must", "have")},
        **{f"{w} is": f"{w}'s {w}s" for w in ("that", "whatever", "what", "where", "who", "there")},
        **{f"{w} is": f"{w}'s" for w in ("here", "how", "when", "why", "name", "nothing")},
        **{f"{w} did": f"{w}'d" for w in ("what", "where", "why", "when", "how", "who")},
    }.items()
    for short in shorts.split()
}


class Phrases(dict[Words, str]):
    """A table of phrases, each with its meaning."""

    def __init__(self, *tables: Mapping[Words, str]) -> None:
        super().__init__(pair for table in tables for pair in table.items())
        self._longest: dict[str, int] = {}
        for phrase in sorted(self, key=len):
            self._longest[phrase[0]] = len(phrase)

    def at(self, words: Words, start: int = 0) -> Words:
        """The longest phrase that starts at this word, or `()`."""
        if start < len(words) and words[start] in self._longest:
            for end in range(min(len(words), start + self._longest[words[start]]), start, -1):
                if words[start:end] in self:
                    return words[start:end]
        return ()

    def first_in(self, words: Words) -> Words:
        return next(filter(None, (self.at(words, start) for start in range(len(words)))), ())


class Chunk(NamedTuple):
    """A stretch of a line between joints, as it was typed."""

    joint: str
    """The punctuation and the "and", "then" or "but" that lead to it."""
    text: str


def phrases(listed: str | Iterable[Words] = (), **meanings: str) -> Phrases:
    """From lists with commas. In a meaning, a last `_` escapes a keyword and any other is `-`."""
    plain = [tuple(it.split()) for it in listed.split(",")] if isinstance(listed, str) else listed
    return Phrases(
        dict.fromkeys(plain, ""),
        {
            phrase: meaning.rstrip("_").replace("_", "-")
            for meaning, wordings in meanings.items()
            for phrase in phrases(wordings)
        },
    )


@lru_cache(maxsize=64)
def words_of(text: str) -> Words:
    """Lower-case words without accents or contractions, and the marks `,`, `.` and `?`."""
    plain = text.casefold().translate(_APOSTROPHES)
    if not plain.isascii():
        letters = unicodedata.normalize("NFKD", plain)
        bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
        plain = unicodedata.normalize("NFC", bare).lower()
    for pattern, replacement in _MARKS.items():
        plain = pattern.sub(replacement, plain)
    return tuple(word for piece in _PIECE.findall(plain) for word in _in_full(piece))


def chunks_of(text: str) -> list[Chunk]:
    """The last has no text if the line ends in punctuation."""
    pieces = _JOINT.split(text.strip())
    chunks = [Chunk(*pair) for pair in zip(["", *pieces[1::2]], pieces[::2], strict=True)]
    return chunks if chunks[0].text or not chunks[1:] else chunks[1:]


def occurrences(phrase: Words, words: Words) -> list[int]:
    """The places among the words at which the phrase begins."""
    return [at for at in range(len(words)) if words[at : at + len(phrase)] == phrase]


def unpunctuated(words: Words) -> Words:
    return tuple(word for word in words if word not in ",.?")


def spoken(words: Words) -> str:
    return "".join(word if word in ",.?" else f" {word}" for word in words).strip()


def check_line(text: str) -> None:
    """Raises RefusedError if the line is too long or has no words."""
    if len(text) > MAX_LINE:
        raise RefusedError("too-long", most=MAX_LINE)
    if not text.strip():
        raise RefusedError("empty")
    if not any(map(str.isalnum, text)):
        raise RefusedError("no-words")


def _in_full(piece: str) -> Words:
    if piece in _SHORT:
        return _SHORT[piece]
    if "'" in piece:
        for ending, word in _ENDINGS.items():
            if piece.endswith(ending):
                return (piece.removesuffix(ending), word)
    return (piece,)
