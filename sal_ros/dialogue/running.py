"""Carrying out a procedure: one stage in the queue, which has a goal sent for each of its own."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial

from sal_ros.dialogue.conditions import Cases
from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.execution import Execution, Frame, Ids, Position
from sal_ros.dialogue.interpreter import Interpreter, Planner
from sal_ros.dialogue.orders import achieve
from sal_ros.dialogue.script import Await, Ends, Lapsed, Script, Stage
from sal_ros.language.lexicon import without_courtesies
from sal_ros.language.steps import Step, Steps, summary
from sal_ros.language.words import Words, occurrences, phrases, unpunctuated, words_of
from sal_ros.language.writer import say
from sal_ros.reply import RefusedError, Reply
from sal_ros.world.selectors import Scope

_GO_ON = phrases(
    "go, go on, go ahead, now, ok, okay, yes, ready, i am ready, done, i am done, finished, "
    "next, continue, carry on, proceed, resume, all right, alright, right, start, so, when"
)


def stage_for(
    steps: Steps, names: Mapping[Words, Ids], scope: Scope, talk: Conversation, planner: Planner
) -> Stage:
    frame = Frame(summary(steps), steps)
    todo = list(Position(frame, 0, names, scope.world).through(steps, 0))
    execution = Execution(steps, todo, scope.focus, scope.place)
    return Stage(partial(_run, talk, planner), Reply("told", text=frame.title), execution=execution)


def dry_run(stage: Stage, scope: Scope, talk: Conversation, planner: Planner) -> Scope:
    """The scope that it will leave, as far as can be foreseen.

    Raises RefusedError if one of its steps could not be done.
    """
    assert stage.execution
    trial = replace(stage.execution, todo=list(stage.execution.todo), moved=set())
    interpreter = Interpreter(trial, talk, planner, scope.world)
    interpreter.dry_run()
    return interpreter.scope()


def with_prerequisites(stage: Stage, talk: Conversation, planner: Planner) -> Stage:
    """The same stage, after whatever the rules say must be done first."""
    assert stage.title
    steps = (Step(words=unpunctuated(words_of(say(stage.title, talk.scope)))),)
    whole = stage_for(steps, {}, talk.scope, talk, planner)
    assert whole.execution
    whole.execution.steps, whole.execution.todo = (
        (),
        [replace(whole.execution.todo[0], stage=stage)],
    )
    return replace(stage, run=whole.run, execution=whole.execution)


def _run(talk: Conversation, planner: Planner, whole: Stage) -> Script[bool]:
    """One that cannot go on is set aside as if it had been stopped, at the step that it is at."""
    execution = whole.execution
    assert execution
    interpreter, done, last = Interpreter(execution, talk, planner), True, None
    try:
        while done and (at := (yield from interpreter.next())):
            last, talk.procedure = at, at.frame.key or talk.procedure
            script = _stage(at, whole, interpreter, talk) if at.stage else _wait(at, interpreter)
            done = yield from script
    except RefusedError as refusal:
        done = False
        yield Ends("failed" if whole.met else "refused")
        yield refusal.reply
    except Lapsed:
        talk.agenda.set_aside(whole)
        raise
    talk.scope = replace(talk.scope, focus=execution.focus, place=execution.place)
    if talk.lesson and not talk.lesson.is_open:
        talk.lesson = None  # A "no" is not about the last task within it.
    if not done:
        talk.agenda.set_aside(whole)
        yield Reply("held-up", where=execution.where(talk.world))
    elif not (last and last.stage):
        yield Reply("finished" if last or execution.begun else "condition-unmet")
    return done


def _stage(
    at: Position, whole: Stage, interpreter: Interpreter, talk: Conversation
) -> Script[bool]:
    stage, execution, owed = at.stage, whole.execution, interpreter.owed(at)
    assert stage and execution
    again, execution.begun = execution.begun is stage, stage
    stage.deed, stage.hand = whole.deed, stage.hand or whole.hand
    stage.speaker = whole.speaker if execution.speaker is None else execution.speaker
    stage.excused = tuple((prerequisite.rule.key, prerequisite.done[1]) for prerequisite in owed)
    talk.scope = replace(talk.scope, focus=execution.focus, place=execution.place)
    if again and stage.facts:
        done = yield from achieve(stage.facts, stage, talk)
    else:
        done = yield from stage.run(stage)
    if done:
        interpreter.passed(stage.met, owed)
        whole.met += stage.met if execution.steps or not at.within else ()
    return done


def _wait(at: Position, interpreter: Interpreter) -> Script[bool]:
    step = at.step.but(words=at.spelt(at.step.words, interpreter.world))
    told = Reply("waiting", step=summary((step,)))

    def cases() -> Cases:
        """What is out of sight may yet come back."""
        with suppress(RefusedError):
            return interpreter.cases(at)
        return []

    if step.kind != "watch":
        yield told
        yield Await(step.amount) if step.kind == "pause" else Await(cue=partial(_is_cue, step))
    elif not cases():
        yield told
    while step.kind == "watch" and not cases():  # It may be over by the time the arms are free.
        yield Await(sight=lambda: bool(cases()))
    interpreter.notice(cases() if step.kind == "watch" else [])
    interpreter.passed((), [])
    return True


def _is_cue(step: Step, said: Words) -> bool:
    """Whether a line is the awaited word, with nothing but courtesies round it."""
    words, cues = unpunctuated(said), [step.words] if step.words else _GO_ON
    spans = ((at, at + len(cue)) for cue in cues for at in occurrences(cue, words))
    return "?" not in said and any(
        not without_courtesies(words[:start] + words[end:]) for start, end in spans
    )
