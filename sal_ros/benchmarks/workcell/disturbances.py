"""Things that go wrong in mid-task, done to the simulation behind the robot's back."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sal_ros.bringup.robot import SimulatedRobot
from sal_ros.messages import Message
from sal_ros.messages.decision import Step
from sal_ros.messages.executor import Grip, Outcome
from sal_ros.simulation.layout import gap, model_names
from sal_ros.simulation.scene import Item, Scene
from sal_ros.world.things import Vector

ROOM = 0.05


class Disturbance(NamedTuple):
    command: tuple[str, str]
    """What is to be put on what."""
    cue: Callable[[Message], bool]
    """It strikes at the first message for which this holds."""
    victims: tuple[str, ...]
    lands_on: str


def _reaching(message: Message) -> bool:
    return isinstance(message, Step)


def _lifted(message: Message) -> bool:
    return isinstance(message, Outcome) and message.done


def _gripped(message: Message) -> bool:
    return isinstance(message, Grip)


DISTURBANCES = {
    "missed grasp": Disturbance(("oil jug", "stool"), _reaching, ("oil jug",), "workbench"),
    "dropped": Disturbance(("oil jug", "stool"), _lifted, ("oil jug",), "workbench"),
    "toppled": Disturbance(
        ("red block", "stool"), _reaching, ("blue block", "green block"), "workbench"
    ),
    "target moved": Disturbance(("can", "blue block"), _gripped, ("blue block",), "stool"),
    "removed": Disturbance(("green block", "stool"), _reaching, ("blue block",), "floor"),
}

SCENE = Scene(
    objects=(
        Item(name="oil jug", model="jug", rests_on="workbench"),
        Item(name="red block", model="box", rests_on="workbench"),
        Item(name="green block", model="box", rests_on="red block"),
        Item(name="blue block", model="box", rests_on="green block"),
        Item(name="can", model="can", size=(0.04, 0.05), rests_on="stool"),
    )
)


def strike(robot: SimulatedRobot, disturbance: Disturbance, rng: np.random.Generator) -> None:
    """Put each victim down on a free spot, away from where anything was."""
    layout, gazebo = robot.simulation.layout, robot.simulation.gazebo
    assert gazebo
    taken = [placed for placed in layout.values() if not placed.fixed]
    for name in disturbance.victims:
        placed = replace(layout[name], yaw=0.0)
        half = placed.shape.size[2] / 2
        spot: Vector = (2.0, 0.0, half)
        while support := layout.get(disturbance.lands_on):
            x, y = (rng.uniform(-0.5, 0.5, 2) * support.face_size + support.face[:2]).tolist()
            spot = (x, y, support.face[2] + half + 0.002)
            placed = replace(placed, position=spot)
            if support.bears(placed.outline(), 0.02) and all(gap(placed, t) > ROOM for t in taken):
                break
        taken.append(placed)
        gazebo.move(model_names(layout)[name], spot)
