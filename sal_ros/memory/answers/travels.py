"""The humanoid's self: where it is, where it has been, and what it was last asked for."""

from itertools import groupby

import numpy as np

from sal_ros.language import english
from sal_ros.language.english import GERUND
from sal_ros.language.trips import metres, place_name
from sal_ros.memory.answers.reply import Reply, dated
from sal_ros.memory.event import DEEDS, ENDINGS, TRIPS, Event
from sal_ros.memory.mind import Mind
from sal_ros.memory.narration import sentences, told, trip, who
from sal_ros.memory.periods import counted
from sal_ros.memory.query import Query, UnanswerableError
from sal_ros.memory.travel_log import WALKS

MOST_PLACES = 8

_SENSED = "that is where my odometry puts me"
_ASKED_ABOUT = {
    "turning": (("turn",), "turn"),
    "explore": (("explore",), "explore"),
    "coming": (("go",), "come"),
}
"""For each flag of "why did you ...?": the commands' verbs that it means, and its English."""


def whereabouts(query: Query, mind: Mind) -> Reply:
    _check_legs(mind)
    if place := mind.located.place:
        reply = Reply(f"I am by {place_name(place)}", grounds=_SENSED)
        return reply.saying(query.thing == place if query.thing else None)
    last = mind.life.recall(["visited"], after=mind.life.recall(["woke"])[-1].number).last
    since = f"; {dated(last, query)}" if last else ""
    return Reply(f"I am in the open, by no place that I know{since}", grounds=_SENSED)


def destinations(_query: Query, mind: Mind) -> Reply:
    _check_legs(mind)
    places = english.listing([*map(place_name, mind.located.places), "anyone I can see"], "or")
    return Reply(f"I can go to {places}", grounds="those are the places that I was given")


def travels(query: Query, mind: Mind) -> Reply:
    life, period = mind.life, query.period
    visits = life.recall(["visited"], period=period)
    walks = life.recall(["walked"], period=period)
    if "explore" in query.flags:
        walks = walks.only([walk.detail["verb"] == "explore" for walk in walks])
        visits = visits.only(np.zeros(len(visits), bool))
    if not (visits or walks):
        _check_legs(mind)
        going = "exploring" if "explore" in query.flags else "going anywhere"
        return Reply(f"I do not remember {going}{period.words or ' yet'}")
    if query.flags & {"first", "last"} or not visits:
        event = (walks or visits)[0 if "first" in query.flags else -1]
        return Reply(dated(event, query), [event])
    recent = visits[-MOST_PLACES:]
    route = ", then ".join(place_name(p) for p, _ in groupby(visit.about[1] for visit in recent))
    earlier = len(visits) - len(recent)
    more = f"I came by {counted(earlier, 'more place')} before that" if earlier else ""
    return Reply(sentences(f"{period.words.strip()} I went by {route}".strip(), more), recent)


def been(query: Query, mind: Mind) -> Reply:
    """Whether, when and how often it has gone to a place."""
    place = query.to or query.thing or ""
    life, period = mind.life, query.period
    if visits := life.recall(["visited"], place=place, period=period):
        event = visits[0 if "first" in query.flags else -1]
        count = f"I have been there {english.times(len(visits))}{period.words}"
        return Reply(sentences(dated(event, query), count if len(visits) > 1 else ""), [event])
    if walk := life.recall(["walked"], place=place, period=period).last:
        return Reply(dated(walk, query), [walk])
    _check_legs(mind)
    return Reply(f"I do not remember going to {place_name(place)}{period.words}")


def how_far(query: Query, mind: Mind) -> Reply:
    walks = mind.life.recall(["walked"], period=query.period)
    events = walks[-1:] if "last" in query.flags else walks[:]
    if not (distance := sum(event.detail["distance"] for event in events)):
        _check_legs(mind)
        return Reply(f"I do not remember walking{query.period.words or ' yet'}")
    span = " that time" if "last" in query.flags else query.period.words or " in all"
    return Reply(f"I walked {metres(distance)}{span}", events[-1:], "I added up my odometry")


def under_way(query: Query, mind: Mind) -> Reply | None:
    """What the humanoid is doing, if anything."""
    request = mind.life.recall(["bidden"], after=mind.life.recall(["woke"])[-1].number).last
    if not request or mind.life.episode(request.goal).of_kind(*TRIPS):
        return None
    text = f"I am {trip(request, GERUND, query.speaker)}"
    text += f", because {who(request.person, query.speaker)} asked" if request.person else ""
    return Reply(text, [request], told(request, query.speaker))


def reason(query: Query, mind: Mind) -> Reply | None:
    """Why or why not, if the question names no deed of the arms and the humanoid acted last."""
    event = latest(query, mind)
    return account(event, query, mind) if event else None


def latest(query: Query, mind: Mind) -> Event | None:
    """The humanoid's last command or its end, if that is what "that" means."""
    if mind.topic and mind.topic.things:
        return None
    if query.thing or not query.flags <= {"halt", "do", "fail", "give-up", "last"}:
        return None
    event = mind.life.recall(("bidden", *TRIPS, "asked", "stuck", *DEEDS, *ENDINGS)).last
    return event if event and event.kind in ("bidden", *TRIPS) else None


def why_went(query: Query, mind: Mind) -> Reply:
    place = query.to or query.thing
    trips = mind.life.recall(("bidden", *TRIPS), place=place, period=query.period)
    verbs, deed = next(
        (meant for flag, meant in _ASKED_ABOUT.items() if flag in query.flags),
        (WALKS, f"go to {place_name(place)}" if place else "go anywhere"),
    )
    for event in reversed(trips):
        to_someone = event.detail["whom"] is not None
        if event.detail["verb"] in verbs and (to_someone or "coming" not in query.flags):
            return account(event, query, mind)
    _check_legs(mind)
    return Reply(f"Nobody has asked me to {deed}")


def account(event: Event, query: Query, mind: Mind) -> Reply:
    request = mind.life.episode(event.goal).of_kind("bidden").last or event
    if event.kind == "bidden" or event.detail["status"] == "done":
        return Reply(f"Because {told(request, query.speaker)}", [event])
    return Reply(f"{told(request, query.speaker)}, but {told(event, query.speaker)}", [event])


def _check_legs(mind: Mind) -> None:
    if not mind.bodies.humanoid:
        raise UnanswerableError("I stay where my arms are fixed, and have no body that walks")
