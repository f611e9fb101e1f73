"""Teaching by guidance. The steps are ordinary orders; this is the talk around them."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

from sal_ros.dialogue import undoing
from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.defining import check_teachable, keep_task
from sal_ros.dialogue.history import Deed
from sal_ros.dialogue.lesson import Lesson
from sal_ros.dialogue.orders import carry_out
from sal_ros.dialogue.script import Ask, Claim, Release, Script, Stage, verdict
from sal_ros.dialogue.tasks import find_arguments
from sal_ros.innerese import Expr, conjoin
from sal_ros.language.calls import call_in, first_call
from sal_ros.language.describing import Describer
from sal_ros.language.intents import Part
from sal_ros.language.lexicon import without_courtesies
from sal_ros.language.words import Words, unpunctuated
from sal_ros.messages.dialogue import Shown
from sal_ros.reply import RefusedError, Reply
from sal_ros.teaching.induction import induce
from sal_ros.teaching.tasks import MAX_DEMONSTRATIONS, Demonstration, key_of
from sal_ros.world.actions import things_in
from sal_ros.world.goals import facts_for
from sal_ros.world.relations import is_lateral
from sal_ros.world.skills import moved_in

MAX_PROPOSALS = 4
"""After one lesson. Another lesson says more than a fifth no would."""


def offer(words: Words, talk: Conversation) -> Script[None]:
    """Ask to be shown a task that the robot does not know."""
    lesson = talk.lesson
    another = first_call(words, talk.scope, talk.lexicon).arguments
    if lesson and lesson.is_open and lesson.told and (lesson.footing == "agreed" or not another):
        raise RefusedError("stray-word", word=words[0], task=lesson.call.text)
    if not (talk.study.learning and talk.study.asking and talk.bodies.arms):
        raise RefusedError("unknown-task", words=words)
    yield from _open(words, "offered", talk)


def show(part: Part, talk: Conversation) -> Script[None]:
    """ "Let me show you how to ..."."""
    talk.check_learning()
    talk.check_arms()
    lesson, said = talk.lesson, part.of_kind("show")[0].parts
    task = said[-1] if said and said[-1] not in ("something", ("do", "it")) else ()
    talk.now.meaning = "lesson"
    if talk.agenda.errands:
        raise RefusedError("show-later")
    if not task and "something" not in said:
        if lesson and (lesson.is_open or not lesson.told):
            lesson.footing = "agreed"
            yield _asking("show-me", lesson)
            return
        task = talk.previous.puzzle or talk.previous.named
    task = task or (yield Ask(Reply("which-task"), _task_in))
    if task:
        yield from _open(unpunctuated(task), "agreed", talk)


def agree(talk: Conversation, lesson: Lesson) -> Script[None]:
    """A yes to "can you show me?"."""
    lesson.footing = "agreed"
    yield _asking("go-on" if lesson.told else "what-first", lesson)


def quit_lesson(_part: Part, talk: Conversation) -> Script[None]:
    lesson, talk.lesson, talk.now.meaning = talk.lesson, None, "lesson"
    yield Reply("nothing-kept" if lesson and lesson.is_open and lesson.told else "all-right")


def take_back(part: Part, talk: Conversation) -> Script[None]:
    """A no or an "undo that" in a lesson. After a task that was done unaided, it begins one."""
    lesson, is_no = talk.lesson, bool(part.of_kind("no"))
    assert lesson
    talk.now.meaning = "no"
    if not lesson.is_open:
        lesson.footing, lesson.told = "agreed", 1
        if is_no:
            yield _asking("show-me-right", lesson)
            return
    # A bare no takes the step back too, so an "undo that" straight after it has nothing to add.
    if lesson.undone_by is talk.previous and not is_no:
        yield Reply("undone-already")
    elif not lesson.deeds(talk.deeds):
        yield Reply("no-step")
    else:
        lesson.undone_by = talk.now if is_no else None
        back = Stage(lambda stage: undoing.undo(stage, talk, True), Reply("undoing"), is_deed=False)
        yield from carry_out([back], talk)


def note_step(stages: Sequence[Stage], talk: Conversation) -> Script[None]:
    """An order is a step only if a lesson was asked for, or it concerns the things named."""
    lesson, world = talk.lesson, talk.world
    if not (lesson and lesson.is_open):
        talk.lesson = None
        return
    named = world.with_ids(lesson.named)
    near = {*named, *world.upon(named), *lesson.start.upon(lesson.start.with_ids(lesson.named))}
    hues = {world[it].hue for it in named if it not in world.fixed} - {""}
    near |= {thing for thing in world.movable if world[thing].hue in hues}
    spoken_of = {name for stage in stages for fact in stage.facts for name in things_in(fact)}
    if lesson.footing == "agreed" or not named or near & spoken_of:
        lesson.told += 1
    else:
        talk.lesson = None
        if lesson.told:
            yield Reply("lesson-over", task=lesson.call.text)


def finish(_part: Part, talk: Conversation) -> Script[None]:
    """Work out the goal, say it back, and keep it only on a yes."""
    lesson, talk.now.meaning = talk.lesson, "lesson"
    if not (lesson and lesson.is_open):
        yield Reply("all-right")
        return
    if talk.agenda.stuck:
        raise RefusedError("step-unfinished")
    if talk.agenda.errands:
        yield Claim([])
        yield Release()
    if lost := [it for it in lesson.named if not talk.world.with_ids([it])]:
        raise RefusedError("goal-out-of-view", things=lesson.start.with_ids(lost))
    knowledge, key, talk.lesson = talk.knowledge, key_of(lesson.call.phrase), None
    known = knowledge.tasks.get(key)
    earlier = knowledge.drafts.pop(key, known.demonstrations if known else ())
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


def _open(words: Words, footing: Literal["offered", "agreed"], talk: Conversation) -> Script[None]:
    asked = talk.now
    call = call_in(words, talk.lexicon) or first_call(words, talk.scope, talk.lexicon)
    check_teachable(call, talk)
    arguments = yield from find_arguments(call, lambda: talk.scope, talk)
    talk.lesson = lesson = Lesson(call, arguments, talk.world, asked, footing, Deed())
    if arguments:
        talk.speak_of(talk.world.with_ids(sum(arguments[0], ())))
    yield _asking("show-me" if footing == "agreed" else "can-you-show", lesson)


def _asking(kind: str, lesson: Lesson) -> Ask:
    return Ask(Reply(kind, task=lesson.call.text), None, "step")


def _task_in(part: Part) -> Words | None:
    """The answer to "What is the task?"."""
    if part.of_kind("no", "never-mind", "quit", "show"):
        return None
    words = unpunctuated(without_courtesies(part.words))
    for lead in (("it", "is"), ("called",), ("how",), ("to",)):
        words = words[len(lead) :] if words[: len(lead)] == lead else words
    return words or None


def _propose(
    goals: Sequence[Expr],
    lesson: Lesson,
    shown: tuple[Demonstration, ...],
    steps: tuple[Expr, ...],
    talk: Conversation,
) -> Script[None]:
    knowledge, call, key = talk.knowledge, lesson.call, key_of(lesson.call.phrase)
    example = shown[-1].example
    # Steps that the end state does not need may be the point of the task, as in washing a cup.
    placed = Counter(moved_in(step[1]) for step in steps if step[0] == "place")
    caveat = (
        [Reply("no-stops")] if max(placed.values(), default=0) > 1 and not example.stated else []
    )
    for goal in goals:
        meaning = Describer(example.before, call.names).goal(goal)
        question = Reply("does-it-mean", task=call.text, meaning=meaning)
        answer = yield Ask(Reply("sentences", replies=[*caveat, question]), _verdict, "verdict")
        if answer:
            yield from keep_task(call, goal, example.before, shown, talk)
            yield Reply("now-i-know", task=call.text)
            yield from _practise(goal, shown[-1], steps, key)
            return
        knowledge.drafts[key], caveat = shown, []
        if answer is None:
            talk.lesson, lesson.footing = lesson, "unaided"  # "No, it means ..."
            if not {"mean", "means"}.intersection(talk.now.words):
                yield Reply("not-kept", task=call.text)
            return
        knowledge.refuted.add((key, goal))
    yield Reply("no-idea")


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
