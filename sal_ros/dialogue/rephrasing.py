"""Learn wording from what comes of a line: by rephrasing, and from experience."""

from dataclasses import dataclass

from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.keeping import keep, wording_changes
from sal_ros.dialogue.lesson import Guidance
from sal_ros.dialogue.line import Line
from sal_ros.dialogue.moves import want_of
from sal_ros.innerese import Expr
from sal_ros.language import questions
from sal_ros.language.replies import correction, is_no, is_yes
from sal_ros.memory.narration import times
from sal_ros.messages.memory import Untaught
from sal_ros.wording import Lesson

GO_ON = 'Give me the next step, or say "that\'s it" or "never mind"'


@dataclass(frozen=True)
class SameMeaning:
    """Did those two lines mean the same?"""

    lesson: Lesson

    def answer(self, line: Line, talk: Conversation) -> bool:
        if is_yes(line.words):
            line.meaning = "yes"
            _adopt(self.lesson, f"All right: {self.lesson.text}", talk)
        elif is_no(line.words):
            line.meaning = "no"
            talk.knowledge.phrasebook.decline(self.lesson)
            talk.say(f"All right. {GO_ON}" if talk.guidance else "All right")
        else:
            return False
        return True


def follow_up(line: Line, achieved: Expr, talk: Conversation) -> None:
    """A command has been carried out, and the robot is idle."""
    if not talk.study.learning:
        return
    book, guidance = talk.knowledge.phrasebook, talk.guidance
    book.confirm(line.wording, achieved, talk.speaker)
    for change in wording_changes(talk):
        talk.send(change)
        line.confirmed += [] if isinstance(change, Untaught) else [change.key]
    if talk.agenda or talk.pending:
        return
    opening = guidance and guidance.footing == "offered" and guidance.told <= 1
    if guidance and line.rephrases == guidance.asked.wording and not _is_whole(guidance, talk):
        line.rephrases = ""
    if guidance and guidance.footing == "agreed":
        return
    if line.rephrases and (lesson := book.propose(line.rephrases, line.wording, talk.speaker)):
        talk.ask(f"Shall I remember that {lesson.text}?", SameMeaning(lesson))
    elif opening:
        talk.say(GO_ON)


def take_verdict(line: Line, talk: Conversation) -> bool:
    """Takes no line, but learns from one that corrects the last result or approves of it."""
    if not talk.study.learning:
        return False
    if is_no(line.words) or correction(line.words) or line.words[0] == "undo":
        for key in talk.previous.confirmed:
            talk.send(Untaught(key=key))
    guidance = talk.guidance
    if not guidance or guidance.footing != "offered" or not talk.last_moves or talk.errands.open:
        return False
    remark = questions.recognise(line.text, talk.scene.names)
    if is_yes(line.words) or (remark and remark[0] in ("praise", "thanks")):
        book, puzzle = talk.knowledge.phrasebook, guidance.asked.wording
        lesson = book.confirm(puzzle, want_of(talk.last_moves), talk.speaker, understood=False)
        if lesson:
            text = f"That has led to the same thing {times(lesson.examples)}"
            text += f", so I take it that {lesson}"
            _adopt(lesson, f'{text}. If not, say "forget {lesson.words[0]}"', talk)
            return True
        for change in wording_changes(talk):
            talk.send(change)
    return False


def _adopt(lesson: Lesson, reply: str, talk: Conversation) -> None:
    talk.knowledge.phrasebook.keep(lesson)
    if talk.guidance and talk.knowledge.phrasebook.rewrite(talk.guidance.call.text).chain:
        talk.guidance = None
    keep(wording_changes(talk), talk, lambda: talk.say(reply))


def _is_whole(guidance: Guidance, talk: Conversation) -> bool:
    """Whether the command was about just what the unknown line was, unlike a first step of many."""
    named = {thing for groups in guidance.arguments for things in groups for thing in things}
    moved = {move.thing.id for move in talk.last_moves}
    places = {move.target.id for move in talk.last_moves if move.target}
    return len(places) <= 1 and (moved <= named <= moved | places or not named)
