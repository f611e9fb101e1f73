"""The whole robot in one process, in the scene workshop.yaml unless a test has another."""

import pytest
import torch

from sal_ros.client import SymbolicRobot
from sal_ros.resources import share
from sal_ros.simulation.scene import load_scene

WORKSHOP = load_scene(share() / "worlds/scenes/workshop.yaml")


class Robot(SymbolicRobot):
    def __init__(self, scene=WORKSHOP, home=None, seed=0):
        self.slept = []
        super().__init__(scene, home, seed, sleep=self.slept.append)
        self.start = self.places

    def hears(self, lines):
        """The last turn of "one line / the next"."""
        return [self.turn(line) for line in lines.split(" / ")][-1]

    def answers(self, lines):
        return " ".join(self.hears(lines).said)

    @property
    def places(self):
        return {name: thing["on"] for name, thing in self.body.actual().items()}

    @property
    def moved(self):
        return {name: on for name, on in self.places.items() if on != self.start[name]}

    def spot(self, name):
        return complex(*self.body.actual()[name]["position"][:2])


@pytest.fixture(autouse=True, scope="package")
def _one_thread():
    torch.set_num_threads(1)


@pytest.fixture(scope="session")
def make_robot():
    return Robot


@pytest.fixture
def robot():
    return Robot()


@pytest.fixture
def restart(tmp_path):
    """Ends the robot that lives in `tmp_path`, if there is one, and starts it again."""
    robots = []

    def start():
        if robots:
            robots.pop().close()
        robots.append(Robot(home=tmp_path))
        return robots[-1]

    yield start
    robots.pop().close()
