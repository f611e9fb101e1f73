"""A drawn scene's superpixels, and the merges that a judge meets in it, with their truth."""

from dataclasses import dataclass, replace

import numpy as np

from sal_ros.perception.boxes import Box
from sal_ros.perception.cloud import standing
from sal_ros.perception.frames import Frame
from sal_ros.perception.separation.merging import agglomerate, likelihood
from sal_ros.perception.separation.regions import Regions
from sal_ros.perception.separation.superpixels import superpixels
from sal_ros.perception.view import View
from sal_ros.simulation.separation_training import sensors
from sal_ros.simulation.separation_training.heaps import blocks, heap
from sal_ros.simulation.separation_training.things import Solid

TABLE = Box((0, 0, 0), (3, 3, 0))
# Far from the seeds of the scenes that the benchmarks score.
FIRST_SEED = 100_000
# In these scenes most things have one paint, so that colour does not stand in for shape.
ALIKE = range(1500, 2000)
# Of the pairs of one round, so many are kept, the larger ones more often.
KEPT = 60


@dataclass(frozen=True, eq=False)
class Example:
    view: View
    regions: Regions
    truth: np.ndarray
    """For each superpixel, how much of its area shows each thing."""


def photograph(seed: int) -> tuple[View, np.ndarray]:
    """A view, and each pixel's thing from 1. Three in ten are of the simulator's painted shapes."""
    rng = np.random.default_rng(seed)
    painted, scale = seed % 10 < 3, 1.0 if rng.random() < 0.7 else rng.uniform(0.5, 1)
    elevation = rng.uniform(0.5, 1.05) if rng.random() < 0.75 else rng.uniform(0.3, 1.57)
    with np.errstate(divide="ignore", invalid="ignore"):
        solids = blocks(FIRST_SEED + seed) if painted else heap(rng, scale)
        if seed in ALIKE:
            _paint_alike(solids, rng)
        target = np.median([solid.position for solid in solids], axis=0)
        distance = rng.uniform(0.8, 1.15) if painted else rng.uniform(0.7, 1.2) * scale**0.5
        pose = sensors.camera(target, distance, elevation, rng.normal(0, 3 if painted else 0.3))
        frame, labels = sensors.draw(solids, pose, np.array([*rng.normal(0, 0.3, 2), 0.9]))
    if rng.random() < (0.9 if painted else 0.35 if seed in ALIKE else 0.12):
        return View.of(sensors.simulated(frame, rng), pose), labels
    frame, labels = sensors.real(frame, labels, rng)
    return View.of(frame, pose), labels


def _paint_alike(solids: list[Solid], rng: np.random.Generator) -> None:
    paint = solids[0].parts[0].rgb
    for solid in solids:
        if rng.random() < 0.85:
            own, solid.print = solid.parts[0].rgb, None
            solid.parts = [replace(p, rgb=paint) if p.rgb == own else p for p in solid.parts]


def example(seed: int) -> Example | None:
    """None if next to nothing shows."""
    view, labels = photograph(seed)
    cloud = standing(view, [TABLE], (0.004 if seed % 10 < 4 else 0.008) + 3 * view.noise)
    if seed % 3 == 0:
        # Things whose looks are known have been carved out before the rest is separated.
        carved = 1 + np.flatnonzero(np.random.default_rng(seed).random(labels.max()) < 0.25)
        cloud = cloud[~np.isin(labels.take(cloud.pixels), carved)]
    if len(cloud) < 200:
        return None
    cut = superpixels(cloud, view)
    regions = Regions.of(cloud, np.zeros(len(cloud)), cut, view)
    truth = np.zeros((len(regions), labels.max() + 1))
    np.add.at(truth, (cut.labels, labels.take(cloud.pixels)), cloud.areas)
    bare = Frame(np.broadcast_to(np.uint8(0), view.frame.rgb.shape), view.depth, sensors.LENS)
    return Example(replace(view, frame=bare), regions, truth[:, 1:])


def merges(
    scene: Example, weights: dict[str, np.ndarray] | None, rng: np.random.Generator
) -> np.ndarray:
    """A row for each pair: cues, truth and weight. With no weights, the truth judges."""
    found = []

    def judge(regions: Regions, pairs: np.ndarray, rows: np.ndarray) -> np.ndarray:
        shown = np.zeros((len(regions), scene.truth.shape[1]))
        np.add.at(shown, regions.owners, scene.truth)
        things, (smaller, larger) = shown.argmax(axis=1), pairs.T
        area = shown.sum(axis=1)[smaller]
        same = shown[smaller, things[larger]] / (area + 1e-12)
        stake = np.minimum(area / 1e-4, 60) ** 0.7
        chance = np.minimum(KEPT * stake / (stake.sum() + 1e-9), 1)
        kept = rng.random(len(pairs)) < chance
        weight = np.maximum(stake, stake.sum() / KEPT / 4)
        found.append(np.column_stack([rows, same, weight])[kept].astype(np.float32))
        if weights is None:
            return np.asarray(same * rng.uniform(0.45, 1.1, len(same)))
        return likelihood(weights, rows)

    agglomerate(scene.regions, scene.view, judge)
    return np.vstack(found) if found else np.empty((0, 0), np.float32)
