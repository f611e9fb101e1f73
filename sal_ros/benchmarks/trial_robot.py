"""A simulated robot for one trial."""

import tempfile
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sal_ros.bringup.options import SimOptions
from sal_ros.bringup.robot import SimulatedRobot, simulate
from sal_ros.simulation.scene import Scene, save_scene

TURN_TIMEOUT = 400.0


@contextmanager
def trial_options(**options: Any) -> Iterator[SimOptions]:
    """With a home and a namespace of its own, so that it neither recalls nor meets another.

    `scene` may be a Scene as well as a file.
    """
    with tempfile.TemporaryDirectory(prefix="sal_ros-home-") as home:
        if isinstance(scene := options.get("scene"), Scene):
            options["scene"] = Path(home, "scene.yaml")
            save_scene(scene, options["scene"])
        apart = {"home": home, "namespace": f"trial_{uuid.uuid4().hex[:8]}", "no_console": True}
        yield SimOptions.parse(apart | options)


@contextmanager
def trial_robot(
    on_start: Callable[[SimulatedRobot], None] = lambda _: None,
    restarts: bool = False,
    **options: Any,
) -> Iterator[SimulatedRobot]:
    """It runs faster than real time, unless it is given a `speed`."""
    with (
        trial_options(**options) as chosen,
        simulate(chosen.unwatched(), on_start, restarts) as robot,
    ):
        yield robot
