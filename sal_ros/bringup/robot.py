"""A simulated robot, started, talked to and ended from Python."""

import json
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from sal_ros.bringup.options import SimOptions
from sal_ros.bringup.simulated import Simulation, prepare
from sal_ros.bringup.supervisor import Supervisor
from sal_ros.documents import save
from sal_ros.nodes.client import START_TIMEOUT, Client, connect
from sal_ros.simulation.layout import Placed, model_names
from sal_ros.simulation.scene import Scene
from sal_ros.simulation.truth import Truth, read_truth

EVERY_NODE = ("sal_ros.nodes.faculty_node", "sal_ros.nodes.spin")
WITH_ARMS = (*EVERY_NODE, "sal_ros.guard.motors", "sal_ros.manipulation.executor")
"""What several nodes would each import, SciPy above all."""


@dataclass(frozen=True)
class SimulatedRobot:
    simulation: Simulation
    supervisor: Supervisor
    client: Client

    def truth(self) -> Truth:
        """Gazebo's. The symbolic body has only `actual`."""
        assert self.simulation.gazebo
        return read_truth(self.simulation.gazebo.poses(), self.simulation.layout)

    def with_scene(self, scene: Scene, seed: int) -> "SimulatedRobot | None":
        """Swap Gazebo's movable things for that scene's, unless its fixed pieces are others.

        The robot is not told until it looks afresh. Raises SalError.
        """
        from sal_ros.simulation.scene_editor import SceneEditor
        from sal_ros.simulation.sdf import document
        from sal_ros.simulation.world import piece_models

        stage, gazebo, old = self.simulation.stage, self.simulation.gazebo, self.simulation.layout
        assert stage and gazebo
        new = stage.lay_out(scene, seed)
        if _fixtures(new) != _fixtures(old):
            return None
        editor, folder = SceneEditor(gazebo.partition), gazebo.world.parent
        for name, model in model_names(old).items():
            if not old[name].fixed:
                editor.remove(model)
        # Gazebo remembers a mesh or a texture by its path.
        models = piece_models(new, Path(tempfile.mkdtemp(dir=folder)))
        loose = (model for name, model in models.items() if not new[name].fixed)
        editor.create({model.attrib["name"]: document(model) for model in loose})
        save(stage.told(new), folder / "profile.yaml")
        return replace(self, simulation=replace(self.simulation, layout=new))

    def look_afresh(self) -> None:
        """Have perception forget its things, and read the profile's looks again."""
        self.client.call("perception/reset", START_TIMEOUT)

    def actual(self) -> dict[str, Any]:
        """What each thing is really on, and where."""
        if self.simulation.gazebo:
            return self.truth().report()
        return dict(json.loads(self.client.call("simulation/actual", START_TIMEOUT)))


def _fixtures(layout: dict[str, Placed]) -> dict[str, Placed]:
    return {
        model: layout[name] for name, model in model_names(layout).items() if layout[name].fixed
    }


@contextmanager
def simulate(
    options: SimOptions,
    on_start: Callable[[SimulatedRobot], None] = lambda _: None,
    restarts: bool = True,
    forks: bool = False,
) -> Iterator[SimulatedRobot]:
    """Start every process and wait until the robot listens. Raises SalError or RobotFailedError.

    `on_start` comes before that wait, in time to overhear the first messages. Without `restarts`,
    a node's death is a RobotFailedError. Only a process that has not yet used ROS `forks`.
    """
    shared = (EVERY_NODE if options.body == "symbolic" else WITH_ARMS) if forks else ()
    with (
        prepare(options) as run,
        Supervisor(run.home / "logs", restarts, shared).running(run.processes) as supervisor,
        connect(options.namespace, supervisor.check) as client,
    ):
        robot = SimulatedRobot(run, supervisor, client)
        on_start(robot)
        client.wait_until_ready(START_TIMEOUT)
        yield robot
