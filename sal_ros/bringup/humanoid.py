"""What `--humanoid` adds to a simulation: a room, a profile's section and its processes."""

from collections.abc import Mapping

import yaml

from sal_ros.bringup.mind import study_parameters
from sal_ros.bringup.options import SimOptions
from sal_ros.bringup.processes import PYTHON, Nodes, Process
from sal_ros.errors import SalError
from sal_ros.simulation import bindings
from sal_ros.simulation.floor_plan import fit_room, setting_for
from sal_ros.simulation.furnishing import furnish
from sal_ros.simulation.gazebo import Gazebo
from sal_ros.simulation.layout import Placed
from sal_ros.simulation.room import Room


def add_humanoid(
    nodes: Nodes, gazebo: Gazebo, room: Room, layout: Mapping[str, Placed], options: SimOptions
) -> tuple[Process, ...]:
    """Extend the world and the profile that have been written. Raises SalError."""
    if not bindings.installed():
        raise SalError("The humanoid needs Gazebo's Python bindings.")
    room = fit_room(room, layout)
    furnish(gazebo.world, room, layout)
    with (nodes.folder / "profile.yaml").open("a") as profile:
        yaml.safe_dump({"humanoid": setting_for(room, layout).model_dump(mode="json")}, profile)
    brake = (*PYTHON, "sal_ros.simulation.humanoid_brake")
    return (
        Process("humanoid_brake", brake, gazebo.variables, restarts=True),
        nodes.ours("humanoid_relay", seed=options.seed).within(gazebo.variables),
        nodes.ours("humanoid", seed=options.seed, **study_parameters(options)),
    )
