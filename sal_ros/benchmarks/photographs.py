"""Frames of a scene, as the robot's camera topics carry them."""

import tempfile
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from transforms3d.euler import euler2mat

from sal_ros.bringup.options import SimOptions
from sal_ros.bringup.simulated import prepare
from sal_ros.bringup.supervisor import Supervisor
from sal_ros.messages import new_id
from sal_ros.nodes.camera_feed import next_frame
from sal_ros.nodes.client import START_TIMEOUT
from sal_ros.perception.frames import Frame
from sal_ros.perception.view import Pose
from sal_ros.simulation.calibration import profile_for
from sal_ros.simulation.scene import Scene, save_scene
from sal_ros.simulation.world import OPTICAL_FROM_SENSOR


def photograph(scene: Scene, seed: int) -> tuple[Frame, Pose]:
    """A frame and the camera's true pose, with Gazebo and the relay alone running."""
    namespace = f"seeing_{new_id()}"
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "scene.yaml"
        save_scene(scene, path)
        options = SimOptions(scene=path, seed=seed, home=Path(folder), namespace=namespace)
        with prepare(options) as simulation:
            assert simulation.gazebo
            body = [each for each in simulation.processes if each.name in ("gazebo", "relay")]
            with Supervisor(simulation.home / "logs").running(body):
                frame = next_frame(profile_for(simulation.layout).camera, namespace, START_TIMEOUT)
            return frame, _camera(simulation.gazebo.world)


def _camera(world: Path) -> Pose:
    text = ElementTree.parse(world).findtext("world/model[@name='camera']/pose", "")
    position, rpy = np.array(text.split(), float).reshape(2, 3)
    return Pose(euler2mat(*rpy) @ OPTICAL_FROM_SENSOR.T, position)
