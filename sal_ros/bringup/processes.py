"""A process to start, and the command line of a node."""

import signal
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

import yaml

from sal_ros.network import loopback_variables
from sal_ros.resources import share

# Two cores go further when no library starts a pool of threads in every node.
ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"), "1"
)
# Or each node would read the metadata of every installed package, to look for some.
NO_PLUGINS = {"PYDANTIC_DISABLE_PLUGINS": "1"}
PYTHON = (sys.executable, "-P", "-m")
"""The command line that runs a module, up to its name."""
NODES = "sal_ros.nodes"
ENDING_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


@dataclass(frozen=True)
class Process:
    name: str
    argv: tuple[str, ...]
    variables: Mapping[str, str] = field(default_factory=dict)
    """Added to the starter's own environment."""
    essential: bool = True
    """The robot ends when it does."""
    restarts: bool = False
    """It is started again after a crash."""

    @property
    def node(self) -> tuple[str, tuple[str, ...]] | None:
        """The module and its arguments, if it is a node of ours."""
        if self.argv[: len(PYTHON)] != PYTHON:
            return None
        module, *arguments = self.argv[len(PYTHON) :]
        return (module, tuple(arguments)) if module.startswith(f"{NODES}.") else None

    def within(self, variables: Mapping[str, str]) -> "Process":
        return replace(self, variables={**self.variables, **variables})


@dataclass(frozen=True)
class Nodes:
    """Makes the nodes of one robot."""

    namespace: str
    folder: Path
    """For the parameters that are set at launch. A file keeps a path as text, whatever is in it."""
    shared: Mapping[str, object]
    """Parameters for every node that declares them."""

    def ours(self, name: str, **parameters: object) -> Process:
        """A module of sal_ros.nodes, with its file of config/."""
        configured = ("--params-file", str(share() / "config" / f"{name}.yaml"))
        command = (*PYTHON, f"{NODES}.{name}", "--ros-args", *configured)
        return self.process(name, command, **parameters)

    def process(self, name: str, command: tuple[str, ...], /, **parameters: object) -> Process:
        """`command` ends inside its `--ros-args`."""
        file = self.folder / f"{name}.yaml"
        values = {"ros__parameters": {**self.shared, **parameters}}
        # rcl lets the later of two files win only if they name the node in the same way.
        file.write_text(yaml.safe_dump({f"/**/{name}": values}))
        return Process(
            name,
            (
                *command,
                *("--params-file", str(file)),
                *("-r", f"__ns:=/{self.namespace}", "-r", f"__node:={name}"),
                "--disable-external-lib-logs",
            ),
            {**ONE_THREAD, **NO_PLUGINS, **loopback_variables()},
            restarts=True,
        )


def absolute(path: Path | None) -> str:
    """A path as a node's parameter, which is empty for none."""
    return str(path.expanduser().resolve()) if path else ""
