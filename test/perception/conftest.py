"""A room that is drawn by the stand-in's ray caster, so that these tests need no Gazebo."""

from dataclasses import replace

import pytest

from sal_ros.messages.executor import Observe
from sal_ros.perception.faculty import Perception
from sal_ros.perception.view import Pose
from sal_ros.simulation.calibration import profile_for
from sal_ros.simulation.layout import Placed, lay_out
from sal_ros.simulation.parts import Shape
from sal_ros.simulation.scene import Item, Scene
from sal_ros.simulation.stand_in.rendering import PERFECT, render
from sal_ros.simulation.visitor import PARTS


class Room:
    """A scene, and a robot that watches it."""

    def __init__(self, *objects, seed=0, home=None, noise=PERFECT):
        self.layout = lay_out(Scene.model_validate({"objects": objects}), seed)
        self.profile = profile_for(self.layout)
        self.perception = Perception(self.profile, home)
        self.noise, self.time, self.joints = noise, 0.0, {}

    def frame(self, lookout=False):
        self.time += 0.25
        self.perception.feel(self.time, self.joints)
        return replace(self.picture(lookout), stamp=self.time)

    def picture(self, lookout=False):
        camera = self.profile.lookout if lookout else self.profile.camera
        return render(self.layout, Pose.of_camera(camera), self.noise)

    def watch(self, frames=2):
        """The Percepts that so many frames bring, unasked."""
        return [percept for _ in range(frames) for percept in self.perception.see(self.frame())]

    def request(self):
        list(self.perception.receive(Observe()))
        (percept,) = self.watch(1 if self.perception.percept else 2)
        return percept

    def reach_in(self, palm, heading):
        """Have a person's hand there, pointing along the heading."""
        shape = Shape(PARTS, (1.5, 0.2, 0.1), None)
        piece = Item(name="hand", model="box", rests_on="workbench")
        self.layout["hand"] = Placed(piece, shape, palm, heading)

    def move(self, name, x, y, bottom=0.75):
        placed = self.layout[name]
        self.layout[name] = replace(placed, position=(x, y, bottom + placed.shape.size[2] / 2))


@pytest.fixture
def room():
    return Room
