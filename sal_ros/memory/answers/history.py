"""The experiential self: what it did, when, how often, and what came before and after."""

from dataclasses import replace
from itertools import groupby

from sal_ros.language import english
from sal_ros.language.words import words_of
from sal_ros.memory.answers import conversation, places, social, travels
from sal_ros.memory.answers.deeds import deed, deeds, never, phrase, request_for, verb_of
from sal_ros.memory.answers.reply import Reply, dated
from sal_ros.memory.event import DEEDS, ENDINGS, MISHAPS, REMARKS, TRIPS, Event
from sal_ros.memory.mind import Mind
from sal_ros.memory.narration import sentences, story, told
from sal_ros.memory.periods import ALWAYS, counted, duration, when
from sal_ros.memory.query import Query, UnanswerableError
from sal_ros.world.relations import is_lateral

MOST_TOLD = 6
MOST_STEPS = 24

_UNFINISHED = ("declined", "stopped")
_COMINGS = ("arrived", "left", "woke")
_NOTABLE = (
    *DEEDS,
    *MISHAPS,
    *_UNFINISHED,
    *REMARKS,
    *_COMINGS,
    "asked",
    "stuck",
    "helped",
    "taught",
    "walked",
)


def recap(query: Query, mind: Mind) -> Reply:
    if "before-that" in query.flags:
        return before(query, mind)
    life, period = mind.life, query.period
    found = life.recall((*DEEDS, *_UNFINISHED, "walked"), period=period)
    company = "" if query.flags & {"first", "last"} else social.seen(query, mind)
    if not found:
        return Reply(company or f"I do not remember doing anything{period.words or ' yet'}")
    if query.flags & {"first", "last"}:
        one = found[0 if "first" in query.flags else -1]
        task = life.episode(one.goal).of_kind(*DEEDS, *_UNFINISHED)[:] or [one]
        events = _without_passing_picks(task)[-MOST_STEPS:]
        more = 0
    else:
        events = _without_passing_picks(found[-3 * MOST_TOLD :])[-MOST_TOLD:]
        more = len(life.recall(["placed", "walked"], period=period, before=events[0].number))
    moments = [
        (moment, list(run)) for moment, run in groupby(events, lambda e: when(e.stamp, query.now))
    ]
    if len(moments) > 2 and query.period is not ALWAYS:
        moments = [(query.period.words.strip(), events)]
    texts = [f"{moment} {story(run, query.speaker)}" for moment, run in moments]
    rest = f"I made {counted(more, 'more move')} before that{query.period.words}" if more else ""
    return Reply(sentences(*texts, rest, company), events)


def replay(query: Query, mind: Mind) -> Reply:
    """One episode, in order."""
    event = deed(query, mind)
    steps = mind.life.episode(event.goal).of_kind(*_NOTABLE, "bidden", "gestured")[:]
    if not steps:
        return Reply("That was not part of any task of mine", [event])
    steps.sort(key=lambda step: (step.kind != "asked", step.stamp))
    more = counted(len(steps) - MOST_STEPS, "more step") if len(steps) > MOST_STEPS else ""
    text = story(steps[:MOST_STEPS], query.speaker)
    return Reply(sentences(text, more and f"There were {more}"), steps)


def at_what_time(query: Query, mind: Mind) -> Reply:
    if _by_anyone(query):
        return places.who_moved(query, mind)
    event = deed(query, mind)
    return Reply(dated(event, query), [event])


def how_often(query: Query, mind: Mind) -> Reply:
    if _by_anyone(query):
        return places.times_moved(query, mind)
    found = deeds(query, mind)
    if not found:
        return Reply(f"Never: {never(query, mind)}")
    done = f"{phrase(query)} {english.times(len(found))}"
    if "tasks" in query.flags:
        done = f"finished {counted(len(found), 'task')}"
    text = f"I have {done}{query.period.words}"
    return Reply(text, found[-1:], "I counted them in my journal")


def whether(query: Query, mind: Mind) -> Reply:
    if _by_anyone(query):
        reply = places.who_moved(query, mind)
        return reply.saying(bool(reply.evidence))
    if verb_of(query) in ("", "succeed") and query.period is ALWAYS:
        trip = travels.latest(replace(query, flags=frozenset()), mind)
        if not (event := trip or mind.artself.belief("experiential", "task")):
            return Reply("I have not finished any task yet")
        done = event.detail.get("status", event.kind) == "done"
        return Reply(told(event, query.speaker), [event]).saying(done)
    if event := deeds(query, mind).last:
        reply = Reply(dated(event, query), [event])
        return reply.saying(_bears_out(event, query, mind) or None)
    return Reply(never(query, mind)).saying(False)


def how_long(query: Query, mind: Mind) -> Reply:
    event = deed(query, mind)
    request = request_for(event, mind)
    ending = mind.life.episode(event.goal).of_kind(*ENDINGS, *TRIPS).last
    if not (request and ending):
        return Reply("I have no record of that task from its start to its end", [event])
    seconds = ending.stamp - request.stamp
    took = duration(seconds) if seconds >= 1 else "less than a second"
    return Reply(f"{told(ending, query.speaker)}; it took {took}", [ending])


def what_moved(query: Query, mind: Mind) -> Reply:
    found = deeds(replace(query, thing=None), mind)
    if not found:
        return Reply(never(query, mind))
    if query.flags & {"first", "last"}:
        return at_what_time(query, mind)
    events = found.latest("thing")
    return Reply(sentences(story(events[-MOST_TOLD:], query.speaker), _others(events)), events)


def after(query: Query, mind: Mind) -> Reply:
    event, preface = _anchor(query, mind)
    following = mind.life.recall(_NOTABLE, after=event.number)[:MOST_TOLD]
    # A drop is also a failed step, and a goal may be heard of after its first steps.
    stale = {"asked", "failed" if event.kind == "dropped" else ""}
    following = [e for e in following if e.goal != event.goal or e.kind not in stale][:3]
    clause = told(replace(event, detail={**event.detail, "reason": ""}), query.speaker)
    if not following:
        return Reply(sentences(preface, f"Nothing has happened since {clause}"), [event])
    return Reply(
        sentences(preface, f"After {clause}, {story(following, query.speaker)}"), following
    )


def before(query: Query, mind: Mind) -> Reply:
    if not verb_of(query) and mind.topic and mind.topic.kind in ("saw", "heard"):
        query = replace(query, flags=frozenset({"before-that"}))
        if mind.topic.kind == "heard":
            return conversation.asked(query, mind)
        return places.where_was(replace(query, thing=mind.topic.things[0]), mind)
    event, preface = _anchor(query, mind)
    start = event if event.kind in (*DEEDS, *MISHAPS) else request_for(event, mind) or event
    found = mind.life.recall((*DEEDS, *MISHAPS, *_UNFINISHED, "walked"), before=start.number)[
        -MOST_TOLD:
    ]
    # The pick is part of the same move.
    if (
        found
        and event.kind == "placed"
        and (found[-1].kind, found[-1].things) == ("picked", event.things)
    ):
        found.pop()
    if not found:
        return Reply(sentences(preface, "I do not remember doing anything before that"), [event])
    text = f"Before that, {told(found[-1], query.speaker)} {when(found[-1].stamp, query.now)}"
    return Reply(sentences(preface, text), found[-1:])


def _anchor(query: Query, mind: Mind) -> tuple[Event, str]:
    """The deed that is meant. People say "drop" for putting down too, so that is tried next."""
    if not verb_of(query) and mind.topic and mind.topic.kind == "walked":
        return mind.topic, ""
    try:
        return deed(query, mind), ""
    except UnanswerableError:
        put = replace(query, flags=query.flags - {"drop"} | {"place"})
        if verb_of(query) != "drop" or not query.thing or not deeds(put, mind):
            raise
        return deed(put, mind), never(query, mind)


def _bears_out(event: Event, query: Query, mind: Mind) -> bool:
    """Not where the question says more than was looked for: "did you put it back?"."""
    words = words_of(mind.line)
    ordered = "first" in query.flags or ("last" in query.flags and "last" in words)
    elsewise = is_lateral(event.about) and query.to and not query.relation
    return not (ordered or elsewise or "back" in words)


def _by_anyone(query: Query) -> bool:
    passive = query.flags & {"anyone", "somebody"}
    return bool(passive and query.thing and verb_of(query) == "move")


def _without_passing_picks(events: list[Event]) -> list[Event]:
    """A pick is worth telling only if the thing was not put down afterwards."""
    placed = {event.things: event.number for event in events if event.kind == "placed"}
    return [e for e in events if e.kind != "picked" or placed.get(e.things, 0) < e.number]


def _others(events: list[Event]) -> str:
    earlier = len(events) - MOST_TOLD
    return f"Earlier there were {counted(earlier, 'other thing')}" if earlier > 0 else ""
