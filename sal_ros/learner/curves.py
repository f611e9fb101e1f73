"""Learning curves, as a table and as a picture."""

import csv
import io
from collections.abc import Sequence
from dataclasses import astuple, fields
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from sal_ros.files import replace_file
from sal_ros.learner.training import EpisodeRecord

PANELS = {
    "moves": "moves an episode",
    "requests": "requests for help",
    "loss": "loss",
}
POINTS = 100


def write_curves(records: Sequence[EpisodeRecord], policy: Path) -> tuple[Path, Path]:
    """Write a row for each episode and a picture beside the policy's file, and return both."""
    table = io.StringIO()
    csv.writer(table).writerows([[f.name for f in fields(EpisodeRecord)], *map(astuple, records)])
    figure = Figure(figsize=(12, 2.6), layout="constrained")
    stretches = np.array_split(np.arange(len(records)), min(POINTS, len(records)))
    steps = [records[stretch[-1]].step for stretch in stretches]
    first, *others = figure.subplots(1, 1 + len(PANELS))
    examined = [(record.step, record.unaided) for record in records if record.unaided is not None]
    first.plot(*zip(*examined, strict=True), marker=".")
    first.set(title="share solved unaided", xlabel="step", xlim=(0, None), ylim=(0, 1.05))
    for axes, (name, title) in zip(others, PANELS.items(), strict=True):
        values = np.array([getattr(record, name) for record in records], float)
        axes.plot(steps, [values[stretch].mean() for stretch in stretches])
        axes.set(title=title, xlabel="step", ylim=(0, None))
    picture = io.BytesIO()
    figure.savefig(picture, format="png")
    paths = policy.with_suffix(".curves.csv"), policy.with_suffix(".curves.png")
    replace_file(paths[0], table.getvalue().encode())
    replace_file(paths[1], picture.getvalue())
    return paths
