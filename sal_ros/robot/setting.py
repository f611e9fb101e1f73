"""The `humanoid` section of a profile: its room, as a lab would measure it. Metres and radians."""

from collections import Counter
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from sal_ros.documents import Document
from sal_ros.innerese import name_of, spell

MAX_PLACES = 64
MAX_SPEED = 0.15
"""Of a NAO's walk, in metres a second."""
START = "start"
"""The name of the place where it wakes."""

Extent = Annotated[float, Field(ge=0.0, le=10.0)]


def _sayable(name: str) -> str:
    if name_of(name) == START:
        raise ValueError(f"the name '{START}' is kept for where it starts")
    return name


class Marker(Document):
    """A printed ArUco marker (DICT_4X4_50), upright on a wall or a piece of furniture."""

    id: int = Field(ge=0, lt=50)
    position: tuple[float, float, float]
    """Of its centre."""
    facing: float
    """The direction in which its print faces, counter-clockwise from x."""
    size: float = Field(ge=0.02, le=1.0)
    """The side of its black square."""


class Place(Document):
    """Somewhere that it can be sent, besides the profile's surfaces."""

    name: Annotated[str, Field(max_length=60), AfterValidator(_sayable)]
    at: tuple[float, float]
    size: tuple[Extent, Extent] = (0.0, 0.0)
    """Of whatever stands there; zero for a spot on the open floor."""
    yaw: float = 0.0


class Setting(Document):
    start: tuple[float, float, float] = (0.0, 0.0, 0.0)
    """Roughly where it stands when started, as x, y and heading. People call this "the start"."""
    markers: tuple[Marker, ...] = ()
    places: tuple[Place, ...] = Field((), max_length=MAX_PLACES)
    speed: float = Field(0.1, ge=0.02, le=MAX_SPEED)
    """Of its walk, in metres a second."""

    @model_validator(mode="after")
    def _unambiguous(self) -> Self:
        labels = Counter(f"the marker {marker.id}" for marker in self.markers)
        labels.update(f"the place '{spell(name_of(place.name))}'" for place in self.places)
        if repeated := [label for label, count in labels.items() if count > 1]:
            raise ValueError(f"{repeated[0]} is given twice")
        return self
