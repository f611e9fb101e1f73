"""Learn wording from what comes of a line: by rephrasing, and from experience."""

from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.lesson import Lesson
from sal_ros.dialogue.line import Utterance
from sal_ros.dialogue.script import Ask, Script, Stage, verdict
from sal_ros.innerese import conjoin
from sal_ros.language.intents import Part
from sal_ros.language.words import Words, words_of
from sal_ros.messages.memory import Taught, Untaught
from sal_ros.reply import Reply
from sal_ros.teaching.wordings import Wording
from sal_ros.world.actions import things_in
from sal_ros.world.skills import moved_in


def follow_up(
    words: Words, stage: Stage, said: Utterance, puzzle: Words, talk: Conversation
) -> Script[None]:
    """An order has been carried out. The line before it was the `puzzle`, if there is one."""
    if not talk.study.learning or talk.agenda.jobs or not stage.facts:
        return
    book, lesson = talk.knowledge.phrasebook, talk.lesson
    book.confirm(words, conjoin(stage.facts), talk.speaker)
    for change in talk.knowledge.wording_changes():
        yield change
        said.confirmed += [change.key] if isinstance(change, Taught) else []
    if talk.now is not said or (lesson and lesson.consent == "agreed"):
        return
    if lesson and puzzle == lesson.asked.puzzle and not _is_whole(lesson, stage, talk):
        puzzle = ()
    if puzzle and (wording := book.propose(puzzle, words, talk.speaker)):
        answer = yield Ask(Reply("shall-i-remember", lesson=wording), verdict, "verdict", True)
        if answer:
            yield from _adopt(wording, Reply("learned", lesson=wording), talk)
        elif answer is False:
            book.decline(wording)
            yield (
                Ask(Reply("all-right-go-on"), None, "step", True) if lesson else Reply("all-right")
            )
    elif lesson and lesson.consent == "offered" and lesson.told <= 1:
        yield Ask(Reply("go-on"), None, "step", optional=True)


def learn_guess(
    puzzle: Words, meant: Words, stage: Stage, said: Utterance, talk: Conversation
) -> Script[None]:
    """A guess has had its yes and been carried out. A "no" straight after takes the lesson back."""
    if talk.study.learning and stage.facts:
        wording = talk.knowledge.phrasebook.learn(puzzle, meant, conjoin(stage.facts), talk.speaker)
        changes = talk.knowledge.wording_changes()
        said.confirmed += [change.key for change in changes if isinstance(change, Taught)]
        yield from talk.keep(changes)
        if wording:
            yield Reply("from-now-on", lesson=wording)


def take_verdict(part: Part, talk: Conversation) -> Script[bool]:
    """Learn from a line that corrects the last result or approves of it; say if that took it."""
    if not talk.study.learning:
        return False
    if part.of_kind("no", "correct", "undo"):
        yield from (Untaught(key=key) for key in talk.previous.confirmed)
    lesson, stage = talk.lesson, talk.previous.stage
    remarks = {reading.parts[0][0] for reading in part.of_kind("social")}
    approves = part.of_kind("yes") or remarks & {"praise", "thanks"}
    if not (approves and lesson and lesson.consent == "offered" and stage and stage.facts):
        return False
    book, result = talk.knowledge.phrasebook, conjoin(stage.facts)
    if wording := book.confirm(lesson.asked.puzzle, result, talk.speaker, understood=False):
        told = Reply(
            "from-experience", lesson=wording, count=wording.examples, word=wording.words[0]
        )
        yield from _adopt(wording, told, talk)
        return True
    yield from talk.knowledge.wording_changes()
    return False


def _adopt(wording: Wording, reply: Reply, talk: Conversation) -> Script[None]:
    book = talk.knowledge.phrasebook
    book.keep(wording)
    if talk.lesson and book.used_in(words_of(talk.lesson.call.text)):
        talk.lesson = None
    yield from talk.keep(talk.knowledge.wording_changes())
    yield reply


def _is_whole(lesson: Lesson, stage: Stage, talk: Conversation) -> bool:
    """Whether the order was about just what the unknown line was, unlike a first step of many."""
    world, named = talk.world, lesson.named
    moved = set(world.ids(map(moved_in, stage.facts)))
    places = set(world.ids(it for fact in stage.facts for it in things_in(fact)[1:2]))
    return len(places) <= 1 and (moved <= named <= moved | places or not named)
