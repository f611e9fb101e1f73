"""A goal that a person states: "clear the stool means that nothing is on the stool"."""

import re
from collections.abc import Iterator
from contextlib import suppress

from sal_ros.innerese import Expr, conjoin, constituents
from sal_ros.language import LanguageError, Scene, descriptions, lexicon
from sal_ros.language.words import Words
from sal_ros.teaching.calls import Call, Span, call_with, noun_phrases
from sal_ros.teaching.terms import Setting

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
    r"(?: ,)?(?P<sized> by size)?(?: ,)?"
    r"(?: (?:with |from )?(?:the )?(?P<size>big|large|small)\w*(?: one| \w+)?"
    r" (?P<end>first|at the bottom|on the bottom|on top|at the top|to (?:the )?\w+est))?"
)
_MATCHING = (
    r"(?:the |its |their |a )?(?:(?:matching|same[ -]colou?r(?:ed)?) \w+|\w+ "
    r"(?:of|with|that matches|matching) "
    r"(?:the same|(?:its|their)(?: own)?|(?:the )?matching) colou?r)"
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


def goal_ordered(words: Words, scene: Scene) -> Expr | None:
    """The goal of a command about things in view that is more than a list of moves.

    A bare "stack the blocks" leaves the place and the order open, and so takes a lesson.
    """
    stated = stated_goal(words[:1], words)
    if not stated or {"was", "were", "used"}.intersection(words):
        return None
    goal, setting = stated[1], Setting(scene)
    if not all(setting.denote(term) for term in constituents(goal) if term[0] == "described"):
        return None
    match goal:
        case ("tower", things, _, _) if setting.denote(things)[1:]:
            return goal if re.search(rf" {_ON} |est\b", " ".join(words)) else None
        case ("at", _, ("matching", _)):
            return goal
        case ("at", thing, ("place", _)) if len(setting.denote(thing)) == 1:
            return goal
    return None


class _Reader:
    def __init__(self, phrase: Words, spans: list[Span]) -> None:
        self.call = call_with(phrase, spans)
        self.used: set[Span] = set()
        self._subject: Expr = ""
        """That of the clause before: what "it" means, until an argument has been spoken of."""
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
                    r", (?:with |by |from |the )*(?:size|\w+est\b)", " ".join(words[end:])
                )
                if not modifies and (found := self._clauses(" ".join(words[start:end]))):
                    clauses += found
                    self._subject = found[-1][1]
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
        order = "big" if parts["size"] or parts["sized"] else "any"
        if parts["size"] and (parts["size"] == "small") != parts["end"].endswith("top"):
            order = "small"
        yield ("tower", self._term(parts["s"]), order, *(places or ("anywhere",)))

    def _term(self, text: str) -> Expr:
        """Raises LanguageError."""
        words = tuple(text.split())
        if found := re.fullmatch(r"where (.+) (?:was|were|is|are|used to be)(?: before)?", text):
            return ("place", self._term(found[1]))
        if re.fullmatch(_MATCHING, text):
            return ("matching", "each")
        if text in ("it", "them") and self._subject and not self.used:
            return self._subject
        if text in ("it", "them") and self._arguments:
            self.used.update(span for span, _, term in self._arguments if term[1] == "0")
            return ("slot", "0")
        for span, name, term in self._arguments:
            if name in (_bare(words), _bare(words)[-len(name) :]):
                self.used.add(span)
                return term
        if re.fullmatch(r"everything|(?:all(?: the)?|each|every) (?:thing|object|item)s?", text):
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
