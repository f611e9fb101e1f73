"""How well things are separated in real frames, by the overlap F of Xie and others (2019)."""

from functools import partial

import numpy as np
from scipy.optimize import linear_sum_assignment

from sal_ros.benchmarks.run import Record, Run
from sal_ros.benchmarks.seeing import osd
from sal_ros.benchmarks.timing import Stopwatch, one_thread
from sal_ros.perception.snapshot import snapshot

GOOD = 0.75


def matches(truth: np.ndarray, found: np.ndarray) -> dict[int, tuple[int, int, float]]:
    """For each true label that has a partner: its found label, their common pixels, and F."""
    shared = np.zeros((int(truth.max()) + 1, int(found.max()) + 1), int)
    np.add.at(shared, (truth, found), 1)
    f = (2 * shared / np.add.outer(shared.sum(axis=1), shared.sum(axis=0)).clip(1))[1:, 1:]
    return {
        int(row + 1): (int(column + 1), int(shared[row + 1, column + 1]), float(f[row, column]))
        for row, column in zip(*linear_sum_assignment(-f), strict=True)
        if f[row, column]
    }


def overlap(truth: np.ndarray, found: np.ndarray) -> Record:
    """F over all the objects' pixels, and how many objects there are, and have a good F."""
    pairs = matches(truth, found).values()
    pixels = np.count_nonzero(truth) + np.count_nonzero(found)
    return {
        "f": 2 * sum(shared for _, shared, _ in pairs) / max(int(pixels), 1),
        "good": sum(f >= GOOD for _, _, f in pairs),
        "objects": len(np.unique(truth[truth > 0])),
    }


def _trial(run: Run, name: str) -> Record:
    frame, truth = osd.load(run.path, name)
    with one_thread():
        watch = Stopwatch()
        seen = snapshot(frame)
        ms = watch.ms
    return overlap(truth, seen.masks) | {"found": len(seen.things), "ms": ms}


def separation(run: Run) -> None:
    groups = {}
    for title, names in osd.frames(run).items():
        groups[title] = run.trials(f"separation-{title[0]}", names, partial(_trial, run))
        groups[f"{title}, five objects or more"] = groups[title].where(lambda r: r["objects"] >= 5)
    rows = (
        {
            "Frames": title,
            "Count": len(it),
            "Overlap F": f"{np.mean(it.of('f')):.3f}",
            f"Objects above {GOOD}": f"{np.mean(it.of(_share_good)):.1%}",
            "Things found": f"{it.total('found')} for {it.total('objects')}",
            "Median CPU ms": it.percentile("ms"),
            "Most": f"{max(it.of('ms')):.0f}",
        }
        for title, it in groups.items()
        if it
    )
    run.tabulate("Separation", *rows)


def _share_good(record: Record) -> float:
    return float(record["good"] / max(record["objects"], 1))
