"""The social self: who is who, and what they think."""

from collections.abc import Collection

from sal_ros.innerese import name_of, spell
from sal_ros.language import english
from sal_ros.language.trips import in_sight
from sal_ros.memory.answers.encounters import last_sight
from sal_ros.memory.answers.reply import Reply, dated
from sal_ros.memory.event import REMARKS, SIGHTINGS
from sal_ros.memory.life import END
from sal_ros.memory.mind import Mind
from sal_ros.memory.narration import sentences, told, who
from sal_ros.memory.periods import when
from sal_ros.memory.query import Query

MOST_NAMED = 20


def who_am_i(query: Query, mind: Mind) -> Reply:
    if not query.speaker and len(faces := mind.company.people) == 1:
        confirm = ("i-am", tuple(spell(name_of(faces[0])).split()))
        return Reply(f"You look like {faces[0]}. Is that who you are?", confirm=confirm)
    if not query.speaker:
        return Reply('I do not know who you are; tell me with "I am" and your name')
    return Reply(
        f"You are {query.speaker}", mind.life.recall(["arrived"], person=query.speaker)[-1:]
    )


def thinks(query: Query, mind: Mind) -> Reply:
    """Where a thing is from a point of view, which may be nested."""
    thing, view = query.thing or "", tuple(filter(None, query.people))
    with mind.artself.viewpoint(view) as parting:
        believed = mind.artself.belief("physical", thing, view)
    noun = english.noun(thing)
    names = [who(person, query.speaker) if person else "you" for person in query.people]
    if parting is None:
        company = english.listing(dict.fromkeys(names))
        here = "here together" if len(set(view)) > 1 else "here"
        return Reply(f"I do not know: I have never had {company} {here}")
    if believed is None:
        return Reply(f"I do not know: {noun} was not in view when {names[-1]} last looked")
    chain = " ".join("you think" if name == "you" else f"{name} thinks" for name in names)
    text = f"{chain} {noun} is {english.place(believed.about)}"
    actual = mind.artself.belief("physical", thing)
    verdict = believed.about[2] == query.to if query.to else None
    text = Reply(text).saying(verdict).text
    if parting != END:
        leaving = mind.life.event(parting)
        moment = f"when {told(leaving, query.speaker)}" if leaving.person else "before my restart"
        text += f", where it was {moment}"
    if actual and actual.about[2] != believed.about[2]:
        text = sentences(text, f"It is really {english.place(actual.about)}")
    return Reply(text, [believed], verdict=verdict)


def regard(query: Query, mind: Mind) -> Reply:
    """What a person thinks of the robot."""
    name = who(query.person, query.speaker) if query.person else "you"
    latest = mind.artself.belief("social", "me", view=(query.person,))
    if latest is None:
        return Reply(f"I do not know: {name} {_have(name)} neither praised nor blamed me")
    balance, record = _remarks(query.person, name, mind)
    leaning = "good" if balance > 0 else "poor"
    verdict = f"a {leaning} opinion of me" if balance else "mixed feelings about me"
    return Reply(f"I think {name} {_have(name)} {verdict}, because {record}", [latest], record)


def opinion(query: Query, mind: Mind) -> Reply:
    """What the robot thinks of a person."""
    name = who(query.person, query.speaker) if query.person else "you"
    balance, record = _remarks(query.person, name, mind)
    if helped := len(mind.life.recall(["helped", "taught"], person=query.person)):
        taught = f"helped or taught me {english.times(helped)}"
        record = f"{record}, and {taught}" if record else f"{name} {_have(name)} {taught}"
    if not record:
        return Reply(
            f"I have no opinion yet: {name} {_have(name)} not praised, blamed or taught me"
        )
    verdict = f"I like {name}" if balance + helped > 0 else f"I find {name} hard to please"
    return Reply(f"{verdict}, because {record}", grounds=record)


def people(query: Query, mind: Mind) -> Reply:
    when_, talked = query.period.words, _among(["arrived", "heard", "left"], query, mind)
    if when_ and (sighted := _among(SIGHTINGS, query, mind)):
        unseen = [name for name in talked if name not in sighted]
        also = f", and talked with {english.listing(unseen)}" if unseen else ""
        return Reply(seen(query, mind) + also, grounds="I knew them by sight")
    if not talked and when_ and mind.bodies.see_people:
        return Reply(f"I saw nobody I know{when_}, and nobody has told me their name")
    if not talked:
        return Reply(f"Nobody has told me their name{when_}")
    verb = "I talked with" if when_ else "I know"
    return Reply(f"{verb} {english.listing(talked)}{when_}", grounds="they told me their names")


def seen(query: Query, mind: Mind) -> str:
    """Whom the humanoid recognised in the period, as a clause; empty for nobody."""
    names = _among(SIGHTINGS, query, mind)
    return f"I saw {english.listing(names)}{query.period.words}" if names else ""


def here(query: Query, mind: Mind) -> Reply:
    present = mind.artself.beliefs("social", "here")
    names = [who(str(person), query.speaker) for person in present]
    if not query.speaker:
        names.append("you")
    company = in_sight(mind.company, query.speaker)
    text = f"As far as I know, {english.listing(names)}"
    if company:
        text += f"; I see {company}"
    return Reply(text, grounds="nobody else has given a name and stayed")


def met(query: Query, mind: Mind) -> Reply:
    arrivals = mind.life.recall(["arrived"], person=query.person)
    latest = mind.artself.belief("social", query.person)
    if not (query.person and arrivals and latest):
        return Reply("I have no record of being introduced")
    name = who(query.person, query.speaker)
    first = f"I first met {name} {when(arrivals[0].stamp, query.now)}"
    last = dated(latest, query)
    if sight := last_sight(query, mind):
        texts = (first, sight.text) if "first" in query.flags else (sight.text, first)
        return Reply(sentences(*texts), sight.evidence)
    if query.period.words and mind.life.recall(SIGHTINGS, person=query.person):
        return Reply(sentences(f"I did not see {name}{query.period.words}", last), [latest])
    stayed = query.person != query.speaker and query.person in mind.artself.beliefs(
        "social", "here"
    )
    since = f"As far as I know, {name} is still here" if stayed else ""
    return Reply(sentences(first, "" if latest == arrivals[0] else last, since), [latest])


def _among(kinds: Collection[str], query: Query, mind: Mind) -> list[str]:
    """The people of such events in the period, as they are called to the speaker."""
    events = mind.life.recall(kinds, period=query.period).latest("person")
    return [who(event.person, query.speaker) for event in events if event.person][-MOST_NAMED:]


def _remarks(person: str, name: str, mind: Mind) -> tuple[float, str]:
    """The sum of the feelings that their remarks gave, and a clause that counts them."""
    remarks = mind.life.recall(REMARKS, person=person)
    tally = remarks.tally("kind")
    counts = [f"{kind} me {english.times(tally[kind])}" for kind in REMARKS if tally[kind]]
    balance = sum(feeling * count for feeling, count in remarks.tally("feeling").items())
    return balance, f"{name} {_have(name)} {english.listing(counts)}" if counts else ""


def _have(name: str) -> str:
    return "have" if name == "you" else "has"
