"""What perception makes of its first look at still scenes, rendered by Gazebo."""

import hashlib
import time
from collections.abc import Mapping
from dataclasses import astuple, replace
from functools import partial

import cv2
import numpy as np
from threadpoolctl import threadpool_limits

from sal_ros.benchmarks import intervals
from sal_ros.benchmarks.beliefs import score, tabulate
from sal_ros.benchmarks.photographs import photograph
from sal_ros.benchmarks.random_scenes import random_scene
from sal_ros.benchmarks.run import Record, Run
from sal_ros.messages.executor import Observe
from sal_ros.perception.faculty import Perception
from sal_ros.perception.frames import Frame, Intrinsics
from sal_ros.simulation.calibration import profile_for
from sal_ros.simulation.layout import Placed, lay_out


def first_look(layout: Mapping[str, Placed], frame: Frame) -> Record:
    """The score of a robot that has just started, and the processor time of its looks."""
    perception = Perception(profile_for(layout))
    perception.feel(0.0, {})
    perception.see(frame)
    start = time.process_time()
    (percept,) = perception.see(frame)
    first = time.process_time()
    perception.see(frame)
    idle = time.process_time()
    list(perception.receive(Observe()))
    perception.see(replace(frame, stamp=0.25))
    times = np.diff([start, first, idle, time.process_time()]) * 1000
    return score(percept, layout) | dict(
        zip(("first_ms", "idle_ms", "again_ms"), times, strict=True)
    )


def _trial(run: Run, noisy: bool, seed: int) -> Record:
    scene = random_scene(seed, noisy)
    # Rendering is nearly all of the cost, so runs and parts share the frame of a scene.
    digest = hashlib.sha256(scene.model_dump_json(exclude_defaults=True).encode()).hexdigest()[:12]
    path = run.folder.parent / "frames" / f"{seed}-{digest}.npz"
    if not path.exists():
        path.parent.mkdir(exist_ok=True)
        frame, _ = photograph(scene, seed)
        np.savez_compressed(path, rgb=frame.rgb, depth=frame.depth, lens=astuple(frame.intrinsics))
    with np.load(path) as saved:
        frame = Frame(saved["rgb"], saved["depth"], Intrinsics(*saved["lens"].tolist()))
    # As in the node. An idle pool of threads would add its spinning to the time.
    cv2.setNumThreads(1)
    with threadpool_limits(1):
        return first_look(lay_out(scene, seed), frame)


def _trials(run: Run, count: int) -> dict[str, list[Record]]:
    return {
        camera: run.trials(
            f"{camera}-{count}", range(first, first + count), partial(_trial, run, noisy)
        )
        for camera, noisy, first in (("clean", False, 0), ("noisy", True, 100))
    }


def beliefs(run: Run) -> None:
    tabulate(run, "Beliefs", _trials(run, 3 if run.quick else 15))


def speed(run: Run) -> None:
    rows = [
        [
            camera,
            *(
                intervals.percentile(r[key] for r in records)
                for key in ("again_ms", "first_ms", "idle_ms")
            ),
        ]
        for camera, records in _trials(run, 3 if run.quick else 15).items()
    ]
    header = ["Camera", "A frame", "The first frame, with alignment", "An unchanged frame"]
    run.table("Median processor time (ms)", header, rows)
