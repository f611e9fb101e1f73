import shutil
from contextlib import ExitStack

import pytest

from sal_ros.client import SymbolicRobot
from sal_ros.resources import share


@pytest.fixture
def washing(tmp_path):
    """A copy of the example, with its trained policy."""
    return shutil.copytree(share() / "examples/washing", tmp_path / "washing")


@pytest.fixture
def start(washing):
    """Starts a robot with the example's skills, after adding some text to their functions."""
    with ExitStack() as robots:

        def started(functions="", **options):
            with (washing / "skills.py").open("a") as file:
                file.write(functions)
            robot = SymbolicRobot(washing / "scene.yaml", skills=washing, **options)
            return robots.enter_context(robot)

        yield started
