"""The time for a real, crowded frame in which one thing has changed since the last."""

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np
from transforms3d.euler import mat2euler

from sal_ros.benchmarks import intervals
from sal_ros.benchmarks.run import Run
from sal_ros.benchmarks.seeing import osd
from sal_ros.benchmarks.timing import Stopwatch, one_thread
from sal_ros.messages.executor import Observe
from sal_ros.perception.describing import Detection
from sal_ros.perception.faculty import Perception
from sal_ros.perception.frames import Frame
from sal_ros.perception.snapshot import CLEARANCE
from sal_ros.perception.table import find_table
from sal_ros.robot.profile import Camera, Profile, Surface
from sal_ros.simulation.calibration import simulated_profile

CROWDED = 7
# The table is put here, clear of the robot's own body.
AWAY = np.array([3.0, 3.0, 0.0])


def changes(run: Run) -> None:
    loaded = (osd.load(run.path, name) for names in osd.frames(run).values() for name in names)
    with one_thread():
        times = [
            spent
            for frame, truth in loaded
            if len(np.unique(truth)) > CROWDED
            for spent in _times(frame, truth)
        ]
    rows = [[len(times), intervals.percentile(times), f"{max(times):.0f}"]] if times else []
    run.table("One thing changed", ["Things", "Median CPU ms", "Most"], rows)


def _times(frame: Frame, truth: np.ndarray) -> Iterator[float]:
    """In milliseconds, as each thing in turn gets its colours back after a frame in others."""
    masks = [truth == label for label in np.unique(truth[truth > 0])]
    boxes = (cv2.boundingRect(mask.view(np.uint8)) for mask in masks)
    detections = [Detection("box", 1.0, (x, y, x + w, y + h)) for x, y, w, h in boxes]
    perception = Perception(_profile(frame), clearance=CLEARANCE, refine_pose=False)
    perception.feel(0.0, {})
    perception.see(frame)
    for number, mask in enumerate(masks):
        repainted = np.where(mask[..., None], frame.rgb ^ 128, frame.rgb)
        for stamp, rgb in enumerate((repainted, frame.rgb), 2 * number + 1):
            list(perception.receive(Observe()))
            perception.feel(stamp, {})
            shown, watch = replace(frame, rgb=rgb, stamp=stamp), Stopwatch()
            perception.see(shown)
            spent = watch.ms
            # Only things that have a noun are kept from frame to frame.
            perception.see(shown)
            perception.detect(stamp, detections)
        yield spent


def _profile(frame: Frame) -> Profile:
    table = find_table(frame)
    top, pose = table.surface, table.view.pose
    surface = Surface(name="table", centre=(top.centre + AWAY).tolist(), size=top.size[:2])
    camera = Camera(position=(pose.position + AWAY).tolist(), rpy=mat2euler(pose.rotation))
    return simulated_profile().model_copy(update={"surfaces": (surface,), "camera": camera})
