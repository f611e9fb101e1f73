"""Who asked for what, and who taught what."""

from dataclasses import replace

from sal_ros.innerese import spell
from sal_ros.language import english
from sal_ros.language.words import words_of
from sal_ros.memory.answers.deeds import choice_of, deed, described, request_for, verb_of
from sal_ros.memory.answers.reply import Reply, dated
from sal_ros.memory.event import DEEDS, Event, placements
from sal_ros.memory.mind import Mind
from sal_ros.memory.narration import sentences, task_of, told, who
from sal_ros.memory.periods import counted, when
from sal_ros.memory.query import Query, UnanswerableError

MOST_TOLD = 5

_EMPTY_WORDS = {"the", "a", "to", "word", "rule", "what", "that", "means", "about", "how", "it"}


def who_told(query: Query, mind: Mind) -> Reply:
    life = mind.life
    asked = life.recall(["asked"], thing=query.thing, place=query.to, period=query.period).last
    try:
        event = deed(query, mind)
    except UnanswerableError:
        if not (query.thing and asked):
            raise
        event = asked
    if query.thing and asked and asked.number > event.number and "first" not in query.flags:
        event = asked
    source = request_for(event, mind)
    choice = choice_of(event, mind) if event.kind in DEEDS else None
    if choice and choice.detail["told"]:
        source = replace(choice, kind="helped")
    if source is None:
        return Reply("I have no record of anyone asking for that", [event])
    text = dated(source, query)
    own_idea = bool(query.thing) and query.thing not in source.things
    if own_idea:
        step = f"move {english.noun(query.thing or '')}"
        step = english.imperative(event.about) if event.kind == "used" else step
        text = f"nobody told me to; I chose to {step} when {text}"
    verdict = not own_idea and source.person == query.person if query.people else None
    text = Reply(text).saying(verdict).text
    unnamed = "" if source.person else "I do not know by whom"
    # With the teller as its person, the deed says who "she" is in the next question.
    return Reply(sentences(text, unnamed), [replace(event, person=source.person)], verdict=verdict)


def who_taught(query: Query, mind: Mind) -> Reply:
    life = mind.life
    helps = life.recall(["helped"], thing=query.thing, place=query.to)[-MOST_TOLD:]
    lessons = sorted([*mind.syllabus.taught, *(e for e in helps if e.what)], key=lambda e: e.number)
    if verb_of(query) == "pick":
        lessons = [e for e in lessons if e.about[:1] != ("place",)]
    if "topic" in query.parts or query.thing:
        wanted = set(spell(query.parts.get("topic") or query.thing or "").split()) - _EMPTY_WORDS
        lessons = [e for e in lessons if wanted <= set(words_of(told(e, "")))]
    elif "rule" in words_of(mind.line):
        lessons = [e for e in lessons if e.detail.get("key", "").startswith("rule:")]
    elif not verb_of(query):
        lessons = _lessons_behind(lessons, mind)
    if not lessons:
        return Reply("I have no record of anyone teaching me that")
    lesson = lessons[-1]
    text = f"{when(lesson.stamp, query.now)} {told(lesson, query.speaker)}"
    return Reply(sentences(text, "" if lesson.person else "I do not know their name"), [lesson])


def lessons(query: Query, mind: Mind) -> Reply:
    helps = mind.life.recall(["helped"], person=query.person if query.people else None)
    found = [e for e in mind.syllabus.taught if not query.people or e.person == query.person]
    found = sorted([*found, *(e for e in helps[-MOST_TOLD:] if e.what)], key=lambda e: e.number)
    if not found:
        teacher = who(query.person, query.speaker) if query.people and query.person else "anyone"
        return Reply(f"I have no record of {teacher} teaching me anything")
    return Reply(sentences(*(told(e, query.speaker) for e in found[-MOST_TOLD:])), found)


def requests(query: Query, mind: Mind) -> Reply:
    person = query.person if query.people else None
    found = mind.life.recall(
        ["asked", "bidden"], thing=query.thing, place=query.to, person=person, period=query.period
    )
    asker = who(person, query.speaker) if person else "anyone"
    task = (
        f"move {described(query)}" if query.thing else "do anything" if not found else "do things"
    )
    if not found:
        return Reply(f"I do not remember {asker} asking me to {task}{query.period.words}")
    if "count" in query.flags:
        asking = f"{asker} asked me" if person else "I was asked"
        return Reply(
            f"{asking} to {task} {english.times(len(found))}{query.period.words}", found[-1:]
        )
    if query.flags & {"first", "last"}:
        events, more = [found[0 if "first" in query.flags else -1]], 0
    else:
        events, more = found[-MOST_TOLD:], max(0, len(found) - MOST_TOLD)
    text = told(events[0], query.speaker)
    for event in events[1:]:
        same = event.person == events[0].person and person is not None
        clause = f"to {task_of(event, query.speaker)}" if same else told(event, query.speaker)
        text += f", then {clause}"
    rest = f"There were {counted(more, 'earlier request')}" if more else ""
    return Reply(sentences(text, rest), events)


def _lessons_behind(lessons: list[Event], mind: Mind) -> list[Event]:
    """Those that "that" may mean: the one just spoken of or used, or help with the last task."""
    if mind.topic and mind.topic in lessons:
        return [mind.topic]
    subject = mind.subject
    lines = mind.life.recall(["heard"])[-2:-1]
    used = {word for line in lines for word in words_of(line.text)} - _EMPTY_WORDS
    quoted = [e for e in lessons if e.kind == "taught" and used & set(words_of(e.text)[:1])]
    listed = any(line.expression("meaning") in ("lessons", "rules") for line in lines)
    if quoted or listed or subject is None:
        return quoted or lessons
    if barring := [lesson for lesson in lessons if lesson.text and lesson.text in subject.reason]:
        return barring
    episode = mind.life.episode(subject.goal)
    steps = {(t.thing, t.place) for t in episode.traces if t.kind == "chose"}
    return [
        lesson
        for lesson in lessons
        if lesson.number > subject.number or (lesson.what and steps & set(placements(lesson.what)))
    ]
