"""Work that never runs out: carrying things between the workbench and the stool."""

from dataclasses import dataclass
from random import Random

from sal_ros.bringup.robot import SimulatedRobot

SURFACES = ("workbench", "stool")


@dataclass(frozen=True)
class Chore:
    thing: str
    target: str
    """A surface, or empty to pick it up."""

    @property
    def command(self) -> str:
        if not self.target:
            return f"pick up the {self.thing}"
        return f"put the {self.thing} on the {self.target}"

    def is_done(self, robot: SimulatedRobot) -> bool:
        """By the simulator's truth."""
        support: str = robot.actual()[self.thing]["on"]
        return support == self.target if self.target else support.endswith("gripper")


def next_chore(robot: SimulatedRobot, rng: Random, one_step: bool = False) -> Chore:
    """One that is not done, for a thing in a gripper if there is any."""
    supports = {name: truth["on"] for name, truth in sorted(robot.actual().items())}
    held = [name for name, support in supports.items() if support.endswith("gripper")]
    reachable = [name for name, support in supports.items() if support in (*SURFACES, *supports)]
    thing = rng.choice(held or reachable or list(supports))
    if one_step and not held:
        return Chore(thing, "")
    return Chore(thing, rng.choice([name for name in SURFACES if name != supports[thing]]))
