"""`sal sim`: start the simulated robot and talk to it."""

import argparse
import contextlib
import math
import sys

from sal_ros.cli import conversation
from sal_ros.errors import SalError
from sal_ros.graph.options import SimOptions
from sal_ros.graph.robot import simulate


def add_arguments(parser: argparse.ArgumentParser) -> None:
    for name, field in SimOptions.model_fields.items():
        action = "store_true" if field.annotation is bool else "store"
        parser.add_argument(f"--{name}", action=action, help=field.description)
    parser.add_argument(
        "--serve", action="store_true", help="no chat: print `ready`, then run until signalled"
    )
    conversation.add_arguments(parser)


def run(options: argparse.Namespace) -> int:
    if options.serve and (options.say or options.json):
        raise SalError("--serve has no conversation of its own, so no --say or --json.")
    conversation.end_on_signals()
    with simulate(SimOptions.parse(vars(options)), announce=_announce) as robot:
        if options.serve:
            with contextlib.suppress(KeyboardInterrupt):
                print("ready", flush=True)
                robot.client.wait(lambda: False, math.inf, "a signal")
        else:
            conversation.converse(robot.client, options, lambda: {"actual": robot.actual()})
            robot.supervisor.check()
    return 0


def _announce(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
