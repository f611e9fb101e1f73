"""A goal that a person states: "clear the stool means that nothing is on the stool"."""

import re
from collections.abc import Iterator
from contextlib import suppress

from sal_ros.innerese import Expr, conjoin
from sal_ros.language import LanguageError, descriptions, lexicon
from sal_ros.language.words import Words
from sal_ros.teaching.calls import Call, Span, call_with, noun_phrases

MAX_WORDS = 60

_BE = (
    r"(?:(?:should|must|has to|have to|will) )?"
    r"(?:is|are|be|ends? up|go|goes|belongs?)(?: all| both| left)?"
)
_PUT = r"(?:put|place|move|set|have|get)"
_ON = r"(?:on top of|on|onto|in|into|inside|to)"
_OFF = r"(?:off of|off|out of|from)"
_TOWER = r"(?:(?:a|one|a single) (?:tower|stack|pile)|top of (?:each other|one another))"
_BASE = rf"(?: {_ON} (?P<t>.+?))?"
_ORDER = (
    r"(?: ,)?(?: by size)?(?: (?:with )?(?:the )?(?P<size>big|large|small)\w*(?: one| \w+)?"
    r" (?P<end>first|at the bottom|on the bottom|on top|at the top))?"
)
_FRAMES = [
    (head, re.compile(frame))
    for head, frames in {
        "flat": (
            r"nothing is (?:stacked|on (?:top of )?(?:anything else|another thing))",
            rf"(?P<s>.+) {_BE} not stacked",
        ),
        "clear": (
            rf"(?:nothing {_BE}|there {_BE} nothing(?: left)?|(?:leave )?nothing) {_ON} (?P<s>.+)",
            rf"(?P<s>.+) {_BE} (?:empty|clear|bare)",
            rf"(?P<s>.+) (?:has|have) nothing {_ON} (?:it|them)",
            rf"(?:take|get|remove|move) (?:everything|all the things|it all) {_OFF} (?P<s>.+)",
        ),
        "off": (
            rf"(?:there {_BE} )?(?:no|none of) (?P<s>.+?)(?: {_BE})? {_ON} (?P<t>.+)",
            rf"(?P<s>.+) {_BE} (?:not {_ON}|{_OFF}) (?P<t>.+)",
            rf"(?:take|get|remove|move) (?P<s>(?:all|every) .+|.+s) {_OFF} (?P<t>.+)",
        ),
        "tower": (
            rf"(?:{_PUT}|stack|pile) (?P<s>.+?) {_ON} {_TOWER}{_BASE}{_ORDER}",
            rf"(?P<s>.+) {_BE} (?:(?:stacked )?{_ON} {_TOWER}|stacked(?: up)?){_BASE}{_ORDER}",
            rf"(?:stack|pile)(?: up)? (?P<s>(?:all|every).*?|.+?s|them)(?: up)?{_BASE}{_ORDER}",
            rf"(?:make|build) {_TOWER} (?:out of|of|with|from) (?P<s>.+?){_BASE}{_ORDER}",
        ),
        "holding": (r"(?:you are holding|you hold|hold|pick up) (?P<s>.+)",),
        "beside": (rf"(?:{_PUT} )?(?P<s>.+?)(?: {_BE})? (?:beside|next to|near) (?P<t>.+)",),
        "at": (
            rf"(?:{_PUT} )?(?P<s>.+?)(?: {_BE})?(?: to)? (?P<t>where .+)",
            rf"(?P<s>.+) {_BE} {_ON} (?P<t>.+)",
            rf"(?:{_PUT} )?(?P<s>.+) {_ON} (?P<t>.+)",
        ),
    }.items()
    for frame in frames
]
_PREFACE = re.compile(r"^(?:(?:make sure|making sure|in the end|afterwards|then|that|to|,) )+")


def stated_goal(phrase: Words, meaning: Words) -> tuple[Call, Expr] | None:
    """The call and its goal, if the meaning states one. What both name is an argument."""
    if len(meaning) > MAX_WORDS:
        return None
    trial = _Reader(phrase, list(noun_phrases(phrase)))
    if trial.goal(meaning) is None:
        return None
    reader = _Reader(phrase, sorted(trial.used))
    goal = reader.goal(meaning)
    return (reader.call, goal) if goal else None


class _Reader:
    def __init__(self, phrase: Words, spans: list[Span]) -> None:
        self.call = call_with(phrase, spans)
        self.used: set[Span] = set()
        terms: list[Expr] = [
            ("member", str(slot), str(at), str(len(members)))
            if members[1:]
            else ("slot", str(slot))
            for slot, members in enumerate(self.call.arguments)
            for at in range(len(members))
        ]
        self._arguments = [
            (span, _bare(phrase[slice(*span)]), term)
            for span, term in zip(spans, terms, strict=True)
        ]

    def goal(self, words: Words) -> Expr | None:
        """Each clause ends at the first "and" or comma at which it can."""
        clauses: list[Expr] = []
        start = 0
        for end in range(1, len(words) + 1):
            if end == len(words) or (words[end] in ("and", ",", "then") and end > start):
                modifies = re.match(
                    r", (?:with |by |the )*(?:size|\w+est\b)", " ".join(words[end:])
                )
                if not modifies and (found := self._clauses(" ".join(words[start:end]))):
                    clauses += found
                    start = end + 1
        return conjoin(clauses) if start > len(words) else None

    def _clauses(self, text: str) -> list[Expr]:
        text = _PREFACE.sub("", text.removeprefix("and "))
        for head, frame in _FRAMES:
            if found := frame.fullmatch(text):
                with suppress(LanguageError):
                    return list(self._stated(head, found.groupdict()))
        return []

    def _stated(self, head: str, parts: dict[str, str]) -> Iterator[Expr]:
        places = (self._term(parts["t"]),) if parts.get("t") else ()
        if head != "tower":
            subjects = re.split(r" and | , ", parts.get("s", "everything"))
            yield from ((head, self._term(subject), *places) for subject in subjects)
            return
        order = "big" if parts.get("size") else "any"
        if order == "big" and (parts["size"] == "small") != parts["end"].endswith("top"):
            order = "small"
        yield ("tower", self._term(parts["s"]), order, *(places or ("anywhere",)))

    def _term(self, text: str) -> Expr:
        """Raises LanguageError."""
        words = tuple(text.split())
        if found := re.fullmatch(r"where (.+) (?:was|were|is|are|used to be)(?: before)?", text):
            return ("place", self._term(found[1]))
        if text in ("it", "them") and self._arguments:
            self.used.update(span for span, _, term in self._arguments if term[1] == "0")
            return ("slot", "0")
        for span, name, term in self._arguments:
            if name in (_bare(words), _bare(words)[-len(name) :]):
                self.used.add(span)
                return term
        if text in ("everything", "all the things", "all things"):
            return "everything"
        if found := re.fullmatch(rf"everything (?:that (?:is|was) )?(?:{_ON}|from) (.+)", text):
            return ("upon", self._term(found[1]))
        if any(word in ("it", "them", "is", "are") for word in words) or words[:1] in lexicon.VERBS:
            raise LanguageError("That names nothing.")
        return ("described", descriptions(words)[0])


def _bare(words: Words) -> Words:
    while (determiner := lexicon.longest(lexicon.DETERMINERS, words)) and words[len(determiner) :]:
        words = words[len(determiner) :]
    return words
