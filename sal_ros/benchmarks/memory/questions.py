"""Generated questions, asked in English in the course of a life and checked against its log."""

import re
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from sal_ros.benchmarks.intervals import proportion
from sal_ros.benchmarks.memory import life_probes, self_probes
from sal_ros.benchmarks.memory.probes import IGNORANCE, Probe
from sal_ros.benchmarks.memory.world import World
from sal_ros.benchmarks.run import Record, Run

PROBES = {p.__name__.replace("_", " "): p for p in (*self_probes.PROBES, *life_probes.PROBES)}
QUESTIONS_IN_A_LIFE = 100


def questions(run: Run) -> None:
    count = len(PROBES) if run.quick else QUESTIONS_IN_A_LIFE
    lives = run.trials("questions", range(1 if run.quick else 5), lambda seed: _life(seed, count))
    asked = [question for life in lives for question in life["questions"]]
    groups = {kind: [q for q in asked if q["kind"] == kind] for kind in PROBES} | {"all": asked}
    run.table(
        "Questions (target: 98% right, none invented)",
        ["Kind", "Right", "Invented"],
        [
            [kind, proportion(q["right"] for q in group), sum(q["invented"] for q in group)]
            for kind, group in groups.items()
        ],
    )


def judge(probe: Probe) -> Record:
    """A wrong answer is an invented one unless it admits to not knowing."""
    right = all(re.search(pattern, probe.answer) for pattern in probe.required) and not any(
        re.search(pattern, probe.answer) for pattern in probe.forbidden
    )
    return {
        "question": probe.question,
        "answer": probe.answer,
        "required": probe.required,
        "right": right,
        "invented": not right and not re.search(IGNORANCE, probe.answer),
    }


def _life(seed: int, count: int) -> Record:
    with TemporaryDirectory() as home:
        world = World(Path(home), Random(seed))
        asked = list(islice(_asking(world), count))
        world.loop.close()
    return {"questions": asked}


def _asking(world: World) -> Iterator[Record]:
    for kind in cycle(world.rng.sample(list(PROBES), len(PROBES))):
        world.go_on()
        if probe := PROBES[kind](world):
            yield {"kind": kind, **judge(probe)}
