"""The end of a lesson by guidance: say back what it may have meant, and keep that on a yes."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from sal_ros.dialogue import procedures
from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.defining import keep_task
from sal_ros.dialogue.lesson import Lesson
from sal_ros.dialogue.script import Ask, Claim, Lapsed, Release, Script, verdict
from sal_ros.innerese import Expr, conjoin
from sal_ros.language.describing import Describer
from sal_ros.language.intents import Part
from sal_ros.language.steps import recited
from sal_ros.messages.dialogue import Shown
from sal_ros.reply import RefusedError, Reply
from sal_ros.teaching.induction import induce
from sal_ros.teaching.procedures import SLOTS, Procedure
from sal_ros.teaching.sequences import procedures_for, stops_in, without
from sal_ros.teaching.tasks import MAX_DEMONSTRATIONS, Demonstration, Task, key_of
from sal_ros.world.actions import is_state
from sal_ros.world.goals import facts_for
from sal_ros.world.relations import is_lateral
from sal_ros.world.skills import moved_in

MAX_PROPOSALS = 4
"""After one lesson. Another lesson says more than a fifth no would."""
MAX_STOPS = 3
"""Places that it asks about."""


def finish(_part: Part, talk: Conversation) -> Script[None]:
    """Work out the goal, say it back, and keep it only on a yes."""
    lesson, talk.now.meaning = talk.lesson, "lesson"
    if not (lesson and lesson.is_open):
        yield Reply("all-right")
        return
    if talk.agenda.stuck:
        raise RefusedError("step-unfinished")
    if talk.agenda.stages:
        yield Claim([])
        yield Release()
    lost = [it for it in lesson.named if not talk.world.with_ids([it])]
    if lost and not lesson.has_more_than_goals:
        raise RefusedError("goal-out-of-view", things=lesson.start.with_ids(lost))
    knowledge, key, talk.lesson = talk.knowledge, key_of(lesson.call.phrase), None
    known = knowledge.tasks.get(key)
    if (yield from _propose_procedures(lesson, talk)):
        return
    earlier = knowledge.drafts.pop(key, known.demonstrations if isinstance(known, Task) else ())
    steps = tuple(step for deed in lesson.deeds(talk.deeds) for step in deed.operators)
    wanted = (
        fact for deed in talk.deeds if deed.number >= lesson.first.number for fact in deed.wanted
    )
    latest = Demonstration.of(lesson.start, talk.world, lesson.arguments, steps, wanted)
    shown = (*earlier, latest)[-MAX_DEMONSTRATIONS:]
    kept = Reply("so-kept" if known else "so-nothing-kept")
    if not latest.example.moved:
        yield Reply("nothing-shown", so=kept)
    elif goals := [
        g for g in induce([it.example for it in shown]) if (key, g) not in knowledge.refuted
    ]:
        yield from _propose(goals[:MAX_PROPOSALS], lesson, shown, steps, talk)
    elif earlier:
        knowledge.refuted = {pair for pair in knowledge.refuted if pair[0] != key}
        again = Reply("forget-and-show" if known else "just-show", task=lesson.call.text)
        yield Reply("no-goal-for-all", so=kept, again=again)
    else:
        yield Reply("no-goal", so=kept)


def _propose(
    goals: Sequence[Expr],
    lesson: Lesson,
    shown: tuple[Demonstration, ...],
    steps: tuple[Expr, ...],
    talk: Conversation,
) -> Script[None]:
    knowledge, call, key = talk.knowledge, lesson.call, key_of(lesson.call.phrase)
    example = shown[-1].example
    meanings = map(Describer(example.before, call.names).goal, goals)
    questions = [Reply("does-it-mean", task=call.text, meaning=it) for it in meanings]
    knowledge.drafts[key] = shown
    at = yield from _first_agreed(
        questions, lesson, talk, lambda at: knowledge.refuted.add((key, goals[at]))
    )
    if at is None:
        yield Reply("no-idea")
        return
    yield from keep_task(call, goals[at], example.before, shown, talk)
    yield Reply("now-i-know", task=call.text)
    yield from _practise(goals[at], shown[-1], steps, key)


def _propose_procedures(lesson: Lesson, talk: Conversation) -> Script[bool]:
    """Where a goal could not say it all: for a stop on the way, a wait, a loop or counted parts.

    Says whether that has ended the lesson.
    """
    shown, start, call = lesson.shown(talk.deeds), lesson.start, lesson.call
    groups = [start.with_ids(ids) for slot in lesson.arguments for ids in slot]
    slots = {thing: slot for slot, things in zip(SLOTS, groups, strict=False) for thing in things}
    only_so = lesson.has_more_than_goals
    skilled = any(is_state(fact) for told in shown for fact in told.facts)
    stops = [] if only_so or skilled else stops_in(shown)
    for place in list(dict.fromkeys(it[2:] for it in stops))[:MAX_STOPS]:
        there = [stop for stop in stops if stop[2:] == place]
        question = Reply("does-stop-matter", thing=there[0][1], place=there[0])
        matters = yield from _ask(question, _matters, lesson, talk)
        only_so, shown = only_so or matters, shown if matters else without(there, shown)
    moved = {moved_in(it) for told in shown for it in told.facts} - slots.keys()
    counted = any(it in start.movable and start[it].is_numbered for it in moved)
    if not shown or not (only_so or counted):
        return False
    found = procedures_for(shown, start, slots, any(things[1:] for things in groups))
    blank = Procedure.of(call, found[0])
    earlier = talk.knowledge.tasks.get(blank.key)
    if isinstance(earlier, Procedure):
        found.sort(key=lambda steps: steps not in (earlier.steps, *earlier.rivals))
    questions = [Reply("are-these-the-steps", task=blank.title, steps=recited(it)) for it in found]
    if (at := (yield from _first_agreed(questions, lesson, talk))) is not None:
        agreed = {"steps": found[at], "rivals": tuple(found[at + 1 :])}
        yield from procedures.keep(blank.model_copy(update=agreed), talk)
        yield Reply("now-i-know", task=call.text)
    elif only_so:
        yield Reply("no-idea")
    return at is not None or only_so


def _first_agreed(
    questions: Sequence[Reply],
    lesson: Lesson,
    talk: Conversation,
    refute: Callable[[int], None] = lambda at: None,
) -> Script[int | None]:
    """The place of the first that gets a yes; None if all get a no. Raises Lapsed."""
    for at, question in enumerate(questions):
        if (yield from _ask(question, _verdict, lesson, talk)):
            return at
        refute(at)
    return None


def _ask(
    question: Reply, accept: Callable[[Part], bool | None], lesson: Lesson, talk: Conversation
) -> Script[bool]:
    """Raises Lapsed, and then nothing is kept, unless the line is "no, it means ..."."""
    if (answer := (yield Ask(question, accept, "verdict"))) is not None:
        return bool(answer)
    talk.lesson, lesson.consent = lesson, "unaided"
    if not {"mean", "means"}.intersection(talk.now.words):
        yield Reply("not-kept", task=lesson.call.text)
    raise Lapsed


def _matters(part: Part) -> bool | None:
    if part.of_kind("never-mind", "no-matter"):
        return False
    return bool(part.of_kind("matters")) or verdict(part)


def _verdict(part: Part) -> bool | None:
    return bool(part.of_kind("finish")) or verdict(part)


def _practise(goal: Expr, shown: Demonstration, steps: tuple[Expr, ...], key: str) -> Script[None]:
    """The steps were a way to this goal, so SAL may learn from them as it does from help."""
    want = [fact for fact in shown.after if not is_lateral(fact) and fact not in shown.before]
    with suppress(RefusedError):
        meant = facts_for(goal, shown.example.before)
        want = meant if set(meant) <= set(shown.after) else want
    if want and steps and not shown.stated:
        yield Shown(task=key, want=conjoin(want), facts=shown.before, operators=steps)
