"""Talk about procedures: keeping one, saying it back, changing a step, and where the robot is."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from sal_ros.dialogue import halting
from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.referents import index_of
from sal_ros.dialogue.script import Script
from sal_ros.language.intents import Part
from sal_ros.language.lexicon import Lexicon
from sal_ros.language.procedures import body_in, pause, steps_in, tagged
from sal_ros.language.reader import read
from sal_ros.language.steps import MAX_STEPS, Steps, flattened, outline, reworded, spliced
from sal_ros.language.words import Words, occurrences, spoken, unpunctuated, words_of
from sal_ros.messages.dialogue import Progress
from sal_ros.messages.memory import Taught
from sal_ros.reply import RefusedError, Reply
from sal_ros.teaching.procedures import Procedure
from sal_ros.teaching.tasks import key_of


def keep(procedure: Procedure, talk: Conversation) -> Script[None]:
    """Raises RefusedError if it would call itself."""
    tasks = {**talk.knowledge.tasks, procedure.key: procedure}
    known = replace(talk.lexicon, tasks=tuple(it.phrase for it in tasks.values()))
    reached, due = set[str](), [procedure]
    while due:
        for key in set(_calls(due.pop().steps, known)) - reached:
            reached.add(key)
            due += [task] if isinstance(task := tasks[key], Procedure) else []
    if procedure.key in reached:
        raise RefusedError("calls-itself", task=procedure.title)
    talk.procedure = procedure.key
    agenda = talk.agenda
    agenda.stopped = [
        job
        for job in agenda.stopped
        if all(
            it.execution.revise(procedure.key, procedure.steps) for it in job.stages if it.execution
        )
    ]
    body = procedure.model_dump_json()
    yield from talk.keep([Taught(key=procedure.key, text=procedure.text, body=body)])


def recite(_part: Part, talk: Conversation) -> Script[None]:
    """The one that was last taught, asked about or done."""
    talk.now.meaning = "lessons"
    yield Reply("told", text=_meant((), talk).text)


def revise(part: Part, talk: Conversation) -> Script[None]:
    *task, (kind, *parts) = part.of_kind("revise")[0].parts
    said = tagged((*task, *parts))
    procedure = _meant(said.get("task", ()), talk)
    talk.check_learning()
    talk.now.meaning = "definition"
    if any(at.frame.key == procedure.key for it in talk.agenda.executions for at in it.todo):
        raise RefusedError("revise-later")
    steps, lines = procedure.steps, outline(procedure.steps)
    new = procedure.slotted(sum(body_in(parts, talk.lexicon), ()), talk.lexicon)
    if kind in ("replace", "before", "after") and not new:
        raise RefusedError("no-command")
    if numbers := [it for it in parts if it in ("first", "last") or it[0] == "choice"]:
        if (line := index_of(numbers[0], len(lines))) is None:
            raise RefusedError("no-such-step", count=len(lines))
        index = lines[line][0]
        old = (flattened(steps)[index],)
        steps = spliced(steps, index, _changed(kind, old, new, said, procedure, talk.lexicon))
    else:
        steps = _changed(kind, steps, new, said, procedure, talk.lexicon)
    if not steps:
        raise RefusedError("last-step", task=procedure.phrase[0])
    if len(flattened(steps)) > MAX_STEPS:
        raise RefusedError("too-many-steps", most=MAX_STEPS)
    revised = procedure.model_copy(update={"steps": steps, "rivals": ()})
    yield from keep(revised, talk)
    yield Reply("learned", lesson=revised.text)


def tell_progress(_part: Part, talk: Conversation) -> Script[None]:
    talk.now.meaning = "progress"
    if not (execution := talk.agenda.execution):
        raise RefusedError("no-procedure")
    now, talk.procedure = progress(talk), execution.todo[0].frame.key or talk.procedure
    where, rest = execution.where(talk.world), now.steps[now.step + 1 :]
    yield Reply("stopped-at" if now.state == "stopped" else "now-at", where=where)
    if rest:
        yield Reply("next-step", step=rest[0])


def skip(part: Part, talk: Conversation) -> Script[None]:
    """Like going on, it is only offered, so what is under way is stopped first."""
    if not talk.agenda.execution:
        raise RefusedError("no-procedure")
    if talk.agenda.jobs:
        yield from halting.halt(talk)
    talk.now.meaning = talk.now.meaning or "skip"
    yield from halting.resume(talk, "round" if part.of_kind("skip")[0].parts else "step")


def progress(talk: Conversation) -> Progress:
    agenda = talk.agenda
    if not (execution := agenda.execution):
        return Progress()
    title, steps, step = execution.progress(talk.world)
    now = Progress(procedure=title, steps=steps, step=step)
    if execution not in agenda.executions:
        return now.model_copy(update={"state": "stopped"})
    return now.model_copy(update={"state": "waiting"}) if execution.todo[0].step.waits else now


def _meant(phrase: Words, talk: Conversation) -> Procedure:
    task = talk.knowledge.tasks.get(key_of(phrase) if phrase else talk.procedure)
    if not isinstance(task, Procedure):
        raise RefusedError("has-no-steps" if phrase else "which-procedure")
    return task


def _changed(
    kind: str,
    old: Steps,
    new: Steps,
    said: dict[str, Any],
    procedure: Procedure,
    known: Lexicon,
) -> Steps:
    if kind == "retime":
        pauses = [at for at, step in enumerate(flattened(old)) if step.kind == "pause"]
        if len(pauses) != 1:
            raise RefusedError("which-pause")
        return spliced(old, pauses[0], (pause(said["pause"]),))
    if kind != "reword":
        return {"replace": new, "remove": (), "before": new + old, "after": old + new}[kind]
    before, after = (
        procedure.with_slots(unpunctuated(said[it][0]), known) for it in ("old", "new")
    )

    def change(words: Words) -> Words:
        for at in reversed(occurrences(before, words)):
            words = (*words[:at], *after, *words[at + len(before) :])
        return words

    if old[0].kind == "pause" and not old[1:]:
        return steps_in(change(words_of(outline(old)[0][1])), known) or old
    if (steps := reworded(old, change)) == old:
        raise RefusedError("not-in-steps", words=before)
    for step, was in zip(flattened(steps), flattened(old), strict=True):
        if step.kind == "do" and step != was and not steps_in(step.words, known):
            raise RefusedError("unread", words=step.words)
    return steps


def _calls(steps: Steps, known: Lexicon) -> Iterator[str]:
    for step in flattened(steps):
        if step.kind == "do":
            parts = read(spoken(step.words), known)
            yield from (key_of(it.parts[0].phrase) for part in parts for it in part.of_kind("call"))
