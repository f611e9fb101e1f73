"""`sal sim`: start the simulated robot and talk to it."""

import argparse
import contextlib
import math
import sys

from sal_ros.cli import conversation
from sal_ros.errors import SalError
from sal_ros.graph.options import SimOptions
from sal_ros.graph.robot import START_TIMEOUT, SimulatedRobot, simulate


def add_arguments(parser: argparse.ArgumentParser) -> None:
    SimOptions.add_arguments(parser)
    parser.add_argument(
        "--serve", action="store_true", help="no chat: print `ready`, then run until signalled"
    )
    conversation.add_arguments(parser)


def run(options: argparse.Namespace) -> int:
    if options.serve and (options.script or options.json):
        raise SalError("--serve has no conversation of its own, so no --say, --hear or --json.")
    conversation.end_on_signals()
    options.voice |= bool(options.voice_models) or conversation.has_recordings(options)
    attended = options.serve or (sys.stdin.isatty() and not (options.script or options.json))
    with simulate(SimOptions.parse(vars(options)), _announce, restarts=attended) as robot:
        if options.voice:
            print(conversation.voice_of(robot.client).status(START_TIMEOUT), file=sys.stderr)
        if options.serve:
            with contextlib.suppress(KeyboardInterrupt):
                print("ready", flush=True)
                robot.client.wait(lambda: False, math.inf, "a signal")
        else:
            conversation.converse(robot.client, options, lambda: {"actual": robot.actual()})
            robot.supervisor.check()
    return 0


def _announce(robot: SimulatedRobot) -> None:
    print(f"Starting the robot, whose home is {robot.simulation.home} ...", file=sys.stderr)
