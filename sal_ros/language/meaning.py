"""The one meaning of a line as Innerese, where there is no world to choose among its readings."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from sal_ros.innerese import Expr, conjuncts, constituents
from sal_ros.language.intents import Part, in_order
from sal_ros.language.learned.reader import guess
from sal_ros.language.lexicon import Lexicon
from sal_ros.language.reader import PLAIN, read
from sal_ros.language.words import Words, words_of
from sal_ros.reply import RefusedError
from sal_ros.world.selectors import EVERYTHING, head_of, notes_of, that

_SIDES = frozenset(("left", "right", "west", "east"))


def meaning(text: str, known: Lexicon = PLAIN, guessing: bool = False) -> Expr:
    """A stop, a question about the scene, a naming, or an order's steps. Raises RefusedError.

    If `guessing`, it also gives an order that the robot would only offer to carry out.
    """
    parts = read(text, known)
    if not guessing:
        return _meaning(parts)
    words = words_of(text)
    try:
        meant = _meaning([it for part in parts for it in _offered(part)])
    except RefusedError as refusal:
        # Only a scene can settle the one.
        if refusal.reply.kind != "pick-or-place" and (guessed := _guessed(words, known)):
            return guessed
        raise
    placed = [it[1][0] for it in constituents(meant) if it[:1] == ("place",)]
    found = guess(words) if placed and not _SIDES.isdisjoint(words) else None
    return (found and found.side not in ("", *placed) and _guessed(words, known)) or meant


def _guessed(words: Words, known: Lexicon) -> Expr | None:
    with suppress(RefusedError):
        if found := guess(words):
            return _meaning(read(found.english(), known))
    return None


def _meaning(parts: Sequence[Part]) -> Expr:
    for part in parts:
        if part.kind == "unread":
            reason = part.readings[0].parts[0]
            raise RefusedError.of(reason)
    said = [
        part
        for part in parts
        if part.of_kind("order") or not (part.is_courtesy or part.kind == "remark")
    ] or parts
    first = said[0].readings[0]
    if first.kind in ("stop", "see"):
        return first.kind
    if first.kind == "look-for" and not said[1:]:
        return query_of(first.parts[0])
    if first.kind == "naming" and not said[1:]:
        return ("call", first.parts[0][1], first.parts[1])
    return sequence([_definite(step) for step in _operators(said)])


def sequence(steps: Sequence[Expr]) -> Expr:
    """The one step, or `(then FIRST REST)`, which joins two as in the thesis."""
    return steps[0] if len(steps) == 1 else ("then", steps[0], sequence(steps[1:]))


def query_of(asked: Expr) -> Expr:
    """`(where S)`, `(colour S)`, `(count S)`, `(exists S)`, `(which S)`, `(empty S)` and so on."""
    match asked:
        case ("what-is-at", ("place", *place), "yes-or-no"):
            return ("exists", that("something", tuple(place)))
        case ("what-is-at", *things, ("place", *place)):
            return ("which", that(things[0] if things else "things", tuple(place)))
        case "fallen":
            return ("fallen", "things")
        case ("bears", place):
            return ("which", that("things", ("on", place)))
        case ("stacked", things):
            return ("whether", things, that("thing", ("stacked", "anyhow")))
        case ("is-coloured", thing, colour):
            return ("colour", thing, colour)
        case ("nearest", mark):
            return ("nearest", that("thing", ("nearest", mark)))
        case ("more", ("quality", (word,)), *things):
            return ("more", that((word, "one"), ("among", *things)))
        case ("count", things, ("place", *place)):
            return ("count", that(things, tuple(place)))
        case ("is-there", thing, ("place", *place)):
            return ("whether", thing, that("thing", tuple(place)))
        case ("which", things, ("quality", (*words,))):
            return ("which", that(things, ("is", tuple(words) if words[1:] else words[0])))
    return asked


def _offered(part: Part) -> list[Part]:
    if part.kind != "hedged":
        return [part]
    return [replace(part, readings=step) for step in in_order(part.readings[0])]


def _operators(parts: Sequence[Part]) -> Iterator[Expr]:
    """With "it" spelt out where the line itself says what it is."""
    last: Expr = "it"
    clauses: tuple[Expr, ...] = ()
    for at, part in enumerate(parts):
        clauses = _clauses(part, clauses)
        for head, thing, *marks in map(tuple, clauses):
            marks = [last if mark == "it" else mark for mark in marks]
            last = last if thing in ("it", "them") and at else thing
            if head == "move":
                raise RefusedError("no-place")
            if head in ("swap", "flat", "tower"):
                yield (head, last, *marks)
            elif head in ("holding", "off", "clear"):
                source = (("from", last if head == "clear" else it) for it in marks or [last])
                taken = EVERYTHING if head == "clear" else last
                yield ("pick", last if head == "holding" else that(taken, *source))
            else:
                yield (
                    "place",
                    ("on", last, "somewhere") if head == "down" else (head, last, *marks),
                )


def _clauses(part: Part, before: tuple[Expr, ...]) -> tuple[Expr, ...]:
    goals = [reading.parts[0] for reading in part.of_kind("order")]
    if part.kind in ("hedged", "correct") or not goals:
        if before and part.follows_on and (placings := part.of_kind("placing")):
            return conjuncts(placings[0].parts[0])
        if before and part.follows_on and (things := part.of_kind("things")):
            return tuple((before[-1][0], thing, *before[-1][2:]) for thing in things[0].parts)
        raise RefusedError({"forbid": "negation"}.get(part.kind, "not-an-order"))
    plain = [
        goal for goal in goals if conjuncts(goal)[0][0] not in ("tower", "at", "swap")
    ] or goals
    clauses = conjuncts(plain[0])
    # "Take the box on the table on the couch": people mean one as often as the other.
    carried = (it for goal in plain for it in conjuncts(goal) if it[2:] and it[0] != "off")
    sourced = (it for it in carried if [n[0] for n in notes_of(it[1])] in (["on"], ["in"]))
    if clauses[0][0] == "holding" and any(head_of(it[1]) for it in sourced):
        raise RefusedError("pick-or-place")
    return clauses


def _definite(expression: Expr) -> Expr:
    """Without a world to choose from, "a cup" says no more than "cup"."""
    match expression:
        case ("any", noun):
            return noun
        case ("any", *words):
            return tuple(words)
        case tuple():
            return tuple(map(_definite, expression))
    return expression
