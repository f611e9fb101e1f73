"""A robot and a scene, made to fit each other."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from pydantic import ValidationError, create_model

from sal_ros.documents import load
from sal_ros.errors import SalError
from sal_ros.manipulation.robot import Robot
from sal_ros.manipulation.solids import stands_over_another
from sal_ros.robot.profile import Profile, Surface
from sal_ros.robot.shipped import profile_path
from sal_ros.robot.viewpoint import with_viewpoint
from sal_ros.simulation.calibration import profile_for, simulated_profile
from sal_ros.simulation.layout import Placed, lay_out
from sal_ros.simulation.models import BIN_WALL
from sal_ros.simulation.scene import Furniture, Item, Scene, load_scene

TABLE_HEIGHT = 0.7
LOWEST_TABLE = 0.3
"""A profile whose surfaces are lower than this does not measure from the floor."""
SHELF = 0.01
"""The thickness of a top that stands over another."""
BLOCKS = ("red block", "green block", "blue block")
PREFIX = "simulation/"


@dataclass(frozen=True)
class Stage:
    """A robot among its furniture."""

    profile: Profile
    furniture: tuple[Furniture, ...] | None = None
    """None leaves it to the scene."""

    @classmethod
    def of(cls, robot: str) -> "Stage":
        """A shipped profile, a file, or for no name the robot of worlds/. Raises SalError."""
        if not robot:
            return cls(simulated_profile())
        path = profile_path(robot)
        profile = load(path, Profile)
        for key in ("urdf", "arms", "surfaces"):
            if not getattr(profile, key):
                raise SalError(f"{path} needs '{key}' to be simulated.")
        try:
            return cls(_disconnected(with_viewpoint(profile)), tuple(_furniture(profile.surfaces)))
        except ValidationError as error:
            key = str(error.errors()[0]["loc"][0])
            text = f"A surface of {path} cannot be built with that '{key}': {_reason(error)}."
            raise SalError(text) from error

    @cached_property
    def robot(self) -> Robot:
        return Robot(self.profile)

    def scene(self, path: Path | None) -> Scene:
        """The file's; or else the thesis' problem, or three blocks on a profile's first table."""
        if self.furniture is None:
            return load_scene(path)
        if path is None:
            return self.with_objects(self._blocks())
        scene = load(path, self._furnished)
        if "furniture" in scene.model_fields_set:
            raise SalError(
                f"{path} has 'furniture', but with --robot that is the profile's surfaces."
            )
        return scene

    def with_objects(self, objects: Iterable[Item]) -> Scene:
        """Raises SalError if one has the name of a surface."""
        try:
            return self._furnished(objects=tuple(objects))
        except ValidationError as error:
            raise SalError(f"The scene does not fit the profile: {_reason(error)}.") from error

    @cached_property
    def _furnished(self) -> type[Scene]:
        """Scenes whose furniture is this, though their files do not say so."""
        furniture = (tuple[Furniture, ...], self.furniture)
        return create_model("Scene", __base__=Scene, furniture=furniture)

    def lay_out(self, scene: Scene, seed: int) -> dict[str, Placed]:
        """A profile's table may be larger than its arm's reach, to which the seed keeps."""
        if self.furniture is None:
            return lay_out(scene, seed)
        # With the planner, which the command that starts our own robot does without.
        from sal_ros.manipulation.checkup import can_point_down

        return lay_out(scene, seed, lambda placed: can_point_down(self.robot, placed.face))

    def told(self, layout: dict[str, Placed]) -> Profile:
        """The profile that the nodes get."""
        return profile_for(layout, self.profile)

    def _blocks(self) -> Iterator[Item]:
        assert self.furniture
        table = min(self.furniture, key=lambda piece: piece.model == "bin")
        fingers = self.profile.arms[0].gripper
        side = min(0.045, (fingers.opening + fingers.closed_gap) / 2)
        return (Item(name=name, model="box", size=(side,), rests_on=table.name) for name in BLOCKS)


def _reason(error: ValidationError) -> str:
    return error.errors()[0]["msg"].removeprefix("Value error, ").lower()


def _disconnected(profile: Profile) -> Profile:
    """Its arms and its limits on motion, but none of its topics or hosts.

    So a simulation cannot command, or be taken for, the real arm whose driver runs beside it.
    """
    usual = simulated_profile()
    arms = []
    for arm in profile.arms:
        gripper = {"kind": "trajectory", "topic": f"{PREFIX}{arm.name}_gripper/joint_trajectory"}
        wiring = {
            "topic": f"{PREFIX}{arm.name}_arm/joint_trajectory",
            "gripper": arm.gripper.model_copy(update=gripper | {"effort": None}),
            "stiffness": (),
        }
        arms.append(arm.model_copy(update=wiring))
    camera = {key: PREFIX + getattr(usual.camera, key) for key in ("colour", "depth", "info")}
    lookout = profile.lookout and profile.lookout.model_copy(
        update={key: PREFIX + getattr(usual.lookout, key) for key in ("depth", "info")}
    )
    motion = profile.limits.model_dump(include={"speed", "joint_speed", "acceleration"})
    kept = ("urdf", "xacro", "packages", "mount", "workspace", "handover", "surfaces")
    return usual.model_copy(
        update={key: getattr(profile, key) for key in kept}
        | {
            "arms": tuple(arms),
            "joint_states": (f"{PREFIX}joint_states",),
            "camera": usual.camera.model_copy(
                update=camera | {"position": profile.camera.position, "rpy": profile.camera.rpy}
            ),
            "lookout": lookout,
            "limits": usual.limits.model_copy(update=motion),
        }
    )


def _furniture(surfaces: tuple[Surface, ...]) -> Iterator[Furniture]:
    lowest = min(surface.centre[2] for surface in surfaces)
    floor = 0.0 if lowest >= LOWEST_TABLE else lowest - TABLE_HEIGHT
    for surface in surfaces:
        (x, y, top), disc = surface.centre, surface.shape == "disc"
        if surface.rim:
            model, size = "bin", (*np.add(surface.size, 2 * BIN_WALL), surface.rim + BIN_WALL)
        else:
            height = SHELF if stands_over_another(surface, surfaces) else top - floor
            model, size = "table", (*surface.size, height)
        yield Furniture(name=surface.name, model=model, size=size, at=(x, y), top=top, round=disc)
