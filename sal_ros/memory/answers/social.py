"""The social self: who is who, what they asked and taught, and what they think."""

from dataclasses import replace

from sal_ros.innerese import spell
from sal_ros.language import english, words_of
from sal_ros.memory.answers.deeds import choice_of, deed, request_for, verb_of
from sal_ros.memory.answers.reply import Reply
from sal_ros.memory.event import REMARKS, Event, placements
from sal_ros.memory.life import END
from sal_ros.memory.mind import Mind
from sal_ros.memory.narration import place_of, sentences, times, told, who
from sal_ros.memory.periods import counted, when
from sal_ros.memory.query import Query, UnanswerableError

MOST_TOLD = 5

_EMPTY_WORDS = {"the", "a", "to", "word", "rule", "what", "that", "means", "about", "how", "it"}


def who_am_i(query: Query, mind: Mind) -> Reply:
    if not query.speaker:
        return Reply('I do not know who you are; tell me with "I am" and your name')
    return Reply(
        f"You are {query.speaker}", mind.life.recall(["arrived"], person=query.speaker)[-1:]
    )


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
    request = request_for(event, mind)
    choice = choice_of(event, mind) if event.kind in ("picked", "placed") else None
    if choice and choice.detail["told"]:
        source, text = choice, told(replace(choice, kind="helped"), query.speaker)
    elif request is None:
        return Reply("I have no record of anyone asking for that", [event])
    else:
        source, text = request, told(request, query.speaker)
        if query.thing and query.thing not in request.things:
            noun = english.noun(query.thing)
            text = f"nobody told me to; I chose to move {noun} when {text}"
    if query.people:
        text = (
            f"{'Yes' if source.person == query.person and 'nobody' not in text else 'No'}, {text}"
        )
    unnamed = "" if source.person else "I do not know by whom"
    return Reply(
        sentences(f"{text} {when(source.stamp, query.now)}", unnamed),
        [replace(event, person=source.person)],
    )


def who_taught(query: Query, mind: Mind) -> Reply:
    life = mind.life
    helps = life.recall(["helped"], thing=query.thing, place=query.to)[-MOST_TOLD:]
    lessons = sorted([*mind.syllabus.taught, *(e for e in helps if e.what)], key=lambda e: e.number)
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
    found = mind.life.recall(["asked"], person=person, period=query.period)
    if not found:
        asker = who(person, query.speaker) if person else "anyone"
        return Reply(f"I do not remember {asker} asking me to do anything{query.period.words}")
    events = (
        found[:1]
        if "first" in query.flags
        else found[-1 if "last" in query.flags else -MOST_TOLD :]
    )
    more = 0 if query.flags & {"first", "last"} else len(found) - len(events)
    text = told(events[0], query.speaker)
    for event in events[1:]:
        same = event.person == events[0].person and person is not None
        clause = f"to {english.imperative(event.about)}" if same else told(event, query.speaker)
        text += f", then {clause}"
    return Reply(
        sentences(text, f"There were {counted(more, 'earlier request')}" * bool(more)), events
    )


def thinks(query: Query, mind: Mind) -> Reply:
    """Where a thing is from a point of view, which may be nested."""
    thing, view = query.thing or "", tuple(filter(None, query.people))
    with mind.artself.viewpoint(view) as parting:
        believed = mind.artself.belief("physical", thing, view)
    noun = english.noun(thing)
    names = [who(person, query.speaker) if person else "you" for person in query.people]
    if parting is None:
        together = (
            f"{english.listing(dict.fromkeys(names))} here{' together' * (len(set(view)) > 1)}"
        )
        return Reply(f"I do not know: I have never had {together}")
    if believed is None:
        return Reply(f"I do not know: {noun} was not in view when {names[-1]} last looked")
    chain = " ".join(f"{name} think{'s' * (name != 'you')}" for name in names)
    text = f"{chain} {noun} is {place_of(believed.about)}"
    actual = mind.artself.belief("physical", thing)
    if query.to:
        text = f"{'Yes' if believed.about[2] == query.to else 'No'}, {text}"
    if parting != END:
        leaving = mind.life.journal.event(parting)
        moment = f"when {told(leaving, query.speaker)}" if leaving.person else "before my restart"
        text += f", where it was {moment}"
    if actual and actual.about[2] != believed.about[2]:
        return Reply(sentences(text, f"It is really {place_of(actual.about)}"), [believed])
    return Reply(text, [believed])


def regard(query: Query, mind: Mind) -> Reply:
    """What a person thinks of the robot."""
    name = who(query.person, query.speaker) if query.person else "you"
    latest = mind.artself.belief("social", "me", view=(query.person,))
    if latest is None:
        return Reply(f"I do not know: {name} {_have(name)} neither praised nor blamed me")
    balance, record = _remarks(query.person, name, mind)
    verdict = (
        "mixed feelings about me"
        if not balance
        else f"a {'good' if balance > 0 else 'poor'} opinion of me"
    )
    return Reply(f"I think {name} {_have(name)} {verdict}, because {record}", [latest], record)


def opinion(query: Query, mind: Mind) -> Reply:
    """What the robot thinks of a person."""
    name = who(query.person, query.speaker) if query.person else "you"
    balance, record = _remarks(query.person, name, mind)
    if helped := len(mind.life.recall(["helped", "taught"], person=query.person)):
        taught = f"helped or taught me {times(helped)}"
        record = f"{record}, and {taught}" if record else f"{name} {_have(name)} {taught}"
    if not record:
        return Reply(
            f"I have no opinion yet: {name} {_have(name)} not praised, blamed or taught me"
        )
    verdict = f"I like {name}" if balance + helped > 0 else f"I find {name} hard to please"
    return Reply(f"{verdict}, because {record}", grounds=record)


def people(query: Query, mind: Mind) -> Reply:
    seen = mind.life.recall(["arrived", "heard", "left"], period=query.period).latest("person")
    seen = [event for event in seen if event.person]
    if not seen:
        return Reply(f"Nobody has told me their name{query.period.words}")
    names = english.listing(who(event.person, query.speaker) for event in seen[-20:])
    verb = "I talked with" if query.period.words else "I know"
    return Reply(f"{verb} {names}{query.period.words}", grounds="they told me their names")


def here(query: Query, mind: Mind) -> Reply:
    present = mind.artself.beliefs("social", "here")
    names = [who(str(person), query.speaker) for person in present]
    names += ["you"] * (not query.speaker)
    return Reply(
        f"As far as I know, {english.listing(names)}",
        grounds="nobody else has given a name and stayed",
    )


def met(query: Query, mind: Mind) -> Reply:
    arrivals = mind.life.recall(["arrived"], person=query.person)
    latest = mind.artself.belief("social", query.person)
    if not (query.person and arrivals and latest):
        return Reply("I have no record of being introduced")
    name = who(query.person, query.speaker)
    first = f"I first met {name} {when(arrivals[0].stamp, query.now)}"
    last = (
        ""
        if latest == arrivals[0]
        else f"{told(latest, query.speaker)} {when(latest.stamp, query.now)}"
    )
    return Reply(sentences(first, last), [latest])


def _lessons_behind(lessons: list[Event], mind: Mind) -> list[Event]:
    """Those that "that" may mean: the one just spoken of or used, or help with the last task."""
    if mind.topic and mind.topic in lessons:
        return [mind.topic]
    subject = mind.subject
    lines = mind.life.recall(["heard"])[-2:-1]
    used = {word for line in lines for word in words_of(line.text)} - _EMPTY_WORDS
    quoted = [e for e in lessons if e.kind == "taught" and used & set(words_of(e.text)[:1])]
    if quoted or subject is None:
        return quoted or lessons
    episode = mind.life.episode(subject.goal)
    steps = {(t.thing, t.place) for t in episode.traces if t.kind == "chose"}
    return [
        lesson
        for lesson in lessons
        if lesson.number > subject.number or (lesson.what and steps & set(placements(lesson.what)))
    ]


def _remarks(person: str, name: str, mind: Mind) -> tuple[float, str]:
    """The sum of the feelings that their remarks gave, and a clause that counts them."""
    remarks = mind.life.recall(REMARKS, person=person)
    tally = remarks.tally("kind")
    counts = [f"{kind} me {times(tally[kind])}" for kind in REMARKS if tally[kind]]
    balance = sum(feeling * count for feeling, count in remarks.tally("feeling").items())
    return balance, f"{name} {_have(name)} {english.listing(counts)}" if counts else ""


def _have(name: str) -> str:
    return "have" if name == "you" else "has"
