"""Whom the humanoid sees and has seen, and where."""

from sal_ros.language.trips import in_sight
from sal_ros.memory.answers.reply import Reply
from sal_ros.memory.event import SIGHTINGS, Event
from sal_ros.memory.mind import Mind
from sal_ros.memory.narration import near, who
from sal_ros.memory.periods import ALWAYS, when
from sal_ros.memory.query import Query

_SEEN = "that is what my camera shows"


def company(query: Query, mind: Mind) -> Reply:
    """Who is in sight, or whether this person is."""
    if not mind.bodies.see_people:
        return Reply("I see no people; I know them only by what they say")
    text = f"I see {in_sight(mind.company, query.speaker) or 'nobody'}"
    there = query.person in mind.company.people
    certain = there or not (mind.company.strangers or mind.company.people)
    return Reply(text, grounds=_SEEN).saying(there if query.people and certain else None)


def where_met(query: Query, mind: Mind) -> Reply:
    """The first meeting, unless the question asks for the last sight."""
    if "last" in query.flags and (latest := last_sight(query, mind)):
        return latest
    name = who(query.person, query.speaker) if query.person else "you"
    sights = mind.life.recall(SIGHTINGS, person=query.person, period=query.period)
    if not (query.person and sights):
        return Reply(f"I do not remember seeing {name}{query.period.words}, so I cannot say where")
    first = sights[0]
    verb = "first met" if query.period is ALWAYS else "saw"
    return Reply(f"I {verb} {name} {_placed(first)} {when(first.stamp, query.now)}", [first])


def last_sight(query: Query, mind: Mind) -> Reply | None:
    """None if it has not seen the person in that period."""
    name = who(query.person, query.speaker)
    sight = mind.life.recall(SIGHTINGS, person=query.person, period=query.period).last
    if not (query.person and sight):
        return None
    if query.person in mind.company.people and query.period.end > query.now:
        return Reply(f"I can see {name} now{near(mind.located.place)}", [sight], _SEEN)
    place = near(sight.what and sight.about[1])
    return Reply(f"I last saw {name} {when(sight.stamp, query.now)}{place}", [sight])


def _placed(sight: Event) -> str:
    return near(sight.what and sight.about[1]).removeprefix(", ") or "in the open"
