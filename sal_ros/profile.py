"""A body, as the nodes know it. Metres and radians, in the frame of the URDF's root link."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, PositiveFloat, ValidationInfo, model_validator

from sal_ros.documents import Document

Vector = tuple[float, float, float]


def _beside_the_profile(path: Path, info: ValidationInfo) -> Path:
    return info.context["folder"] / path if info.context else path


class Camera(Document):
    """An RGB-D camera whose depth is aligned to its colour."""

    colour: str
    depth: str
    info: str
    position: Vector
    rpy: Vector
    """Of the optical frame (z forward, x right, y down), about the fixed axes."""


class Surface(Document):
    """The top of a piece of furniture, or the inside of a bin."""

    name: str
    centre: Vector
    """Of the face on which things rest."""
    size: tuple[float, float]
    """Along the world's x and y."""
    shape: Literal["rectangle", "disc"] = "rectangle"
    rim: float = 0.0
    """The height of a bin's walls, which stand around `size`; zero for a flat top."""


class Look(Document):
    """What a named thing looks like, to prime the recogniser. It never says where the thing is."""

    name: str
    model: str = ""
    """`jug`, `tire`, `box` or `cylinder`, if it is one of them."""
    rgb: Vector | None = None
    """Its main colour, from 0 to 1."""
    size: Vector | None = None
    marker: int | None = None
    """The id of an ArUco marker (DICT_4X4_50) on it."""


class Gripper(Document):
    """Two parallel fingers, which squeeze with a limited force when told to close on a thing."""

    joints: tuple[str, ...] = Field(min_length=1)
    """The driven joints, which all take the same position."""
    topic: str
    closed: float
    open: float
    """The joints' positions at either end of their travel."""
    opening: PositiveFloat
    """The gap between the open fingers."""
    depth: PositiveFloat
    """From the grasp frame to the palm."""

    @model_validator(mode="after")
    def _has_travel(self) -> Self:
        if self.open == self.closed:
            raise ValueError("'open' and 'closed' must differ")
        return self


class Arm(Document):
    name: str
    """`left` makes its gripper `(left gripper)`."""
    joints: tuple[str, ...] = Field(min_length=1)
    topic: str
    grasp_frame: str
    """A link between the ends of the fingers: z points out of the hand, and they close along y."""
    parked: tuple[float, ...]
    """Joint positions at which the arm, and what it holds, hide nothing from the camera."""
    gripper: Gripper

    @model_validator(mode="after")
    def _parks_every_joint(self) -> Self:
        if len(self.parked) != len(self.joints):
            raise ValueError(f"'parked' needs {len(self.joints)} positions, one for each joint")
        return self


class Limits(Document):
    speed: float = Field(default=0.25, gt=0.0, le=1.0)
    """The share of the URDF's joint velocity limits that may be used."""
    acceleration: PositiveFloat = 2.0
    """Of any arm joint, per second squared."""


class Profile(Document):
    urdf: Annotated[Path, AfterValidator(_beside_the_profile)]
    """A URDF or xacro file."""
    joint_states: str = "joint_states"
    camera: Camera
    arms: tuple[Arm, ...] = ()
    limits: Limits = Limits()
    surfaces: tuple[Surface, ...] = ()
    looks: tuple[Look, ...] = ()
