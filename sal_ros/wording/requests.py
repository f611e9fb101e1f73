"""The lines with which a person defines, lists and forgets wordings."""

import re

from sal_ros.language.words import unpunctuated, words_of

_LEAD = r"(?:(?:ok|okay|so|well|now|please|robot|sal|hey|from now on|remember(?: that)?|,) )*"
_MENTION = r"(?:the (?:word|phrase|verb|command) )?"
_PHRASE = rf"{_MENTION}(?:to )?(?P<phrase>[^.?]+?)(?: ,)?"
_MEANING = r"(?:, )?(?:that )?(?:you should |to )?(?P<meaning>[^?]+?)(?: \.)*"
_DEFINITIONS = [
    re.compile(f"{_LEAD}{form} {_MEANING}")
    for form in (
        rf"(?:by|when i say|whenever i say|if i say) {_PHRASE} (?:i mean|(?:it|that) means)",
        rf"(?!what ){_PHRASE} (?:just |also |now )?means(?: the same (?:thing )?as)?",
        rf"(?!what ){_PHRASE} (?:is another (?:word|name) for|is short for|is a synonym (?:for|of)"
        r"|is another way (?:to say|of saying)|is the same as)",
    )
]
_LIST = re.compile(
    rf"{_LEAD}(?:(?:(?:can you )?tell me )?what (?:\w+ )?(?:have i|did i|i have|i've)"
    r" (?:taught|teach) you(?: so far)?"
    r"|what (?:\w+ )?(?:have you learn(?:ed|t)|did you learn)(?: from me| so far)?"
    r"|(?:list|show)(?: me)? (?:your |my |the )?(?:words|wordings|definitions|lessons))"
    r"(?: please)?"
)
_FORGET = re.compile(
    rf"{_LEAD}(?:(?:can|could) you )?(?:forget|unlearn) (?:about |what |that )?"
    rf"(?:the (?:rule for|meaning of) )?{_MENTION}(?P<phrase>.+?)(?: means\b.*)?(?: please)?"
)


def defined(text: str) -> tuple[str, str] | None:
    """The phrase and its meaning, if the line is a definition such as "stash means put"."""
    line = " ".join(words_of(text))
    found = next(filter(None, (form.fullmatch(line) for form in _DEFINITIONS)), None)
    return (found["phrase"], found["meaning"]) if found and not to_forget(text) else None


def asks_for_list(text: str) -> bool:
    """Whether the line is "what have I taught you?" or the like."""
    return bool(_LIST.fullmatch(" ".join(unpunctuated(words_of(text)))))


def to_forget(text: str) -> str | None:
    """The "stow" of "forget stow". It may be no wording at all, as in "forget it"."""
    found = _FORGET.fullmatch(" ".join(unpunctuated(words_of(text))))
    return found["phrase"] if found else None
