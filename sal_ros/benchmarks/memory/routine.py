"""The messages of a busy robot's life, scripted so that years of them take seconds."""

from collections.abc import Generator, Iterator, Sequence
from random import Random
from typing import Any

from sal_ros.domains.expert import good_steps
from sal_ros.domains.workbench import Workbench
from sal_ros.innerese import Expr
from sal_ros.language import english
from sal_ros.messages import Message, new_id
from sal_ros.messages.decision import Candidate, Result, Step
from sal_ros.messages.dialogue import Goal, Heard, Said
from sal_ros.messages.executor import Outcome
from sal_ros.messages.perception import Percept
from sal_ros.world.things import Thing

COLOURS = ("red", "blue", "green", "white", "black")
THINGS: list[Expr] = [(c, noun) for c in COLOURS for noun in ("block", "can", "jug", "tire")]
SURFACES = ("workbench", "stool", "shelf")
PEOPLE = ("Ann", "Bob", "Carol", "Dev", "Eve")
IN_VIEW = 8
TASKS_IN_A_SCENE = 50
PAUSE = 600.0
"""Seconds between tasks."""


def routine(rng: Random, start: float) -> Iterator[Message]:
    """Without end: someone asks for a thing to be put somewhere, and it is."""
    now = start
    while True:
        names = rng.sample(THINGS, IN_VIEW)
        world = Workbench.from_facts([("on", n, rng.choice(SURFACES)) for n in names], SURFACES)
        things = [Thing(id=str(n), name=n, fixed=n in SURFACES) for n in (*names, *SURFACES)]
        yield Percept(stamp=now, facts=world.facts, things=tuple(things))
        for _ in range(TASKS_IN_A_SCENE):
            now += PAUSE
            thing, other = rng.sample(names, 2)
            want = ("on", thing, rng.choice([*SURFACES, other]))
            envelope = {"stamp": now, "goal": new_id(), "speaker": rng.choice(PEOPLE)}
            world = yield from _task(world, things, want, envelope)


def _task(
    world: Workbench, things: Sequence[Thing], want: Expr, envelope: dict[str, Any]
) -> Generator[Message, None, Workbench]:
    yield Heard(text=english.imperative(want), meaning=("place", want), **envelope | {"goal": ""})
    yield Goal(want=want, **envelope)
    while not world.satisfies(want):
        options = good_steps(world, want)
        candidates = tuple(Candidate(operator=option, value=1.0) for option in options)
        step = Step(
            operator=options[0], want=want, facts=world.facts, candidates=candidates, **envelope
        )
        world = world.apply(step.operator)
        yield step
        yield Outcome(id=step.id, operator=step.operator, done=True, moved=True, **envelope)
        yield Percept(stamp=envelope["stamp"], facts=world.facts, things=tuple(things))
    yield Result(want=want, status="done", **envelope)
    yield Said(text=english.sentence(english.fact(want)), **envelope | {"goal": ""})
    return world
