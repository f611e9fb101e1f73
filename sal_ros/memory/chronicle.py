"""The robot's life in brief, for the console, which has no journal of its own."""

from collections.abc import Iterator

import numpy as np

from sal_ros.language import english
from sal_ros.memory.event import DEEDS, ENDINGS, MISHAPS, Event
from sal_ros.memory.life import Life
from sal_ros.memory.mind import Mind
from sal_ros.memory.narration import told, trip
from sal_ros.messages.chronicle import Acquaintance, Chronicle, Episode, Remark, Stretch

REMARKS = 100
EPISODES = 30
DEEDS_AN_EPISODE = 20
PEOPLE = 30
STRETCHES = 16


def chronicle(mind: Mind) -> Chronicle:
    """Raises JournalError."""
    life, taught = mind.life, mind.syllabus.taught
    woke, naming = life.recall(["woke"]).last, mind.artself.belief("identity", "name")
    talk = life.recall(["heard", "said"], after=woke.number if woke else 0)[-REMARKS:]
    endings = life.recall([*ENDINGS, "walked"])
    return Chronicle(
        name=naming.text if naming else "",
        talk=tuple(
            Remark(stamp=e.stamp, text=e.text, own=e.kind == "said", person=e.person) for e in talk
        ),
        episodes=tuple(_episode(ending, life) for ending in endings[-EPISODES:]),
        people=tuple(_people(life, taught)),
        stretches=tuple(_stretches(life)),
    )


def _episode(ending: Event, life: Life) -> Episode:
    events = life.episode(ending.goal)
    start = events.of_kind("asked", "bidden").last or ending
    picture, walked = events.of_kind("pictured").last, ending.kind == "walked"
    task = trip(ending, english.IMPERATIVE, "") if walked else english.imperative(ending.about)
    deeds = events.of_kind(*DEEDS, *MISHAPS, "helped")[-DEEDS_AN_EPISODE:]
    return Episode(
        stamp=ending.stamp,
        seconds=max(0.0, ending.stamp - start.stamp),
        task=task,
        person=start.person,
        ending=ending.detail["status"],
        reason=ending.reason,
        deeds=tuple(told(deed, listener="") for deed in deeds),
        requests=len(events.of_kind("stuck")),
        jpeg=picture.detail["jpeg"] if picture else "",
    )


def _people(life: Life, taught: list[Event]) -> Iterator[Acquaintance]:
    latest = [event for event in life.recall(["arrived", "heard"]).latest("person") if event.person]
    for event in latest[-PEOPLE:]:
        yield Acquaintance(
            name=event.person,
            last_heard=event.stamp,
            tasks=len(life.recall(["asked"], person=event.person)),
            lessons=sum(lesson.person == event.person for lesson in taught),
        )


def _stretches(life: Life) -> Iterator[Stretch]:
    """Every task so far, in runs of equal length, each with the requests made since the last."""
    endings, requests = life.recall(ENDINGS), life.recall(["stuck"]).numbers
    counted = 0
    for run in np.array_split(np.arange(len(endings)), STRETCHES)[: len(endings)]:
        last = endings[int(run[-1])]
        so_far = int(np.searchsorted(requests, last.number))
        yield Stretch(stamp=last.stamp, tasks=len(run), requests=so_far - counted)
        counted = so_far
