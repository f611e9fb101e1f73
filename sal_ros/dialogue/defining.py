"""Definitions: "stash means put" is a wording, and "... means nothing is on it" is a task.

A meaning that the robot could already be told as a command is a wording. One that says how things
should end up is a task's goal.
"""

import re
from collections.abc import Callable

from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.keeping import Change, keep, wording_changes
from sal_ros.dialogue.line import Line
from sal_ros.innerese import Expr, conjuncts, constituents, spell
from sal_ros.language import LanguageError, descriptions, matches, readings, words_of
from sal_ros.language.bids import bids_in
from sal_ros.language.lessons import instruction
from sal_ros.language.questions.recognition import classify
from sal_ros.language.replies import is_never_mind, is_no, is_yes
from sal_ros.language.sentences import without_courtesies
from sal_ros.language.tagging import COMMON_VERBS
from sal_ros.messages.memory import Taught, Untaught
from sal_ros.teaching.calls import SLOT, Call, noun_phrases
from sal_ros.teaching.definitions import stated_goal
from sal_ros.teaching.tasks import Demonstration, Task, key_of
from sal_ros.teaching.telling import Teller
from sal_ros.wording import defined
from sal_ros.wording.safeguards import check_words
from sal_ros.wording.variants import variants

MAX_TASKS = 200

_WORTH = re.compile(r"(?:nothing|everything|a lot|(?:so )?much|little|the world) to (?:me|us|you)")
"""What a thing "means" to someone, which defines nothing."""


def define(line: Line, talk: Conversation) -> bool:
    if not (definition := definition_in(line.text)):
        return False
    phrase, meaning = definition
    if phrase.removeprefix("no , ").removeprefix("no ") in ("it", "that", "this"):
        if not (talk.guidance or talk.previous.puzzling):
            raise LanguageError(f'Say what it is that means that, as in "stow means {meaning}".')
        phrase = talk.guidance.call.text if talk.guidance else talk.previous.gist
    talk.check_learning()
    line.meaning = "definition"
    walks = bids_in(meaning, talk.scene.spelt)
    stated = None if walks else stated_goal(words_of(phrase), words_of(meaning))
    if stated and not (_is_plain(stated[1]) and _is_command(meaning, talk)):
        call, goal = stated
        check_teachable(call, talk)
        teller = teller_for(call, goal, lambda term: _is_container(term, call, talk))
        keep_task(call, goal, teller, (), talk, lambda text: talk.say(f"All right: {text}"))
    else:
        lesson = talk.knowledge.phrasebook.define(phrase, meaning, talk.speaker)
        changes: list[Change] = wording_changes(talk)
        if outdated := talk.knowledge.called(words_of(phrase), talk.scene):
            changes.append(Untaught(key=outdated[0].key))
        keep(changes, talk, lambda: talk.say(f"All right: {lesson.text}"))
    talk.guidance, talk.last_moves = None, ()
    return True


def definition_in(text: str) -> tuple[str, str] | None:
    """The phrase and its meaning, if the line is a definition."""
    found = defined(text) or instruction(words_of(text))
    return None if found and _WORTH.fullmatch(found[1]) else found


def reword(line: Line, talk: Conversation) -> bool:
    """Takes no line, but leaves it in the robot's own words for the utterances that follow."""
    line.wording = line.text
    knowledge = talk.knowledge

    def is_taught(text: str) -> bool:
        clause = without_courtesies(words_of(text))
        return bool(
            knowledge.phrasebook.rewrite(text).chain or knowledge.called(clause, talk.scene)
        )

    if knowledge.verbs and not is_taught(line.text):
        line.wording = next(filter(is_taught, variants(line.words, knowledge.verbs)), line.text)
    line.reword(knowledge.phrasebook.rewrite(line.wording).text)
    return False


def check_teachable(call: Call, talk: Conversation) -> None:
    """Raises LanguageError if a task of that name would hide something that must go on working."""
    knowledge, words, key = talk.knowledge, words_of(call.text), key_of(call.phrase)
    check_words(words, ("put",))
    if chain := knowledge.phrasebook.rewrite(call.text).chain:
        raise LanguageError(f"I have been taught that {chain[0].rule}; have me forget that first.")
    if key not in knowledge.tasks and _is_taken(call, talk):
        raise LanguageError(f'I need "{call.text}" to keep the meaning that it has.')
    if key in knowledge.unreadable:
        raise LanguageError(
            "I have a lesson for that which I cannot read; have me forget it first."
        )
    if len({key, *knowledge.tasks}) > MAX_TASKS:
        raise LanguageError(f"I keep at most {MAX_TASKS} tasks; have me forget one first.")


def teller_for(call: Call, goal: Expr, is_container: Callable[[Expr], bool]) -> Teller:
    places = (term for clause in conjuncts(goal) for term in clause[1:])
    return Teller(call.names, set(filter(is_container, places)))


def keep_task(
    call: Call,
    goal: Expr,
    teller: Teller,
    demonstrations: tuple[Demonstration, ...],
    talk: Conversation,
    then: Callable[[str], None],
) -> None:
    """`then` gets the lesson in English, once it is in the journal."""
    task = Task(phrase=call.phrase, joiner=call.joiner, goal=goal, demonstrations=demonstrations)
    text = f'"{call.text}" means that {teller.goal(goal)}'
    talk.knowledge.drafts.pop(task.key, None)
    keep([Taught(key=task.key, text=text, body=task.model_dump_json())], talk, lambda: then(text))


def _is_plain(goal: Expr) -> bool:
    """Whether the command grammar could say as much."""
    heads = {clause[0] for clause in conjuncts(goal)}
    return heads <= {"at", "beside", "holding"} and {"place", "matching"}.isdisjoint(
        constituents(goal)
    )


def _is_command(text: str, talk: Conversation) -> bool:
    try:
        return bool(readings(talk.knowledge.phrasebook.rewrite(text).text))
    except LanguageError:
        return False


def _is_taken(call: Call, talk: Conversation) -> bool:
    """A known verb is free where it has a noun of the task's own: "move the tower to the stool"."""
    text, words = call.text, words_of(call.text)
    slotted = all(call.phrase[start:end] == (SLOT,) for start, end in noun_phrases(call.phrase))
    if words[0] in ("help", "forget", "undo") or is_yes(words) or is_no(words):
        return True
    plain = slotted and words[0] in COMMON_VERBS and _is_command(text, talk)
    kind = classify(text, talk.scene.names)
    return plain or is_never_mind(words) or bool(kind and kind[0] in ("question", "statement"))


def _is_container(term: Expr, call: Call, talk: Conversation) -> bool:
    if term[0] == "slot":
        term = ("described", descriptions(call.arguments[int(spell(term[1]))][0])[0])
    return term[0] == "described" and any(it.container for it in matches(term[1], talk.scene))
