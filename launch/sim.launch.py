"""The simulated robot: the processes of `sal sim`, without its terminal. Talk with `sal chat`."""

import atexit
from contextlib import ExitStack

from launch import LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, ExecuteProcess, OpaqueFunction, Shutdown

from sal_ros.graph.options import SimOptions
from sal_ros.graph.simulated import prepare


def start(context: LaunchContext) -> list[ExecuteProcess]:
    held = ExitStack()
    atexit.register(held.close)
    simulation = held.enter_context(prepare(SimOptions.parse(context.launch_configurations)))
    return [
        ExecuteProcess(
            name=process.name,
            cmd=list(process.argv),
            additional_env=dict(process.variables),
            output="screen",
            sigterm_timeout="2",
            sigkill_timeout="2",
            on_exit=Shutdown(reason=f"{process.name} ended") if process.essential else None,
        )
        for process in simulation.processes
    ]


def generate_launch_description() -> LaunchDescription:
    arguments = [
        DeclareLaunchArgument(
            name,
            default_value="" if field.default is None else str(field.default).lower(),
            description=field.description,
        )
        for name, field in SimOptions.model_fields.items()
    ]
    return LaunchDescription([*arguments, OpaqueFunction(function=start)])
