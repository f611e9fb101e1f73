"""One handler for each kind of Intent, and the choice among the kinds that a line may be.

To add a kind of utterance, give it a rule in language/frames/ and a handler here: a script, as
script.py describes, from the Part and the Conversation.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any

from sal_ros.dialogue import (
    defining,
    forbidding,
    guidance,
    halting,
    looking,
    manners,
    meeting,
    rephrasing,
    skills,
    syllabus,
    undoing,
)
from sal_ros.dialogue.agenda import titles
from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.orders import carry_out
from sal_ros.dialogue.planning import Plan
from sal_ros.dialogue.recalling import consult, resolved
from sal_ros.dialogue.script import Script, Stage, confirmed
from sal_ros.innerese import Expr, conjoin, conjuncts
from sal_ros.language.calls import MAX_WORDS
from sal_ros.language.intents import FRAGMENTS, MOVING, Part
from sal_ros.language.lexicon import COMMON_VERBS, FORBIDDING, without_courtesies
from sal_ros.language.reader import read
from sal_ros.language.words import unpunctuated
from sal_ros.reply import RefusedError, Reply
from sal_ros.world.skills import moved_in
from sal_ros.world.things import Names

Handler = Callable[[Part, Conversation], Script[None]]

_OBJECTING = ("no", "objection", "never-mind", "retract", "undo", "step-back", "quit")


def _recall(part: Part, talk: Conversation) -> Script[None]:
    questions = [it.parts[0] for it in part.of_kind(choose(part, talk))]
    question = yield from _with_goals(questions[0], part, talk)
    yield from consult((yield from resolved(question, talk)), talk)


def _with_goals(question: Any, part: Part, talk: Conversation) -> Script[Expr]:
    """With what each `(order ...)` would come to, as in "what if I asked you to pick it up?"."""
    if question[:1] != ("order",):
        parts = []
        for each in question if isinstance(question, tuple) else ():
            parts.append((yield from _with_goals(each, part, talk)))
        return tuple(parts) or question
    steps = question[1][1:]
    if steps[0][0].kind in ("back", "again", "undo"):
        return (
            ("order", conjoin(undoing.facts_of(talk)))
            if steps[0][0].kind == "undo"
            else steps[0][0].meaning
        )
    plan = Plan(talk, choose)
    for readings in steps:
        hedged = Part("", part.words, readings, follows_on=True)
        yield from plan.add(hedged)
    return ("order", conjoin(plan.facts or _no_plan()))


def _no_plan() -> list[Expr]:
    raise RefusedError("cannot-imagine")


def _unread(part: Part, talk: Conversation) -> Script[None]:
    """A line that is not understood may be a prohibition, or a task to be shown."""
    reading, words = part.readings[0], unpunctuated(without_courtesies(part.words))
    reason = reading.parts[0] if reading.kind == "unread" else Reply("no-command")
    talk.now.trouble = "unknown"
    if _is_remark(part) and (subject := _subject_of(part, talk)):
        talk.speak_of(subject)
        if FORBIDDING.first_in(part.words) and part.words[0] != "i":  # "The cup is reserved"
            yield from forbidding.doubt(part, talk)
        yield Reply("remark")
        return
    if reading.kind == "unread" and reading.parts[1]:
        yield from forbidding.doubt(part, talk)
    if reading.kind in FRAGMENTS and words[0] not in talk.lexicon.labels and part.words[0] != "the":
        reason = Reply("unknown-verb", words=words)
    if reason.kind == "unknown-verb":
        if any(
            word in COMMON_VERBS and after in ("the", "it", "them", "up")
            for word, after in pairwise(words[1:])
        ):
            raise RefusedError("reported", words=words)  # "Bob said put the cup in the bin"
        talk.now.puzzle = words
        if not talk.agenda.errands and len(words) <= MAX_WORDS:
            yield from guidance.offer(words, talk)
            return
    elif (
        reason.kind in ("lost-at", "broken-off", "what-where", "no-command")
        and reading.kind == "unread"
    ):
        talk.now.puzzle = words
    raise RefusedError(reason.kind, **reason.parts)


HANDLERS: dict[str, Handler] = {
    "define": defining.define,
    "show": guidance.show,
    "finish": guidance.finish,
    "quit": guidance.quit_lesson,
    "step-back": guidance.take_back,
    "lessons": syllabus.list_lessons,
    "tasks": syllabus.list_lessons,
    "meaning": syllabus.tell_meaning,
    "forget": syllabus.forget,
    "forget-all": syllabus.forget_all,
    "forbid": forbidding.forbid,
    "permit": forbidding.permit,
    "lift": forbidding.lift,
    "keep-rule": forbidding.keep_rule,
    "rules": forbidding.list_rules,
    "whose-rule": forbidding.whose_rule,
    "see": looking.see,
    "look-for": looking.look_for,
    "naming": looking.name,
    "whether-so": skills.whether,
    "which-so": skills.which_are,
    "recall": _recall,
    "social": _recall,
    "forget-me": lambda _, talk: _consulting(("forget-me",), talk),
    "deny": lambda part, talk: meeting.apologise(meeting.denied(part, talk), talk),
    "help": manners.offer_help,
    "arm": manners.arm,
    "disarm": manners.arm,
    "yes": manners.agree,
    "no": manners.decline,
    "never-mind": manners.decline,
    "retract": manners.decline,
    "objection": manners.decline,
    "courtesy": manners.listen,
    "halt": lambda _, talk: halting.halt(talk),
    "resume": lambda _, talk: halting.resume(talk),
    "unread": _unread,
}
"""The kinds that move a body are not here: all such parts of a line make one Plan."""

_APPLIES: dict[str, Callable[[Part, Conversation], object]] = {
    "finish": lambda part, talk: (
        not part.of_kind("social", "yes")
        or (_in_lesson(talk) and part.words[:2] != ("well", "done"))
    ),
    "quit": lambda _, talk: _in_lesson(talk),
    "step-back": lambda _, talk: _in_lesson(talk),
    "permit": lambda part, talk: forbidding.permitted(part, talk) or not part.of_kind("order"),
    "whose-rule": lambda part, talk: (
        talk.knowledge.standing.rulebook.rules or not part.of_kind("recall")
    ),
    "forbid": lambda part, talk: _forbids(part, talk),
    "meaning": lambda part, _: (
        part.of_kind("meaning")[0].parts[0] not in (("it",), ("that",), ("this",))
    ),
    "deny": meeting.denied,
    "behave": lambda part, talk: talk.bodies.humanoid or not _has_other_sense(part, talk),
    "recall": lambda part, talk: (
        not (talk.previous.stage and part.follows_on and part.of_kind("things"))
    ),
    "objection": lambda part, _: not part.of_kind("correct"),
    "things": lambda part, talk: not part.of_kind("recall", "behave") or part.follows_on,
    "placing": lambda part, talk: not part.of_kind("recall", "behave") or _is_seen(part, talk),
    "look-for": lambda part, _: not part.of_kind("social"),  # "See you"
    "order": lambda part, _: not part.of_kind("remark"),
    "correct": lambda part, _: not part.of_kind("order"),
    "choice": lambda *_: False,
    "state": lambda *_: False,
    "remark": lambda *_: False,
}
"""Where a kind has an entry, it is passed over unless that holds."""


def choose(part: Part, talk: Conversation) -> str:
    """The likeliest of a part's kinds that makes sense at this point of the talk."""
    agenda, lesson = talk.agenda, talk.lesson
    if (
        (agenda.working or agenda.walking)
        and part.of_kind(*_OBJECTING)
        and not part.of_kind("correct", "forbid")
    ):
        return "halt"
    if lesson and not agenda.errands and (kind := _in_a_lesson(part, talk)):
        return kind
    kinds = dict.fromkeys(reading.kind for reading in part.readings)
    return next((it for it in kinds if it not in _APPLIES or _APPLIES[it](part, talk)), "unread")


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
        kind = choose(first, talk)
        if kind in HANDLERS and not parts[1:]:
            yield from HANDLERS[kind](first, talk)
        else:
            yield from _act(parts, talk)


def stop(text: str, talk: Conversation) -> Script[None]:
    """The line is read only once the guard has had it, and an order in it is only offered."""
    yield from halting.halt(talk)
    stopping = read(text, talk.lexicon)[0].readings[0]
    later = stopping.parts if stopping.kind == "stop" else ()
    rules = [part for part in later if choose(part, talk) == "forbid" or _may_forbid(part)]
    with suppress(RefusedError):
        if rules or all(choose(part, talk) in MOVING for part in later):
            yield from _act(later, talk, offering=True)


def _act(parts: Sequence[Part], talk: Conversation, offering: bool = False) -> Script[None]:
    """The rules among the parts come first. The rest is done in order, if all is understood."""
    if parts[1:] and _is_topic(parts[0], parts[1], talk):
        talk.speak_of(talk.scope.select(parts[0].readings[0].parts[0]))
        parts = parts[1:]
    kinds = [choose(part, talk) for part in parts]
    plan = Plan(talk, choose, (yield from _rules_first(parts, kinds, talk)))
    rest = [
        (it, kind) for it, kind in zip(parts, kinds, strict=True) if kind not in ("forbid", "spare")
    ]
    if rest[1:] and _is_false_start(rest[0][0], rest[1][0]):
        del rest[0]
    remarks = [part for part, kind in rest if kind not in ("forbid", *MOVING) and _is_remark(part)]
    if len(rest) < len(parts) or any(kind in MOVING or kind == "placing" for _, kind in rest):
        rest = [(part, kind) for part, kind in rest if part not in remarks]
    if len(rest) == 1 and rest[0][1] in HANDLERS and rest[0][1] != "unread":
        yield from HANDLERS[rest[0][1]](rest[0][0], talk)
        return
    if puzzling := [
        part
        for part, kind in rest
        if kind == "unread" or (_is_loose(part, kind) and part is parts[0])
    ]:
        if rest[1:]:
            for part in filter(_may_forbid, puzzling):
                yield from forbidding.doubt(part, talk)
            talk.now.trouble = "unknown"
            reading = puzzling[0].readings[0]
            reason = (
                reading.parts[0]
                if reading.kind == "unread"
                else Reply("unread", words=puzzling[0].words)
            )
            raise RefusedError(reason.kind, **reason.parts)
        yield from _unread(puzzling[0], talk)
        return
    if any(_retracts(part) for part, _ in rest[1:]):
        raise RefusedError("taken-back")
    if talk.agenda.stuck and [kind for _, kind in rest] == ["back"]:
        yield from undoing.advise(rest[0][0].readings[0], talk)
        return
    said, before = talk.now, talk.previous
    try:
        for part, kind in rest:
            if kind not in HANDLERS:
                yield from plan.add(part)
            elif kind != "courtesy" and not _is_thanks(part):
                plan.stages.append(Stage(_in_its_turn(HANDLERS[kind], part, talk)))
    except RefusedError as refusal:
        # Only an "I mean ..." makes a name that fits nothing another word for what does.
        said.named = (
            unpunctuated(without_courtesies(parts[0].words))
            if refusal.reply.kind == "unseen"
            else ()
        )
        raise
    if not plan.stages:
        return
    # In "put everything in the bin, the tire is mine", the remark may be an exception.
    moved = {moved_in(fact) for fact in plan.facts}
    offering |= len(moved) > 1 and any(moved > set(_subject_of(it, talk)) > set() for it in remarks)
    if (plan.offered or offering) and not (
        yield from confirmed(Reply("offer", tasks=titles(plan.stages)))
    ):
        return
    last, arms = plan.stages[-1], any(stage.facts for stage in plan.stages)
    if arms and not talk.agenda.stuck:
        yield from guidance.note_step(plan.stages, talk)
    said, words = talk.now, plan.words
    if (yield from carry_out(plan.stages, talk, plan.replacing)) and len(rest) == 1 and words:
        puzzle = before.puzzle or (before.named if kinds[0] == "correct" else ())
        yield from rephrasing.follow_up(words, last, said, puzzle, talk)


def _rules_first(parts: Sequence[Part], kinds: list[str], talk: Conversation) -> Script[list[Expr]]:
    """Gives what they say must not move, which an order in the same line is taken to leave out."""
    spared: list[Expr] = []
    for at, part in enumerate(parts):
        if kinds[at] not in ("forbid", *MOVING) and _is_remark(part) and parts[1:]:
            talk.speak_of(_subject_of(part, talk) or talk.world.with_ids(talk.scope.focus))
        elif kinds[at] == "forbid":
            clauses = forbidding.forbidden(part, talk)
            spared += [clause[1] for clause in clauses if clause[0] in ("holding", "at")]
            # "..., but leave the tire" is for this once.
            once = (
                without_courtesies(part.words)[0] in ("leave", "keep", "leaving", "keeping")
                and "order" in kinds[:at]
            )
            if not (once and clauses):
                yield from forbidding.forbid(part, talk)
    return spared


def _in_its_turn(
    handler: Handler, part: Part, talk: Conversation
) -> Callable[[Stage], Script[bool]]:
    def run(_stage: Stage) -> Script[bool]:
        yield from handler(part, talk)
        return True

    return run


def _consulting(question: Expr, talk: Conversation) -> Script[None]:
    yield from consult(question, talk)


def _in_lesson(talk: Conversation) -> bool:
    return bool(talk.lesson and talk.lesson.is_open)


def _in_a_lesson(part: Part, talk: Conversation) -> str:
    """The kind that a short line has only there, if any."""
    lesson = talk.lesson
    assert lesson
    if not lesson.is_open:
        corrects = talk.study.learning and talk.previous is lesson.asked
        return "step-back" if corrects and part.of_kind("no", "undo") else ""
    # After "make a tower", "that's a tower" ends the lesson and renames nothing.
    if lesson.told and any(it.parts[1] in lesson.call.phrase for it in part.of_kind("naming")):
        return "finish"
    if lesson.told and part.of_kind("no", "undo", "step-back"):
        return "step-back"
    return "quit" if part.of_kind("no", "never-mind") else ""


def _forbids(part: Part, talk: Conversation) -> bool:
    """ "Leave it" gives up, and "leave the cup on the stool" is an order if it is elsewhere."""
    if part.of_kind("never-mind"):
        return "alone" in part.words
    if part.of_kind("order"):
        clauses = forbidding.forbidden(part, talk)
        return bool(clauses) and all(talk.scope.select(clause[1]) for clause in clauses)
    return True


def _has_other_sense(part: Part, talk: Conversation) -> bool:
    """ "Move to the stool" may speak of what is held, and "look around" asks what it sees."""
    return bool(
        (part.of_kind("order") and talk.world.held)
        or part.of_kind("see", "look-for", "social", "yes")
    )


def _is_loose(part: Part, kind: str) -> bool:
    """Whether it is only a noun phrase or a place, which needs an order to lean on."""
    return kind in ("things", "place", "and-back") and not part.follows_on


def _is_topic(part: Part, following: Part, talk: Conversation) -> bool:
    """As in "the tire, put it on the stool"."""
    named = part.kind == "things" and talk.scope.select(part.readings[0].parts[0])
    return bool(named) and not {"it", "them"}.isdisjoint(following.words)


def _is_remark(part: Part) -> bool:
    return bool(part.of_kind("remark", "state"))


def _subject_of(remark: Part, talk: Conversation) -> Names:
    said = remark.of_kind("remark", "state")[0].parts[:1]
    return tuple(thing for it in said for thing in talk.scope.select(conjuncts(it)[0][1]))


def _retracts(part: Part) -> bool:
    objects = part.of_kind("objection") and not part.of_kind("correct")
    return bool(objects or part.of_kind("no", "never-mind", "retract"))


def _is_seen(part: Part, talk: Conversation) -> bool:
    return any(talk.scope.select(conjuncts(it.parts[0])[0][1]) for it in part.of_kind("placing"))


def _is_false_start(part: Part, following: Part) -> bool:
    """As in "put the cup, no wait, the tire in the bin"."""
    unplaced = [conjuncts(it.parts[0])[0][0] == "move" for it in part.of_kind("order")]
    return unplaced[:1] == [True] and following.kind == "correct"


def _is_thanks(part: Part) -> bool:
    return any(reading.parts[0] in (("thanks",), ("hello",)) for reading in part.of_kind("social"))


def _may_forbid(part: Part) -> bool:
    return part.kind == "unread" and bool(part.readings[0].parts[1])
