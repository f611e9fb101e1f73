"""What perception makes of its first look at still scenes, rendered by Gazebo."""

import hashlib
import time
from collections.abc import Mapping
from dataclasses import astuple, replace
from functools import partial

import numpy as np

from sal_ros.benchmarks.beliefs import score, tabulate
from sal_ros.benchmarks.run import Record, Run
from sal_ros.benchmarks.seeing.photographs import by_camera, photograph
from sal_ros.benchmarks.timing import one_thread
from sal_ros.benchmarks.trials import Trials
from sal_ros.messages.executor import Observe
from sal_ros.perception.faculty import Perception
from sal_ros.perception.frames import Frame, Intrinsics
from sal_ros.simulation.calibration import profile_for
from sal_ros.simulation.layout import Placed, lay_out
from sal_ros.simulation.random_scenes import random_scene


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
    with one_thread():
        return first_look(lay_out(scene, seed), frame)


def _trials(run: Run) -> dict[str, Trials]:
    return by_camera(run, "scenes", 15, partial(_trial, run), quick=3)


def beliefs(run: Run) -> None:
    tabulate(run, "Beliefs", _trials(run))


def speed(run: Run) -> None:
    rows = (
        {
            "Camera": camera,
            "A frame": trials.percentile("again_ms"),
            "The first frame, with alignment": trials.percentile("first_ms"),
            "An unchanged frame": trials.percentile("idle_ms"),
        }
        for camera, trials in _trials(run).items()
    )
    run.tabulate("Median processor time (ms)", *rows)
