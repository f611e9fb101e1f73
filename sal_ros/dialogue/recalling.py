"""What is said about the robot itself, its past and its people goes to memory as a Question."""

from typing import Any

from sal_ros.dialogue.agenda import titles
from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.referents import which
from sal_ros.dialogue.script import Request, Script, confirmed
from sal_ros.innerese import Expr
from sal_ros.messages.dialogue import Question
from sal_ros.messages.memory import Answer
from sal_ros.messages.people import Introduced, Studied
from sal_ros.reply import RefusedError, Reply


def consult(question: Expr, talk: Conversation, is_order: bool = False) -> Script[Answer]:
    """Ask memory, and say its Answer. Raises RefusedError if an order is left without a goal."""
    talk.now.meaning = question
    asking = Question(question=question, after=tuple(talk.latest.values()))
    answer: Answer = yield Request(asking, Answer, Reply("memory-unanswered"))
    if answer.person is not None:
        talk.speaker = answer.person
    if about := [name for name in answer.about if name in talk.world]:
        talk.speak_of(about)
    told = Reply("told", text=answer.text, verdict=answer.verdict)
    if is_order and answer.content is None and question != ("again", "unspecified"):
        raise RefusedError.of(told)
    if answer.confirm is not None:
        if (yield from confirmed(told)):
            return (yield from consult(answer.confirm, talk))
    elif answer.text:
        yield told
    if question[0] in ("doing", "next") and (later := titles(talk.agenda.stages[1:])):
        yield Reply("after-that", tasks=later)
    if answer.person and talk.bodies.see_people:
        yield from _study(talk, answer.stamp)
    return answer


def resolved(question: Any, talk: Conversation) -> Script[Any]:
    """With the name of the thing in each `(thing SELECTOR)` that fits one. Raises Lapsed."""
    if not isinstance(question, tuple):
        return question
    if len(question) == 2 and question[0] == "thing":
        if not (things := talk.scope.select(question[1])):
            return question
        [thing] = yield from which(things, talk)
        talk.speak_of([thing])
        yield from talk.gesture("look", thing)
        return ("thing", thing)
    parts = []
    for part in question:
        parts.append((yield from resolved(part, talk)))
    return tuple(parts)


def _study(talk: Conversation, now: float) -> Script[None]:
    """Have the humanoid learn the looks of the speaker, who has just given their name."""
    person = talk.speaker
    talk.room.greeted[person] = now
    if talk.study.learning:
        studied = yield Request(Introduced(), Studied, None)
        if studied.refusal:
            yield Reply("looks-not-learned", why=studied.refusal)
        elif studied.first:
            yield Reply("looks-learned", person=person)
