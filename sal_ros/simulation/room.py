"""The `room` of a scene file: what the humanoid walks among. Metres and degrees."""

from typing import Annotated, Literal

from pydantic import AliasChoices, BeforeValidator, Field

from sal_ros.documents import Document
from sal_ros.simulation.entries import Colour, Name, Size

HUMANOID = "humanoid"
"""Its name in Gazebo, and in reports."""
MAX_OBSTACLES = 24
MAX_FIGURES = 8

ObstacleModel = Literal["crate", "barrel", "sofa", "bookcase", "plant"]
Seed = Annotated[int, Field(ge=0, lt=2**32)]
Side = Annotated[float, Field(ge=2.0, le=10.0)]
Coordinate = Annotated[float, Field(ge=-6.0, le=6.0)]


class Obstacle(Document):
    model: Annotated[ObstacleModel, BeforeValidator(lambda text: str(text).lower())] = "crate"
    at: tuple[Coordinate, Coordinate]
    yaw: float = 0.0
    size: Size = ()
    colour: Colour | None = Field(None, validation_alias=AliasChoices("colour", "color"))
    name: Name | None = None
    """Makes it a place that the robot is told of. It must find the others with its sonars."""


class Figure(Document):
    """A standing person, of whom the robot is told nothing."""

    at: tuple[Coordinate, Coordinate]
    yaw: float | None = None
    """The way they face; without it, towards where the humanoid starts."""
    looks: Seed = 0
    """Chooses the face, skin, hair, height and build."""
    clothes: Seed | None = None
    """Chooses the clothes alone; without it, `looks` does."""


class Room(Document):
    size: tuple[Side, Side] = (6.0, 5.0)
    centre: tuple[Coordinate, Coordinate] = Field(
        (1.0, 0.0), validation_alias=AliasChoices("centre", "center")
    )
    start: tuple[Coordinate, Coordinate, float] = (1.7, 0.1, 180.0)
    """The humanoid's x, y and heading."""
    obstacles: tuple[Obstacle, ...] = Field(
        (
            Obstacle(model="sofa", at=(2.6, 2.1), yaw=-90, name="sofa"),
            Obstacle(model="bookcase", at=(0.9, -2.32), yaw=90, name="bookcase"),
            Obstacle(model="plant", at=(3.6, -2.1), name="plant"),
            Obstacle(model="crate", at=(2.6, 0.75), yaw=20),
            Obstacle(model="barrel", at=(-1.3, 1.9)),
        ),
        max_length=MAX_OBSTACLES,
    )
    people: tuple[Figure, ...] = Field(
        (Figure(at=(0.9, 1.75), looks=1), Figure(at=(3.4, -1.0), looks=2)), max_length=MAX_FIGURES
    )
