"""What asks for nothing that the robot knows: a remark, a prohibition, or a task to be shown."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NoReturn

from sal_ros.dialogue import forbidding
from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.script import Script
from sal_ros.innerese import conjuncts
from sal_ros.language.calls import MAX_WORDS
from sal_ros.language.intents import FRAGMENTS, Part
from sal_ros.language.lexicon import COMMON_VERBS, FORBIDDING, VERBS, without_courtesies
from sal_ros.language.tagging import CLASSES
from sal_ros.language.words import Words, unpunctuated
from sal_ros.reply import RefusedError, Reply
from sal_ros.world.naming import names_something
from sal_ros.world.things import Names

_REPHRASABLE = ("lost-at", "broken-off", "what-where", "no-command")


def unread(part: Part, talk: Conversation) -> Script[None]:
    if part.joint and talk.previous.meaning == "rule" and is_aside(part, talk):
        return  # "Keep it off the bench, I just cleaned that"
    talk.now.trouble = "unknown"
    words, subject = unpunctuated(without_courtesies(part.words)), subject_of(part, talk)
    if subject:
        talk.speak_of(subject)
    reserves = subject and FORBIDDING.first_in(part.words) and part.words[0] != "i"
    if reserves or may_forbid(part):
        yield from forbidding.doubt(part, talk)
    if subject:
        raise RefusedError("remark")
    reason = part.readings[0].parts[0] if part.kind == "unread" else Reply("no-command")
    is_known = not words or words[0] in talk.lexicon.labels or CLASSES.at(words) or VERBS.at(words)
    if part.kind in (*FRAGMENTS, "handle") and not is_known:
        reason = Reply("unknown-verb", words=words)
    if reason.kind == "unknown-verb" and _reports_an_order(words):
        raise RefusedError("reported", words=words)
    if reason.kind == "unknown-verb" or (part.kind == "unread" and reason.kind in _REPHRASABLE):
        talk.now.puzzle = words
    raise RefusedError.of(reason)


def is_teachable(words: Words, talk: Conversation) -> bool:
    """Whether an order with an unknown verb may be a task that the robot can be shown now."""
    return 0 < len(words) <= MAX_WORDS and not talk.agenda.active_goals


def refuse_all(puzzles: Sequence[Part], talk: Conversation) -> Script[NoReturn]:
    """For parts that stand in a line with others, of which nothing is then done."""
    for part in filter(may_forbid, puzzles):
        yield from forbidding.doubt(part, talk)
    talk.now.trouble, first = "unknown", puzzles[0]
    if first.kind == "unread":
        raise RefusedError.of(first.readings[0].parts[0])
    raise RefusedError("unread", words=first.words)


def is_aside(part: Part, talk: Conversation) -> bool:
    """Whether words that are not understood ask nothing, set no condition and name no thing."""
    named = any(names_something(word, talk.world) for word in part.words)
    if part.kind != "unread" or named or may_forbid(part):
        return part.is_courtesy
    reason, words = part.readings[0].parts[0].kind, without_courtesies(part.words)
    subjectless = reason == "unknown-question" and words[0] == "is" and "?" not in part.text
    return (
        reason == "no-command"
        or subjectless
        or (reason == "unknown-verb" and words[0].endswith("'s"))
    )


def may_forbid(part: Part) -> bool:
    return part.kind == "unread" and bool(part.readings[0].parts[1])


def subject_of(part: Part, talk: Conversation) -> Names:
    """What a remark is about; nothing for any other part."""
    said = [it for remark in part.of_kind("remark", "state")[:1] for it in remark.parts[:1]]
    selectors = [
        each for it in said for each in (it[1:] if it[0] == "things" else conjuncts(it)[0][1:2])
    ]
    return tuple(thing for selector in selectors for thing in talk.scope.select(selector))


def _reports_an_order(words: Words) -> bool:
    """As "Bob said put the cup in the bin" does."""
    objects = ("the", "it", "them", "up")
    return any(word in COMMON_VERBS and after in objects for word, after in pairwise(words[1:]))
