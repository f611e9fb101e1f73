"""`sal sim` and `sal robot` as `ros2 launch` takes them. Only launch files import this."""

from launch import Action, LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, ExecuteProcess, OpaqueFunction, Shutdown

from sal_ros.bringup.options import RobotOptions
from sal_ros.bringup.processes import PYTHON

WITH_PARENT = ("setpriv", "--pdeathsig", "TERM")
"""A launch that is terminated or killed leaves its processes running, and ours may be armed."""


def describe(command: str, options: type[RobotOptions]) -> LaunchDescription:
    """An argument for each option, and the command, which starts and restarts the nodes."""

    def start(context: LaunchContext) -> list[Action]:
        chosen = options.parse(context.launch_configurations).arguments()
        serve = [*WITH_PARENT, *PYTHON, "sal_ros", command, "--serve", *chosen]
        return [ExecuteProcess(name="sal", cmd=serve, output="screen", on_exit=Shutdown())]

    arguments = [
        DeclareLaunchArgument(
            name,
            default_value=None if field.is_required() else _as_text(field.default),
            description=field.description,
        )
        for name, field in options.model_fields.items()
    ]
    return LaunchDescription([*arguments, OpaqueFunction(function=start)])


def _as_text(default: object) -> str:
    return "" if default is None else str(default).lower()
