"""A body, as the nodes know it. Metres and radians, in the frame of the URDF's root link."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, ValidationInfo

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


class Profile(Document):
    urdf: Annotated[Path, AfterValidator(_beside_the_profile)]
    """A URDF or xacro file."""
    joint_states: str = "joint_states"
    camera: Camera
    surfaces: tuple[Surface, ...] = ()
    looks: tuple[Look, ...] = ()
