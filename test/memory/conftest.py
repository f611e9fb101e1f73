from datetime import datetime

import pytest

from sal_ros.decision.faculty import Decision
from sal_ros.dialogue import Dialogue
from sal_ros.guard.guard import Guard
from sal_ros.loop import Loop
from sal_ros.memory.faculty import Memory
from sal_ros.messages.dialogue import Said
from sal_ros.simulation.scene import Scene
from sal_ros.symbolic_body import SymbolicBody

SCENE = Scene.model_validate(
    {
        "objects": [
            {"name": "oil jug", "model": "jug", "rests_on": "workbench"},
            {"name": "tire", "model": "tire", "rests_on": "stool"},
            {"name": "red block", "model": "box", "rests_on": "workbench"},
            {"name": "blue block", "model": "box", "rests_on": "red block"},
            {"name": "cup", "model": "cup", "colour": "green", "rests_on": "shelf", "known": False},
        ],
        "furniture": ["workbench", "stool", "shelf"],
    }
)


class Robot:
    """The real faculties on the symbolic body, with a clock that the test moves."""

    def __init__(self, home):
        self.home = home
        self.now = datetime(2026, 3, 4, 10).timestamp()
        self.start()

    def start(self, blank=False):
        self.dialogue, self.body = Dialogue(), SymbolicBody(SCENE)
        self.memory = Memory(self.home, clock=self.clock)
        faculties = [self.dialogue, Decision(blank=blank), self.body, self.memory, Guard()]
        self.loop = Loop(faculties, self.clock)
        self.messages = self.loop.settle()

    def restart(self, later=0.0, blank=False):
        self.loop.close()
        self.now += later
        self.start(blank)

    def clock(self):
        self.now += 0.01
        return self.now

    def post(self, *messages):
        self.loop.post(messages)
        self.messages = self.loop.settle()

    def say(self, *lines):
        """The reply to the last line."""
        for line in lines:
            self.loop.post(self.dialogue.hear(line), self.dialogue)
            self.messages = self.loop.settle()
        return " ".join(message.text for message in self.messages if isinstance(message, Said))

    def place_of(self, thing):
        return self.body.actual()[thing]["on"]


@pytest.fixture
def robot(tmp_path):
    robot = Robot(tmp_path)
    yield robot
    robot.loop.close()
