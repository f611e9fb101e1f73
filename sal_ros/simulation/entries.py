"""The kinds of value that a scene file holds."""

from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from sal_ros.innerese import name_of, spell
from sal_ros.simulation.colours import rgb_of

MAX_NAME_LENGTH = 60
RESERVED_NAMES = ("nothing", "gripper", "left gripper", "right gripper", "humanoid")


def _name(text: str) -> str:
    if len(text) > MAX_NAME_LENGTH:
        raise ValueError(f"a name has at most {MAX_NAME_LENGTH} characters")
    name = spell(name_of(text))
    if name in RESERVED_NAMES:
        raise ValueError(f"the robot needs the name '{name}' for itself")
    return name


def _colour(text: str) -> str:
    rgb_of(text)
    return text


def _listed(size: Any) -> Any:
    return size if isinstance(size, list | tuple) else [size]


Name = Annotated[str, AfterValidator(_name)]
Colour = Annotated[str, AfterValidator(_colour)]
Length = Annotated[float, Field(ge=0.005, le=3.0)]
Size = Annotated[tuple[Length, ...], BeforeValidator(_listed), Field(max_length=3)]
"""The largest extent, or [width, height], or [x, y, z]."""
