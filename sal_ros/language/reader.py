"""The reader: a line of English as Intents. It is pure, and knows the world only by its names.

A line is cut at its joints into the fewest parts that each have a reading. A reading accounts for
every word of its part: nothing is dropped but the fillers and courtesies of the lexicon.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from sal_ros.innerese import conjuncts
from sal_ros.innerese.spelling import is_slip
from sal_ros.language import lexicon
from sal_ros.language.intents import FRAGMENTS, MOVING, STEPPING, Intent, Part, Readings, unread
from sal_ros.language.lexicon import VERBS, Lexicon, leads, without_courtesies
from sal_ros.language.notation import frames
from sal_ros.language.open_classes import as_orders
from sal_ros.language.sentences import Sentences, is_verb_at
from sal_ros.language.stopping import stop_request
from sal_ros.language.tagging import mend_verb
from sal_ros.language.words import (
    Chunk,
    Phrases,
    Words,
    check_line,
    chunks_of,
    occurrences,
    phrases,
    spoken,
    words_of,
)
from sal_ros.reply import RefusedError, Reply
from sal_ros.world.actions import is_skill_clause

MAX_CLAUSES = 20
MAX_CHUNKS = 12
"""The most stretches between joints that one part spans, unless it runs to the line's end."""
MAX_DEPTH = 3
"""Of orders within sentences, as in "tidy means after you ..., ..."."""
MAX_EFFORT = 5000
"""How many words may be tried as such orders in one line, counting each try."""

PLAIN = Lexicon()

_QUOTING = ("define", "forget", "meaning", "show")
"""The kinds that speak of words, which are therefore not reworded."""
_STEPWISE = ("procedure", "standing-order", "prerequisite", "revise", "handed")
"""The kinds that hold whole orders. A task's last argument does not take in "three times"."""
_ASKING = ("recall", "look-for", "see")
_STATING = (
    *(*MOVING, *FRAGMENTS, "forbid", "permit", "define", "naming", "yes", "finish", "state"),
    *("standing-order", "prerequisite", "revise", "skip", "wake", "forget-orders"),
)
"""The kinds that a question mark turns into something else."""
_STATES = ("empty", "full", "dirty", "broken", "mine", "not", "done", "no", "a", "too", "leaking")
_REQUESTING = Phrases(
    lexicon.REQUESTS, phrases(product(("can", "could", "may"), "i", ("have", "get", "borrow")))
)
_TAGS = ((",", "ok"), (",", "okay"), ("got", "it"))
_CAPITALISED = re.compile(r"\b[^\W\d_a-z][\w'-]*")


def read(text: str, known: Lexicon = PLAIN) -> tuple[Part, ...]:
    """The line's parts in order. One that is not understood has the single reading `unread`.

    A line that asks for a stop is the one part `stop`, with the parts that follow the word.
    """
    try:
        check_line(text)
        if (rest := is_stop(text, known)) is not None:
            later = _Reader(text, known).parts(spoken(rest)) if without_courtesies(rest) else []
            later = later or _waiting(text, known)
            return (Part(text, words_of(text), (Intent("stop", tuple(later)),)),)
        return tuple(_Reader(text, known).parts(text))
    except RefusedError as refusal:
        return (Part(text, (), (unread(refusal.reply),)),)


def read_within(text: str, known: Lexicon) -> list[Part]:
    """Words from within a line, where "wait a moment" is no stop. Raises RefusedError."""
    return _Reader(text, known).parts(text)


def is_stop(text: str, known: Lexicon = PLAIN) -> Words | None:
    """None unless the line asks for a stop; else the words after it. It needs no grammar."""
    return stop_request(
        spoken(_addressed(words_of(text), known)) if known.robot else text, known.things
    )


def kinds_in(text: str) -> set[str]:
    """What a short line may be, such as `yes`; none for a line of several parts."""
    first, *others = read(text)
    return set() if others else {reading.kind for reading in first.readings}


def _waiting(text: str, known: Lexicon) -> list[Part]:
    """ "Wait ten seconds" is a stop, since it may be meant as one, and also a step."""
    words = words_of(text)
    at = words.index("wait") if "wait" in words[: leads(words)[-1]] else len(words)
    if (
        not words[at:]
        or words[at + 1 :][:1] == ("a",)
        or is_stop(spoken(words[at + 1 :])) is not None
    ):
        return []
    parts = read_within(text, known)
    return parts if parts[0].kind == "procedure" else []


class _Reader:
    def __init__(self, line: str, known: Lexicon) -> None:
        typed = () if line.isupper() else _CAPITALISED.findall(line)
        self._capitalised = frozenset(w for it in typed if it[0].isupper() for w in words_of(it))
        self._known = known
        self._sentences = Sentences(known, self._capitalised, self._steps)
        self._stepping: dict[tuple[Words, bool], Readings] = {}
        self._depth = 0
        """Of sentences within sentences. Only the outermost is guessed at."""
        self._effort = 0

    def parts(self, text: str, rewording: bool = True) -> list[Part]:
        """Raises RefusedError."""
        chunks = chunks_of(text)
        pieces = [(words_of(joint), words_of(text)) for joint, text in chunks]
        parts: list[Part] = []
        start = 0
        while start < len(chunks) and any(words for _, words in pieces[start:]):
            end, found = self._longest(pieces, start, rewording)
            typed = chunks[start].text + "".join(map("".join, chunks[start + 1 : end]))
            typed += _closing(chunks[end:])
            joint = chunks[start].joint.lstrip(".?!")
            for part in found:
                marked = bool({"and", "then"}.intersection(pieces[start][0])) or part.follows_on
                self._append(replace(part, text=typed, joint=joint, follows_on=marked), parts)
                typed = joint = ""
            start = end
            if len(parts) > 2 * MAX_CLAUSES or sum(it.kind in MOVING for it in parts) > MAX_CLAUSES:
                raise RefusedError("too-many-clauses", most=MAX_CLAUSES)
        return _within_bounds(parts)

    def _longest(
        self, pieces: Sequence[tuple[Words, Words]], start: int, rewording: bool
    ) -> tuple[int, list[Part]]:
        """The end of the longest run of chunks that has a reading, and its parts."""
        ends = list(self._ends(pieces, start))
        for guessing in (False,) if self._depth else (False, True):
            for end in ends[:: -1 if not guessing else 1]:
                words = pieces[start][1] + sum(map(_joined, pieces[start + 1 : end]), ())
                closing = pieces[end][0] if end < len(pieces) else ()
                words = _with_whatever(_with_is(_addressed(words, self._known), self._known))
                asked = "?" in closing and not _is_polite(pieces, start, end)
                found = self._stretch(words, asked, "?" in closing, rewording, guessing)
                # In "the tire: its usual spot?", the noun phrase is part of the question.
                terse = end < ends[-1] < len(pieces) and "?" in pieces[ends[-1]][0] and not guessing
                if found and not (terse and found[0].kind == "things"):
                    return end, found
        words = _addressed(pieces[start][1], self._known)
        return start + 1, [Part("", words, (self._sentences.diagnosis(words),))]

    def _ends(self, pieces: Sequence[tuple[Words, Words]], start: int) -> Iterator[int]:
        """No part spans a question mark, and no order spans the next unless it is being defined."""
        last = max(at for at, (_, words) in enumerate(pieces) if words) + 1
        defining = any(word in ("means", "mean") for _, words in pieces[start:] for word in words)
        defining |= "step" in pieces[start][1]  # "Add a step: put it in the bin"
        ordering = VERBS.at(without_courtesies(pieces[start][1])) and not defining
        for end in range(start + 1, last + 1):
            if end <= start + MAX_CHUNKS or end == last:
                yield end
            if end < last and "?" in pieces[end][0]:
                return
            later = pieces[end][1] if end < last and ordering else ()
            if is_verb_at(later, self._known) and later[:2] != ("but", "first"):
                return
            if later[:1] in lexicon.CONDITIONS and self._governs_the_next(pieces[end + 1 :]):
                return

    def _governs_the_next(self, rest: Sequence[tuple[Words, Words]]) -> bool:
        """As the "if" of "take the cup, if it is red, put it in the bin" does."""
        return bool(rest) and rest[0][0] == (",",) and is_verb_at(rest[0][1], self._known)

    def _stretch(
        self, words: Words, asked: bool, marked: bool, rewording: bool, guessing: bool
    ) -> list[Part]:
        sentences = self._sentences
        self._effort += len(words) if self._depth else 0
        if self._depth > MAX_DEPTH or self._effort > MAX_EFFORT:
            raise RefusedError("too-involved")
        if guessing:
            readings = sentences.guessed((*words, "?") if marked else words)
            readings = readings or sentences.framed(words, "remark")
            return [Part("", words, tuple(readings))] if readings else []
        readings = sentences.framed(words)
        quoting = bool(readings) and readings[0].kind in _QUOTING
        if rewording and not quoting and (new := self._reworded(words)) != words:
            found = self.parts(spoken(new) + "?" * marked, rewording=False)
            # Steps keep the words that were taught, which are reworded when their turn comes.
            if readings and readings[0].kind in _STEPWISE and readings[0].kind == found[0].kind:
                found = [replace(found[0], readings=tuple(readings))]
            if all(part.kind != "unread" for part in found) or "," not in words:
                return [_taught(part, words) for part in found]
            return []
        orders = [] if quoting else sentences.ordered(words)
        if any(it.kind in _STEPWISE for it in readings[:1]):
            readings += orders
        elif orders and _is_taught(orders[0]):
            readings = orders + [it for it in readings if it.kind != "order"]
        elif orders and _is_narration(words):
            readings.append(Intent("hedged", (("steps", tuple(orders)),)))
        elif not (_is_left_hanging(orders, words) or _has_particle_verb(readings, words)):
            readings += orders
        if [reading.kind for reading in readings[:1]] == ["handle"] and not self._depth:
            readings += sentences.guessed(words)  # "Give me the history of the tire"
        if not (readings or orders) and _has_joint_subject(words):
            readings = sentences.framed(words, "remark")
        if not orders and (fragments := sentences.fragments(words)):
            # "Previous location of the tire" may be a noun phrase or a terse question.
            sure = readings or self._depth
            guesses = [] if sure else sentences.guessed((*words, "?") if marked else words)
            readings += fragments + [
                guess for guess in guesses if guess.kind in (*_ASKING, "behave")
            ]
        if asked and any(it.kind == "state" for it in readings):  # "The oil is on the table?"
            readings = sentences.framed((*words, "correct"), "about-the-scene") or readings
        if asked and (questions := [it for it in readings if it.kind not in _STATING]) != readings:
            moving = any(reading.kind in MOVING for reading in readings)
            readings = questions or ([unread(Reply("only-asked"))] if moving else [])
        if not without_courtesies(words):  # "Oh, come on" sends nobody anywhere.
            readings = [it for it in readings if it.kind != "behave"] or [Intent("courtesy")]
        before, after = words[: leads(words)[-1]], words[-2:]
        follows_on = bool(
            {"and", "then", "now", "also", "next", "too", "well"}.intersection((*before, *after))
        )
        return [Part("", words, tuple(readings), follows_on=follows_on)] if readings else []

    def _reworded(self, words: Words) -> Words:
        """By the taught wordings, with a slip in a taught verb mended."""
        at, verbs = leads(words)[-1], self._known.verbs
        typed = words[at] if verbs and words[at:] else ""
        meant = [verb for verb in verbs if is_slip(typed, verb)]
        strange = typed not in verbs and typed not in frames().vocabulary
        if len(meant) == 1 and strange and not VERBS.at((mend_verb(typed),)):
            words = (*words[:at], meant[0], *words[at + 1 :])
        return self._known.reword(words)

    def _append(self, part: Part, parts: list[Part]) -> None:
        """What is not understood takes in the fragments by it: "mix the jug | and the tire"."""
        last = parts[-1] if parts and not parts[-1].text.endswith((".", "?", "!")) else None
        loose = part.kind in (*FRAGMENTS, "courtesy") or (
            part.kind == "unread" and not is_verb_at(part.words, self._known)
        )
        own_clause = part.kind == "unread" and part.readings[0].parts[1]
        takes_in = last and last.kind in ("unread", "order", *FRAGMENTS)
        if last and takes_in and loose and not own_clause and "unread" in (last.kind, part.kind):
            words = last.words + words_of(part.joint) + part.words
            reading = self._sentences.diagnosis(words)
            if last.kind == "unread" and not reading.parts[0].kind.startswith("unknown-verb"):
                reading = last.readings[0] if last.readings[0].parts[1] else reading
            text = last.text + part.joint + part.text
            parts[-1] = replace(last, text=text, words=words, readings=(reading,))
            return
        parts.append(part)

    def _steps(self, words: Words, negated: bool) -> Readings:
        """Words within a sentence as orders: the readings of each, or none unless all are."""
        if (key := (words, negated)) not in self._stepping:
            self._stepping[key] = ()
            if negated and (found := self._deeds(self._reworded(words))):
                self._stepping[key] = (tuple(found),)
            elif (leads(words)[-1] < len(words) or "wait" in words) and not lexicon.NEGATIONS.at(
                words
            ):
                self._stepping[key] = self._orders(words)
        return self._stepping[key]

    def _deeds(self, words: Words) -> list[Intent]:
        found = self._sentences.ordered(words, negated=True)
        if found and _is_taught(found[0]):
            return found
        handled = self._sentences.framed(as_orders(words, self._known), "handle.forbidden")
        framed = [] if "stack" in words else self._sentences.framed(words, "order.goal")
        return handled + (framed or found)

    def _orders(self, words: Words) -> Readings:
        steps: list[tuple[Intent, ...]] = []
        self._depth += 1
        try:
            parts = self.parts(spoken(words))
        finally:
            self._depth -= 1
        for part in parts:
            hedged = [it for step in part.of_kind("hedged") for it in step.parts[0][1]]
            readings = part.of_kind(*STEPPING, "procedure", "undo", "again")
            readings = tuple(it for it in readings if it.kind != "hedged")
            if steps and part.follows_on:
                readings += part.of_kind(*FRAGMENTS)
            if not (readings := readings or (tuple(hedged) if _is_narration(part.words) else ())):
                return ()
            steps.append(readings)
        return tuple(steps)


def _joined(piece: tuple[Words, Words]) -> Words:
    return piece[0] + piece[1]


def _closing(later: Sequence[Chunk]) -> str:
    """The punctuation that ends the part before these chunks."""
    joint = later[0].joint if later else ""
    return joint[: len(joint) - len(joint.lstrip(".?!"))]


def _addressed(words: Words, known: Lexicon) -> Words:
    """With "robot" for its given name, where that only calls it: "Rex, pick up the tire"."""
    name = known.robot
    # A robot called Red must still be told "red block goes on the stool".
    plain = known.labels.isdisjoint(name)
    for at in occurrences(name, words) if name else ():
        before, after = words[:at], words[at + len(name) :]
        opens = leads(before)[-1] == at or before[-1] == ","
        alone = after[:1] in ((), (",",), (".",), ("?",))
        calls = plain and after[:1] not in (("is",), ("means",), ("here",))
        if (opens and (alone or calls)) or (plain and alone and before[-1] in ("here", "please")):
            return (*before, "robot", *after)
    return words


def _with_is(words: Words, known: Lexicon) -> Words:
    """ "The tire's in the way" has no possessive, unlike "the tire's place"."""
    for at, word in enumerate(words[:-1]):
        owner, rest = word.removesuffix("'s"), words[at + 1 :]
        if word != owner in known.labels and (lexicon.PREPOSITIONS.at(rest) or rest[0] in _STATES):
            return (*words[:at], owner, "is", *rest)
    return words


def _with_whatever(words: Words) -> Words:
    """After a verb of handling, "what is on the stool" is a noun phrase."""
    for at in range(1, len(words)):
        governed = words[at - 1 : at] in VERBS or words[at - 1] in ("away", "out", "up", "except")
        if words[at : at + 2] == ("what", "is") and governed:
            return (*words[:at], "whatever", *words[at + 1 :])
    return words


def _is_polite(pieces: Sequence[tuple[Words, Words]], start: int, end: int) -> bool:
    """Whether the sentence is a request, as "can you pick it up and put it there?" is."""
    while start and not {".", "?"}.intersection(pieces[start][0]):
        start -= 1
    sentence = sum(map(_joined, pieces[start:end]), ())
    return bool(_REQUESTING.first_in(sentence)) or sentence[-2:] in _TAGS


def _is_narration(words: Words) -> bool:
    """As someone who watches may say "picking up the tire", unlike "how about picking it up"."""
    start = leads(words)[-1]
    verb = VERBS.at(words, start)[:1] or ("",)
    inflected = (verb[0].endswith("ing") and verb[0] not in ("bring", "fling", "sling")) or (
        verb[0].endswith("s") and not verb[0].endswith("ss")
    )
    return inflected and not {"mind", "about", "try"}.intersection(words[:start])


def _is_left_hanging(orders: Sequence[Intent], words: Words) -> bool:
    """As "put the cup in the bin and the tire" is, read as two things that are to go nowhere."""
    clauses = conjuncts(orders[0].parts[0]) if orders else ()
    return (
        bool(clauses[1:])
        and clauses[0][0] == "move"
        and clauses[0][1][0] == "that"
        and ("and" in words)
    )


def _has_joint_subject(words: Words) -> bool:
    """As "the cup and the jug are dirty" has, which is not to be cut at its "and"."""
    verb = words.index("are") if "are" in words else 0
    return "and" in words[:verb] and {"and", ",", "."}.isdisjoint(words[verb:])


def _is_taught(order: Intent) -> bool:
    """A task or a lab's own skill, which wins over what its verb would mean otherwise."""
    return order.kind == "call" or any(map(is_skill_clause, conjuncts(order.parts[0])))


def _has_particle_verb(framed: Sequence[Intent], words: Words) -> bool:
    """ "Throw away the cup on the stool" puts nothing on the stool."""
    return any(it.kind == "order" for it in framed) and not {"away", "out"}.isdisjoint(words)


def _taught(part: Part, words: Words) -> Part:
    readings = tuple(replace(reading, source="wording") for reading in part.readings)
    return replace(part, words=words, readings=readings)


def _within_bounds(parts: list[Part]) -> list[Part]:
    """No cut frees an order from the question or the prohibition that it may stand in."""
    binding = ""
    for at, part in enumerate(parts):
        moves = part.kind in (*MOVING, *FRAGMENTS)
        if moves and binding in _ASKING:
            parts[at] = replace(part, readings=(unread(Reply("only-asked")),))
        elif moves and binding == "forbid" and words_of(part.joint) in (("and",), (",",), ()):
            parts[at] = replace(part, readings=(Intent("hedged", (("steps", part.readings),)),))
        elif not moves:
            negated = part.kind != "forbid" or lexicon.NEGATIONS.first_in(part.words)
            binding = part.kind if negated else ""
        if part.text.endswith((".", "?", "!")):
            binding = ""
    return parts
