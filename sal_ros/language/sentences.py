"""The readings of one stretch of words as a whole: by the frames, as an order, or as a fragment."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import product

from sal_ros.innerese import Expr, conjoin, constituents
from sal_ros.innerese.spelling import is_slip
from sal_ros.language import clauses, handling, lexicon
from sal_ros.language.calls import call_in
from sal_ros.language.cues import Cues
from sal_ros.language.intents import Forbidding, Intent, unread
from sal_ros.language.lexicon import VERBS, Lexicon, leads, tails, without, without_courtesies
from sal_ros.language.notation import frames
from sal_ros.language.open_classes import OpenClasses, Steps, as_orders
from sal_ros.language.parsing import Parse, Parts
from sal_ros.language.skills import SkillReader
from sal_ros.language.tagging import CLASSES, mend_verb
from sal_ros.language.words import Phrases, Words, phrases, unpunctuated
from sal_ros.reply import RefusedError, Reply
from sal_ros.world.naming import words_in
from sal_ros.world.selectors import ANYWHERE, EVERYTHING, that

MAX_WORDS = 120
MAX_QUESTION = 50

_TIMELY = phrases("just, just now")
_ASKING = phrases(
    "tell, explain, describe, list, remind, give me, got, any, your, the, last, previous, usual, "
    "whereabouts, anything, number of, reason, reasons, history, do you, do i"
)
_WH_WORDS = frozenset(("what", "why", "how", "who", "whom", "whose", "where"))
_MISTYPED = ("come", "here", "explore", "point", "look", "turn", "walk", "forward", "left", "right")
_OWN_OPENERS = ("go", "look", "next", "first", "second", "like", "wait", "me")
_PROHIBITING = phrases(
    "do not, never, you must not, you must never, you may not, you should not, you are not, avoid, "
    "nobody, no one, nothing, under no circumstances, hands off"
)
_TIME = (("time",),)


class Sentences:
    def __init__(self, known: Lexicon, capitalised: frozenset[str], steps: Steps) -> None:
        self._known, self._capitalised, self._steps = known, capitalised, steps

    def framed(self, words: Words, rule: str = "utterance") -> list[Intent]:
        """By the frames: as the words were typed or, failing that, less their fillers."""
        names = self._known.names
        defining = not {"mean", "means"}.isdisjoint(words)
        if rule == "utterance" and not defining and (own := SkillReader(self._known).others(words)):
            return own
        attempts = (
            words,
            without(words, lexicon.FILLERS, (names, _TIMELY)),
            without(words, lexicon.FILLERS, (names,)),
            _as_asked(words, self._known),
        )
        for attempt in dict.fromkeys(attempts) if len(words) <= MAX_WORDS else ():
            found = self._whole(attempt, rule) or self._dated(attempt, rule)
            if intents := [it for parts in found for it in _intents(parts[0], words, names, rule)]:
                return list(dict.fromkeys(intents))
        return []

    def ordered(self, words: Words, negated: bool = False) -> list[Intent]:
        """As the call of a taught task, which wins, or as a plain order."""
        starts = leads(words)
        core = words[starts[-1] :]
        core = core[: tails(core)[-1]]
        if self._known.tasks:
            for start in starts:
                said = words[start : starts[-1] + len(core)]
                if call := call_in(said, self._known):
                    return [Intent("call", (call,))]
        if own := SkillReader(self._known).orders(core, negated):
            return own
        if negated:
            return [Intent("order", (goal,)) for goal in clauses.deeds_in(core, self._known)]
        if VERBS.get(VERBS.at(core)) == "touch" or _has_second_verb(core, self._known):
            return []
        with suppress(RefusedError):
            return [Intent("order", (goal,)) for goal in clauses.order_in(core, self._known)]
        return []

    def fragments(self, words: Words) -> list[Intent]:
        return [*self._phrases(words), *self.framed(words, "way.pushed")]

    def _phrases(self, words: Words) -> list[Intent]:
        core, known = without_courtesies(words), self._known
        if not core or "." in core or _has_second_verb(core, known):
            return []
        if clauses.opens_with_verb(core, known) and lexicon.DETERMINERS.at(core, 1):
            return []
        if places := clauses.places_in(core, known):
            return [Intent("place", tuple(place)) for place in places]
        if VERBS.at(core) and not known.names.at(core):
            return []
        groups = clauses.noun_phrases(core, known)
        return [
            *(Intent("placing", (goal,)) for goal in clauses.placings_in(core, known)),
            *(Intent("things", things) for things in (product(*groups) if groups else ())),
        ][:48]

    def guessed(self, words: Words) -> list[Intent]:
        """With one slip mended, or from cues. A guess never sets the arms going."""
        core = unpunctuated(without(without_courtesies(words), lexicon.FILLERS, (_TIMELY,)))
        if not 0 < len(core) <= MAX_QUESTION:
            return []
        for mended in self._mended(core):
            found = [it for it in self.framed(mended) if it.kind in ("recall", "look-for", "see")]
            if mended[0] in _MISTYPED and "?" not in words:
                found = found or [it for it in self.framed(mended) if it.kind == "behave"]
            if found:
                return found
        asks = lexicon.QUESTION_WORDS.at(core) and core[0] != "do"
        if not (asks or "?" in words or _ASKING.at(core) or _WH_WORDS.intersection(core)):
            return []
        # Only the first word of a sentence has a capital without being a name.
        names = self._capitalised - frames().vocabulary - self._known.labels - {words[0]}
        weighty = {at for at, word in enumerate(core) if word in (*names, "not", "never", "if")}
        classes = OpenClasses(core, self._known, names, self._steps)
        meaning = Cues(Parse(frames(), core, classes)).meaning(weighty)
        if meaning and meaning[0] != "unknown":
            return [Intent("recall", (meaning,), "cues")]
        loose = [] if weighty else self.framed(core, "look-for.loose")
        return loose or ([Intent("recall", (meaning,), "cues")] if meaning else [])

    def diagnosis(self, words: Words) -> Intent:
        """Why the words have no reading."""
        core = without_courtesies(words) or words
        loose = without(core, phrases([*self._known.names, *lexicon.OTHER_CLASSES["EXCEPT"]]))
        asks = bool(lexicon.QUESTION_WORDS.at(core)) and core[:2] != ("do", "not")
        moves = VERBS.at(core) and core[0] != "leave"
        forbidding: Forbidding = ""
        if lexicon.FORBIDDING.first_in(loose) and not (asks or moves):
            forbidding = "certainly" if _PROHIBITING.at(core) else "perhaps"
        if lexicon.NEGATIONS.first_in(loose) and not asks:
            reason = Reply("negation")
        elif condition := lexicon.CONDITIONS.first_in(loose[1:] if asks else loose):
            reason = Reply("condition", words=condition)
        elif asks:
            reason = Reply("unknown-question")
        else:
            try:
                clauses.order_in(core, self._known)
                reason = Reply("no-command")
            except RefusedError as refusal:
                reason = refusal.reply
        if reason.kind == "unknown-verb":
            reason = Reply(reason.kind, words=unpunctuated(core))
        return unread(reason, forbidding=forbidding)

    def _parse(self, marked: Words) -> Parse:
        classes = OpenClasses(marked, self._known, self._capitalised, self._steps)
        return Parse(frames(), classes.words, classes)

    def _whole(self, marked: Words, rule: str) -> list[Parts]:
        def bare(cuts: list[int]) -> list[int]:
            return [len(unpunctuated(marked[:cut])) for cut in cuts]

        return self._parse(marked).whole(rule, bare(leads(marked)), bare(tails(marked)))

    def _dated(self, marked: Words, rule: str) -> list[Parts]:
        """A question's phrase of time may stand anywhere in it, so it is lifted out."""
        words = unpunctuated(marked)
        if rule != "utterance" or len(words) > MAX_QUESTION or VERBS.at(without_courtesies(words)):
            return []
        for start, end, time in self._parse(words).find(_TIME):
            if found := self._whole(words[:start] + words[end:], "recall"):
                return [
                    (("recall", (*_listed(first), *time), *others),)
                    for ((_, first, *others),) in found
                ]
        return []

    def _mended(self, words: Words) -> Iterator[Words]:
        """The words less an aside, or with one slip mended."""
        vocabulary = frames().vocabulary
        if words[1:2] == ("not",) and words[0] != "do":
            yield words[:1] + words[2:]  # "Can't you reach it?" has the answer of "can you?".
        strange = [
            at
            for at, it in enumerate(words)
            if it not in vocabulary and it not in self._known.labels
        ]
        if strange[:1] == [0] and words[0] in self._capitalised and words[1:]:
            yield words[1:]  # "Robbie, what are you holding?"
        for at in strange[:4]:
            for meant in _slips_for(words[at]):
                yield (*words[:at], meant, *words[at + 1 :])


@lru_cache(maxsize=1024)
def _slips_for(typed: str) -> list[str]:
    alike = (word for word in frames().vocabulary if abs(len(word) - len(typed)) < 2)
    return sorted(word for word in alike if is_slip(typed, word))


def is_verb_at(words: Words, known: Lexicon) -> bool:
    """Whether a clause begins here, after any courtesies."""
    core = words[leads(words)[-1] :]
    if not core or known.names.at(core)[1:]:
        return False
    if VERBS.at((mend_verb(core[0]), *core[1:])) or core[0] in known.verbs:
        return True
    # "... and open the door": a bare word before an article can only be a verb.
    taking = lexicon.DETERMINERS.at(core, 1) or core[1:2] == ("it",)
    return bool(taking) and clauses.opens_with_verb(core, known) and core[0] not in lexicon.REGIONS


def _as_asked(words: Words, known: Lexicon) -> Words:
    """With "hand" for the "handing" of "would you mind handing me the cup?"."""
    at = leads(words)[-1]
    is_request = words[:at][-1:] in (("mind",), ("about",))
    return (*words[:at], *as_orders(words[at:], known)) if is_request else words


def _has_second_verb(words: Words, known: Lexicon) -> bool:
    setting = clauses.is_fronted(words)  # "on the stool, put the jug"
    joints = (at for at, word in enumerate(words) if word in ("and", ",", "but"))
    verbs = sum(is_verb_at(words[at:], known) for at in joints if words[at - 1] not in ("and", ","))
    return "then" in words or "." in words or verbs > setting


def _listed(meaning: Expr) -> tuple[Expr, ...]:
    return (meaning,) if isinstance(meaning, str) else meaning


def _intents(meaning: Expr, words: Words, names: Phrases, rule: str) -> Iterator[Intent]:
    """A frame's Innerese as Intents, with each way to state a goal put in the goal language."""
    kind, *parts = _listed(meaning)
    if kind in ("recall", "social"):
        first, *others = map(_listed, parts)
        yield Intent(str(kind), (("and", first, *others) if others else first,))
    elif kind == "order" and (_has_storeys(parts[0]) or _is_thrown_somewhere(parts[0], words)):
        return
    elif kind in ("order", "state"):
        kind = "order" if words[0] == "so" else kind  # "... so that it is behind the tire"
        yield Intent(str(kind), (_goal(parts[0] if not parts[1:] else ("at", *parts)),))
    elif kind == "handle":
        yield from handling.intents_of(parts[0], negated=rule == "handle.forbidden")
    elif kind == "naming" and _claims(parts[1], words, names):
        yield Intent("remark", (("things", parts[1]),))
    elif kind == "back" and "replace" in words and {"with", "by"}.intersection(words):
        return
    elif not _is_clipped(meaning, words):
        yield Intent(str(kind), tuple(parts))


def _is_thrown_somewhere(goal: Expr, words: Words) -> bool:
    """ "Toss the cup" is for the bin, but "toss the cup on the stool" is not."""
    tossed = goal[0] == "discard" and VERBS.get(without_courtesies(words)[:1]) == "put"
    placed = lexicon.PREPOSITIONS.first_in(words) and {"away", "out"}.isdisjoint(words)
    return bool(tossed and placed)


def _has_storeys(goal: Expr) -> bool:
    """In "a tower with the cup on top", that says where the cup goes and not which cup."""
    sides = (("side", "top"), ("side", "bottom"))
    return goal[0] == "tower" and any(part in sides for part in constituents(goal))


def _claims(noun: Expr, words: Words, names: Phrases) -> bool:
    """ "That is my jug" gives nothing a name, where there is a jug."""
    return not {"my", "our"}.isdisjoint(words) and any(it[-1] == words_in(noun)[-1] for it in names)


def _is_clipped(meaning: Expr, words: Words) -> bool:
    """Whether a phrase to be defined has lost its first word as a courtesy: "go home means ..."."""
    phrase = words_in(meaning[1]) if meaning[0] == "define" else ()
    if phrase and words[leads(words)[-1] :][:1] == ("to",) and CLASSES.at(phrase):
        return True  # Only a verb is defined by "to ...", unlike "go to the sofa, then ...".
    return bool(phrase) and any(
        words[at - 1] in _OWN_OPENERS and words[at : at + len(phrase)] == phrase
        for at in range(1, 4)
        if at <= len(words)
    )


def _goal(stated: Expr) -> Expr:
    head, *parts = _listed(stated)
    things = parts[0][1:] if parts and parts[0][0] == "things" else (EVERYTHING,)
    if head in ("upwards", "downwards"):
        return ("on", *(it[1] for it in parts[:: -1 if head == "upwards" else 1]))
    if head == "filling":
        return conjoin(("to", thing, parts[0]) for thing in parts[1][1:])
    if head == "discard":
        return conjoin(("in", thing, "bin") for thing in things)
    if head == "swap":
        return ("swap", *(things if parts[0][0] == "things" else parts))
    if parts and parts[0][0] == "contents":
        things = (that(EVERYTHING, ("from", parts[0][1])),)
    if head == "tower":
        base = next((it[1] for it in parts[1:] if it[0] == "base"), ANYWHERE)
        sizes = [it for it in parts[1:] if it in ("big", "small")]
        together = things[0] if not things[1:] else that(EVERYTHING, ("among", *things))
        return ("tower", together, sizes[-1] if sizes else "any", base)
    if head == "at":
        place = parts[1]
        if place[0] == "place":
            return conjoin((place[1], thing, *place[2:]) for thing in things)
        parts[1] = that(ANYWHERE, ("matching", "each") if place == "matching" else place)
    return conjoin((head, thing, *parts[1:]) for thing in things)
