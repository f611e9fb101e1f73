"""Short replies: yes, no, "never mind", and corrections such as "no, the red one"."""

import re
from dataclasses import dataclass

from sal_ros.language.commands import without_courtesies
from sal_ros.language.words import Words, unpunctuated

_POLITE = r"(?:please|thanks|thank you|robot|sal|oh|well|then|just|actually|um|uh)"
_YES = (
    r"yes|yeah|yep|yup|y|sure|ok|okay|alright|all right|right|correct|fine|of course|go ahead"
    r"|go on|do it|do that|do so|please do|(?:that is|it is) (?:right|fine|ok|okay|correct)"
    r"|i am sure|i do|exactly|indeed|absolutely|certainly|confirm(?:ed)?"
)
_NO = r"no|nope|nah|n|wrong|(?:that is|it is) (?:wrong|not right|not it)|not (?:now|that|really)"
_NEVER_MIND = (
    r"never ?mind|forget (?:about )?(?:it|that)|cancel(?: that| it)?|give up|skip (?:it|that)"
    r"|leave it(?: there| alone| be)?|scratch that|(?:it )?does not matter|neither(?: one)?"
    r"|none(?: of them)?|nothing|nowhere|i (?:do not know|can not help(?: you)?|give up)|no idea"
)
_CORRECTING = (
    r"(?:no|nope|sorry|oops|actually|rather|wrong one|i mean|i meant|i said|make that|scratch that"
    r"|never ?mind|forget (?:it|that)|cancel that|change of plans?|on second thoughts?)"
)
_CORRECTION = re.compile(
    rf"(?P<marker>(?:(?:oh )?{_CORRECTING}(?: wait)?(?: [,.])* )*)"
    r"(?:not (?P<wrong>[^,.]+?) (?:[,.] but|[,.]|but) )?(?P<right>.+)"
)


@dataclass(frozen=True)
class Correction:
    right: Words
    """What was meant: a thing, a place or a whole command."""
    wrong: Words = ()
    """The X of "not X, Y"."""
    before: Words = ()
    """The command that it corrects, if that is in the same line."""


def is_yes(words: Words) -> bool:
    return _only(_YES, words)


def is_no(words: Words) -> bool:
    return _only(_NO, words)


def is_never_mind(words: Words) -> bool:
    return _only(f"{_NEVER_MIND}|no|ok|okay", words) and not (is_no(words) or is_yes(words))


def correction(words: Words) -> Correction | None:
    """The correction that the line makes, if it makes one."""
    text = " ".join(words)
    inner = re.search(rf" [,.] (?=(?:oh )?{_CORRECTING} )", text)
    before = ""
    if inner and not re.match(rf"(?:oh )?(?:{_CORRECTING}|not) ", text):
        before, text = text[: inner.start()], text[inner.end() :]
    if not (found := _CORRECTION.fullmatch(text)):
        return None
    right, wrong = found["right"], found["wrong"] or ""
    if not wrong and (contrast := re.fullmatch(r"(.+?) (?:, not|instead of) (.+)", right)):
        right, wrong = contrast.groups()
    if not (found["marker"] or wrong or "instead" in words):
        return None
    parts = (tuple(part.split()) for part in (right, wrong, before))
    meant, mistaken, command = parts
    return Correction(
        meant, without_courtesies(mistaken), command if without_courtesies(command) else ()
    )


def _only(wordings: str, words: Words) -> bool:
    """The line is such wordings and courtesies, and nothing else."""
    text = " ".join(unpunctuated(words)[:13]) + " "
    whole = re.fullmatch(rf"(?:{_POLITE} )*(?:(?:{wordings}) (?:{_POLITE} )*)+", text)
    return bool(whole) and len(unpunctuated(words)) <= 12
