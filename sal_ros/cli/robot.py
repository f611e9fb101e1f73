"""`sal robot`: start the nodes for a real robot, and talk to it."""

import argparse
import math
import sys

from sal_ros.bringup.hardware import HardwareOptions, prepare
from sal_ros.bringup.supervisor import Supervisor
from sal_ros.cli import attending
from sal_ros.errors import RobotFailedError
from sal_ros.nodes.client import START_TIMEOUT, Client, connect
from sal_ros.robot.profile import Profile

USUAL_START = 20.0
"""Seconds after which it says what it is still waiting for."""
DISARMED = (
    "The robot is disarmed. Clear its workspace, keep its emergency stop at hand, "
    "and type /enable in its chat."
)
DRY_RUN = "This is a dry run: the robot says what it would do, and moves nothing."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    HardwareOptions.add_arguments(parser)
    attending.add_arguments(parser)


def run(options: argparse.Namespace) -> int:
    options.serve |= options.half == "body"
    attending.begin(options)
    chosen, attended = HardwareOptions.parse(vars(options)), attending.is_attended(options)
    with (
        prepare(chosen) as robot,
        Supervisor(robot.home / "logs", attended).running(robot.processes) as supervisor,
        connect(robot.profile.name, supervisor.check) as client,
    ):
        _note(f"Starting the robot /{robot.profile.name}, whose home is {robot.home} ...")
        if chosen.half == "body":
            client.wait(lambda: client.node.count_services("enable"), START_TIMEOUT, "the guard")
            options.voice, options.no_console = False, True  # Both are with the mind.
        else:
            patience = math.inf if attended else min(options.timeout, START_TIMEOUT)
            _wait_until_ready(client, robot.profile, chosen, patience)
        _note(DRY_RUN if chosen.dry_run else DISARMED)
        attending.attend(client, options)
    return 0


def _wait_until_ready(
    client: Client, profile: Profile, options: HardwareOptions, patience: float
) -> None:
    """The drivers and the other half may start at any time, so their absence is no error."""
    try:
        client.wait_until_ready(min(USUAL_START, patience))
    except RobotFailedError:
        client.check()
        needed = [*profile.joint_states, profile.camera.depth] if profile.arms else []
        needed += [profile.lookout.depth] if profile.lookout else []
        if options.half == "mind":
            if not client.node.count_services("enable"):
                _note(f"Waiting for `sal robot {options.profile} --half body` on a peer ...")
        elif silent := [topic for topic in needed if not client.node.count_publishers(topic)]:
            _note(f"Waiting for {' and '.join(silent)}; `sal doctor {options.profile}` says why.")
        client.wait_until_ready(patience)


def _note(text: str) -> None:
    print(text, file=sys.stderr)
