"""Real people's photographs, shrunk to what the head camera would make of them."""

from functools import partial
from pathlib import Path

import cv2
import numpy as np

from sal_ros.benchmarks import intervals
from sal_ros.benchmarks.run import Record, Run
from sal_ros.benchmarks.timing import Stopwatch
from sal_ros.benchmarks.trials import Trials
from sal_ros.errors import SalError
from sal_ros.humanoid.kinematics import camera_pose
from sal_ros.humanoid.people import FaceFinder, View
from sal_ros.humanoid.people.acquaintance import Acquaintance
from sal_ros.humanoid.people.faces import Face, faces_in
from sal_ros.perception.frames import Intrinsics
from sal_ros.perception.image_files import read_image

VIEW = View(Intrinsics(272, 272, 160, 120), camera_pose(0, -0.4))
# How many of the picture's 240 rows a photograph of head and shoulders fills.
ROWS = (240, 120, 80)
GRAIN = 2.0
VERDICTS = ("named", "asked", "unknown", "unseen", "asked wrongly", "named wrongly")


def picture(path: Path, rows: int, rng: np.random.Generator) -> np.ndarray:
    photograph = read_image(path, cv2.IMREAD_COLOR)[..., ::-1]
    size = min(rows * photograph.shape[1] // photograph.shape[0], 320), rows
    left, top = (int(rng.integers(room + 1)) for room in (320 - size[0], 240 - rows))
    rgb = np.full((240, 320, 3), photograph[0, 0], float)
    rgb[top : top + rows, left : left + size[0]] = cv2.resize(
        photograph, size, interpolation=cv2.INTER_AREA
    )
    return (rgb + rng.normal(0, GRAIN, rgb.shape)).clip(0, 255).astype(np.uint8)


def _photographs(run: Run) -> dict[str, tuple[Path, Path]]:
    first, second = (
        {path.name.partition("_")[0]: path for path in sorted((run.path / each).glob("[!.]*.jpg"))}
        for each in ("neutral_front", "smiling_front")
    )
    if not (people := [person for person in first if person in second]):
        raise SalError(f"{run.path} has no neutral_front/ID_*.jpg with a smiling_front/ID_*.jpg.")
    return {it: (first[it], second[it]) for it in people[: run.size(100, quick=10)]}


def _trial(people: dict[str, tuple[Path, Path]], finder: FaceFinder, rows: int) -> Record:
    """Every other person is introduced from their first photograph; all return in their second."""
    rng, acquaintance, friends = np.random.default_rng(rows), Acquaintance(None), [*people][::2]
    record: Record = {"friends": [], "strangers": [], "metres": [], "ms": []}

    def look(path: Path) -> list[Face]:
        rgb, watch = picture(path, rows, rng), Stopwatch()
        seen = [face for face in faces_in(rgb, VIEW, finder) if face.code is not None][:1]
        record["ms"].append(watch.ms)
        record["metres"] += [face.distance for face in seen]
        return seen

    for person in friends:
        if views := look(people[person][0]):
            acquaintance.learn(person, views)
    for person, (_, path) in people.items():
        verdict = "unseen"
        if views := look(path):
            opinion = acquaintance.opinion(views)
            verdict = "named" if opinion.sure else "asked" if opinion.person else "unknown"
            if opinion.person not in ("", person):
                verdict += " wrongly"
        record["friends" if person in friends else "strangers"].append(verdict)
    return record


def faces(run: Run) -> None:
    rows = (
        {
            "As if from (m)": f"{np.median(record['metres'] or [0]):.1f}",
            "Who": who,
            "Of": len(record[who]),
            **Trials([record]).counts(who, VERDICTS),
            "CPU ms a picture": intervals.percentile(record["ms"]),
        }
        for record in run.trials("faces", ROWS, partial(_trial, _photographs(run), FaceFinder()))
        for who in ("friends", "strangers")
    )
    run.tabulate("Faces", *rows)
