"""A line's parts taken together. Its rules come first; the rest is done if all is understood."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import pairwise

from sal_ros.dialogue import (
    forbidding,
    guessing,
    guidance,
    halting,
    nonunderstanding,
    rephrasing,
    restating,
    undoing,
)
from sal_ros.dialogue.acting import is_agreed, see_through
from sal_ros.dialogue.choosing import choose
from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.handlers import HANDLERS, Handler
from sal_ros.dialogue.interpreter import called
from sal_ros.dialogue.planning import Plan
from sal_ros.dialogue.script import Script, Stage
from sal_ros.innerese import Expr, conjoin, conjuncts
from sal_ros.language.english import imperative
from sal_ros.language.intents import FRAGMENTS, MOVING, STEPPING, Part
from sal_ros.language.lexicon import POSTURES, without_courtesies
from sal_ros.language.procedures import steps_of
from sal_ros.language.reader import read
from sal_ros.language.steps import Steps
from sal_ros.language.words import unpunctuated, words_of
from sal_ros.reply import RefusedError, Reply
from sal_ros.world.skills import moved_in

Chosen = list[tuple[Part, str]]
"""Parts, each with its kind."""

_FOLLOWING = (*STEPPING, *FRAGMENTS, "procedure")
_LEAVING = ("leave", "keep", "leaving", "keeping")


def extent(parts: Sequence[Part], talk: Conversation) -> int:
    """How many of a line's parts are taken together: from its first order or doubt on, all."""
    kind = choose(parts[0], talk)
    return len(parts) if kind not in HANDLERS or kind == "unread" else 1


def respond(parts: Sequence[Part], talk: Conversation, asked: bool) -> Script[None]:
    """`asked` says that a question has just lapsed."""
    first = parts[0]
    if asked and first.of_kind("no", "never-mind") and not (parts[1:] or talk.agenda.working):
        talk.now.meaning = "no"
        yield Reply("all-right")
    elif not (yield from rephrasing.take_verdict(first, talk)):
        said, laid = talk.now, set(talk.laid)
        try:
            if (kind := choose(first, talk)) in HANDLERS and not parts[1:]:
                yield from HANDLERS[kind](first, talk)
                yield from guessing.take_the_hint(first, talk)
            else:
                yield from _act(parts, talk)
        except RefusedError as refusal:
            if talk.now is not said or said.stage or refusal.reply.kind not in guessing.MISREADINGS:
                raise
            rules = talk.rulebook.rules
            doubts = [it.key for it in rules if it.doubted and it.key in talk.laid - laid]
            yield from guessing.offer(parts, refusal.reply, doubts, talk)


def stop(text: str, talk: Conversation) -> Script[None]:
    """The line is read only once the guard has had it, and an order in it is only offered."""
    yield from halting.halt(talk)
    stopping = read(text, talk.lexicon)[0].readings[0]
    later = stopping.parts if stopping.kind == "stop" else ()
    rules = [
        part
        for part in later
        if choose(part, talk) == "forbid" or nonunderstanding.may_forbid(part)
    ]
    with suppress(RefusedError):
        if rules or all(choose(part, talk) in MOVING for part in later):
            yield from _act(later, talk, offering=True)


def _act(parts: Sequence[Part], talk: Conversation, offering: bool = False) -> Script[None]:
    chosen = _without_preamble([(part, choose(part, talk)) for part in parts], talk)
    plan = Plan(talk, (yield from _rules_first(chosen, talk)))
    acts = any(kind in ("forbid", "placing", *MOVING) for _, kind in chosen)
    remarks = [part for part, kind in chosen if acts and _is_remark(part, kind)]
    rest = [(part, kind) for part, kind in chosen if kind != "forbid" and part not in remarks]
    puzzles = [
        it for it, kind in rest if kind == "unread" or (it is parts[0] and _is_loose(it, kind))
    ]
    if puzzles and rest[1:]:
        yield from nonunderstanding.refuse_all(puzzles, talk)
    elif len(rest) == 1 and (puzzles or rest[0][1] in HANDLERS):
        yield from HANDLERS["unread" if puzzles else rest[0][1]](rest[0][0], talk)
    elif any(_retracts(part) for part, _ in rest[1:]):
        raise RefusedError("taken-back")
    elif talk.agenda.stuck and [kind for _, kind in rest] == ["back"]:
        yield from undoing.advise(rest[0][0].readings[0], talk)
    else:
        before = talk.previous
        plan.steps = yield from _fill(plan, rest, talk)
        if (yield from guidance.note_wait(plan.steps, offering, talk)):
            return
        # In "put everything in the bin, the tire is mine", the remark may be an exception.
        moved = set(map(moved_in, plan.facts))
        doubted = any(set() < set(nonunderstanding.subject_of(it, talk)) < moved for it in remarks)
        plain = all(kind in ("order", "placing") for _, kind in rest) and not plan.is_guess
        doubted |= plain and restating.disputes(parts, plan.facts, talk)
        purposes = (it.words for it in remarks if it.words[0] == "so")
        if postures := list(filter(POSTURES.first_in, purposes)):
            plan.caveat = Reply("leaving-out", stretches=postures)
        plan.add_prerequisites()
        if plan.stages and (yield from is_agreed(plan, offering or doubted)):
            # Only an "I mean ..." makes a name that fits nothing another word for what does.
            puzzle = before.puzzle or (before.named if rest[0][1] == "correct" else ())
            plan.words = plan.words if not rest[1:] else ()
            if plan.is_guess and plan.words:
                puzzle, plan.words = plan.words, words_of(imperative(conjoin(plan.facts)))
            yield from see_through(plan, puzzle, talk)


def _without_preamble(chosen: Chosen, talk: Conversation) -> Chosen:
    """Less the start of "the tire, put it there" or of "put the cup, no, the tire in the bin"."""
    if not chosen[1:]:
        return chosen
    (first, _), (second, kind) = chosen[:2]
    topic = first.kind == "things" and talk.scope.select(first.readings[0].parts[0])
    if topic and not {"it", "them"}.isdisjoint(second.words):
        talk.speak_of(topic)
        return chosen[1:]
    heads = [conjuncts(reading.parts[0])[0][0] for reading in first.of_kind("order")]
    return chosen[1:] if heads[:1] == ["move"] and kind == "correct" else chosen


def _rules_first(chosen: Chosen, talk: Conversation) -> Script[list[Expr]]:
    """Gives what they say must not move, which an order in the same line is taken to leave out."""
    spared: list[Expr] = []
    ordered = False
    for part, kind in chosen:
        ordered |= kind == "order"
        if _is_remark(part, kind) and (subject := nonunderstanding.subject_of(part, talk)):
            talk.speak_of(subject)
        elif kind == "forbid":
            clauses = forbidding.forbidden(part, talk)
            spared += [clause[1] for clause in clauses if clause[0] in ("holding", "at")]
            # "..., but leave the tire" is for this once.
            if not (ordered and clauses and without_courtesies(part.words)[0] in _LEAVING):
                yield from forbidding.forbid(part, talk)
    return spared


def _fill(plan: Plan, chosen: Chosen, talk: Conversation) -> Script[Steps]:
    """Gives the line as the steps of a procedure, if it could be those."""
    said, parts = talk.now, [part for part, _ in chosen]
    later = all(
        kind in _FOLLOWING or it.is_courtesy or it.of_kind("procedure") for it, kind in chosen[1:]
    )
    fit = later and all(kind in _FOLLOWING or it.is_courtesy for it, kind in chosen[:1])
    steps = steps_of(parts, talk.lexicon, talk.steps) if fit else ()
    # What a procedure will leave behind is not known, so no order behind one is planned ahead.
    behind = any(it.execution for it in talk.agenda.stages) and not talk.agenda.stuck
    behind &= all(kind != "behave" for _, kind in chosen)
    calls = any(called(part, talk) for part, kind in chosen if kind == "call")
    if steps and (behind or calls or any(not it.is_plain for it in steps)):
        # "..., wait a second, ..." may take back what went before.
        doubtful = (
            part.of_kind("hedged") or ("wait", "a") in pairwise(part.words) for part in parts
        )
        plan.offered |= any(doubtful)
        plan.follow(steps)
        return steps
    for part, kind in chosen:
        try:
            if kind not in HANDLERS:
                yield from plan.add(part)
            elif not part.is_courtesy:
                plan.stages.append(Stage(_in_its_turn(HANDLERS[kind], part, talk)))
        except RefusedError as refusal:
            if refusal.reply.kind == "unseen":
                said.named = unpunctuated(without_courtesies(part.words))
            raise
    return steps


def _in_its_turn(
    handler: Handler, part: Part, talk: Conversation
) -> Callable[[Stage], Script[bool]]:
    def run(_stage: Stage) -> Script[bool]:
        yield from handler(part, talk)
        return True

    return run


def _is_remark(part: Part, kind: str) -> bool:
    return kind not in ("forbid", *MOVING) and bool(part.of_kind("remark", "state"))


def _is_loose(part: Part, kind: str) -> bool:
    """Whether it is only a noun phrase or a place, which needs an order to lean on."""
    return kind in ("things", "place", "and-back") and not part.follows_on


def _retracts(part: Part) -> bool:
    objects = part.of_kind("objection") and not part.of_kind("correct")
    return bool(objects or part.of_kind("no", "never-mind", "retract"))
