"""Questions for memory, some of which hold an order: "what if I asked you to pick it up?"."""

from typing import Any

from sal_ros.dialogue import undoing
from sal_ros.dialogue.choosing import choose
from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.planning import Plan
from sal_ros.dialogue.recalling import consult, resolved
from sal_ros.dialogue.script import Script
from sal_ros.innerese import Expr, conjoin
from sal_ros.language.intents import Part
from sal_ros.reply import RefusedError
from sal_ros.world.handlings import handling_of


def recall(part: Part, talk: Conversation) -> Script[None]:
    question = yield from _with_goals(part.of_kind(choose(part, talk))[0].parts[0], part, talk)
    yield from consult((yield from resolved(question, talk)), talk)


def _with_goals(question: Any, part: Part, talk: Conversation) -> Script[Expr]:
    """With the facts that each `(order ...)` would come to."""
    if question[:1] != ("order",):
        parts = []
        for each in question if isinstance(question, tuple) else ():
            parts.append((yield from _with_goals(each, part, talk)))
        return tuple(parts) or question
    steps = question[1][1:]
    if (first := steps[0][0]).kind in ("back", "again"):
        return first.meaning
    if first.kind == "undo":
        return ("order", conjoin(undoing.facts_of(talk)))
    plan = Plan(talk)
    for readings in steps:
        yield from plan.add(Part("", part.words, readings, follows_on=True))
    if not plan.facts or (plan.facts[1:] and any(map(handling_of, plan.facts))):
        raise RefusedError("cannot-imagine")
    return ("order", conjoin(plan.facts))
