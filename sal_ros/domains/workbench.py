"""The thesis' simulator: the World as a domain that SAL can be trained on."""

from collections.abc import Mapping
from functools import cached_property

from sal_ros.world.skills import SKILLS
from sal_ros.world.state import World
from sal_ros.world.things import Names

NAME = "workbench"
PREDICATES = tuple(template for skill in SKILLS.values() for template in skill.templates)
BALLAST = ("#", "ballast")
"""A thing that the policy is to keep hold of, in place of a gripper that the body lacks."""


class Workbench(World):
    """Two grippers, fixed surfaces and bins, and things that stack."""

    @cached_property
    def sorts(self) -> Mapping[str, Names]:
        """What the variables of the operator predicates range over."""
        return {
            "movable": tuple(self.supports),
            "held": self.held,
            "surface": self.surfaces,
            "container": tuple(name for name in self.fixed if name in self.containers),
            "support": (*self.surfaces, *self.supports),
        }
