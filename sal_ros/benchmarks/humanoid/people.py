"""Knowing people: five figures introduce themselves once, and come back among strangers."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count

import numpy as np

from sal_ros.benchmarks.humanoid.arena import Arena, arena
from sal_ros.benchmarks.intervals import proportion
from sal_ros.benchmarks.run import Record, Run
from sal_ros.humanoid.anatomy import JOINTS
from sal_ros.humanoid.kinematics import camera_pose, looking_at
from sal_ros.humanoid.people import People, View
from sal_ros.humanoid.people.encounters import VIEWS
from sal_ros.messages import Message
from sal_ros.messages.people import Introduced, Resemblance
from sal_ros.simulation.figures import face_height
from sal_ros.simulation.room import Figure, Room

GROUPS = 8
FIRST_SEED = 10_000
"""The recogniser was tuned on figures with seeds below this."""
NAMES = ("A", "B", "C", "D", "E")
DIM = 0.8
ROOM = Room(start=(1.0, 0.0, 0.0), people=(), obstacles=Room().obstacles[:3])

Picture = tuple[np.ndarray, View]

_TRIALS = {
    "same": "Known, in the same clothes",
    "stranger": "Strangers",
    "dim": "Known, in a picture 20% darker",
    "changed": "Known, in other clothes",
    "told": "The same, seen again after saying who they are",
    "impostor": "Strangers in a known figure's clothes",
}


def people(run: Run) -> None:
    with arena(ROOM) as stage:
        groups = run.trials("people", range(GROUPS), partial(_group, stage), quick=1)
    kinds = ("named", "asked", "stranger", "unseen", "asked amiss", "named amiss")
    rows = (
        {"Who": who, "Of": len(groups.of(trial)), **groups.counts(trial, kinds)}
        for trial, who in _TRIALS.items()
    )
    run.tabulate("What it makes of each figure", *rows)
    strangers = groups.of("stranger")
    right = [it == "named" for it in groups.of("same")] + [it == "stranger" for it in strangers]
    row = {
        "Introductions learned": groups.proportion("learned"),
        "Right, without asking": proportion(right),
        "Strangers named": proportion(it == "named amiss" for it in strangers),
    }
    run.tabulate("Among five known figures and strangers", row)


class _Host:
    """Shows People one picture at a time, as often as it needs, with a minute in between."""

    def __init__(self) -> None:
        self._people, self._minutes = People(), count(1)

    def introduce(self, name: str, picture: Picture) -> bool:
        self._show(picture, name)
        return name in self._people.company.people

    def verdict(self, picture: Picture, truth: str = "") -> str:
        asked = [it.person for it in self._show(picture) if isinstance(it, Resemblance)]
        company = self._people.company
        if company.people or asked:
            amiss = set(company.people or asked) != {truth}
            verdict = "named" if company.people else "asked"
            return f"{verdict} amiss" if amiss else verdict
        return "stranger" if company.strangers > company.unsure else "unseen"

    def _show(self, picture: Picture, name: str = "") -> list[Message]:
        now = 60.0 * next(self._minutes)
        said = [*self._people.tick(now)]
        if name:
            said += self._people.receive(Introduced(speaker=name, stamp=now))
        return said + [it for _ in range(VIEWS) for it in self._people.see(*picture, now)]


def _group(stage: Arena, number: int) -> Record:
    first = FIRST_SEED + 100 * number
    rng, host = np.random.default_rng(first), _Host()

    def cast(looks: int, clothes: int) -> list[tuple[str, Picture]]:
        """Five figures, with seeds that count on from these."""
        seeds = [(first + looks + at, first + clothes + at) for at in range(len(NAMES))]
        return list(zip(NAMES, _pictures(stage, seeds, rng), strict=True))

    record: Record = {"learned": [host.introduce(name, it) for name, it in cast(0, 0)]}
    again, changed = cast(0, 0) + cast(0, 0), cast(0, 50)
    record["same"] = [host.verdict(picture, name) for name, picture in again]
    record["stranger"] = [host.verdict(picture) for _, picture in cast(10, 10) + cast(20, 20)]
    record["impostor"] = [host.verdict(picture) for _, picture in cast(30, 0)]
    record["dim"] = [host.verdict(((DIM * rgb).astype(np.uint8), v), n) for n, (rgb, v) in again]
    record["changed"] = [host.verdict(picture, name) for name, picture in changed]
    for name, picture in changed:
        host.introduce(name, picture)
    record["told"] = [host.verdict(picture, name) for name, picture in cast(0, 50)]
    return record


def _pictures(
    stage: Arena, seeds: Sequence[tuple[int, int]], rng: np.random.Generator
) -> Iterator[Picture]:
    """Stand the figures round the humanoid in a random order, and look at each."""
    bearings = rng.permutation(np.linspace(-1.8, 1.8, len(seeds))) + rng.uniform(-0.1, 0.1)
    figures = [_figure(seed, bearing, rng) for seed, bearing in zip(seeds, bearings, strict=True)]
    stage.stage(people=figures)
    stage.picture()  # They take a moment to appear.
    for figure in figures:
        x, y, _ = ROOM.start
        aim = looking_at((figure.at[0] - x, figure.at[1] - y, face_height(figure)))
        yaw = aim["HeadYaw"] + rng.uniform(-0.15, 0.15)
        pitch = max(aim["HeadPitch"] + rng.uniform(-0.05, 0.15), JOINTS["HeadPitch"].lower)
        sight = stage.picture(yaw, pitch)
        yield sight.rgb, View(sight.lens, stage.truth.pose.matrix() @ camera_pose(yaw, pitch))


def _figure(seeds: tuple[int, int], bearing: float, rng: np.random.Generator) -> Figure:
    """From 1.2 m to 2.5 m off, as far as the walls allow, and facing it within 25 degrees."""
    distance = rng.uniform(1.2, min(2.5, 1.7 / max(abs(math.sin(bearing)), 0.1)))
    x, y, _ = ROOM.start
    at = (x + distance * math.cos(bearing), y + distance * math.sin(bearing))
    yaw = math.degrees(bearing) + 180 + rng.uniform(-25, 25)
    return Figure(at=at, yaw=yaw, looks=seeds[0], clothes=seeds[1])
