"""List what has been taught, and forget some of it."""

from collections.abc import Sequence

from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.forbidding import lift_rules
from sal_ros.dialogue.recalling import consult
from sal_ros.dialogue.script import Script, confirmed
from sal_ros.innerese import name_of
from sal_ros.language.calls import call_in, gist
from sal_ros.language.describing import Describer
from sal_ros.language.intents import Part
from sal_ros.language.lexicon import bare
from sal_ros.language.words import Words, spoken, words_of
from sal_ros.messages.dialogue import Unnaming
from sal_ros.messages.memory import (
    NAME_KEY,
    ORDER_KEY,
    RULE_KEY,
    TASK_KEY,
    WORDING_KEY,
    Lesson,
    Renaming,
    Untaught,
)
from sal_ros.reply import Reply
from sal_ros.teaching.tasks import key_of

_LISTED = (WORDING_KEY, TASK_KEY, NAME_KEY, RULE_KEY, ORDER_KEY)


def list_lessons(part: Part, talk: Conversation) -> Script[None]:
    lessons, talk.now.meaning = list(talk.knowledge.standing.under(*_LISTED)), "lessons"
    if lessons:
        yield _told(lessons, talk)
    elif part.of_kind("tasks"):
        yield Reply("no-tasks")
    else:
        yield from consult(("lessons",), talk)  # Memory may still recall some help.


def tell_meaning(part: Part, talk: Conversation) -> Script[None]:
    said, talk.now.meaning = part.of_kind("meaning")[0].parts[0], "lessons"
    phrase = said[1:] if said[:1] == ("task",) and said[1:] else said
    book, standing = talk.knowledge.phrasebook, talk.knowledge.standing.lessons
    words = bare(phrase)
    wordings = [
        *book.used_in(phrase),
        *(it for it in book.lessons if it.words[: len(words)] == words),
    ]
    about = [standing[it.key] for it in dict.fromkeys(wordings) if it.key in standing]
    about = about or _tasks_for(phrase, talk) or _names_for(phrase, talk)
    talk.procedure = about[0].key if about else talk.procedure
    yield _told(about, talk) if about else Reply("untaught-word", words=phrase)


def forget(part: Part, talk: Conversation) -> Script[None]:
    knowledge = talk.knowledge
    phrases = [reading.parts[0] for reading in part.of_kind("forget")]
    if talk.speaker and phrases[0] == words_of(talk.speaker):
        yield from consult(("forget-me",), talk)
        return
    talk.check_learning()
    talk.now.meaning, talk.lesson = "forget", None
    verb = key_of(phrases[0][:1])
    knowledge.drafts = {k: v for k, v in knowledge.drafts.items() if k.split()[0] != verb}
    knowledge.refuted = {pair for pair in knowledge.refuted if pair[0].split()[0] != verb}
    for phrase in phrases:
        others = [*_tasks_for(phrase, talk), *_names_for(phrase, talk)]
        book = knowledge.phrasebook
        wordings = book.forget(phrase) or book.forget(bare(phrase))
        if texts := [it.text for it in others] + [it.text for it in wordings]:
            yield from _drop(others, talk)
            yield Reply("forgotten", lessons=texts)
            return
    yield Reply("no-lesson", phrase=spoken(phrases[0]))


def forget_all(_part: Part, talk: Conversation) -> Script[None]:
    """The speaker's own. Rules are lifted by name, since they are there for safety."""
    talk.check_learning()
    talk.now.meaning = "forget"
    lessons = talk.knowledge.standing.under(WORDING_KEY, TASK_KEY, NAME_KEY, ORDER_KEY)
    if not (mine := [lesson for lesson in lessons if lesson.teacher == talk.speaker]):
        yield Reply("no-lessons-of-yours")
    elif (yield from confirmed(Reply("forget-all", count=len(mine)))):
        yield from _drop(mine, talk)
        yield Reply("forgotten-all", count=len(mine))


def retract(key: str, talk: Conversation) -> Script[None]:
    """One lesson, of whatever kind, by its key."""
    standing = talk.knowledge.standing
    if rules := [rule for rule in standing.rulebook.rules if rule.key == key]:
        yield from lift_rules(rules, talk)
    elif lesson := standing.lessons.get(key):
        talk.check_learning()
        book = talk.knowledge.phrasebook
        wordings = book.remove(tuple(it for it in book.lessons if it.key == key))
        yield from _drop([] if wordings else [lesson], talk)
        yield Reply("forgotten", lessons=[lesson.text])


def _drop(lessons: Sequence[Lesson], talk: Conversation) -> Script[None]:
    renamings = (Renaming.of(it) for it in lessons if it.key.startswith(NAME_KEY))
    if names := tuple(renaming.name for renaming in renamings if renaming):
        yield Unnaming(names=names)
    yield from talk.keep(
        [*talk.knowledge.wording_changes(), *(Untaught(key=it.key) for it in lessons)]
    )


def _tasks_for(words: Words, talk: Conversation) -> list[Lesson]:
    """The task that the phrase calls, or else all that have its words."""
    standing = talk.knowledge.standing
    if call := call_in(words, talk.lexicon):
        return [standing.lessons[key_of(call.phrase)]]
    wanted = {word.removesuffix("ing") for word in gist(words)}
    tasks = standing.under(TASK_KEY) if wanted else ()
    return [it for it in tasks if wanted <= set(it.key.removeprefix(TASK_KEY).split())]


def _names_for(words: Words, talk: Conversation) -> list[Lesson]:
    name = name_of(" ".join(bare(words)))
    lessons = talk.knowledge.standing.under(NAME_KEY)
    return [it for it in lessons if (renaming := Renaming.of(it)) and renaming.name == name]


def _told(lessons: Sequence[Lesson], talk: Conversation) -> Reply:
    rules = {rule.key: rule for rule in talk.rulebook.rules}
    told = []
    for lesson in lessons:
        text = Describer(talk.scope).rule(rules[lesson.key]) if lesson.key in rules else lesson.text
        own = lesson.teacher == talk.speaker
        told.append(
            Reply("you-taught" if own else "they-taught", teacher=lesson.teacher, lesson=text)
        )
    return Reply("sentences", replies=told)
