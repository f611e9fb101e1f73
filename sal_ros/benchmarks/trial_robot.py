"""A simulated robot for one trial."""

import tempfile
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from sal_ros.bringup.options import SimOptions
from sal_ros.bringup.robot import SimulatedRobot, simulate

TURN_TIMEOUT = 400.0


@contextmanager
def trial_robot(
    on_start: Callable[[SimulatedRobot], None] = lambda _: None,
    restarts: bool = False,
    **options: Any,
) -> Iterator[SimulatedRobot]:
    """With a home and a namespace of its own, so that it neither recalls nor meets another."""
    with tempfile.TemporaryDirectory(prefix="sal_ros-home-") as home:
        apart = {"home": home, "namespace": f"trial_{uuid.uuid4().hex[:8]}", "no_console": True}
        with simulate(SimOptions.parse(apart | options).unwatched(), on_start, restarts) as robot:
            yield robot
