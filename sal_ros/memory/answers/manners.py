"""Statements: people come, go, praise, blame, and ask to be forgotten."""

from sal_ros.innerese import name_of
from sal_ros.language import english
from sal_ros.memory.answers.reply import Reply
from sal_ros.memory.appraisal import FEELINGS
from sal_ros.memory.erasure import names_of
from sal_ros.memory.event import Event
from sal_ros.memory.life import END
from sal_ros.memory.mind import Mind
from sal_ros.memory.narration import sentences, title
from sal_ros.memory.periods import ALWAYS
from sal_ros.memory.query import Query, known_as
from sal_ros.memory.whereabouts import last_sights

MOST_CHANGES = 8

_REMARKS = {
    "praise": ("praised", "Thank you"),
    "blame": ("blamed", "I am sorry"),
    "thanks": ("thanked", "You are welcome"),
}


def i_am(query: Query, mind: Mind) -> Reply:
    name = query.parts[""]
    known = known_as(mind.life, name)
    person = known or title(name, mind.line)
    renamed = "renaming" in query.flags and query.speaker and not known
    news = Event(
        query.now, "arrived", person=person, detail={"formerly": query.speaker} if renamed else {}
    )
    with mind.artself.viewpoint((person,)) as parting:
        changed = _changes(mind.artself.beliefs("physical", view=(person,)), mind)
    if parting in (None, END):
        text = f"Hello, {person}" if known else f"Nice to meet you, {person}"
    else:
        update = f"While you were away, {changed}" if changed else "Everything is as you left it"
        text = sentences(f"Welcome back, {person}", update)
    return Reply(
        text, grounds="I compared what you last saw with what I see", news=news, person=person
    )


def returned(query: Query, mind: Mind) -> Reply:
    """ "I am back", with no name."""
    if query.speaker:
        return hello(query, mind)
    left = mind.life.recall(["left"]).last
    if not (left and left.person):
        return Reply("Welcome back. What is your name?")
    name = name_of(left.person)
    confirm = ("i-am", (name,) if isinstance(name, str) else name)
    return Reply(f"Is that you, {left.person}?", [left], confirm=confirm)


def changes(query: Query, mind: Mind) -> Reply:
    left = mind.life.recall(["left"], person=query.person).last
    if query.period is not ALWAYS:
        start = mind.life.recall(["heard", "left"], period=query.period)[:1]
        since = start[0].number if start else END
        words = f"since {query.period.words.strip().removeprefix('since ')}"
    elif left:
        since, words = (
            left.number,
            f"since {query.person if query.person != query.speaker else 'you'} left",
        )
    else:
        woke = mind.life.recall(["woke"])[-1]
        first = mind.life.recall(["heard"], after=woke.number)[:1]
        since, words = (first[0].number if first else END), "since we began to talk"
    changed = _changes(last_sights(mind.life, since), mind)
    text = f"{words}, {changed}" if changed else f"Everything is where it was, {words}"
    return Reply(text, grounds="I compared what I saw then with what I see now")


def hello(query: Query, _mind: Mind) -> Reply:
    return Reply(f"Hello, {query.speaker}" if query.speaker else "Hello", grounds="you greeted me")


def goodbye(query: Query, _mind: Mind) -> Reply:
    """The speaker leaves, or tells that someone else does."""
    text = f"Goodbye, {query.person}" if query.person else "Goodbye"
    speaker = "" if query.person == query.speaker else None
    return Reply(text, news=Event(query.now, "left", person=query.person), person=speaker)


def remark(query: Query, mind: Mind) -> Reply:
    """Praise and blame colour the episode that they follow."""
    kind, text = _REMARKS[query.kind]
    task = mind.life.recall(["asked"], after=mind.life.recall(["woke"])[-1].number).last
    news = Event(query.now, kind, None, query.speaker, task.goal if task else "", FEELINGS[kind])
    return Reply(text, news=news)


def forget_me(query: Query, mind: Mind) -> Reply:
    if not query.speaker and mind.company.people:
        return Reply("I erase nobody on a look alone; tell me your name first, and I can forget it")
    if not query.speaker:
        return Reply("I do not know who you are; tell me your name first, and I can forget it")
    looks = " your looks," if query.speaker in mind.company.known else ""
    others = names_of(mind.life.journal, query.speaker)[:-1]
    also = f" and that of {english.listing(others)}" if others else ""
    text = (
        f"That erases your name{also},{looks} all that you said and all that you taught me, "
        f"{query.speaker}, and it cannot be undone. Shall I forget you?"
    )
    return Reply(text, confirm=("erase",))


def _changes(believed: dict, mind: Mind) -> str:
    """How the present differs from these sights, as a clause; empty if it does not."""
    actual = mind.artself.beliefs("physical")
    clauses = []
    for thing, sight in actual.items():
        noun = english.noun(thing)
        if thing not in believed:
            clauses.append(f"{noun} appeared {english.place(sight.about)}")
        elif (before := believed[thing].about[2]) != sight.about[2]:
            clauses.append(
                f"{noun} went from {english.noun(before)} to {english.noun(sight.about[2])}"
            )
    clauses += [
        f"{english.noun(thing)} went out of view" for thing in believed if thing not in actual
    ]
    if len(clauses) > MOST_CHANGES:
        clauses[MOST_CHANGES - 1 :] = [f"{len(clauses) - MOST_CHANGES + 1} other things changed"]
    return english.listing(clauses) if clauses else ""
