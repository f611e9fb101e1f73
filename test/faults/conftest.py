"""The real mind on the symbolic body, in one process, with faculties that can be replaced."""

import pytest

from sal_ros.decision.faculty import Decision
from sal_ros.dialogue import Dialogue
from sal_ros.guard.guard import Guard
from sal_ros.loop import Loop
from sal_ros.memory.faculty import Memory
from sal_ros.messages.dialogue import Said
from sal_ros.study import NO_STUDY
from sal_ros.symbolic_body import SymbolicBody


class Robot:
    def __init__(self, home=None, study=NO_STUDY, blank=False):
        self.now = 1_800_000_000.0
        self.makers = {
            "dialogue": lambda: Dialogue(remembers=True, study=study),
            "decision": lambda: Decision(home, remembers=True, study=study, blank=blank),
            "memory": lambda: Memory(home, clock=lambda: self.now, study=study),
            "guard": Guard,
            "symbolic_body": SymbolicBody,
        }
        self.nodes = {name: make() for name, make in self.makers.items()}
        self.loop = Loop(self.nodes.values(), lambda: self.now)
        self.log = self.loop.settle()

    def begin(self, text):
        self.loop.post(self.nodes["dialogue"].hear(text), self.nodes["dialogue"])

    def settle(self, seconds=0.0):
        """What the robot says from now until all is quiet, that much later."""
        self.now += seconds
        recent = self.loop.settle()
        self.log += recent
        return " ".join(message.text for message in recent if isinstance(message, Said))

    def say(self, text):
        self.begin(text)
        return self.settle()

    def sent(self, kind):
        return [message for message in self.log if isinstance(message, kind)]


@pytest.fixture
def make_robot():
    robots = []

    def make(**options):
        robots.append(Robot(**options))
        return robots[-1]

    yield make
    for robot in robots:
        robot.loop.close()


@pytest.fixture
def robot(make_robot):
    return make_robot()
