"""A profile's robot description, as URDF text and as Pinocchio's models."""

from dataclasses import dataclass
from pathlib import Path
from xml.parsers.expat import ExpatError

import pinocchio as pin
import xacro

from sal_ros.errors import SalError


class DescriptionError(SalError):
    """The URDF cannot be read, or lacks something that the profile names."""


def expand(urdf: Path) -> str:
    """The text of a URDF or xacro file, with its macros expanded. Raises DescriptionError."""
    try:
        return str(xacro.process_file(str(urdf)).toxml())
    except (xacro.XacroException, ExpatError, OSError) as error:
        raise DescriptionError(f"Cannot read the robot description {urdf}: {error}.") from error


@dataclass(frozen=True)
class Description:
    model: pin.Model
    geometry: pin.GeometryModel


def describe(urdf: Path, kind: pin.GeometryType = pin.GeometryType.COLLISION) -> Description:
    """The kinematic tree, with its collision or visual shapes. Raises DescriptionError."""
    text = expand(urdf)
    # `package://NAME/...` is looked for above the file, and then along ROS's own search paths.
    folders = [str(folder) for folder in urdf.resolve().parents]
    try:
        model = pin.buildModelFromXML(text)
        return Description(model, pin.buildGeomFromUrdfString(model, text, kind, None, folders))
    except ValueError as error:
        raise DescriptionError(f"{urdf} is not a usable URDF: {error}") from error
