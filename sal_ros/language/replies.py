"""Short replies: yes, no, "never mind", and corrections such as "no, the red one"."""

import re
from dataclasses import dataclass

from sal_ros.language.sentences import without_courtesies
from sal_ros.language.words import Words, unpunctuated

_POLITE = r"(?:please|thanks|thank you|robot|sal|oh|well|then|just|actually|um|uh)"
_YES = (
    r"yes|yeah|yep|yup|y|sure|ok|okay|alright|all right|right|correct|fine|of course|go ahead"
    r"|go on|do it|do that|do so|please do|(?:that is|it is) (?:right|fine|ok|okay|correct)"
    r"|i am sure|i do|exactly|indeed|absolutely|certainly|confirm(?:ed)?"
)
_NO = (
    r"no|nope|nah|n|(?:wh)?oops|wrong|(?:that is|it is) (?:wrong|not right|not it)"
    r"|(?:(?:that is|it is) the )?wrong (?:one|thing|place|way)|not (?:now|that|really|like that)"
)
_NEVER_MIND = (
    r"never ?mind|forget (?:about )?(?:it|that)|cancel(?: that| it)?|give up|skip (?:it|that)"
    r"|leave it(?: there| alone| be)?|scratch that|(?:it )?does not matter|neither(?: one)?"
    r"|none(?: of them)?|nothing|nowhere|i (?:do not know|can not help(?: you)?|give up)|no idea"
)
_OBJECTION = (
    r"(?:cancel|undo)(?: \w+)*|never ?mind that|i (?:have )?changed my mind|(?:hey |be )?careful"
    r"|not (?:there|yet)"
)
_CANCELLING = r"never ?mind|(?:forget|cancel|scratch) (?:it|that)|change of plans?"
# A bare "no" negates a verb or a noun that follows it: "no stacking", "no blocks".
_MARKER = (
    r"(?:oh )?(?:no(?= (?:[,.]|the|that|on|in|into|onto|not|wait|i|sorry|actually) )"
    rf"|(?:{_CANCELLING})(?= [,.] )|nope|sorry|oops|actually|rather|wrong one|i mean|i meant"
    r"|i said|make that|on second thoughts?)(?: wait)?(?: [,.])* "
)
_CORRECTION = re.compile(
    rf"(?P<marker>(?:{_MARKER})*)(?:not (?P<wrong>[^,.]+?) (?:[,.] but|[,.]|but) )?(?P<right>.+)"
)


@dataclass(frozen=True)
class Correction:
    right: Words
    """What was meant: a thing, a place or a whole command."""
    wrong: Words = ()
    """The X of "not X, Y"."""
    before: Words = ()
    """The command that it corrects, if that is in the same line."""
    marked: bool = True
    """A word such as "no" or "instead" says that it takes the place of the last command."""


def is_yes(words: Words) -> bool:
    return "?" not in words and _only(_YES, words)


def is_no(words: Words) -> bool:
    return _only(_NO, words)


def is_never_mind(words: Words) -> bool:
    return _only(f"{_NEVER_MIND}|no|ok|okay", words) and not (is_no(words) or is_yes(words))


def correction(words: Words) -> Correction | None:
    """The correction that the line makes, if it makes one."""
    before, text = "", " ".join(words)
    if not re.match(f"{_MARKER}|not ", text) and (cut := re.search(f" [,.] (?={_MARKER})", text)):
        before, text = text[: cut.start()], text[cut.end() :]
    if not (found := _CORRECTION.fullmatch(text)) or {"also", "too"}.intersection(words):
        return None
    right, wrong = found["right"], found["wrong"] or ""
    if not wrong and (contrast := re.fullmatch(r"(.+?) (?:, not|instead of) (.+)", right)):
        right, wrong = contrast.groups()
    marked = bool(found["marker"]) or ("instead" in words and "instead of" not in text)
    if not (marked or wrong):
        return None
    # In ", not now" the courtesy is the very thing that is denied.
    denied = _gist(wrong) or tuple(wrong.split())
    return Correction(tuple(right.split()), denied, _gist(before), marked)


def _gist(text: str) -> Words:
    return without_courtesies(tuple(text.split()))


def _only(wordings: str, words: Words) -> bool:
    """The line is such wordings and courtesies, and nothing else."""
    text = " ".join(unpunctuated(words)[:13]) + " "
    whole = re.fullmatch(rf"(?:{_POLITE} )*(?:(?:{wordings}) (?:{_POLITE} )*)+", text)
    return bool(whole) and len(unpunctuated(words)) <= 12


def is_objection(words: Words) -> bool:
    """Whether, said to a robot at work, it is against what the robot is doing."""
    return _only(f"{_NO}|{_OBJECTION}", words)


def is_resuming(words: Words) -> bool:
    return _only(r"(?:ok |okay |you can |you may )*(?:carry on|continue|resume|keep going)", words)
