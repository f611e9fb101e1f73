"""Where things were, where they go, and who moved them."""

from bisect import bisect_left

from sal_ros.innerese import Expr
from sal_ros.language import english
from sal_ros.memory.answers.deeds import deed, verb_of
from sal_ros.memory.answers.reply import Reply, dated
from sal_ros.memory.event import DEEDS, Event
from sal_ros.memory.life import Recollection
from sal_ros.memory.mind import Mind
from sal_ros.memory.narration import sentences, told, was
from sal_ros.memory.periods import ALWAYS, duration, when
from sal_ros.memory.query import Query, UnanswerableError, understand
from sal_ros.memory.whereabouts import stays

MOST_PLACES = 6


def where_is(query: Query, mind: Mind) -> Reply:
    thing, history = _history(query, mind)
    if sight := mind.artself.belief("physical", thing):
        return Reply(f"{english.noun(thing)} is {english.place(sight.about)}", [sight])
    lost = mind.life.recall(["lost"], thing=thing).last or history[-1]
    if (last := mind.life.recall(DEEDS, thing=thing).last) and last.about[0] == "give":
        return Reply(f"{told(last, query.speaker)} {when(last.stamp, query.now)}", [last])
    noun, place = english.noun(thing), english.place(lost.about)
    text = f"I do not see {noun} now; when I last saw it, it was {place}"
    return Reply(text, history[-1:])


def where_was(query: Query, mind: Mind) -> Reply:
    thing, history = _history(query, mind)
    if query.period is not ALWAYS:
        return _during(query, mind, history)
    if "first" in query.flags:
        first = history[0]
        return Reply(
            f"When I first saw it, {when(first.stamp, query.now)}, {was(first.about)}", [first]
        )
    if "deed" in query.parts:
        return _at_deed(query, mind, history)
    sight = mind.artself.belief("physical", thing)
    # A thing that is in a gripper, or out of view, "was" in its last resting place.
    at = len(history) - 1 - bool(sight and sight.about[2] == history[-1].about[2])
    if "before-that" in query.flags and mind.topic and mind.topic.number in history.numbers:
        at = bisect_left(history.numbers, mind.topic.number) - 1
        if at < 0:
            text = f"I do not know: {was(history[0].about)} when I first saw it"
            return Reply(text, history[:1])
    if at < 0:
        text = f"{was(history[0].about)}, and I have not seen it rest anywhere else"
        return Reply(text, history[:1])
    stay = history[at]
    if at == len(history) - 1:
        ending = "until I picked it up" if sight else "when I last saw it"
        return Reply(f"{was(stay.about)} {ending}", [stay])
    successor = history[at + 1]
    if successor.detail["cause"] == "me":
        return Reply(f"{was(stay.about)} until {_arrival(successor, query, 'it')}", [stay])
    put = ", where I had put it" if stay.detail["cause"] == "me" else ""
    return Reply(
        sentences(was(stay.about) + put, f"Then {_arrival(successor, query, 'it')}"), [stay]
    )


def was_there(query: Query, mind: Mind) -> Reply:
    """Whether the thing was ever, or in some period, in a place."""
    thing, history = _history(query, mind)
    noun, period = english.noun(thing), query.period
    if period is not ALWAYS:
        reply = _during(query, mind, history)
        there = any(stay.about[2] == query.to for stay in reply.evidence)
        return reply.saying(there, apart=True) if reply.evidence else reply
    if stay := history.only([trace.place == query.to for trace in history.traces]).last:
        text = f"I saw {noun} {english.place(stay.about)} {when(stay.stamp, query.now)}"
        return Reply(text, [stay]).saying(True)
    seen = english.listing(
        english.place(stay.about) for stay in history.latest("place")[-MOST_PLACES:]
    )
    return Reply(f"I have seen {noun} {seen}, but not there", history[-1:]).saying(False)


def since_when(query: Query, mind: Mind) -> Reply:
    thing, history = _history(query, mind)
    stay, sight = history[-1], mind.artself.belief("physical", thing)
    if not sight or sight.about[2] != stay.about[2] or query.to not in (None, stay.about[2]):
        return where_is(query, mind)
    span = duration(query.now - stay.stamp)
    if stay.detail["cause"] != "me":
        span = f"at least {span}"
    return Reply(f"{english.noun(thing)} has been {english.place(stay.about)} for {span}", [stay])


def trail(query: Query, mind: Mind) -> Reply:
    thing, history = _history(query, mind)
    visited = history[-MOST_PLACES:]
    places = ", then ".join(english.place(stay.about) for stay in visited)
    lately = "Lately " if len(history) > len(visited) else ""
    return Reply(f"{lately}{english.noun(thing)} has been {places}", visited)


def where_put(query: Query, mind: Mind) -> Reply:
    if verb_of(query):
        event = deed(query, mind)
        return Reply(dated(event, query), [event])
    thing, history = _history(query, mind)
    sight = mind.artself.belief("physical", thing)
    if sight and sight.about[2] == history[-1].about[2]:
        return who_moved(query, mind)
    return where_is(query, mind)


def who_moved(query: Query, mind: Mind) -> Reply:
    thing, _ = _history(query, mind)
    moves = _moves(query, mind)
    if not moves:
        return Reply(f"I have not seen {_moved(query)}")
    move = moves[0] if "first" in query.flags else moves[-1]
    unknown = "" if move.detail["cause"] == "me" else "; I do not know who moved it"
    return Reply(_arrival(move, query, english.noun(thing)) + unknown, [move])


def times_moved(query: Query, mind: Mind) -> Reply:
    moves = _moves(query, mind)
    if not moves:
        return Reply(f"Never: I have not seen {_moved(query)}")
    text = f"I have seen {_moved(query)} {english.times(len(moves))}"
    return Reply(text, moves[-1:], "I counted them in my journal")


def what_was_on(query: Query, mind: Mind) -> Reply:
    life, place = mind.life, english.noun(query.to or "")
    sights = life.recall(["saw"], place=query.to).latest("thing")
    if query.period is not ALWAYS:
        there = (_in_period(query, mind, stays(life, sight.things[0])) for sight in sights)
        sights = [
            next(s for s in run if s.about[2] == query.to)
            for run in there
            if any(s.about[2] == query.to for s in run)
        ]
    elif gone := [
        s for s in sights if s.about[1] not in mind.artself.beliefs("physical", query.to)
    ]:
        sights = gone
    if not sights:
        return Reply(f"I do not remember anything on {place}{query.period.words}")
    names = english.listing(english.noun(sight.about[1]) for sight in sights[-MOST_PLACES:])
    verb = "were" if sights[1:] else "was"
    return Reply(f"{names} {verb} {english.place(sights[-1].about)}{query.period.words}", sights)


def usual(query: Query, mind: Mind) -> Reply:
    thing, history = _history(query, mind)
    noun, favourites = english.noun(thing), usual_places(thing, mind)
    if not favourites:
        text = f"I have never put {noun} anywhere; I last saw it {english.place(history[-1].about)}"
        return Reply(text, history[-1:])
    placed = mind.life.recall(["placed"], thing=thing)
    count = placed.tally("place")[favourites[0].about[2]]
    places = english.listing((english.place(event.about) for event in favourites[-3:]), "or")
    if len(placed) == 1:
        text = f"I have put {noun} down only once, {places}"
    elif len(favourites) == 1:
        text = f"{noun} usually goes {places}: I put it there {count:,} of {len(placed):,} times"
    else:
        text = f"{noun} has no one usual place: I put it {places} {english.times(count)} each"
    return Reply(text, favourites, "I counted where I have put it")


def usually_on(query: Query, mind: Mind) -> Reply:
    placed = mind.life.recall(["placed"], place=query.to)
    if not placed:
        return Reply(f"I have never moved anything to {english.noun(query.to or '')}")
    ranked = placed.tally("thing").most_common(MOST_PLACES)
    counts = english.listing(
        f"{english.noun(thing)} {english.times(count)}" for thing, count in ranked
    )
    text = f"{english.place(placed[-1].about)} I have put {counts}"
    return Reply(text, placed[-1:], "I counted them in my journal")


def usual_places(thing: Expr, mind: Mind) -> list[Event]:
    """The last `placed` at each of the places where the thing was put most often."""
    placed = mind.life.recall(["placed"], thing=thing)
    tally = placed.tally("place")
    return [e for e in placed.latest("place") if tally[e.about[2]] == max(tally.values())]


def _history(query: Query, mind: Mind) -> tuple[Expr, Recollection]:
    thing = query.thing or ""
    if history := stays(mind.life, thing):
        return thing, history
    if footing := thing in mind.world.fixed and mind.world.footing(thing):
        raise UnanswerableError(f"{english.noun(thing)} is fixed on {english.noun(footing)}")
    if thing in mind.world.fixed:
        raise UnanswerableError(f"{english.noun(thing)} is fixed in its place")
    raise UnanswerableError(f"I do not remember {english.noun(thing)} resting anywhere")


def _moves(query: Query, mind: Mind) -> Recollection:
    _, history = _history(query, mind)
    stamps = mind.life.stamps(history.occurrences)
    kept = (query.period.start <= stamps) & (stamps < query.period.end)
    kept &= [query.to in (None, trace.place) for trace in history.traces]
    kept[0] = False
    return history.only(kept)


def _moved(query: Query) -> str:
    route = f" to {english.noun(query.to)}" if query.to else ""
    return f"{english.noun(query.thing or '')} moved{route}{query.period.words}"


def _arrival(stay: Event, query: Query, noun: str) -> str:
    """How the thing came to be there."""
    place, moment = english.place(stay.about), when(stay.stamp, query.now)
    if stay.detail["cause"] == "me":
        return f"I put {noun} {place} {moment}"
    restart = "when I was restarted " if stay.detail["cause"] == "restart" else ""
    return f"I found {noun} {place} {restart}{moment}"


def _in_period(query: Query, mind: Mind, history: Recollection) -> list[Event]:
    """The stays that began in the period, after any that the robot saw last into it."""
    life = mind.life
    lived = life.recall(("woke", "heard", "saw", "asked"), period=query.period)
    if not lived:
        return []
    stamps = life.stamps(history.occurrences)
    first, last = (int((stamps < edge).sum()) for edge in (query.period.start, query.period.end))
    found = history[max(0, first - 1) : last]
    if first and found:
        # What is found elsewhere on waking, or was out of view, was not seen to stay.
        moved = lived[0].kind == "woke" and any(
            stay.detail["cause"] == "restart"
            and life.recall(["woke"], before=stay.number).last == lived[0]
            for stay in found[1:2]
        )
        lost = life.recall(["saw", "lost"], thing=found[0].things[0], before=lived[0].number).last
        if moved or (lost and lost.kind == "lost"):
            found.pop(0)
    return found


def _during(query: Query, mind: Mind, history: Recollection) -> Reply:
    noun, found = english.noun(query.thing or ""), _in_period(query, mind, history)
    if not found:
        return Reply(f"I do not know: I did not see {noun}{query.period.words}")
    places = ", then ".join(english.place(stay.about) for stay in found[-MOST_PLACES:])
    skipped = "in other places and then " if len(found) > MOST_PLACES else ""
    return Reply(f"{query.period.words.strip()} {noun} was {skipped}{places}", found)


def _at_deed(query: Query, mind: Mind, history: Recollection) -> Reply:
    """Where it was just before or after some deed, which may be with another thing."""
    parts = tuple(query.parts["deed"])
    if not any(part[0] == "thing" for part in parts[1:]) and "do" not in parts:
        parts += (("thing", query.thing or ""),)
    event = deed(understand(parts, query.speaker, query.now, mind), mind)
    earlier = "before-deed" in query.flags
    moment = event.number
    if event.things == (query.thing,) and event.kind == "placed":
        if not earlier:
            return Reply(was(event.about), [event])
        pick = mind.life.recall(["picked"], thing=query.thing, before=moment).last
        moment = pick.number if pick else moment
    at = bisect_left(history.numbers, moment) - 1
    if at < 0:
        return Reply(f"I had not seen {english.noun(query.thing or '')} by then", [event])
    clause = f"{'before' if earlier else 'when'} {told(event, query.speaker)}"
    return Reply(f"{was(history[at].about)} {clause}", [history[at]])
