"""Questions about the present scene, and sentences that name a thing, as Innerese."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from sal_ros.innerese import Expr, name_of
from sal_ros.language import lexicon
from sal_ros.language.commands import descriptions
from sal_ros.language.sentences import without_courtesies
from sal_ros.language.syntax import MAX_NAME
from sal_ros.language.tagging import tag
from sal_ros.language.words import LanguageError, Words, unpunctuated

MAX_WORDS = 30

_Reader = Callable[[str], tuple[Expr, ...]]

_PREFACE = re.compile(r"^(?:(?:tell|show) me|do you know|i wonder|i would like to know) (?:if )?")
_SCENE = re.compile(
    r"what (?:\w+ )?(?:(?:do|can) you see|you (?:can )?see|are you (?:seeing|looking at))"
    r"(?: around you| in front of you| here| there)?"
    r"|what (?:\w+ )?(?:is|are) (?:there|here|around(?: you)?|in front of you|in the scene)"
    r"|(?:describe|list) (?:the (?:scene|objects|things)|what you (?:can )?see|everything)"
    r"|look(?: around)?|where is everything|(?:do you )?see anything|what is in view"
)
_ABOUT_ONE = {
    "where": r"where (?:is|are) (.+?)(?: at)?|where (.+) (?:is|are)|(?:find|locate) (.+)",
    "colour": r"what colou?r (?:is|are) (.+)|what is the colou?r of (.+)",
    "count": r"how many (.+?)(?: (?:are there|do you see|can you see|there are))?|count (.+)",
    "exists": r"(?:(?:do you )?see|is there|are there) (.+)",
    "which": r"(?:which|what) (?:one )?is (the .+)",
}
_WHAT_IS_AT = re.compile(
    r"(?:what|which) (?:(\w+) )??(?:is|are|(?:do|can) you see) (?:there )?(.+)"
)
_WHAT_IS_UNDER = re.compile(
    r"what is (.+?) (?:(?:sitting|standing|resting) )?(?:on|in|on top of)"
    r"|what is (?:under|underneath|below|beneath) (.+)"
)
_NAMINGS = (
    re.compile(r"(?P<thing>.+) is (?:called|named) (?:the |an? )?(?P<name>.+)"),
    re.compile(
        r"(?:call|name|rename) (?P<thing>.+) (?:(?:as|to) (?:the |an? )?|the |an? )(?P<name>.+)"
    ),
    re.compile(r"(?:call|name) (?P<thing>it|that|this|.+ (?:thing|one|object)) (?P<name>.+)"),
    re.compile(r"(?P<thing>.+) is (?:the|an?|my|our) (?P<name>.+)"),
    re.compile(r"(?P<thing>.+ (?:thing|object)) is (?P<name>.+)"),
)


def query_readings(words: Words, names: Iterable[Expr] = ()) -> tuple[Expr, ...]:
    """The readings of such a sentence, or none if it is another kind.

    They are `see`, `(where X)`, `(colour X)`, `(count X)`, `(exists X)`, `(which X)`,
    `(whether X DESCRIPTION)` and `(call X NAME)`, where X is a description.
    """
    core = unpunctuated(without_courtesies(words))
    if len(core) > MAX_WORDS:
        return ()
    known = tuple(names)

    def read(phrase: str) -> tuple[Expr, ...]:
        with suppress(LanguageError):
            return descriptions(tuple(phrase.split()), known)
        return ()

    if any(lexicon.longest(lexicon.NEGATIONS, core, at) for at in range(len(core))):
        return ()
    text = _PREFACE.sub("", " ".join(core))
    return tuple(_questions(text, read)) or (() if "?" in words else tuple(_namings(text, read)))


def _questions(text: str, read: _Reader) -> Iterator[Expr]:
    if _SCENE.fullmatch(text):
        yield "see"
    elif found := _WHAT_IS_UNDER.fullmatch(text):
        yield from (("where", thing) for thing in read(found[1] or found[2]))
    elif (found := _WHAT_IS_AT.fullmatch(text)) and _opens_with_preposition(found[2]):
        yield from (("which", thing) for thing in read(f"{found[1] or 'things'} {found[2]}"))
    else:
        for kind, frame in _ABOUT_ONE.items():
            if found := re.fullmatch(frame, text):
                phrase = re.sub(
                    r" (?:are|are there|do you see) ", " that are ", found[found.lastindex or 0]
                )
                yield from ((kind, thing) for thing in read(phrase))
                return
        yield from _yes_or_no(text.split(), read)


def _yes_or_no(words: list[str], read: _Reader) -> Iterator[Expr]:
    """Is X PREPOSITION Y, cut at each preposition in turn."""
    if words[:1] not in (["is"], ["are"]):
        return
    words = [word for word in words if word != "still"]
    for at in range(2, len(words)):
        if _opens_with_preposition(place := " ".join(words[at:])):
            for thing in read(" ".join(words[1:at])):
                if thing in ("something", "everything") and words[1] != "everything":
                    yield from (("exists", there) for there in read(f"something {place}"))
                else:
                    yield from (("whether", thing, there) for there in read(f"thing {place}"))


def _opens_with_preposition(phrase: str) -> bool:
    first = tag(("thing", *phrase.split()))[1:2]
    return any(token.type in ("PREPOSITION", "BETWEEN") for token in first)


def _namings(text: str, read: _Reader) -> Iterator[Expr]:
    for frame in _NAMINGS:
        if found := frame.fullmatch(text):
            name = tuple(found["name"].split())
            if len(name) <= MAX_NAME and all(t.type in ("WORD", "OF") for t in tag(name)):
                yield from (("call", it, name_of(found["name"])) for it in read(found["thing"]))
            return
