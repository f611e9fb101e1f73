"""Teaching by guidance. The steps are ordinary commands; this is the talk around them."""

import re
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from sal_ros.dialogue import orders
from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.corrections import revise
from sal_ros.dialogue.defining import check_teachable
from sal_ros.dialogue.lesson import Guidance
from sal_ros.dialogue.line import Line
from sal_ros.dialogue.moves import want_of
from sal_ros.dialogue.performing import find_arguments, put_off
from sal_ros.dialogue.proposals import conclude
from sal_ros.dialogue.rephrasing import GO_ON
from sal_ros.language import LanguageError, clauses, english, matches, questions
from sal_ros.language.attachment import WHERE
from sal_ros.language.commands import UnknownVerbError
from sal_ros.language.lessons import is_calling_off, is_ending, is_undo, offer_to_show
from sal_ros.language.replies import correction, is_no, is_yes
from sal_ros.language.sentences import in_order, orders_in, without_courtesies
from sal_ros.language.tagging import COMMON_VERBS, verb_at
from sal_ros.language.words import Words
from sal_ros.teaching.calls import MAX_WORDS, first_call
from sal_ros.teaching.terms import Arguments

_HOW = 'Give me the steps, and end with "that\'s it"'
_REMARK = re.compile(r"(?<!that)(?<!which) (?:is|are|was|were) ")
_IDIOM = re.compile(r"\b(?:rid of|apart(?! from)|together(?! with))\b")
_WHICH_TASK = 'What is the task? Say it as you would ask for it, as in "clear the stool".'


def steer(line: Line, talk: Conversation) -> bool:
    """The lines that begin a lesson, end it, or take a step of it back."""
    if (task := offer_to_show(line.words)) is not None:
        _agree(task, talk)
    elif is_ending(line.words) or _names_the_result(line, talk):
        if questions.is_question(line.text, talk.scene.names) and not _is_lesson(talk.guidance):
            return False  # Praise, which is memory's.
        _end(talk)
    elif not (guidance := talk.guidance) or talk.errands.open:
        return False
    elif guidance.footing == "unaided":
        return _doubt(guidance, line, talk)
    elif is_calling_off(line.words) or (is_no(line.words) and not guidance.told):
        talk.guidance = None
        talk.say("All right, I will keep nothing of that" if guidance.told else "All right")
    elif (is_undo(line.words) or is_no(line.words)) and guidance.told:
        _undo(guidance, line, talk)
    elif is_yes(line.words):
        guidance.footing = "agreed"
        talk.say(GO_ON if guidance.told else "What do I do first?")
    else:
        return _correct(guidance, line, talk)
    line.meaning = line.meaning or "lesson"
    return True


def command(line: Line, talk: Conversation) -> bool:
    """The last kind of utterance: a command, or a task that the robot must be shown."""
    try:
        if not _is_task(line, talk):
            if talk.agenda and not talk.errands.stuck:
                put_off([partial(orders.command, line, talk)], talk)
                talk.say("I have queued that")
                return True
            return orders.command(line, talk)
    except UnknownVerbError as unknown:
        line.puzzling = True
        alone = list(orders_in(line.words, talk.scene.spelt))[1:] == []
        if talk.errands.open or not alone or len(unknown.words) > MAX_WORDS:
            raise
        if _mentions_a_move(unknown.words):
            line.puzzling = False
            raise LanguageError(
                f'I will not act on that, since I do not know what "{unknown.words[0][:40]}" means.'
            ) from unknown
        _keep_lesson(unknown, talk)
    except LanguageError:
        # The command after "moving the tire is dangerous" is no rephrasing of it.
        line.puzzling = not _REMARK.search(line.gist)
        raise
    line.puzzling = True
    _open(_task_in(line), "offered", talk)
    return True


def _mentions_a_move(words: Words) -> bool:
    """As "Bob said put the cup in the bin" does, which is no task to be shown."""
    return any(
        word in COMMON_VERBS and after in ("the", "it", "them", "up") and before not in ("the", "a")
        for before, word, after in zip(words, words[1:], words[2:], strict=False)
    )


def _keep_lesson(unknown: UnknownVerbError, talk: Conversation) -> None:
    """Raises LanguageError rather than lose a lesson's steps to a word that is no new task."""
    if not (guidance := talk.guidance) or guidance.footing == "unaided" or not guidance.told:
        return
    if guidance.footing == "agreed" or not first_call(unknown.words, talk.scene).arguments:
        raise LanguageError(
            f'I do not know what "{unknown.words[0][:40]}" means, and you are showing me how to '
            f"{guidance.call.text}. {GO_ON}."
        )


def _is_task(line: Line, talk: Conversation) -> bool:
    """Whether a known verb asks for more than a move: "stack the blocks", "set the table"."""
    if in_order(line.words):
        return False
    if _IDIOM.search(line.gist) and not talk.errands.open:
        first, *more = orders_in(line.words, talk.scene.spelt)
        return bool(verb_at(first)) and not more and len(first) <= MAX_WORDS
    [[[act, *_], *others], *later] = clauses(line.text, talk.scene.names)
    words = _task_in(line)
    by_size = words[0] in ("stack", "pile") and "size" in words
    if later or not (by_size or WHERE in act.places) or talk.errands.open:
        return False
    things = matches(act.theme, talk.scene)
    furniture = bool(things) and all(thing.fixed for thing in things)
    piling = words[0] in ("stack", "pile") and len(things) > 1 and not others
    return piling or "away" in words or (furniture and words[0] in ("set", "lay", "load", "dump"))


def _task_in(line: Line) -> Words:
    return tuple(word for word in without_courtesies(line.words) if word not in ".?")


def _open(words: Words, footing: Literal["offered", "agreed"], talk: Conversation) -> None:
    def begin(arguments: Arguments) -> None:
        talk.guidance = Guidance(call, arguments, talk.scene, talk.line, footing)
        if call.arguments:
            talk.scene = talk.scene.about(talk.scene.with_ids(sum(arguments[0], ())))
        if footing == "agreed":
            talk.say(f"Show me how to {call.text}. {_HOW}")
        else:
            talk.say(
                f"I do not know how to {call.text}; can you show me step by step "
                'and end with "that\'s it", or say it another way?'
            )

    if footing == "offered" and not (
        talk.study.learning and talk.study.asking and talk.bodies.arms
    ):
        raise LanguageError(f"I do not know how to {' '.join(words)}.")
    known = talk.knowledge.called(words, talk.scene)
    call = known[1] if known else first_call(words, talk.scene)
    check_teachable(call, talk)
    talk.last_moves = ()
    find_arguments(call, talk, begin)


@dataclass(frozen=True)
class WhichTask:
    """What is the task called?"""

    def answer(self, line: Line, talk: Conversation) -> bool:
        if is_no(line.words) or is_calling_off(line.words) or offer_to_show(line.words) is not None:
            return False
        if not (words := re.sub(r"^(?:(?:it is )?called |it is |how )?(?:to )?", "", line.gist)):
            return False
        _open(tuple(words.split()), "agreed", talk)
        return True


def _names_the_result(line: Line, talk: Conversation) -> bool:
    """After "make a tower", "that's a tower" ends the lesson and renames nothing."""
    said = re.fullmatch(r"(?:that|this|there) is (?:a|an|the|your) (\w+)", line.gist)
    return bool(
        said and talk.guidance and talk.guidance.told and said[1] in talk.guidance.call.phrase
    )


def _agree(task: Words, talk: Conversation) -> None:
    talk.check_learning()
    talk.check_arms()
    guidance = talk.guidance
    if talk.errands.open:
        raise LanguageError('Show me when I have finished, or say "stop" first.')
    if task:
        _open(task, "agreed", talk)
    elif {"something", "new"}.intersection(talk.line.words):
        talk.ask(_WHICH_TASK, WhichTask())
    elif guidance and (guidance.footing != "unaided" or not guidance.told):
        guidance.footing = "agreed"
        talk.say(f"Show me how to {guidance.call.text}. {_HOW}")
    elif (earlier := talk.previous).commands and not earlier.operators and _task_in(earlier):
        _open(_task_in(earlier), "agreed", talk)
    else:
        talk.ask(_WHICH_TASK, WhichTask())


def _is_lesson(guidance: Guidance | None) -> bool:
    return bool(guidance and (guidance.footing != "unaided" or guidance.told))


def _end(talk: Conversation) -> None:
    guidance = talk.guidance
    if not guidance or not _is_lesson(guidance):
        talk.say("All right")
    elif talk.errands.stuck:
        raise LanguageError('I have not finished the last step; help me, or say "never mind".')
    else:
        put_off([partial(conclude, guidance, talk)], talk)


def _doubt(guidance: Guidance, line: Line, talk: Conversation) -> bool:
    """A no to a task that was done unaided turns it into a further lesson."""
    if guidance.told or not talk.study.learning or not (is_no(line.words) or is_undo(line.words)):
        return False
    if talk.previous is not guidance.asked:
        return False
    guidance.footing, guidance.told, line.meaning = "agreed", 1, "no"
    if is_undo(line.words):
        _undo(guidance, line, talk)
    else:
        talk.say(f'Then show me how it should end up. {_HOW}; "undo that" puts things back first')
    return True


def _undo(guidance: Guidance, line: Line, talk: Conversation) -> None:
    """A bare no takes the step back too, so an "undo that" straight after it has nothing to add."""
    repeats = guidance.undoing is talk.previous and is_no(talk.previous.words)
    if repeats and not is_no(line.words):
        talk.say("I have undone it already. What is next?")
    elif not guidance.stages:
        talk.say("There is no step to undo")
    elif moves := guidance.way_back(talk.scene):
        guidance.undoing, talk.last_moves = line, ()
        talk.scene = talk.scene.about(move.thing for move in moves)
        talk.say(f"I take that step back, and {english.imperative(want_of(moves))}")
        orders.pursue([want_of(moves)], talk)
    else:
        guidance.stages.pop()
        talk.say("I will leave that step out")


def _correct(guidance: Guidance, line: Line, talk: Conversation) -> bool:
    """After "no, the red one", the wrong thing must not stay where it went."""
    change = correction(line.words)
    if not change or change.before or not change.marked or "?" in line.words:
        return False
    if not talk.last_moves or not guidance.stages:
        return False

    def amend(plan: orders.Plan) -> None:
        meant = {move.thing.id for moves in plan for move in moves}
        wrong = {move.thing.id for move in talk.last_moves} - meant
        back = tuple(m for m in guidance.way_back(talk.scene) if m.thing.id in wrong and m.target)
        if guidance.stages:
            guidance.stages[-1] = replace(guidance.stages[-1], line=talk.line)
        orders.carry_out((back, *plan) if back else plan, talk)

    line.corrects = True
    revise(change, talk, amend)
    return True
