"""Definitions: "stash means put" is a wording, and "... means nothing is on it" is a task."""

from collections.abc import Sequence
from dataclasses import replace

from sal_ros.dialogue import procedures
from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.interpreter import called
from sal_ros.dialogue.script import Script
from sal_ros.innerese import Expr, conjuncts
from sal_ros.language.calls import SLOT, Call, call_in, name_spans
from sal_ros.language.clauses import noun_phrase
from sal_ros.language.describing import Describer
from sal_ros.language.inflection import uninflected
from sal_ros.language.intents import Part
from sal_ros.language.lexicon import COMMON_VERBS
from sal_ros.language.procedures import plainly, steps_in, steps_of
from sal_ros.language.reader import read, read_within
from sal_ros.language.steps import Steps
from sal_ros.language.words import phrases, spoken, unpunctuated, words_of
from sal_ros.messages.memory import Taught, Untaught
from sal_ros.reply import RefusedError, Reply
from sal_ros.teaching.definitions import is_plain, stated_goal
from sal_ros.teaching.procedures import Procedure
from sal_ros.teaching.safeguards import check_words
from sal_ros.teaching.tasks import Demonstration, Task, key_of
from sal_ros.world.selectors import Scope

MAX_TASKS = 200

_TO_SOMEONE = phrases("to me, to us, to you")
_RESERVED = ("help", "forget", "undo", "yes", "no", "never-mind", "recall", "social")


def define(part: Part, talk: Conversation) -> Script[None]:
    phrase, meaning = part.of_kind("define")[0].parts
    knowledge, known = talk.knowledge, talk.lexicon
    if meaning[-2:] in _TO_SOMEONE and not steps_in(plainly(meaning, known), known):
        raise RefusedError("no-command")  # What a thing "means" to someone defines nothing.
    if phrase in (("it",), ("that",), ("this",)):
        phrase = words_of(talk.lesson.call.text) if talk.lesson else talk.previous.puzzle
        if not phrase:
            raise RefusedError("what-means", words=meaning)
    talk.check_learning()
    talk.now.meaning = "definition"
    if meaning[-1] == "wait":  # Its "for me" is no courtesy.
        meaning += part.words[len(part.words) - part.words[::-1].index("wait") :]
    parts = read_within(spoken(plainly(meaning, known)), known)
    if steps := _procedure_in(parts, talk):
        verb = uninflected(phrase[0])
        procedure = Procedure.defined((verb, *unpunctuated(phrase[1:])), steps, known)
        check_teachable(procedure.call, talk)
        yield from procedures.keep(procedure, talk)
        text = procedure.text
    elif (stated := stated_goal(phrase, parts)) and not is_plain(parts):
        call, goal = stated
        check_teachable(call, talk)
        fitting = ((noun_phrase(it, known) or (it,) for it in slot) for slot in call.arguments)
        things = tuple(tuple(talk.scope.select(it[0]) for it in slot) for slot in fitting)
        arguments = tuple(tuple(map(talk.world.ids, slot)) for slot in things)
        text = yield from keep_task(call, goal, replace(talk.scope, arguments=arguments), (), talk)
    else:
        text = knowledge.phrasebook.define(phrase, meaning, talk.speaker).text
        outdated = call_in(phrase, known)
        dropped = [Untaught(key=key_of(outdated.phrase))] if outdated else []
        yield from talk.keep([*knowledge.wording_changes(), *dropped])
    talk.lesson = None
    yield Reply("learned", lesson=text)


def check_teachable(call: Call, talk: Conversation) -> None:
    """Raises RefusedError if a task of that name would hide something that must go on working."""
    knowledge, words, key = talk.knowledge, words_of(call.text), key_of(call.phrase)
    check_words(words, ("put",))
    if used := knowledge.phrasebook.used_in(words):
        raise RefusedError("already-taught", lesson=used[0])
    if key not in knowledge.tasks and _is_taken(call, talk):
        raise RefusedError("phrase-taken", phrase=call.text)
    if key in knowledge.unreadable:
        raise RefusedError("task-unreadable")
    if len({key, *knowledge.tasks}) > MAX_TASKS:
        raise RefusedError("too-many-lessons", most=MAX_TASKS, what="tasks")


def keep_task(
    call: Call, goal: Expr, scope: Scope, shown: tuple[Demonstration, ...], talk: Conversation
) -> Script[str]:
    """Gives the lesson in English, once it is in the journal."""
    task = Task(phrase=call.phrase, joiner=call.joiner, goal=goal, demonstrations=shown)
    text = Describer(scope, call.names).task(call.text, goal)
    talk.knowledge.drafts.pop(task.key, None)
    yield from talk.keep([Taught(key=task.key, text=text, body=task.model_dump_json())])
    return text


def _procedure_in(parts: Sequence[Part], talk: Conversation) -> Steps:
    """The steps of a meaning that neither a wording nor a goal can hold; else none."""
    steps, scope = steps_of(parts, talk.lexicon), talk.scope
    if any(not it.is_plain for it in steps) or any(called(it, talk) for it in parts):
        return steps
    goals = [it.parts[0] for part in parts for it in part.of_kind("state", "order")[:1]]
    clauses = [clause for goal in goals for clause in conjuncts(goal)]
    if not is_plain(parts) and any(scope.how_many(it[1]) in range(2, 100) for it in clauses):
        # A task's goal cannot count: "... means two bolts are in it".
        wishes = (f"make sure {it.text}" if it.of_kind("state") else it.text for it in parts)
        return steps or steps_in(words_of(". ".join(wishes)), talk.lexicon)
    taking = sum(conjuncts(goal)[0][0] in ("holding", "off") for goal in goals)
    ordered = any(words_of(it.joint) != ("and",) or "it" in it.words for it in parts[1:])
    walks = any(part.of_kind("behave") for part in parts)
    several = len(steps) - taking > 1 and (ordered or len(goals) < len(parts))
    return steps if several and not walks else ()


def _is_taken(call: Call, talk: Conversation) -> bool:
    """A known verb is free where it has a noun of the task's own: "move the tower to the stool"."""
    first, *_ = read(call.text, replace(talk.lexicon, tasks=()))
    slotted = all(call.phrase[start:end] == (SLOT,) for start, end in name_spans(call.phrase))
    plain = slotted and call.phrase[0] in COMMON_VERBS and is_plain([first])
    exact = [it for it in first.of_kind(*_RESERVED) if it.source == "grammar"]
    return bool(exact) or (plain and first.of_kind("order")[0].parts[0][0] != "move")
