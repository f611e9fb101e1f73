"""Generated questions, asked in English in the course of a life and checked against its log."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from sal_ros.benchmarks.memory import life_probes, self_probes
from sal_ros.benchmarks.memory.probes import IGNORANCE, Probe
from sal_ros.benchmarks.memory.world import World
from sal_ros.benchmarks.run import Record, Run
from sal_ros.benchmarks.trials import Trials

PROBES = {p.__name__.replace("_", " "): p for p in (*self_probes.PROBES, *life_probes.PROBES)}
QUESTIONS_IN_A_LIFE = 100


def questions(run: Run) -> None:
    life = partial(_life, count=run.size(QUESTIONS_IN_A_LIFE, quick=len(PROBES)))
    asked = Trials(run.trials("questions", range(5), life, quick=1).of("questions"))
    groups = {kind: asked.where(kind=kind) for kind in PROBES} | {"all": asked}
    rows = [[kind, it.proportion("right"), it.total("invented")] for kind, it in groups.items()]
    run.table("Questions", ["Kind", "Right", "Invented"], rows)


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
