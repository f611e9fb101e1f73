"""Teaching by guidance. The steps are ordinary orders; this is the talk around them."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

from sal_ros.dialogue import procedures, undoing
from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.defining import check_teachable, keep_task
from sal_ros.dialogue.history import Deed
from sal_ros.dialogue.lesson import Lesson
from sal_ros.dialogue.orders import carry_out
from sal_ros.dialogue.script import Ask, Claim, Release, Script, Stage, confirmed, verdict
from sal_ros.dialogue.tasks import find_arguments
from sal_ros.innerese import Expr, conjoin
from sal_ros.language.calls import call_in, first_call
from sal_ros.language.describing import Describer
from sal_ros.language.intents import Part
from sal_ros.language.lexicon import without_courtesies
from sal_ros.language.steps import Steps, recited, summary
from sal_ros.language.words import Words, unpunctuated
from sal_ros.messages.dialogue import Shown
from sal_ros.reply import RefusedError, Reply
from sal_ros.teaching.induction import induce
from sal_ros.teaching.procedures import SLOTS, Procedure
from sal_ros.teaching.sequences import procedures_for, stops_in, without
from sal_ros.teaching.tasks import MAX_DEMONSTRATIONS, Demonstration, Task, key_of
from sal_ros.world.actions import is_state, things_in
from sal_ros.world.goals import facts_for
from sal_ros.world.relations import is_lateral
from sal_ros.world.skills import moved_in

Footing = Literal["offered", "agreed"]

MAX_PROPOSALS = 4
"""After one lesson. Another lesson says more than a fifth no would."""
MAX_STOPS = 3
"""Places that it asks about."""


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
    if not any(stage.facts or stage.course for stage in stages):
        return
    if not (lesson and teaching):
        talk.lesson = None
        return
    named = world.with_ids(lesson.named)
    near = {*named, *world.upon(named), *lesson.start.upon(lesson.start.with_ids(lesson.named))}
    hues = {world[it].hue for it in named if it not in world.fixed} - {""}
    near |= {thing for thing in world.movable if world[thing].hue in hues}
    spoken_of = {name for stage in stages for fact in stage.facts for name in things_in(fact)}
    spoken_of |= set(named if any(stage.course for stage in stages) else ())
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


def expect(words: Words, talk: Conversation) -> Script[Lesson | None]:
    """Be ready to be shown a task, without asking to be. None if it could not be taught."""
    with suppress(RefusedError):
        if talk.study.learning and talk.study.asking:
            return (yield from _begin(words, "offered", talk))
    return None


def _open(words: Words, footing: Footing, talk: Conversation) -> Script[None]:
    lesson = yield from _begin(words, footing, talk)
    yield _asking("show-me" if footing == "agreed" else "can-you-show", lesson)


def _begin(words: Words, footing: Footing, talk: Conversation) -> Script[Lesson]:
    asked = talk.now
    call = call_in(words, talk.lexicon) or first_call(words, talk.scope, talk.lexicon)
    check_teachable(call, talk)
    arguments = yield from find_arguments(call, lambda: talk.scope, talk)
    talk.lesson = lesson = Lesson(call, arguments, talk.world, asked, footing, Deed())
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


def _propose(
    goals: Sequence[Expr],
    lesson: Lesson,
    shown: tuple[Demonstration, ...],
    steps: tuple[Expr, ...],
    talk: Conversation,
) -> Script[None]:
    knowledge, call, key = talk.knowledge, lesson.call, key_of(lesson.call.phrase)
    example = shown[-1].example
    for goal in goals:
        meaning = Describer(example.before, call.names).goal(goal)
        question = Reply("does-it-mean", task=call.text, meaning=meaning)
        answer = yield Ask(question, _verdict, "verdict")
        if answer:
            yield from keep_task(call, goal, example.before, shown, talk)
            yield Reply("now-i-know", task=call.text)
            yield from _practise(goal, shown[-1], steps, key)
            return
        knowledge.drafts[key] = shown
        if answer is None:
            yield from _keep_nothing(lesson, talk)
            return
        knowledge.refuted.add((key, goal))
    yield Reply("no-idea")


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
        if (matters := (yield Ask(question, _matters, "verdict"))) is None:
            yield from _keep_nothing(lesson, talk)
            return True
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
    for at, steps in enumerate(found):
        procedure = blank.model_copy(update={"steps": steps, "rivals": tuple(found[at + 1 :])})
        question = Reply("are-these-the-steps", task=procedure.title, steps=recited(steps))
        if answer := (yield Ask(question, _verdict, "verdict")):
            yield from procedures.keep(procedure, talk)
            yield Reply("now-i-know", task=call.text)
            return True
        if answer is None:
            yield from _keep_nothing(lesson, talk)
            return True
    if only_so:
        yield Reply("no-idea")
    return bool(only_so)


def _keep_nothing(lesson: Lesson, talk: Conversation) -> Script[None]:
    talk.lesson, lesson.footing = lesson, "unaided"  # "No, it means ..."
    if not {"mean", "means"}.intersection(talk.now.words):
        yield Reply("not-kept", task=lesson.call.text)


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
