"""`sal sim`: start the simulated robot and talk to it."""

import argparse
import sys

from sal_ros.bringup.options import SimOptions
from sal_ros.bringup.robot import SimulatedRobot, simulate
from sal_ros.cli import attending


def add_arguments(parser: argparse.ArgumentParser) -> None:
    SimOptions.add_arguments(parser)
    attending.add_arguments(parser)


def run(options: argparse.Namespace) -> int:
    attending.begin(options)
    restarts = attending.is_attended(options)
    chosen = SimOptions.parse(vars(options))
    if chosen.body == "symbolic" and options.script and not (options.voice or options.approve):
        # It is over before anyone could open the page.
        chosen = chosen.model_copy(update={"no_console": chosen.no_console or not chosen.console})
    if not restarts:
        chosen = chosen.unwatched()
    with simulate(chosen, _announce, restarts, forks=options.own_process) as robot:
        attending.attend(robot.client, options, lambda: {"actual": robot.actual()})
    return 0


def _announce(robot: SimulatedRobot) -> None:
    print(f"Starting the robot, whose home is {robot.simulation.home} ...", file=sys.stderr)
