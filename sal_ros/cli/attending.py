"""What `sal sim` and `sal robot` do with the robot that they start: chat with it, or serve."""

import argparse
import contextlib
import math
import sys
from collections.abc import Callable
from typing import Any

from std_msgs.msg import String

from sal_ros.cli import conversation
from sal_ros.errors import RobotFailedError, SalError
from sal_ros.nodes.client import START_TIMEOUT, Client
from sal_ros.nodes.qos import LATCHED

CONSOLE_TIMEOUT = 30.0


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--serve", action="store_true", help="no chat: print `ready`, then run until signalled"
    )
    conversation.add_arguments(parser)


def begin(options: argparse.Namespace) -> None:
    """Before the robot starts: check and complete the options. Raises SalError."""
    if options.serve and (options.script or options.json):
        raise SalError("--serve has no conversation of its own, so no --say, --hear or --json.")
    conversation.end_on_signals()
    options.voice |= bool(options.voice_models) or conversation.has_recordings(options)


def is_attended(options: argparse.Namespace) -> bool:
    """Whether it runs for people, rather than for a script that must be told of any failure."""
    return bool(options.serve or (sys.stdin.isatty() and not (options.script or options.json)))


def attend(
    client: Client, options: argparse.Namespace, report: Callable[[], dict[str, Any]] = dict
) -> None:
    """From when the robot is ready until the end. `report` adds to the JSON."""
    if not options.no_console:
        _tell_address(client, CONSOLE_TIMEOUT if is_attended(options) or options.approve else 0.0)
    if options.voice:
        print(conversation.voice_of(client).status(START_TIMEOUT), file=sys.stderr)
    if options.serve:
        with contextlib.suppress(KeyboardInterrupt):
            print("ready", flush=True)
            client.wait(lambda: False, math.inf, "a signal")
    else:
        conversation.converse(client, options, report)
        client.check()


def _tell_address(client: Client, patience: float) -> None:
    """Print the console's, once it is known. The robot works without it."""
    known: list[str] = []

    def tell(address: String) -> None:
        if address.data not in known:
            print(f"The console is at {address.data}", file=sys.stderr)
            known.append(address.data)

    client.node.create_subscription(String, "console/address", tell, LATCHED)
    with contextlib.suppress(RobotFailedError):
        client.wait(lambda: known, patience, "the console")
    client.check()
