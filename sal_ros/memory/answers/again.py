"""Requests that refer to the past: what is recalled becomes a goal, and a memory for SAL."""

from sal_ros.innerese import Expr, conjoin, conjuncts
from sal_ros.language import english
from sal_ros.language.english import is_gripper
from sal_ros.memory.answers import conversation
from sal_ros.memory.answers.places import usual_places
from sal_ros.memory.answers.reply import Reply
from sal_ros.memory.event import Event, placements
from sal_ros.memory.life import END
from sal_ros.memory.mind import Mind
from sal_ros.memory.narration import was
from sal_ros.memory.periods import ALWAYS
from sal_ros.memory.query import Query, UnanswerableError
from sal_ros.memory.whereabouts import stays


def back(query: Query, mind: Mind) -> Reply:
    if query.thing is None:
        raise UnanswerableError("I do not know which thing you mean")
    noun = english.noun(query.thing)
    if "home" in query.flags:
        homes = usual_places(query.thing, mind)
        if len(homes) != 1:
            raise UnanswerableError(f"I know of no one usual place for {noun}; tell me where")
        return _pursue(
            [homes[0].about], homes, mind, f"{noun} usually goes {english.place(homes[0].about)}"
        )
    if "origin" in query.flags:
        stay = _first_place(query.thing, mind.life.recall(["woke"])[-1].number, mind)
    else:
        stay = _former_place(query.thing, mind)
    if stay is None:
        raise UnanswerableError(f"I do not remember {noun} being anywhere else")
    return _pursue([_fact(stay, query.thing)], [stay], mind, f"{was(stay.about)} before")


def again(query: Query, mind: Mind) -> Reply:
    if "unspecified" in query.flags and conversation.last_was_sight(mind):
        return conversation.said(query, mind)
    requests = mind.life.recall(["asked"], period=query.period)
    if not requests:
        raise UnanswerableError(f"I do not remember any task{query.period.words} to do again")
    if query.period is not ALWAYS and len({event.what for event in requests[-50:]}) > 1:
        raise UnanswerableError(f"I did several things{query.period.words}; tell me which")
    request = requests[0] if "first" in query.flags else requests[-1]
    return _pursue(list(conjuncts(request.about)), [request], mind)


def _former_place(thing: Expr, mind: Mind) -> Event | None:
    for request in reversed(mind.artself.beliefs("mental", "wanted").values()):
        if thing in request.things:
            # It is on its way, so "back" is where it set out from.
            return stays(mind.life, thing, request.number).last
    history, sight = stays(mind.life, thing)[-2:], mind.artself.belief("physical", thing)
    if sight and is_gripper(sight.about[2]):
        return history[-1] if history else None
    return history[0] if len(history) == 2 else None


def _first_place(thing: Expr, woke: int, mind: Mind) -> Event | None:
    """Where the thing was when this run first saw it."""
    later = mind.life.recall(["saw"], thing=thing, after=woke)[:1]
    if later and (later[0].detail["cause"] == "restart" or not later[0].detail["from"]):
        return later[0]
    return stays(mind.life, thing, later[0].number if later else END).last


def _fact(stay: Event, thing: Expr) -> Expr:
    """The stay's fact, under the thing's present name."""
    return (stay.about[0], thing, stay.about[2])


def _pursue(facts: list[Expr], evidence: list[Event], mind: Mind, text: str = "") -> Reply:
    goal = conjoin(facts)
    for name in (name for pair in placements(goal) for name in pair if name):
        if name not in mind.world:
            missing = f"but I do not see {english.noun(name)} now"
            raise UnanswerableError(f"That would be to {english.imperative(goal)}, {missing}")
    memories = tuple(("remember", "i", fact) for fact in facts)
    return Reply(text, evidence, goal=goal, memories=memories)
