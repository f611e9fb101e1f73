"""List what has been taught, and forget some of it."""

import re

from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.keeping import Change, keep, wording_changes
from sal_ros.dialogue.line import Line
from sal_ros.dialogue.pending import Confirm
from sal_ros.language import english, questions, words_of
from sal_ros.language.lessons import asks_for_tasks, phrase_asked_about
from sal_ros.language.replies import is_never_mind
from sal_ros.messages.memory import Lesson, Untaught
from sal_ros.teaching.calls import gist
from sal_ros.teaching.prohibitions import RULE_KEY
from sal_ros.teaching.tasks import TASK_KEY, key_of
from sal_ros.wording import asks_for_list, to_forget

_EVERYTHING = re.compile(
    r"(?:everything|all|what)(?: that)? (?:i (?:have )?taught you|you (?:have )?learn(?:ed|t))"
    r"|all(?: of)?(?: your| the| my)? (?:lessons|tasks|words)"
)


def list_lessons(line: Line, talk: Conversation) -> bool:
    lessons = list(talk.knowledge.lessons.values())
    if asks_for_tasks(line.words):
        talk.say(_told(lessons, talk) or "I have been taught no tasks yet")
    elif asks_for_list(line.text) and lessons:  # With none, memory may still recall some help.
        talk.say(_told(lessons, talk))
    elif phrase := phrase_asked_about(line.words):
        used = {str(step.rule) for step in talk.knowledge.phrasebook.rewrite(phrase).chain}
        about = [it for it in lessons if it.text in used or it.text.startswith(f'"{phrase}')]
        about = about or _tasks_for(phrase, talk)
        talk.say(_told(about, talk) or f'Nobody has taught me what "{phrase}" means')
    else:
        return False
    line.meaning = "lessons"
    return True


def forget(line: Line, talk: Conversation) -> bool:
    if (phrase := to_forget(line.text)) is None or is_never_mind(line.words):
        return False
    if talk.speaker and words_of(phrase) == words_of(talk.speaker):
        line.reword("forget me")
    asked = questions.recognise(line.text, talk.scene.names)
    if asked and asked[0] == "forget-me":
        return False
    if "," in line.words and not talk.study.learning:
        return False
    talk.check_learning()
    knowledge = talk.knowledge
    line.meaning = "forget"
    if _EVERYTHING.fullmatch(phrase) or phrase in ("everything", "i taught you"):
        _forget_all(talk)
        return True
    phrase = re.sub(r"^(?:how to |the task (?:of |called )?|to )| (?:task|lesson)$", "", phrase)
    tasks = _tasks_for(phrase, talk)
    texts = [it.text for it in tasks] + [it.text for it in knowledge.phrasebook.forget(phrase)]
    changes: list[Change] = [*wording_changes(talk), *(Untaught(key=it.key) for it in tasks)]
    verb = key_of(words_of(phrase)[:1])
    knowledge.drafts = {k: v for k, v in knowledge.drafts.items() if k.split()[0] != verb}
    knowledge.refuted = {pair for pair in knowledge.refuted if pair[0].split()[0] != verb}
    if not texts and "," in line.words:
        return False  # "Forget the jug, pick up the tire"
    talk.guidance = None
    gone = f"I have forgotten that {', and that '.join(texts)}"
    keep(changes, talk, lambda: talk.say(gone if texts else f'I have no lesson for "{phrase}"'))
    return True


def _forget_all(talk: Conversation) -> None:
    """The speaker's own. Rules are lifted by name, since they are there for safety."""
    mine = (it for it in talk.knowledge.lessons.values() if it.teacher == talk.speaker)
    changes = [Untaught(key=it.key) for it in mine if not it.key.startswith(RULE_KEY)]
    if not changes:
        talk.say("You have taught me no words or tasks")
        return
    count = f"{english.number(len(changes))} lesson{'s' * (len(changes) > 1)}"
    done = f"I have forgotten {count}"
    confirm = Confirm(lambda: keep(changes, talk, lambda: talk.say(done)))
    talk.ask(f"Shall I forget the {count} that you gave me? Standing rules would stay.", confirm)


def _tasks_for(phrase: str, talk: Conversation) -> list[Lesson]:
    """The task that the phrase calls, or else all that have its words."""
    words, lessons = words_of(phrase), talk.knowledge.lessons
    if called := talk.knowledge.called(words, talk.scene):
        return [lessons[called[0].key]]
    wanted = {word.removesuffix("ing") for word in gist(words)}
    keys = (key for key in lessons if key.startswith(TASK_KEY) and wanted)
    return [lessons[key] for key in keys if wanted <= set(key.removeprefix(TASK_KEY).split())]


def _told(lessons: list[Lesson], talk: Conversation) -> str:
    def teacher(lesson: Lesson) -> str:
        return "you" if lesson.teacher == talk.speaker else lesson.teacher or "someone"

    return " ".join(english.sentence(f"{teacher(it)} taught me that {it.text}") for it in lessons)
