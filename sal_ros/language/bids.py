"""Orders for the humanoid: "come here", "turn left a bit", "point at the tire"."""

import re
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

from sal_ros.innerese import Expr, spell
from sal_ros.language import lexicon
from sal_ros.language.lexicon import longest
from sal_ros.language.questions.notation import Chart, Grammar, OpenClass, Parses
from sal_ros.language.questions.open_classes import NUMBERS
from sal_ros.language.sentences import without_courtesies
from sal_ros.language.words import Words, is_slip, unpunctuated, words_of

MAX_WORDS = 24
MAX_CLAUSES = 20

_JOINTS = lexicon.phrases("and, then, after that, afterwards") | {(",",), (".",), ("?",)}
_NOT_NOUNS = lexicon.NEGATIONS | lexicon.CONDITIONS | lexicon.STRAYS | lexicon.phrases("instead")
_AMOUNTS = NUMBERS | {"half": 0.5, "few": 3, "forty-five": 45, "sixty": 60, "ninety": 90}
_ABOUT_ITSELF = re.compile(
    r"\b(?:(?:did|have|had|were|should|(?:why|how)(?: do| would)?|when|whether) you|how to)\b"
)
_VERBS = ("come", "here", "explore", "point", "look", "turn", "walk", "forward", "left", "right")


def bids_in(text: str, names: frozenset[Words]) -> tuple[Expr, ...]:
    """The line's clauses, if any of them is a bid; `names` are those of things and places.

    A bid is such as `(go (spot (the stool)))` or `(turn 45 degrees left)`, and any other clause
    is `(other WORDS...)`. A question holds no bid, unless it is as polite as "can you come here?".
    """
    # A decimal point would end the sentence.
    text = re.sub(r"(?<![\d.,])(\d{0,4})[.,](\d{1,4})(?![\d.,])", r" 0\1-\2 ", text)
    words = words_of(re.sub(r"(?<=\d)(?=(?:c?m|s|deg)\b)", " ", text.replace("°", " degrees")))
    clauses: list[Expr] = []
    if "?" in words and not any(longest(lexicon.REQUESTS, words, at) for at in range(len(words))):
        cut = len(words) - words[::-1].index("?")
        clauses, words = [("other", *words[:cut])], words[cut:]
    for joint, segment in _segments(words):
        if _asks_on(clauses, joint):
            clauses[-1] = (*clauses[-1], *joint, *segment)
        elif bid := _bid(segment, names, first=not clauses):
            clauses += [bid] * (clauses[-1:] != [bid] or bid[0] != "go")  # "Come and see me"
        elif _is_further_target(clauses, joint, segment, names):
            clauses.append((clauses[-1][0], ("spot", segment)))
        elif clauses and clauses[-1][0] == "other":
            clauses[-1] = (*clauses[-1], *joint, *segment)
        elif without_courtesies(segment) and segment not in lexicon.HEDGES | lexicon.CLOSERS:
            clauses.append(("other", *segment))
        if len(clauses) > MAX_CLAUSES:
            return ()
    return tuple(clauses) if any(clause[0] != "other" for clause in clauses) else ()


def _segments(words: Words) -> Iterator[tuple[Words, Words]]:
    """Each run of words between joints, after the joint that leads to it."""
    joint: Words = ()
    start = at = 0
    while at <= len(words):
        found = longest(_JOINTS, words, at)
        if found or at == len(words):
            if start < at:
                yield joint, words[start:at]
                joint = ()
            joint, start = joint + found, at + len(found)
        at += len(found) or 1


def _asks_on(clauses: list[Expr], joint: Words) -> bool:
    """Whether a question goes on past this joint: "did you go to the stool and turn left"."""
    if not clauses or clauses[-1][0] != "other" or {".", "?"} & {*joint, clauses[-1][-1]}:
        return False
    return bool(_ABOUT_ITSELF.search(spell(clauses[-1])))


def _is_further_target(
    clauses: list[Expr], joint: Words, words: Words, names: frozenset[Words]
) -> bool:
    """As the tire is in "point at the jug and the tire"."""
    aimed = bool(clauses) and clauses[-1][0] in ("go", "look", "point")
    return (
        aimed
        and joint[-1:] in (("and",), ("then",))
        and words[0] == "the"
        and bool(_noun(words, 0, names))
    )


def _bid(words: Words, names: frozenset[Words], first: bool) -> Expr | None:
    if words == ("back",) and not first:
        return ("go", "start")
    if len(words) > MAX_WORDS:
        return None
    classes: dict[str, OpenClass] = {"NOUN": partial(_noun, names=names), "AMOUNT": _amount}
    for wording in _wordings(words):
        if wording == ("come", "on"):
            return None  # That only urges.
        if found := Chart(_grammar(), wording, classes).parses("bid").get(len(wording)):
            return found[0] if isinstance(found[0], tuple) else found
    return None


def _wordings(words: Words) -> Iterator[Words]:
    """The words less ever more of their courtesies, since "go" and "right" may be none."""
    known = _grammar().vocabulary
    words = tuple(
        word if at > 1 or word in known else next((v for v in _VERBS if is_slip(word, v)), word)
        for at, word in enumerate(unpunctuated(words))
    )
    for fillers in (lexicon.FILLERS - {("right", "now")}, lexicon.FILLERS):
        plain = _without(words, fillers | lexicon.HEDGES | lexicon.phrases("robot, sal"))
        yield plain
        while opener := longest(lexicon.OPENERS, plain):
            plain = plain[len(opener) :]
            yield plain


def _without(words: Words, phrases: frozenset[Words]) -> Words:
    kept: Words = ()
    at = 0
    while at < len(words):
        dropped = longest(phrases, words, at)
        kept += () if dropped else words[at : at + 1]
        at += len(dropped) or 1
    return kept


def _noun(words: Words, at: int, names: frozenset[Words]) -> Parses:
    """The rest of the clause, unless that holds a negation, a condition or the like."""
    rest = words[at:]
    if rest[-1:] in (("is",), ("are",)):  # "Point to where the jug is"
        return _noun(words[:-1], at, names)
    loose = _without(rest, names | lexicon.phrases("that is, which is, that are, which are"))
    if not rest or any(longest(_NOT_NOUNS, loose, start) for start in range(len(loose))):
        return {}
    ends = (len(words), len(words) - (rest[-1] == "out"))
    return {end: (words[at:end],) for end in ends if end > at}


def _amount(words: Words, at: int) -> Parses:
    """A number, of which "1-5" is 1.5. The "a" of "a few" is no number of its own."""
    found: Parses = {}
    for end in range(at + 1, min(at + 1 + (words[at : at + 1] == ("a",)), len(words)) + 1):
        word = words[end - 1]
        if re.fullmatch(r"[0-9]{1,5}(?:-[0-9]{1,4})?", word):
            found[end] = (word.replace("-", "."),)
        elif word in _AMOUNTS:
            found[end + (word == "half" and words[end : end + 1] == ("a",))] = (
                str(_AMOUNTS[word]),
            )
    return found


@cache
def _grammar() -> Grammar:
    return Grammar(Path(__file__).with_suffix(".grammar").read_text())
