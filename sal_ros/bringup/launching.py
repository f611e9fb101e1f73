"""A robot's options and processes as `ros2 launch` takes them. Only launch files import this."""

import atexit
import time
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, ExitStack
from typing import Protocol, TypeVar

from launch import Action, LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, ExecuteProcess, OpaqueFunction, Shutdown
from launch.events.process import ProcessExited

from sal_ros.bringup.options import RobotOptions
from sal_ros.bringup.processes import Process
from sal_ros.bringup.restarts import Restarts

Options = TypeVar("Options", bound=RobotOptions)


class Prepared(Protocol):
    @property
    def processes(self) -> Iterable[Process]: ...


def describe(
    options: type[Options], prepare: Callable[[Options], AbstractContextManager[Prepared]]
) -> LaunchDescription:
    """An argument for each option, and the processes that `prepare` lists for their values."""

    def start(context: LaunchContext) -> list[Action]:
        held = ExitStack()
        atexit.register(held.close)
        robot = held.enter_context(prepare(options.parse(context.launch_configurations)))
        return [_execute(process, Restarts()) for process in robot.processes]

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


def _execute(process: Process, restarts: Restarts) -> Action:
    def ended(event: ProcessExited, context: LaunchContext) -> list[Action]:
        if context.is_shutdown:
            return []
        if process.restarts and restarts.allows(event.returncode, time.monotonic()):
            return [_execute(process, restarts)]
        return [Shutdown(reason=f"{process.name} ended")] if process.essential else []

    return ExecuteProcess(
        name=process.name,
        cmd=list(process.argv),
        additional_env=dict(process.variables),
        output="screen",
        on_exit=ended,
    )
