"""The talk's experiment: recalling whole episodes from partial, disordered and noisy cues."""

from collections.abc import Callable
from random import Random

import numpy as np

from sal_ros.art import Pattern
from sal_ros.benchmarks.memory.household import SURFACES, Household
from sal_ros.benchmarks.run import Record, Run
from sal_ros.innerese import Expr, conjoin
from sal_ros.memory.life import Life, Trace
from sal_ros.messages import new_id
from sal_ros.messages.decision import Problem
from sal_ros.messages.dialogue import Goal, Help

THINGS = [
    f"{c} {n}" for c in ("red", "blue", "green", "white") for n in ("block", "can", "box", "cup")
]
PEOPLE = ("Ann", "Bob", "Carol")
FACTS = (9, 15)
"""The least and most facts in a goal, which makes episodes of about the talk's length."""

Events = list[Trace]
Cue = Callable[[Events, Events, Random], Events]
"""From an episode, and all the events of the life, to a cue."""


def _part(start: float, share: float) -> Cue:
    def cue(events: Events, _life: Events, _rng: Random) -> Events:
        count = max(1, round(share * len(events)))
        return events[round(start * (len(events) - count)) :][:count]

    return cue


def _disordered(share: float) -> Cue:
    def cue(events: Events, _life: Events, rng: Random) -> Events:
        places = rng.sample(range(len(events)), round(share * len(events)))
        moved = dict(zip(places, places[1:] + places[:1], strict=True))
        return [events[moved.get(place, place)] for place in range(len(events))]

    return cue


def _noisy(share: float, of: Cue | None = None) -> Cue:
    def cue(events: Events, life: Events, rng: Random) -> Events:
        events = of(events, life, rng) if of else events
        wrong = rng.sample(range(len(events)), round(share * len(events)))
        return [rng.choice(life) if at in wrong else event for at, event in enumerate(events)]

    return cue


CUES: dict[str, Cue] = {
    "first fifth": _part(0, 0.2),
    "middle fifth": _part(0.5, 0.2),
    "last fifth": _part(1, 0.2),
    "whole, 20% out of order": _disordered(0.2),
    "whole, 20% noisy": _noisy(0.2),
    "whole, 70% noisy": _noisy(0.7),
    "middle fifth, 20% noisy": _noisy(0.2, _part(0.5, 0.2)),
    "middle tenth": _part(0.5, 0.1),
    "middle twentieth": _part(0.5, 0.05),
}


def episodes(run: Run) -> None:
    life = live(run.size(100, quick=10), Random(0))
    lived = {goal: _events(life, goal) for goal in life.episodes}
    everything = [event for events in lived.values() for event in events]
    goals = list(lived)

    def trial(index: int) -> Record:
        record: Record = {"events": len(lived[goals[index]])}
        for name, cue in CUES.items():
            events = cue(lived[goals[index]], everything, Random(f"{name} {index}"))
            recalled = life.network.recall(_patterns(life, events))
            record[name] = bool(recalled and recalled.episode == life.episodes[goals[index]])
        return record

    trials = run.trials("episodes", range(len(goals)), trial)
    lengths = trials.of("events")
    run.table(
        f"Recall of {len(goals)} episodes: {sum(lengths):,} events, "
        f"{min(lengths)} to {max(lengths)} in each",
        ["Cue", "The right episode"],
        [[name, trials.proportion(name)] for name in CUES],
    )


def live(count: int, rng: Random) -> Life:
    """The robot rearranges sixteen things so many times, giving up where it would need help."""
    house = Household(None, THINGS, rng, drops=0.02)
    for _ in range(count):
        house.now += rng.uniform(60, 3600)
        want = _arrangement(rng.sample(house.things, rng.randint(*FACTS)), rng)
        house.loop.post([Goal(goal=new_id(), speaker=rng.choice(PEOPLE), want=want)])
        while problems := [m for m in house.loop.settle() if isinstance(m, Problem)]:
            house.loop.post([Help(id=problems[-1].id, goal=problems[-1].goal, step=None)])
    return house.memory.mind.life


def _arrangement(things: list[Expr], rng: Random) -> Expr:
    facts: list[Expr] = []
    for below, thing in zip([None, *things], things, strict=False):
        facts.append(("on", thing, below if below and rng.random() < 0.5 else rng.choice(SURFACES)))
    return conjoin(facts)


def _events(life: Life, goal: str) -> Events:
    """One trace for each event. A goal leaves one for each fact, which would give the game away."""
    episode = life.episode(goal)
    firsts = np.diff(life.numbers(episode.occurrences), prepend=0) > 0
    return episode.only(firsts).traces


def _patterns(life: Life, events: Events) -> list[Pattern]:
    rows = {name: np.asarray(values) for name, values in life.patterns(events).items()}
    return [{name: values[at] for name, values in rows.items()} for at in range(len(events))]
