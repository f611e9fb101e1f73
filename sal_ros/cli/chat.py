"""`sal chat`: talk to a robot that is already running."""

import argparse

from sal_ros.cli import conversation
from sal_ros.errors import RobotFailedError, SalError
from sal_ros.graph.options import checked_namespace, domain_id
from sal_ros.nodes.client import connect

SEARCH_TIME = 20.0


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--namespace", default="", help="the robot's ROS namespace")
    conversation.add_arguments(parser)


def run(options: argparse.Namespace) -> int:
    namespace = checked_namespace(options.namespace)
    conversation.end_on_signals()
    with connect(namespace) as client:
        try:
            client.wait(lambda: client.found, min(SEARCH_TIME, options.timeout), "a robot")
        except RobotFailedError as error:
            raise SalError(
                f"No robot is running in the namespace /{namespace} of ROS domain {domain_id()}; "
                "start one with `sal sim --serve`."
            ) from error

        def still_there() -> None:
            if not client.found:
                raise RobotFailedError("The robot has shut down.")

        client.check = still_there
        client.wait_until_ready(options.timeout)
        conversation.converse(client, options)
    return 0
