"""The whole mind in a Loop, with a humanoid that is scripted but for its eyes."""

from datetime import datetime

import cv2
import numpy as np
import pytest

from sal_ros.decision.faculty import Decision
from sal_ros.dialogue import Dialogue
from sal_ros.faculty import Faculty
from sal_ros.guard.guard import Guard
from sal_ros.humanoid.kinematics import camera_pose
from sal_ros.humanoid.people import People, View
from sal_ros.loop import Loop
from sal_ros.memory.faculty import Memory
from sal_ros.messages.dialogue import Command, Said
from sal_ros.messages.guard import Halted
from sal_ros.messages.humanoid import Finished, Located
from sal_ros.perception.frames import Intrinsics
from sal_ros.resources import share
from sal_ros.robot.bodies import Bodies
from sal_ros.simulation.scene import load_scene
from sal_ros.symbolic_body import SymbolicBody

VIEW = View(Intrinsics(272.0, 272.0, 159.5, 119.5), camera_pose(0.0, -0.5))
# Skin, hair and clothes.
LOOKS = {
    "Ann": ((200, 155, 125), (90, 50, 25), (40, 90, 160)),
    "Ann in red": ((200, 155, 125), (90, 50, 25), (170, 30, 40)),
    "Ann's twin": ((203, 157, 126), (100, 54, 27), (44, 92, 156)),
    "Bob": ((110, 72, 50), (20, 18, 18), (50, 140, 70)),
    "Cy in Ann's shirt": ((140, 95, 65), (150, 150, 150), (40, 90, 160)),
}


def picture(*people):
    """A head and shoulders for each, side by side, under a plain ceiling."""
    rgb = np.full((240, 320, 3), (225, 228, 232), np.uint8)
    for at, person in enumerate(people):
        (skin, hair, clothes), x = LOOKS[person], 320 * (at + 1) // (len(people) + 1)
        cv2.rectangle(rgb, (x - 7, 100), (x + 7, 120), skin, -1)
        cv2.rectangle(rgb, (x - 38, 118), (x + 38, 239), clothes, -1)
        cv2.ellipse(rgb, (x, 92), (13, 13), 0, 0, 360, hair, -1)
        cv2.ellipse(rgb, (x, 100), (11, 14), 0, 0, 360, skin, -1)
        for side in (-5, 5):
            cv2.circle(rgb, (x + side, 95), 1, (30, 30, 30), -1)
    return rgb


class Legs(Faculty):
    """Does each command at once, unless it is `slow` or has a `hindrance`."""

    def __init__(self):
        self.slow, self.hindrance, self.command = False, "", None

    def at(self, place):
        return Located(place=place, position=(0, 0), places=("start", "workbench", "stool", "sofa"))

    def status(self):
        return [self.at("start")]

    def receive(self, message):
        if self.command and isinstance(message, Command | Halted):
            yield self.end("replaced" if isinstance(message, Command) else "stopped")
        if isinstance(message, Command):
            self.command = message

    def tick(self, now):
        if self.command and self.hindrance:
            yield self.end("failed", reason=self.hindrance)
        elif self.command and not self.slow:
            route = {"go": [self.command.place], "explore": ["sofa", None]}.get(
                self.command.verb, []
            )
            yield from map(self.at, route)
            yield self.end("done", distance=2.0 * len(route))

    def end(self, status, **more):
        command, self.command = self.command, None
        return Finished(id=command.id, goal=command.goal, status=status, **more)


class Robot:
    def __init__(self, home, arms=True, humanoid=True):
        self.home, self.bodies = home, Bodies(arms, humanoid)
        self.now = datetime(2026, 3, 4, 10).timestamp()
        self.start()

    def start(self):
        self.dialogue, self.legs = Dialogue(bodies=self.bodies), Legs()
        self.people, self.facing = People(self.home), ()
        faculties = [
            self.dialogue,
            Memory(self.home, clock=self.clock, bodies=self.bodies),
            Guard(),
        ]
        if self.bodies.arms:
            self.arms = SymbolicBody(load_scene(share() / "worlds/scenes/workshop.yaml"))
            faculties += [Decision(), self.arms]
        self.loop = Loop(faculties + [self.legs, self.people] * self.bodies.humanoid, self.clock)
        self.recent = self.loop.settle()

    def restart(self, later=0.0):
        self.loop.close()
        self.now += later
        self.start()

    def clock(self):
        self.now += 0.001
        return self.now

    def post(self, messages=(), sender=None):
        """Deliver them, let it look at whoever it is `facing`, and return all that it says."""
        self.loop.post(messages, sender)
        self.recent = self.loop.settle()
        for _ in range(3 * bool(self.facing)):
            self.loop.post(self.people.see(picture(*self.facing), VIEW, self.now), self.people)
            self.recent += self.loop.settle()
        return " ".join(message.text for message in self.sent(Said))

    def say(self, *lines):
        """The reply to the last."""
        return [self.post(self.dialogue.hear(line), self.dialogue) for line in lines][-1]

    def meet(self, *people, later=3600.0):
        """Those who were there leave, and some time later these come."""
        self.facing = ()
        for pause in (20.0, later):
            self.now += pause
            self.post()
        self.facing = people
        return self.post()

    def sent(self, kind):
        return [message for message in self.recent if isinstance(message, kind)]


@pytest.fixture
def make_robot(tmp_path):
    made = []

    def make(**bodies):
        made.append(Robot(tmp_path, **bodies))
        return made[-1]

    yield make
    for robot in made:
        robot.loop.close()


@pytest.fixture
def robot(make_robot):
    return make_robot()


@pytest.fixture
def camera():
    return picture, VIEW
