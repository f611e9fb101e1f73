"""A simulated robot, started, talked to and ended from Python."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from sal_ros.bringup.options import SimOptions
from sal_ros.bringup.simulated import Simulation, prepare
from sal_ros.bringup.supervisor import Supervisor
from sal_ros.nodes.client import START_TIMEOUT, Client, connect
from sal_ros.simulation.truth import Truth, read_truth


@dataclass(frozen=True)
class SimulatedRobot:
    simulation: Simulation
    supervisor: Supervisor
    client: Client

    def truth(self) -> Truth:
        """Gazebo's. The symbolic body has only `actual`."""
        assert self.simulation.gazebo
        return read_truth(self.simulation.gazebo.poses(), self.simulation.layout)

    def actual(self) -> dict[str, Any]:
        """What each thing is really on, and where."""
        if self.simulation.gazebo:
            return self.truth().report()
        return dict(json.loads(self.client.call("simulation/actual", START_TIMEOUT)))


@contextmanager
def simulate(
    options: SimOptions,
    on_start: Callable[[SimulatedRobot], None] = lambda _: None,
    restarts: bool = True,
) -> Iterator[SimulatedRobot]:
    """Start every process and wait until the robot listens. Raises SalError or RobotFailedError.

    `on_start` comes before that wait, in time to overhear the first messages. Without `restarts`,
    a node's death is a RobotFailedError.
    """
    with (
        prepare(options) as simulation,
        Supervisor(simulation.home / "logs", restarts).running(simulation.processes) as supervisor,
        connect(options.namespace, supervisor.check) as client,
    ):
        robot = SimulatedRobot(simulation, supervisor, client)
        on_start(robot)
        client.wait_until_ready(START_TIMEOUT)
        yield robot
