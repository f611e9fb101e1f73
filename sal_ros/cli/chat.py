"""`sal chat`: talk to a robot that is already running."""

import argparse
from contextlib import ExitStack
from pathlib import Path

from sal_ros.bringup.namespace import checked_namespace
from sal_ros.cli import conversation
from sal_ros.errors import RobotFailedError, SalError
from sal_ros.network import domain_id, joined
from sal_ros.nodes.client import connect

SEARCH_TIME = 20.0


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "profile", nargs="?", type=Path, help="a real robot's profile, for its name and network"
    )
    parser.add_argument("--namespace", default="", help="the robot's ROS namespace")
    conversation.add_arguments(parser)


def run(options: argparse.Namespace) -> int:
    namespace = checked_namespace(options.namespace)
    conversation.end_on_signals()
    advice = "start one with `sal sim --serve`, or give a real robot's profile"
    with ExitStack() as held:
        if options.profile:
            from sal_ros.bringup.hardware import load_profile

            profile = load_profile(options.profile, namespace)
            namespace, advice = profile.name, f"start it with `sal robot {options.profile} --serve`"
            held.enter_context(joined(profile.network, namespace))
        client = held.enter_context(connect(namespace))
        try:
            client.wait(lambda: client.found, min(SEARCH_TIME, options.timeout), "a robot")
        except RobotFailedError as error:
            raise SalError(
                f"No robot is running in the namespace /{namespace} of ROS domain {domain_id()}; "
                f"{advice}."
            ) from error

        def still_there() -> None:
            if not client.found:
                raise RobotFailedError("The robot has shut down.")

        client.check = still_there
        client.wait_until_ready(options.timeout)
        conversation.converse(client, options)
    return 0
