"""How well things are separated in real frames, by the overlap F of Xie and others (2019)."""

import time
from functools import partial

import cv2
import numpy as np
from scipy.optimize import linear_sum_assignment
from threadpoolctl import threadpool_limits

from sal_ros.benchmarks import intervals
from sal_ros.benchmarks.run import Record, Run
from sal_ros.benchmarks.seeing import osd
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
    frame, truth = osd.load(run.data, name)
    cv2.setNumThreads(1)
    with threadpool_limits(1):
        start = time.process_time()
        seen = snapshot(frame)
        spent = time.process_time() - start
    return overlap(truth, seen.masks) | {"found": len(seen.things), "ms": 1000 * spent}


def separation(run: Run) -> None:
    rows = []
    for title, names in osd.frames(run).items():
        records = run.trials(f"separation-{title[0]}", names, partial(_trial, run))
        crowded = [record for record in records if record["objects"] >= 5]
        rows += [
            [
                f"{title}{which}",
                len(group),
                f"{np.mean([r['f'] for r in group]):.3f}",
                f"{np.mean([r['good'] / max(r['objects'], 1) for r in group]):.1%}",
                f"{sum(r['found'] for r in group)} for {sum(r['objects'] for r in group)}",
                intervals.percentile(r["ms"] for r in group),
                f"{max(r['ms'] for r in group):.0f}",
            ]
            for which, group in (("", records), (", five objects or more", crowded))
            if group
        ]
    header = ["Frames", "Count", "Overlap F", f"Objects above {GOOD}", "Things found"]
    run.table("Separation", [*header, "Median CPU ms", "Most"], rows)
