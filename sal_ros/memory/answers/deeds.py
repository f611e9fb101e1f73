"""Finding the deed that a question speaks of, such as "you moved the jug to the stool"."""

from itertools import pairwise

import numpy as np

from sal_ros.innerese import Expr, constituents
from sal_ros.language import english
from sal_ros.memory.answers import travels
from sal_ros.memory.event import DEEDS, MISHAPS, MOVES, TRIPS, Event
from sal_ros.memory.life import Recollection
from sal_ros.memory.mind import Mind
from sal_ros.memory.query import Query, UnanswerableError
from sal_ros.memory.whereabouts import stays
from sal_ros.world.handlings import handling_of

# For each verb of the grammar: the events that it means, and its past and gerund.
_VERBS = {
    "fail": ((*MISHAPS, "declined"), "failed", "failing"),
    "give-up": (("declined",), "given up", "giving up"),
    "mistakes": (MISHAPS, "made a mistake", "making a mistake"),
    "drop": (("dropped",), "dropped", "dropping"),
    "fall": (("dropped",), "dropped", "dropping"),
    "halt": (("stopped",), "been stopped", "being stopped"),
    "ask-for-help": (("stuck",), "asked for help", "asking for help"),
    "succeed": (("done",), "finished a task", "finishing a task"),
    "tasks": (("done",), "finished a task", "finishing a task"),
    "skill": (("used",), "", ""),
    "place": (("placed",), "put", "putting"),
    "pick": (("picked",), "picked up", "picking up"),
    "move": (("placed",), "moved", "moving"),
}
_TRANSITIVE = ("drop", "fall", "place", "pick", "move")
_TRIP_ENDS = {"fail": "failed", "halt": "stopped"}


def verb_of(query: Query) -> str:
    """The query's verb; empty where it says "do that", or nothing."""
    verb = next((verb for verb in _VERBS if verb in query.flags), "")
    # "Take it to the stool" and "drop it in the bin" are ways to put it there.
    return "place" if query.to and verb in ("pick", "drop") else verb


def deeds(query: Query, mind: Mind) -> Recollection:
    """Every time that it happened. Raises UnanswerableError if "that" means nothing yet."""
    life, verb = mind.life, verb_of(query)
    if not verb:
        trace = life.trace_of(that(query, mind))
        return life.recall([trace.kind], thing=trace.thing, place=trace.place, period=query.period)
    kinds, place = _VERBS[verb][0], query.to
    if query.origin and not query.to:
        kinds, place = ("picked",), query.origin
    found = life.recall(kinds, thing=query.thing, place=place, period=query.period)
    if verb == "skill":
        return found.only([event.about[0] == query.parts["skill"] for event in found])
    if query.relation:
        events = (life.event(int(number)) for number in life.numbers(found.occurrences))
        found = found.only([query.relation in constituents(event.about) for event in events])
    if verb in _TRIP_ENDS and not (query.thing or place):
        trips = life.recall(TRIPS, period=query.period)
        alike = trips.only([end.detail["status"] == _TRIP_ENDS[verb] for end in trips])
        found = Recollection(life, np.union1d(found.occurrences, alike.occurrences))
    if verb in ("fail", "mistakes"):
        return mishaps_in(found)
    if query.origin and query.to:
        picks = (life.recall(["picked"], thing=e.things[0], before=e.number).last for e in found)
        return found.only([bool(pick and pick.about[2] == query.origin) for pick in picks])
    if verb == "move" and not place:
        used = life.recall(["used"], thing=query.thing, period=query.period)
        handled = used.only([bool(handling_of(event.about)) for event in used])
        found = Recollection(life, np.union1d(found.occurrences, handled.occurrences))
    if not found and verb == "move" and not place:
        return life.recall(["picked"], thing=query.thing, period=query.period)
    return found


def mishaps_in(found: Recollection) -> Recollection:
    """Each mishap once: a drop is also recorded as the failure of its step."""
    steps: list[tuple[str, Expr]] = [
        ("", ""),
        *((trace.kind, trace.thing) for trace in found.traces),
    ]
    echoes = (a == ("dropped", b[1]) and b[0] == "failed" for a, b in pairwise(steps))
    return found.only([not echo for echo in echoes])


def deed(query: Query, mind: Mind) -> Event:
    """The one time that is meant: the last, or the first if so asked. Raises UnanswerableError."""
    if not verb_of(query):
        return that(query, mind)
    if not (found := deeds(query, mind)):
        raise UnanswerableError(never(query, mind))
    if "first" in query.flags:
        return found[0]
    if verb_of(query) == "move" and not (query.to or query.origin):
        # What is still in the gripper has been moved too.
        moves = mind.life.recall(MOVES, thing=query.thing, period=query.period)[-1:]
        return max([*moves, found[-1]], key=lambda event: event.number)
    return found[-1]


def that(query: Query, mind: Mind) -> Event:
    """What "do that" means, or the last deed with the thing. Raises UnanswerableError."""
    if query.thing:
        event = mind.life.recall(DEEDS, thing=query.thing, place=query.to).last
        if event is None:
            raise UnanswerableError(f"I do not remember moving {described(query)}")
        return event
    if mind.topic and query.kind in ("when", "after") and "do" not in query.flags:
        return mind.topic
    if (subject := travels.latest(query, mind) or mind.subject) is None:
        raise UnanswerableError("I have not done anything yet")
    return subject


def never(query: Query, mind: Mind) -> str:
    """That there is no such deed, and what there is that comes close."""
    verb = verb_of(query)
    text = f"I do not remember {phrase(query, gerund=True)}{query.period.words}"
    if verb == "drop" and query.thing:
        if placed := mind.life.recall(["placed"], thing=query.thing, period=query.period).last:
            text += f" by accident; I only {english.past(placed.about)}"
    elif verb == "move" and query.thing and not query.to:
        latest = stays(mind.life, query.thing)[1:][-1:]
        if latest and latest[0].detail["cause"] == "other":
            text += ", though I saw that it had been moved"
    return text


def phrase(query: Query, gerund: bool = False) -> str:
    """What follows "I have", or as a gerund "I remember": "moved the jug to the stool"."""
    verb = verb_of(query)
    if not verb:
        return "doing that" if gerund else "done that"
    if verb == "skill":
        thing = [english.noun(query.thing)] if query.thing else []
        return english.deed(query.parts["skill"], thing, english.GERUND if gerund else english.PAST)
    _, past, present = _VERBS["move" if query.to and verb == "place" else verb]
    words = present if gerund else past
    if verb in _TRANSITIVE:
        down = " down" if verb == "place" and not query.to else ""
        return f"{words} {described(query, gerund)}{down}"
    return f"{words} with {english.noun(query.thing)}" if query.thing else words


def described(query: Query, negative: bool = True) -> str:
    """The thing with its route: "the jug from the workbench to the stool"."""
    words = [english.noun(query.thing) if query.thing else "anything" if negative else "things"]
    if query.origin:
        words.append(f"from {english.noun(query.origin)}")
    if query.to:
        words.append(f"{english.preposition(query.relation or 'to')} {english.noun(query.to)}")
    return " ".join(words)


def request_for(event: Event, mind: Mind) -> Event | None:
    """The `asked` or `bidden` that began the event's episode."""
    return mind.life.episode(event.goal).of_kind("asked", "bidden").last


def choice_of(event: Event, mind: Mind) -> Event | None:
    """The `chose` behind a deed or mishap, or else the last before the event."""
    choices = mind.life.episode(event.goal).of_kind("chose")[:]
    own = (choice for choice in choices if choice.detail["id"] == event.detail.get("id"))
    earlier = (choice for choice in reversed(choices) if choice.stamp <= event.stamp)
    return next(own, None) or next(earlier, None)
