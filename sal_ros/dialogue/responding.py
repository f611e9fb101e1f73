"""A line's parts taken together. Its rules come first; the rest is done if all is understood."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import pairwise

from sal_ros.dialogue import forbidding, guessing, guidance, halting, puzzling, rephrasing, undoing
from sal_ros.dialogue.agenda import titles
from sal_ros.dialogue.choosing import choose
from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.handlers import HANDLERS, Handler
from sal_ros.dialogue.interpreter import called
from sal_ros.dialogue.orders import carry_out
from sal_ros.dialogue.planning import Plan
from sal_ros.dialogue.script import Ask, Script, Stage, confirmed, verdict
from sal_ros.innerese import Expr, conjoin, conjuncts
from sal_ros.language.english import imperative
from sal_ros.language.intents import FRAGMENTS, MOVING, Part
from sal_ros.language.lexicon import without_courtesies
from sal_ros.language.procedures import STEPPING, steps_of
from sal_ros.language.reader import read
from sal_ros.language.steps import Step, Steps
from sal_ros.language.words import Words, spoken, unpunctuated, words_of
from sal_ros.messages.memory import Untaught
from sal_ros.reply import RefusedError, Reply
from sal_ros.world.skills import moved_in

Chosen = list[tuple[Part, str]]
"""Parts, each with its kind."""

_FOLLOWING = (*STEPPING, *FRAGMENTS, "procedure")
_HINT = ("why", "do", "not", "you")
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
                yield from _take_the_hint(first, talk)
            else:
                yield from _act(parts, talk)
        except RefusedError as refusal:
            if talk.now is not said or said.stage or refusal.reply.kind not in guessing.PUZZLING:
                raise
            rules = talk.knowledge.standing.rulebook.rules
            doubts = [it.key for it in rules if it.doubted and it.key in talk.laid - laid]
            yield from _guess(parts, refusal.reply, doubts, talk)


def stop(text: str, talk: Conversation) -> Script[None]:
    """The line is read only once the guard has had it, and an order in it is only offered."""
    yield from halting.halt(talk)
    stopping = read(text, talk.lexicon)[0].readings[0]
    later = stopping.parts if stopping.kind == "stop" else ()
    rules = [part for part in later if choose(part, talk) == "forbid" or puzzling.may_forbid(part)]
    with suppress(RefusedError):
        if rules or all(choose(part, talk) in MOVING for part in later):
            yield from _act(later, talk, offering=True)


def _take_the_hint(part: Part, talk: Conversation) -> Script[None]:
    """ "Why don't you put it there?" has had its answer as a question, but may be a request."""
    words = without_courtesies(part.words)
    orders = read(spoken(words[4:]), talk.lexicon) if words[:4] == _HINT else ()
    if orders and all(it.kind == "order" for it in orders) and not talk.agenda.jobs:
        plan = yield from _guessed_plan(orders, talk)
        if plan and all(map(talk.allows, plan.facts)) and (yield from _is_agreed(plan, True)):
            yield from _see_through(plan, (), talk)


def _guess(
    parts: Sequence[Part], refusal: Reply, doubts: list[str], talk: Conversation
) -> Script[None]:
    """Offer what the line may have meant. `doubts` are the keys of the rules that it has left."""
    said, puzzle = talk.now, talk.now.puzzle
    task = puzzle if refusal.kind == "unknown-verb" else ()
    in_a_lesson = task and talk.lesson and talk.lesson.is_under_way
    for reader in () if in_a_lesson else (guessing.by_learned_reader, guessing.by_language_model):
        if not (restated := (yield from reader(parts, talk))):
            continue
        kind = choose(restated[0], talk)
        if kind in guessing.QUESTIONS:
            yield from guessing.answer(restated[0], talk)
            return
        if kind == "forbid":
            if (yield from guessing.offer_rule(restated[0], doubts, talk)):
                return
        elif plan := (yield from _guessed_plan(restated, talk)):
            # Steps in place of an answer still show the task.
            lesson = puzzling.is_teachable(task, talk) and (yield from guidance.expect(task, talk))
            question = Reply("guessed", tasks=titles(plan.stages))
            if lesson or (refusal.kind == "unseen" and refusal.parts["what"][0] == "that"):
                why = Reply("unknown-task", words=task) if lesson else refusal
                question = Reply("sentences", replies=[why, Reply("offer", **question.parts)])
            agreed = yield Ask(question, verdict, "verdict")
            if agreed:
                talk.lesson = None if lesson else talk.lesson
                yield from talk.keep([Untaught(key=key) for key in doubts])
                yield from _see_through(plan, words_of(guessing.typed(parts)), talk)
            elif agreed is False:
                talk.now.puzzle, talk.now.named = puzzle, said.named
                yield from guidance.offer(task, talk) if lesson else iter([Reply("all-right")])
            return
    if puzzling.is_teachable(task, talk):
        yield from guidance.offer(task, talk)
    elif refusal.kind == "remark":
        yield refusal
    else:
        raise RefusedError.of(refusal)


def _guessed_plan(restated: Sequence[Part], talk: Conversation) -> Script[Plan | None]:
    """None if the world does not allow it, or if it asks for what is so already."""
    plan = Plan(talk)
    plan.offered = plan.is_guess = True
    with suppress(RefusedError):
        for part in restated:
            yield from plan.add(part)
        plan.words = plan.words if not restated[1:] else ()
        if not (plan.facts and talk.world.satisfies(conjoin(plan.facts))):
            return plan
    return None


def _see_through(plan: Plan, puzzle: Words, talk: Conversation) -> Script[None]:
    """Carry it out, and learn from that. The `puzzle` is what it may be another wording of."""
    said, last = talk.now, plan.stages[-1]
    if any(stage.facts for stage in plan.stages) and not talk.agenda.stuck:
        yield from guidance.note_step(plan.stages, talk)
    if (yield from carry_out(plan.stages, talk, plan.replacing)) and plan.words:
        if plan.is_guess:
            yield from rephrasing.learn_guess(puzzle, plan.words, last, said, talk)
        else:
            yield from rephrasing.follow_up(plan.words, last, said, puzzle, talk)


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
        yield from puzzling.refuse_all(puzzles, talk)
    elif len(rest) == 1 and (puzzles or rest[0][1] in HANDLERS):
        yield from HANDLERS["unread" if puzzles else rest[0][1]](rest[0][0], talk)
    elif any(_retracts(part) for part, _ in rest[1:]):
        raise RefusedError("taken-back")
    elif talk.agenda.stuck and [kind for _, kind in rest] == ["back"]:
        yield from undoing.advise(rest[0][0].readings[0], talk)
    else:
        before = talk.previous
        steps = yield from _fill(plan, rest, talk)
        if (yield from guidance.note_wait(steps, offering, talk)):
            return
        plan.heed_duties()
        # In "put everything in the bin, the tire is mine", the remark may be an exception.
        moved = set(map(moved_in, plan.facts))
        doubted = any(set() < set(puzzling.subject_of(it, talk)) < moved for it in remarks)
        plain = all(kind in ("order", "placing") for _, kind in rest) and not plan.is_guess
        doubted |= plain and guessing.disputes(parts, plan.facts, talk)
        if plan.stages and (yield from _is_agreed(plan, offering or doubted)):
            # Only an "I mean ..." makes a name that fits nothing another word for what does.
            puzzle = before.puzzle or (before.named if rest[0][1] == "correct" else ())
            plan.words = plan.words if not rest[1:] else ()
            if plan.is_guess and plan.words:
                puzzle, plan.words = plan.words, words_of(imperative(conjoin(plan.facts)))
            yield from _see_through(plan, puzzle, talk)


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
        if _is_remark(part, kind) and (subject := puzzling.subject_of(part, talk)):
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
    behind = any(it.course for it in talk.agenda.stages) and not talk.agenda.stuck
    calls = any(called(part, talk) for part, kind in chosen if kind == "call")
    if steps and (behind or calls or any(it != Step(words=it.words) for it in steps)):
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


def _is_agreed(plan: Plan, offering: bool) -> Script[bool]:
    if plan.offered or offering:
        return (yield from confirmed(Reply("offer", tasks=titles(plan.stages))))
    return True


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
