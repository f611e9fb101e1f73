"""Frames of a scene, as the robot's camera topics carry them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from transforms3d.euler import euler2mat

from sal_ros.benchmarks.run import Record, Run
from sal_ros.benchmarks.trial_robot import trial_options
from sal_ros.benchmarks.trials import Trials
from sal_ros.bringup.simulated import prepare
from sal_ros.bringup.supervisor import Supervisor
from sal_ros.nodes.camera_feed import next_frame
from sal_ros.nodes.client import START_TIMEOUT
from sal_ros.perception.frames import Frame
from sal_ros.perception.view import Pose
from sal_ros.simulation.calibration import profile_for
from sal_ros.simulation.scene import Scene
from sal_ros.simulation.world import OPTICAL_FROM_SENSOR

CAMERAS = {"clean": 0, "noisy": 100}
"""The first seed of each one's scenes."""


def photograph(scene: Scene, seed: int) -> tuple[Frame, Pose]:
    """A frame and the camera's true pose, with Gazebo and the relay alone running."""
    with trial_options(scene=scene, seed=seed) as options, prepare(options) as simulation:
        assert simulation.gazebo
        body = [each for each in simulation.processes if each.name in ("gazebo", "relay")]
        with Supervisor(simulation.home / "logs").running(body):
            camera = profile_for(simulation.layout).camera
            frame = next_frame(camera, options.namespace, START_TIMEOUT)
        return frame, _camera(simulation.gazebo.world)


def by_camera(
    run: Run, name: str, count: int, trial: Callable[[bool, int], Record], quick: int
) -> dict[str, Trials]:
    """So many of `trial(noisy, seed)` for each camera."""
    return {
        camera: run.trials(
            f"{name}-{camera}",
            range(first, first + count),
            partial(trial, camera == "noisy"),
            quick,
        )
        for camera, first in CAMERAS.items()
    }


def _camera(world: Path) -> Pose:
    text = ElementTree.parse(world).findtext("world/model[@name='camera']/pose", "")
    position, rpy = np.array(text.split(), float).reshape(2, 3)
    return Pose(euler2mat(*rpy) @ OPTICAL_FROM_SENSOR.T, position)
