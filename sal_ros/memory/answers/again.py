"""Requests that refer to the past: what is recalled becomes a goal, and a memory for SAL."""

from sal_ros.innerese import Expr, conjoin, conjuncts
from sal_ros.language import english
from sal_ros.memory.answers import conversation
from sal_ros.memory.answers.places import usual_places
from sal_ros.memory.answers.reply import Reply
from sal_ros.memory.event import DEEDS, Event, is_gripper, placements
from sal_ros.memory.life import END
from sal_ros.memory.mind import Mind
from sal_ros.memory.narration import place_of, was
from sal_ros.memory.periods import ALWAYS
from sal_ros.memory.query import Query, UnanswerableError
from sal_ros.memory.whereabouts import stays


def back(query: Query, mind: Mind) -> Reply:
    if query.thing is None:
        woke = mind.life.recall(["woke"])[-1]
        firsts = (_first_place(thing.name, woke.number, mind) for thing in mind.scene.movable)
        return _restore([stay for stay in firsts if stay], mind)
    noun = english.noun(query.thing)
    if "home" in query.flags:
        homes = usual_places(query.thing, mind)
        if len(homes) != 1:
            raise UnanswerableError(f"I know of no one usual place for {noun}; tell me where")
        return _pursue(
            [homes[0].about], homes, mind, f"{noun} usually goes {place_of(homes[0].about)}"
        )
    if "origin" in query.flags:
        stay = _first_place(query.thing, mind.life.recall(["woke"])[-1].number, mind)
    else:
        stay = _former_place(query.thing, mind)
    if stay is None:
        raise UnanswerableError(f"I do not remember {noun} being anywhere else")
    return _pursue([_fact(stay, query.thing)], [stay], mind, f"{was(stay.about)} before")


def undo(_query: Query, mind: Mind) -> Reply:
    """Everything that the last task moved goes back to where that task found it."""
    latest = mind.life.recall(DEEDS, after=mind.life.recall(["woke"])[-1].number).last
    if latest is None:
        raise UnanswerableError("I have moved nothing since I was started")
    episode = mind.life.episode(latest.goal)
    moved = dict.fromkeys(trace.thing for trace in episode.traces if trace.kind in DEEDS)
    earlier = (stays(mind.life, thing, int(episode.numbers[0])).last for thing in moved)
    return _restore([stay for stay in earlier if stay], mind)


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


def _restore(earlier: list[Event], mind: Mind) -> Reply:
    facts = [stay.about for stay in earlier]
    if all(fact in mind.scene.facts for fact in facts):
        raise UnanswerableError("Everything is where it was already")
    return _pursue(facts, earlier, mind)


def _pursue(facts: list[Expr], evidence: list[Event], mind: Mind, text: str = "") -> Reply:
    goal = conjoin(facts)
    for name in (name for pair in placements(goal) for name in pair if name):
        if not mind.scene.named(name):
            missing = f"but I do not see {english.noun(name)} now"
            raise UnanswerableError(f"That would be to {english.imperative(goal)}, {missing}")
    memories = tuple(("remember", "i", fact) for fact in facts)
    return Reply(text, evidence, goal=goal, memories=memories)
