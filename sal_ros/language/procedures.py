"""From the parts of a line to the Steps of a procedure, by frames/procedures.grammar."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any

from sal_ros.innerese import conjuncts
from sal_ros.innerese.spelling import singulars
from sal_ros.language import clauses
from sal_ros.language.calls import name_spans
from sal_ros.language.intents import STEPPING, Part
from sal_ros.language.lexicon import DETERMINERS, Lexicon, bare, without_courtesies
from sal_ros.language.open_classes import as_orders
from sal_ros.language.reader import read, read_within
from sal_ros.language.steps import LONGEST_PAUSE, MAX_ROUNDS, MAX_STEPS, Step, Steps, flattened
from sal_ros.language.words import Phrases, Words, phrases, spoken, unpunctuated
from sal_ros.reply import RefusedError
from sal_ros.world.naming import ANY_NOUN, COUNTS

MOMENT = 2.0
"""The seconds of "wait a moment"."""

_SECONDS = {"second": 1, "minute": 60, "hour": 3600}
_FURTHER = {"other", "others", "rest", "remaining"}
_FINITE = {"be": "is", "have": "has", "hold": "holds", "appear": "appears", "arrive": "arrives"}
_SOME = phrases([("a",), ("an",), ("one",), *((it,) for it in COUNTS)])
_OF_A_PLACE = {"empty", "full", "clear", "free", "has", "holds", "contains"}
_BACK = phrases("back, back again")


def steps_in(words: Words, known: Lexicon) -> Steps:
    """None unless every part of the words is a step. Raises RefusedError past a limit."""
    return steps_of(read_within(spoken(words), known), known) if words else ()


def steps_of(parts: Sequence[Part], known: Lexicon, earlier: Steps = ()) -> Steps:
    """The same for a line's parts. `earlier` is what "repeat that" means at the line's start."""
    steps: list[Step] = []
    for part in _apart(parts, known):
        if readings := part.of_kind("procedure"):
            for step in _compound(readings[0].parts, known):
                steps = _joined(steps, step, known, earlier)
        elif not part.is_courtesy:
            if not (words := _order(part, steps, known)):
                return ()
            steps = _joined(steps, Step(words=words), known, earlier)
    if len(flattened(tuple(steps))) > MAX_STEPS:
        raise RefusedError("too-many-steps", most=MAX_STEPS)
    return tuple(steps)


def plainly(words: Words, known: Lexicon) -> Words:
    """What defines a task, as orders, with full stops for the "1." and "step 2:" of a list."""
    kept: list[str] = []
    count = 0
    for word, after in pairwise((*words, "")):
        opens = not kept or kept[-1] in (",", ".", "step") or (count and after == ".")
        if word == str(count + 1) and after in (",", ".") and opens:
            kept, count = kept[:-1] if kept[-1:] == ["step"] else kept, count + 1
            kept = [*(kept[:-1] if kept[-1:] in ([","], ["."]) else kept), "."]
        elif word not in ",." or kept[-1:] != ["."]:
            kept.append(word)
    return as_orders(tuple(kept[kept[:1] == ["."] :]), known)


def subject_of(step: Step, known: Lexicon) -> tuple[Words, Step]:
    """What an order is about, and the order with "it" in its place; no words if it has none."""
    words = step.words if step.kind == "do" else ()
    for start, _ in list(name_spans(words))[:1] if "it" not in words[:2] else ():
        start = 0 if DETERMINERS.at(words) else start  # "Every washer goes ..."
        for end in range(len(words), start, -1):
            rest = (*words[:start], "it", *words[end:])
            if clauses.noun_phrase(words[start:end], known) and _is_whole(rest, known):
                return words[start:end], step.but(words=rest)
    return (), step


def with_it(step: Step, noun: Words) -> Step:
    """The order with the noun in place of its first "it"."""
    at = step.words.index("it")
    return step.but(words=(*step.words[:at], *noun, *step.words[at + 1 :]))


def substituted(
    words: Words, name: Words, new: Words, names: Phrases, indefinite: bool = False
) -> Words:
    """With `new` for each "the washer" that may be the one called `name`, but in longer `names`.

    If `indefinite`, the first "a washer" is that one too.
    """
    kept: list[str] = []
    at = 0
    while at < len(words):
        articles = ("the", "that", "this", *(("a", "an") if indefinite else ()))
        said = (name[cut:] for cut in range(len(name)) if not name[cut].isdigit())
        options = [(words[at], *it) for it in said] if words[at] in articles else []
        if name[-1].isdigit() or name == ("something",) or len(" ".join(name)) == 1:
            options.append(name)  # These need no article.
        found = next((it for it in options if words[at : at + len(it)] == it), ())
        numbered = "".join(words[at + len(found) :][:1]).isdigit()
        if numbered or len(names.at(words, at + 1)) >= len(found) > 1:
            found = ()  # "The washer 2" and "the washer tray" are other things.
        kept += new if found else words[at : at + 1]
        at, indefinite = at + (len(found) or 1), indefinite and not found
    return tuple(kept)


def tagged(parts: Iterable[Any]) -> dict[str, Any]:
    """A frame's parts by their labels."""
    return dict((it, ()) if isinstance(it, str) else (it[0], it[1:]) for it in parts)


def body_in(parts: Iterable[Any], known: Lexicon) -> list[Steps]:
    """The steps of each `body` among a frame's parts. Raises RefusedError."""
    bodies = [(it[1:], steps_in(it[1:], known)) for it in parts if it[0] == "body"]
    if lost := [words for words, steps in bodies if not steps]:
        raise RefusedError("unread", words=lost[0])
    return [steps for _, steps in bodies]


def resolved(test: Words, parts: Sequence[Any], known: Lexicon) -> Words:
    """A condition that follows its order, with a name for the "it" of "... if it is empty"."""
    if test[:1] != ("it",) or parts[0][0] != "body":
        return test
    order = parts[0][1:]
    if _OF_A_PLACE.isdisjoint(test):
        noun = subject_of(Step(words=order), known)[0]
    else:
        noun = next((order[slice(*it)] for it in list(name_spans(order))[::-1]), ())
    definite = noun and noun[0] not in ("a", "an", "each", "every", "all", *COUNTS)
    return (*noun, *test[1:]) if definite and "it" not in order else test


def _apart(parts: Sequence[Part], known: Lexicon) -> Iterator[Part]:
    """A taught wording gives several parts that all have the words of its whole stretch."""
    for at, part in enumerate(parts):
        is_shared = any(not it.text for it in parts[at + 1 :][:1])
        cuts = [cut for cut, word in enumerate(part.words) if cut and word in ("then", ".", ",")]
        if at and not part.text:
            continue
        halves = ((part.words[:cut], part.words[cut:]) for cut in cuts if is_shared)
        split = (
            [it for half in pair for it in read_within(spoken(half), known)] for pair in halves
        )
        found = next((it for it in split if it[1:] and all(p.kind != "unread" for p in it)), None)
        yield from _apart(found, known) if found else [part]


def _with_one(body: Steps, test: Words) -> Steps:
    """The "one" and the place of "if there is no washer in the tray, put one in"."""
    words, spans = body[0].words, list(name_spans(test))
    is_one = words[1:2] == ("one",) and words[2:3] != ("of",)
    if not (is_one and spans and {"no", "not"}.intersection(test)):
        return body
    noun = bare(test[slice(*spans[0])])
    noun = (*noun[:-1], max(singulars(noun[-1]), key=len, default=noun[-1]))
    place = test[spans[0][1] :] if words[2:] in ((), ("in",), ("there",)) else words[2:]
    return (body[0].but(words=(words[0], "a", *noun, *place)), *body[1:])


def _order(part: Part, before: Sequence[Step], known: Lexicon) -> Words:
    """In full, where it leans on the step before: "... and then in the tray"."""
    words = without_courtesies(part.words) or part.words
    if part.of_kind("behave"):
        return unpunctuated(part.words[1:] if part.words[0] == "first" else part.words)
    if part.of_kind("order") and words[1:2] == ("in",) and words[2:3] in _SOME:
        return (words[0], *words[2:], "in", "it")  # "Put in two bolts"
    if part.of_kind(*STEPPING) and not part.of_kind("correct"):
        return words
    last = flattened(tuple(before))[-1:]
    moved = next((it for it in flattened(tuple(before))[::-1] if it.kind == "do"), None)
    if moved and (part.of_kind("place") or words in _BACK) and "go" not in moved.words[:1]:
        return ("put", "it", *words)
    if part.of_kind("placing"):
        return ("put", *words)
    if last and part.follows_on and part.of_kind("things"):
        subject, step = subject_of(last[0], known)
        return with_it(step, words).words if subject else ()
    return ()


def _compound(parts: Sequence[Any], known: Lexicon) -> Iterator[Step]:
    for part in parts:
        kind, *rest = (part,) if isinstance(part, str) else part
        said, (body, other, *_) = tagged(rest), (*body_in(rest, known), (), ())
        test, negated = said.get("test", ()), "negated" in said
        match kind:
            case "body":
                yield from body_in([part], known)[0]
            case "deferred":
                cue, *_ = _compound(rest[1:], known)
                seen = resolved(cue.words, rest, known) if cue.kind == "watch" else cue.words
                yield cue.but(words=seen)
                yield from body
            case "pause":
                yield pause(rest)
            case "any-word" | "word":
                yield Step(kind="listen", words=tuple(rest))
            case "watch":
                yield Step(kind="watch", words=_finite(test))
            case "for-each":
                yield Step(kind="each", words=_singly(said.get("noun", ())), body=body)
            case "until":
                test = resolved(test, rest, known) if _OF_A_PLACE.isdisjoint(test) else test
                yield Step(kind="until", words=test, negated=negated, body=body)
            case "times":
                yield _times(said["count"], body)
            case "if":
                test, body = resolved(test, rest, known), _with_one(body, test)
                yield Step(kind="if", words=test, negated=negated, body=body, otherwise=other)
            case "from":
                yield body[0].but(amount=min(int(float(rest[1])), MAX_STEPS))


def pause(said: Sequence[str]) -> Step:
    seconds = float(said[0]) * _SECONDS.get(said[-1], 1) if said else MOMENT
    if seconds > LONGEST_PAUSE:
        raise RefusedError("too-long-a-wait")
    return Step(kind="pause", amount=seconds)


def _times(said: Sequence[str], body: Steps) -> Step:
    """It is `negated`, until it has its body, if they are so many more."""
    count = {"twice": 2.0, "thrice": 3.0}.get(said[0]) or float(said[0])
    if count > MAX_ROUNDS or count < 1 or count % 1:
        raise RefusedError("too-many-rounds", most=MAX_ROUNDS)
    return Step(kind="times", amount=count, body=body, negated="more" in said and not body)


def _joined(steps: list[Step], step: Step, known: Lexicon, earlier: Steps) -> list[Step]:
    """The steps with one more. A loop takes in those that its "that" or its "it" ties to it."""
    if step.kind in ("each", "until", "times"):
        start = 0 if not step.body else _start_of_it(steps, step, known)
        kept, body = steps[:start], (*steps[start:], *step.body)
        if not step.body and (step.negated if step.kind == "times" else _FURTHER & {*step.words}):
            kept = steps
        if not (body := body or earlier):
            raise RefusedError("repeat-what")
        return [*kept, _loop(step.but(body=body), known, repeats=not step.body)]
    if {"it", "them"}.intersection(step.words if step.kind == "do" else step.words[:1]):
        # Its "it" is each of those that the steps before were about, in turn.
        at = max((at for at, it in enumerate(steps) if not it.waits), default=0)
        last, waits = steps[at] if steps else Step(), steps[at + 1 :]
        if last.kind == "do" and {"each", "every"}.intersection(last.words[:3]):
            subject, first = subject_of(last, known)
            last = Step(kind="each", words=_singly(subject), body=(first,)) if subject else last
        if last.kind == "each" and "them" not in step.words:
            return [*steps[:at], last.but(body=(*last.body, *waits, step))]
    return [*steps, step]


def _start_of_it(steps: list[Step], loop: Step, known: Lexicon) -> int:
    """Where the thing is first spoken of, if the loop's first order is about "it"."""
    start = len(steps)
    if (loop.kind != "each" or not loop.words) and "it" in loop.body[0].words[:2]:
        named = (at for at, it in enumerate(steps) if subject_of(it, known)[0])
        start = max(named, default=start)
    return start


def _loop(loop: Step, known: Lexicon, repeats: bool) -> Step:
    """Each round is about one thing: "keep putting bolts in" does not put all of them in."""
    first, rest = loop.body[0], loop.body[1:]
    if loop.kind == "each" and (repeats or not loop.words):
        subject, first = subject_of(first, known)
        if not subject:
            raise RefusedError("each-of-what")
        noun = loop.words or subject
        if noun[-1] in ("others", "rest", "them", "ones"):
            noun = ("the", *(["other"] if _FURTHER & {*noun} else []), *_plural(bare(subject)))
        return loop.but(words=_singly(noun), body=(first, *rest))
    if loop.kind == "until" and first.kind == "do":
        words = first.words
        for start, end in name_spans(words):
            noun = bare(words[start:end])
            plural = (
                singulars(noun[-1]) & (known.labels | ANY_NOUN) and noun[-1] not in known.labels
            )
            if plural and noun[0] not in COUNTS:
                first = first.but(words=(*words[:start], "one", "of", "the", *noun, *words[end:]))
                break
    return loop.but(body=(first, *rest), negated=loop.negated and loop.kind == "until")


def _singly(noun: Words) -> Words:
    """What follows "for each"."""
    noun = ("thing", *noun[1:]) if noun[:1] == ("everything",) else noun
    determiner = DETERMINERS.at(noun)
    return noun[len(determiner) :] if DETERMINERS.get(determiner) == "all" else noun


def _plural(noun: Words) -> Words:
    noun = tuple(word for word in noun if not word.isdigit())
    return noun if noun[-1].endswith("s") else (*noun[:-1], noun[-1] + "s")


def _finite(words: Words) -> Words:
    """ "The tray is empty" for the "the tray to be empty" that is waited for."""
    for at, (word, verb) in enumerate(pairwise(words)):
        if word == "to" and verb in _FINITE:
            return (*words[:at], _FINITE[verb], *words[at + 2 :])
    return words


def _is_whole(words: Words, known: Lexicon) -> bool:
    """Whether they are one order, which says where to if it needs to."""
    first, *others = read(spoken(words), known)
    goals = [reading.parts[0] for reading in first.of_kind("order")]
    placed = goals and conjuncts(goals[0])[0][0] != "move"
    return not others and bool(placed or first.of_kind("call", "behave", "handle"))
