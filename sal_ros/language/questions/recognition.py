"""One question or statement, as Innerese."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

from sal_ros.innerese import Expr, spell
from sal_ros.language.commands import clauses
from sal_ros.language.lexicon import CONDITIONS, QUESTION_WORDS, longest, phrases
from sal_ros.language.questions.gist import Gist
from sal_ros.language.questions.notation import Chart, Grammar
from sal_ros.language.questions.open_classes import WEIGHTY, OpenClasses
from sal_ros.language.words import MAX_LINE, LanguageError, Words, is_slip, unpunctuated, words_of

MAX_WORDS = 50

_REMARKS = ("praise", "blame", "goodbye")
_TYPED = re.compile(r"[\w'-]+")
_ASKING = QUESTION_WORDS - phrases("do") | phrases("tell, explain, describe, list, remind")
_ASKS = re.compile(
    r"^do (you|i)\b|\b(what|why|how|who|whom|whose|where)\b"
    # Terse lines, such as "previous location of the tire".
    r"|^(give me|got|any|your|the|last|previous|usual|number of|reasons?|history)\b"
)
_SHORT_FORMS = {
    re.compile(r"\b(\w+)'ve\b|\b(i|you)ve\b"): r"\1\2 have",
    re.compile(r"\b(\w+)'ll\b"): r"\1 will",
    re.compile(r"\b(what|where|why|when|how|who)'d\b"): r"\1 did",
    re.compile(r"\b(i|you)'d (?=\w+ed\b|been\b)"): r"\1 had ",
    re.compile(r"\b(i|you|he|she|they)'d\b"): r"\1 would",
    re.compile(r"\b(what|where|why|how|who)'re\b|\b(you)re\b"): r"\1\2 are",
    re.compile(r"\b(when|why|name)'s\b"): r"\1 is",
    re.compile(r"\b(?:u|ya)\b"): "you",
    re.compile(r"\br you\b"): "are you",
    re.compile(r"\bur\b"): "your",
    re.compile(r"\by (?=did|do|are|not)"): "why ",
    re.compile(r"\b(?:wat|wut)\b"): "what",
    re.compile(r"\bdidja\b"): "did you",
    re.compile(r"\bgonna\b"): "going to",
    re.compile(r"\bwhatcha\b"): "what are you",
}
_SUPPOSING = phrases(
    "hypothetically, hypothetically speaking, theoretically, in theory, without moving"
)
_ASIDES = _SUPPOSING | phrases(
    "please, pls, plz, kindly, um, umm, uh, er, erm, hmm, oh, ah, ok, okay, so, well, hey, wait, "
    "and, but, then, now, right now, just now, at the moment, at present, currently, presently, "
    "exactly, precisely, actually, really, honestly, roughly, approximately, even, ever, still, "
    "already, yet, anyway, by the way, out of curiosity, on earth, the heck, the hell, for me, "
    "robot, sal, buddy, sorry, excuse me, quick question, briefly, in total, altogether, in all, "
    "at all, all together, personally, truly, alright, all right, also, wow, yes, yeah, just, "
    "for now, if i may ask, by any chance, "
    "ugh, argh, oops, yay, aw, rn, btw, lol, mate, dude, quickly, at this point"
)


def recognise(text: str, names: Iterable[Expr] = ()) -> Expr | None:
    """The question or statement that the whole text is, or None.

    `names` are those of the things in the scene. The result is `(KIND PARTS…)`, or `(and …)` of
    several questions; its `(thing WORDS)` and `(order WORDS)` hold words as they were typed.
    """
    found = classify(text, names)
    return found and found[1]


def classify(text: str, names: Iterable[Expr] = ()) -> tuple[str, Expr] | None:
    """The same, after its class: `question`, `statement`, `request`, or `gist` for a guess."""
    return _classify(text, tuple(names)) if len(text) <= MAX_LINE else None


def is_question(text: str, names: Iterable[Expr] = ()) -> bool:
    """Whether the grammar proper, with no guessing, reads it as a question or a remark.

    Such a line is memory's even if it looks like a question about the scene or a naming, as "is
    the tire within reach?", "that is a good robot" and "see you" do.
    """
    found = classify(text, names)
    return found is not None and (found[0] == "question" or found[1][0] in _REMARKS)


def is_command(text: str, names: Iterable[Expr]) -> bool:
    try:
        return bool(clauses(text, names))
    except LanguageError:
        return False


@cache
def grammar() -> Grammar:
    files = sorted(Path(__file__).parent.glob("*.grammar"))
    return Grammar("\n".join(file.read_text() for file in files))


@lru_cache(maxsize=256)
def _classify(text: str, names: tuple[Expr, ...]) -> tuple[str, Expr] | None:
    marked = _spelt_out(text)
    words = unpunctuated(marked)
    if not 0 < len(words) <= MAX_WORDS:
        return None
    typed = [token for token in _TYPED.findall(text) if token[0].isupper() and not text.isupper()]
    capitalised = frozenset(w for token in typed for w in words_of(token) if w[-2:] != "'s")
    classes = OpenClasses(frozenset(tuple(spell(name).split()) for name in names), capitalised)
    bare = _without_asides(words, classes.names)
    # "Put the jug back?" asks, unless it is as polite as "could you put the jug back?".
    request = "polite-request" if "?" in marked else "request"
    if any(longest(_SUPPOSING, words, at) for at in range(len(words))) and (
        is_command(" ".join(bare), names) or _parse("request", bare, classes)
    ):
        words = bare = ("what", "if", "i", "said", *bare)
    for kind, rule, attempts in (
        ("question", "question", (words, bare) if words[0] == "then" else (bare, words)),
        ("statement", "statement", (words, bare)),
        ("request", request, (bare, words)),
    ):
        for attempt in dict.fromkeys(attempts):
            if meaning := _parse(rule, attempt, classes):
                return kind, meaning
    # A guess may cost a needless answer, but must never cost a motion or a change to the record.
    if is_command(text, names):
        return None
    for guess in _guesses(marked, classes):
        if meaning := _parse("question", _without_asides(guess, classes.names), classes):
            return "gist", meaning
    if bare and (marked[-1] == "?" or bare[:1] in _ASKING or _ASKS.search(" ".join(bare))):
        # Only the first word of a sentence has a capital without being a name.
        classes = replace(classes, capitalised=capitalised - _common(classes) - {words[0]})
        telling = classes.capitalised | WEIGHTY
        weighty = {at for at, word in enumerate(bare) if word in telling}
        chart = Chart(grammar(), bare, classes.by_name())
        if meaning := Gist(grammar(), chart, len(bare)).meaning(weighty):
            return "gist", meaning
    return None


def _parse(rule: str, words: Words, classes: OpenClasses) -> Expr | None:
    """A question's phrase of time may stand anywhere in it, so it is lifted out if need be."""
    chart = Chart(grammar(), words, classes.by_name())
    whole = chart.parses(rule).get(len(words))
    if whole:
        return _joined(whole, ())
    for at in range(len(words) if rule == "question" else 0):
        for end, time in sorted(chart.parses("time", at).items(), reverse=True):
            rest = _without_asides(words[:at] + words[end:], classes.names)
            if found := Chart(grammar(), rest, classes.by_name()).parses(rule).get(len(rest)):
                return _joined(found, time)
    return None


def _joined(meanings: tuple[Expr, ...], time: tuple[Expr, ...]) -> Expr:
    first, *others = ((meaning,) if isinstance(meaning, str) else meaning for meaning in meanings)
    return ("and", (*first, *time), *others) if others else (*first, *time)


def _spelt_out(text: str) -> Words:
    line = " ".join(words_of(text))
    for pattern, replacement in _SHORT_FORMS.items():
        line = pattern.sub(replacement, line)
    return tuple(line.split())


def _without_asides(words: Words, names: frozenset[Words]) -> Words:
    """The words less those that change nothing. "Just" and a joining "and" or "then" do."""
    kept: Words = ()
    at = 0
    while at < len(words):
        name, aside = longest(names, words, at), longest(_ASIDES, words, at)
        joins = aside in (("and",), ("then",)) and kept and (words[at + 1 :] or "then" in aside)
        if name or not aside or joins or (aside[0] == "just" and kept):
            kept += name or aside or words[at : at + 1]
        at += len(name or aside) or 1
    return kept


def _common(classes: OpenClasses) -> set[str]:
    """The words of the grammar and of the names of things."""
    return grammar().vocabulary.union(*classes.names)


def _guesses(marked: Words, classes: OpenClasses) -> Iterator[Words]:
    """The words less what a comma sets off before or after them, or with one slip mended."""
    words = unpunctuated(marked)
    vocabulary = grammar().vocabulary
    known = _common(classes)
    if words[1:2] == ("not",) and words[0] != "do":
        yield words[:1] + words[2:]  # "Can't you reach it?" has the answer of "can you?".
    for at in [at for at, word in enumerate(marked[:-1]) if word in (",", ".")][:4]:
        before, after = unpunctuated(marked[:at]), unpunctuated(marked[at:])
        if after[:1] in _ASKING and after[1:] and not longest(CONDITIONS, before):
            yield after
        if before[:1] in _ASKING and len(after) <= 2 < len(before):
            yield before
    for at in [at for at, word in enumerate(words) if word not in known][:4]:
        for meant in sorted(word for word in vocabulary if is_slip(words[at], word)):
            yield (*words[:at], meant, *words[at + 1 :])
