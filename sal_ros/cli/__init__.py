"""The `sal` command. Each subcommand is a module here with `add_arguments` and `run`.

Only the chosen module is imported, so `sal parse` does not wait for torch or ROS.
"""

import argparse
import gc
import importlib
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from sal_ros import __version__
from sal_ros.bringup.processes import NO_PLUGINS, ONE_THREAD
from sal_ros.errors import RobotFailedError, SalError

COMMANDS = {
    "sim": "start Gazebo and the nodes, and chat",
    "robot": "start the nodes for a real robot, and chat",
    "doctor": "check a real robot's set-up, without moving it",
    "calibrate": "find the camera's pose from a printed marker",
    "chat": "talk to a robot that is already running",
    "replay": "run written conversations on the symbolic body, without ROS",
    "parse": "read English lines on stdin and print their Innerese",
    "solve": "run the policy, unaided, on symbolic problems",
    "train": "train a policy",
    "rules": "learn sequence rules, then answer",
    "see": "find the objects in a saved colour and depth image",
    "hear": "print what was said in each WAV file",
    "memory": "export the life journal, copy a home, or erase a person",
    "bench": "reproduce a figure in the docs",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise SalError(f"{message} (see `{self.prog} --help`).")


def run(arguments: Sequence[str], own_process: bool = False) -> int:
    """Run one command and return its exit status. In its `own_process`, nothing came before it."""
    parser = _Parser(prog="sal", description="A robot that you can talk to and teach.")
    parser.add_argument("--version", action="version", version=f"sal_ros {__version__}")
    parser.set_defaults(own_process=own_process)
    subparsers = parser.add_subparsers(metavar="COMMAND", required=True)
    try:
        for name, summary in COMMANDS.items():
            subparser = subparsers.add_parser(name, help=summary, description=summary)
            if name in arguments[:1]:
                command = importlib.import_module(f"sal_ros.cli.{name}")
                command.add_arguments(subparser)
                subparser.set_defaults(run=command.run)
        if own_process:
            gc.freeze()
            gc.enable()
        options = parser.parse_args(arguments)
        return int(options.run(options))
    except (SalError, RobotFailedError) as error:
        print(f"sal: {error}", file=sys.stderr)
        return 2 if isinstance(error, SalError) else 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader, such as `head`, has left; Python's last flush would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141


def main() -> NoReturn:
    gc.disable()  # Until the command is imported: its libraries leave next to no garbage.
    os.environ.update(NO_PLUGINS)
    if sys.argv[1:2] == ["sim"]:
        os.environ.update(ONE_THREAD)  # Its nodes are copies of it, libraries and all.
    sys.exit(run(sys.argv[1:], own_process=True))
