"""Teaching by guidance. The steps are ordinary orders; this is the talk around them."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

from sal_ros.dialogue import undoing
from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.defining import check_teachable
from sal_ros.dialogue.history import Deed
from sal_ros.dialogue.lesson import Lesson
from sal_ros.dialogue.orders import carry_out
from sal_ros.dialogue.script import Ask, Script, Stage, confirmed
from sal_ros.dialogue.tasks import find_arguments
from sal_ros.language.calls import call_in, first_call
from sal_ros.language.intents import Part
from sal_ros.language.lexicon import without_courtesies
from sal_ros.language.steps import Steps, summary
from sal_ros.language.words import Words, unpunctuated
from sal_ros.reply import RefusedError, Reply
from sal_ros.world.actions import things_in

Consent = Literal["offered", "agreed"]


def offer(words: Words, talk: Conversation) -> Script[None]:
    """Ask to be shown a task that the robot does not know."""
    lesson = talk.lesson
    another = first_call(words, talk.scope, talk.lexicon).arguments
    if lesson and lesson.is_open and lesson.told and (lesson.consent == "agreed" or not another):
        raise RefusedError("stray-word", word=words[0], task=lesson.call.text)
    yield from _open(words, "offered", talk)


def show(part: Part, talk: Conversation) -> Script[None]:
    """ "Let me show you how to ..."."""
    talk.check_learning()
    talk.check_arms()
    lesson, said = talk.lesson, part.of_kind("show")[0].parts
    task = said[-1] if said and said[-1] not in ("something", ("do", "it")) else ()
    talk.now.meaning = "lesson"
    if talk.agenda.active_goals:
        raise RefusedError("show-later")
    if not task and "something" not in said:
        if lesson and (lesson.is_open or not lesson.told):
            lesson.consent = "agreed"
            yield _asking("show-me", lesson)
            return
        task = talk.previous.puzzle or talk.previous.named
    task = task or (yield Ask(Reply("which-task"), _task_in))
    if task:
        yield from _open(unpunctuated(task), "agreed", talk)


def agree(talk: Conversation, lesson: Lesson) -> Script[None]:
    """A yes to "can you show me?"."""
    lesson.consent = "agreed"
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
        lesson.consent, lesson.told = "agreed", 1
        if is_no:
            yield _asking("show-me-right", lesson)
            return
    # A bare no takes the step back too, so an "undo that" straight after it has nothing to add.
    if lesson.undone_by is talk.previous and not is_no:
        yield Reply("undone-already")
    elif lesson.lines and not lesson.lines[-1][1]:
        del lesson.lines[-1]
        yield Reply("all-right-go-on")
    elif not lesson.deeds(talk.deeds):
        yield Reply("no-step")
    else:
        lesson.undone_by = talk.now if is_no else None
        back = Stage(lambda stage: undoing.undo(stage, talk, True), Reply("undoing"), is_deed=False)
        yield from carry_out([back], talk)


def note_wait(steps: Steps, stopped: bool, talk: Conversation) -> Script[bool]:
    """Says whether that is all there is to do about a line that only waits."""
    if not (steps and all(step.waits for step in steps)):
        return False
    lesson = talk.lesson if talk.lesson and talk.lesson.is_open else None
    question = Reply("is-it-a-step", step=summary(steps), task=lesson and lesson.call.text)
    if lesson and (not stopped or (yield from confirmed(question))):
        lesson.lines.append((steps, ()))
        lesson.told += 1
        yield Reply("all-right-go-on")
    return bool(lesson or stopped)


def note_step(stages: Sequence[Stage], steps: Steps, talk: Conversation) -> Script[None]:
    """An order is a step only if a lesson was asked for, or it concerns the things named."""
    lesson, world = talk.lesson, talk.world
    teaching = lesson and lesson.is_open
    repeats = any(step.kind in ("each", "until", "times") for step in steps)
    adds = lesson and teaching and lesson.lines and not repeats
    talk.steps = talk.steps + steps if adds else steps
    if lesson and teaching:
        if talk.now.trouble == "correction":
            lesson.lines = [it for it in lesson.lines if talk.previous.stage not in it[1]]
        if own := tuple(it for it in stages if it.title and it.is_deed and not it.command):
            lesson.lines.append((steps, own))
    if not any(stage.facts or stage.execution for stage in stages):
        return
    if not (lesson and teaching):
        talk.lesson = None
        return
    named = world.with_ids(lesson.named)
    near = {*named, *world.upon(named), *lesson.start.upon(lesson.start.with_ids(lesson.named))}
    hues = {world[it].hue for it in named if it not in world.fixed} - {""}
    near |= {thing for thing in world.movable if world[thing].hue in hues}
    spoken_of = {name for stage in stages for fact in stage.facts for name in things_in(fact)}
    spoken_of |= set(named if any(stage.execution for stage in stages) else ())
    if lesson.consent == "agreed" or not named or near & spoken_of:
        lesson.told += 1
    else:
        talk.lesson = None
        if lesson.told:
            yield Reply("lesson-over", task=lesson.call.text)


def expect(words: Words, talk: Conversation) -> Script[Lesson | None]:
    """Be ready to be shown a task, without asking to be. None if it could not be taught."""
    with suppress(RefusedError):
        return (yield from _begin(words, "offered", talk))
    return None


def _open(words: Words, consent: Consent, talk: Conversation) -> Script[None]:
    lesson = yield from _begin(words, consent, talk)
    yield _asking("show-me" if consent == "agreed" else "can-you-show", lesson)


def _begin(words: Words, consent: Consent, talk: Conversation) -> Script[Lesson]:
    if consent == "offered" and not (
        talk.study.learning and talk.study.asking and talk.bodies.arms
    ):
        raise RefusedError("unknown-task", words=words)
    asked = talk.now
    call = call_in(words, talk.lexicon) or first_call(words, talk.scope, talk.lexicon)
    check_teachable(call, talk)
    arguments = yield from find_arguments(call, lambda: talk.scope, talk)
    talk.lesson = lesson = Lesson(call, arguments, talk.world, asked, consent, Deed())
    if arguments:
        talk.speak_of(talk.world.with_ids(sum(arguments[0], ())))
    return lesson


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
