"""The scene file: what is in the room and what rests on what. Metres and degrees."""

import math
from collections import Counter
from pathlib import Path
from typing import Any, Self

import yaml
from pydantic import AliasChoices, Field, ValidationInfo, field_validator, model_validator

from sal_ros.documents import Document, Facts, load
from sal_ros.resources import share
from sal_ros.simulation.entries import Colour, Name, Size
from sal_ros.simulation.room import Room

MAX_OBJECTS = 500
MAX_FURNITURE = 8
OBJECT_MODELS = ("jug", "tire", "box", "cylinder", "can", "cup", "tray", "bowl", "pot", "bin")
FURNITURE_MODELS = ("workbench", "table", "stool", "bin")
MODEL_FILES = (".obj", ".stl", ".dae", ".glb", ".sdf")


def _model(text: str, built_in: tuple[str, ...], info: ValidationInfo) -> str:
    if text.lower() in built_in:
        return text.lower()
    if Path(text).suffix.lower() not in MODEL_FILES:
        choices = ", ".join(built_in)
        raise ValueError(f"'{text}' is none of {choices}, nor a file ({', '.join(MODEL_FILES)})")
    path = (info.context["folder"] if info.context else Path.cwd()) / Path(text).expanduser()
    if not path.is_file():
        raise ValueError(f"there is no file {path}")
    return str(path)


class Piece(Document):
    name: Name
    model: str
    colour: Colour | None = Field(None, validation_alias=AliasChoices("colour", "color"))
    size: Size = ()
    at: tuple[float, float] | None = None

    @property
    def tilt(self) -> float:
        """From upright, in degrees."""
        return 0.0

    @property
    def is_container(self) -> bool:
        return self.model in ("bin", "tray", "bowl") and not self.tilt


class Furniture(Piece):
    """Stands on the floor, `at` its place in the world."""

    top: float | None = Field(None, ge=-20.0, le=20.0)
    """The height of the face on which things rest, if the floor is not what decides it."""
    round: bool = False

    @model_validator(mode="before")
    @classmethod
    def _named_after_its_model(cls, entry: Any) -> Any:
        fields = {"name": entry} if isinstance(entry, str) else entry
        if not isinstance(fields, dict):
            return fields
        name = str(fields.get("name")).lower()
        return {"model": name if name in FURNITURE_MODELS else "table", **fields}

    @field_validator("model")
    @classmethod
    def _known_model(cls, text: str, info: ValidationInfo) -> str:
        return _model(text, FURNITURE_MODELS, info)


class Item(Piece):
    """Rests on furniture or another item, `at` an offset from that support's centre."""

    rests_on: Name
    count: int | None = Field(None, ge=1, le=MAX_OBJECTS, exclude=True)
    """Makes so many interchangeable ones, each with its number after the name."""
    yaw: float | None = None
    lying: bool = False
    """It has fallen over, with its top towards its x."""
    lean: float = Field(0.0, ge=0.0, le=90.0)
    """It is tipped so far towards its x, and falls unless something stands there."""
    known: bool = True
    """Whether the robot is told its name."""
    marker: int | None = Field(None, ge=0, lt=50)
    """The id of an ArUco marker (DICT_4X4_50) on its top."""
    slides: tuple[float, float] | None = None
    """For a bin that is a drawer: its way from where it is open to where it is shut."""

    @field_validator("model")
    @classmethod
    def _known_model(cls, text: str, info: ValidationInfo) -> str:
        return _model(text, OBJECT_MODELS, info)

    @model_validator(mode="after")
    def _one_place_each(self) -> Self:
        if (self.count or 1) > 1 and (self.at or self.marker is not None):
            raise ValueError(
                "several objects cannot share 'at' or 'marker'; leave out 'count' or that"
            )
        if self.tilt and self.model == "bin":
            raise ValueError("a bin cannot be 'lying', or 'lean'")
        if self.lying and self.lean:
            raise ValueError("an object is either 'lying' or has a 'lean'")
        return self

    @property
    def tilt(self) -> float:
        return 90.0 if self.lying else self.lean

    def copies(self) -> list["Item"]:
        names = [f"{self.name} {number + 1}" for number in range(self.count or 0)]
        return [self.model_copy(update={"name": name, "count": None}) for name in names] or [self]


class Noise(Document):
    """How far the simulated camera departs from a perfect one."""

    depth: float = Field(0.0, ge=0.0, le=0.1)
    """Standard deviation of each depth pixel."""
    holes: float = Field(0.0, ge=0.0, le=1.0)
    """The share of depth pixels that are missing."""
    light: float = Field(1.0, gt=0.0, le=3.0)
    """A factor on all lamps."""
    camera_shift: float = Field(0.0, ge=0.0, le=0.1)
    """How far the camera is from its calibrated place, in a seeded direction."""
    camera_tilt: float = Field(0.0, ge=0.0, le=10.0)
    """How far it is turned, about a seeded axis."""


class Scene(Document):
    objects: tuple[Item, ...]
    furniture: tuple[Furniture, ...] = Field(
        ("workbench", "stool"),
        min_length=1,
        validate_default=True,
    )
    facts: Facts = ()
    noise: Noise = Noise()
    room: Room = Room()
    """Built only for the humanoid."""

    @field_validator("objects")
    @classmethod
    def _counted(cls, objects: tuple[Item, ...]) -> tuple[Item, ...]:
        return tuple(copy for item in objects for copy in item.copies())

    @property
    def movable(self) -> tuple[Item, ...]:
        return tuple(item for item in self.objects if item.model != "bin")

    @property
    def fixed(self) -> tuple[Piece, ...]:
        return (*self.furniture, *(item for item in self.objects if item.model == "bin"))

    @property
    def starting_facts(self) -> tuple[str, ...]:
        """A drawer starts shut."""
        return (*self.facts, *(f"(shut ({item.name}))" for item in self.objects if item.slides))

    def bottom_up(self) -> list[Item]:
        """The objects, each after the one that it rests on."""
        ordered: list[Item] = []
        supports = {piece.name for piece in self.furniture}
        while layer := [item for item in self.objects if item.rests_on in supports]:
            ordered += layer
            supports = {item.name for item in layer}
        return ordered

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        for kind, count, limit in (
            ("objects", len(self.objects), MAX_OBJECTS),
            ("pieces of furniture", len(self.furniture), MAX_FURNITURE),
        ):
            if count > limit:
                raise ValueError(f"too many {kind}: {count}, where the limit is {limit}")
        names = Counter(piece.name for piece in (*self.furniture, *self.objects))
        if repeated := [name for name, count in names.items() if count > 1]:
            raise ValueError(f"the name '{repeated[0]}' is used more than once")
        self._check_supports(set(names))
        return self

    def _check_supports(self, names: set[str]) -> None:
        furniture = {piece.name for piece in self.furniture}
        roomy = furniture | {item.name for item in self.objects if item.is_container}
        loads: dict[str, str] = {}
        for item in self.objects:
            support = item.rests_on
            if support not in names:
                raise ValueError(f"'{item.name}' rests on '{support}', which is not in the scene")
            if item.slides and not (item.model == "bin" and 0.01 <= math.hypot(*item.slides) <= 1):
                raise ValueError(f"'{item.name}' slides, so it must be a bin that goes 0.01 to 1 m")
            if item.model == "bin" and support not in furniture:
                raise ValueError(f"the bin '{item.name}' must rest on furniture")
            if support not in roomy and loads.setdefault(support, item.name) != item.name:
                both = f"'{loads[support]}' and '{item.name}'"
                raise ValueError(f"{both} both rest on '{support}', which has room for one")
        grounded = self.bottom_up()
        if adrift := [f"'{item.name}'" for item in self.objects if item not in grounded]:
            raise ValueError(f"the supports of {', '.join(adrift)} form a cycle")


def load_scene(path: Path | None = None) -> Scene:
    """The file's scene, or the thesis' problem. Raises DocumentError."""
    return load(path or share() / "worlds" / "scenes" / "thesis.yaml", Scene)


def save_scene(scene: Scene, path: Path) -> None:
    path.write_text(yaml.safe_dump(scene.model_dump(mode="json", exclude_defaults=True)))
