"""A body, as the nodes know it: docs/profiles.md.

Metres, radians and seconds, in the world frame, whose z points up. That is the frame of the
URDF's root link, unless `mount` puts the root elsewhere.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    NonNegativeFloat,
    PositiveFloat,
    ValidationInfo,
    model_validator,
)

from sal_ros.documents import Document, Facts
from sal_ros.errors import SalError
from sal_ros.innerese import Expr
from sal_ros.robot.setting import Setting
from sal_ros.world.things import Vector

PACKAGE = "package:"
"""The first part of a path that lies in a ROS package, as in package://NAME/urdf/robot.urdf."""
ROOM = 20.0
"""A longer length than this was surely not given in metres."""


class UncalibratedError(SalError):
    """The profile does not say where the camera is."""


def _beside_the_profile(path: Path, info: ValidationInfo) -> Path:
    if not info.context or path.parts[:1] == (PACKAGE,):
        return path
    return Path(info.context["folder"], path.expanduser())


def _spelt(pattern: str, what: str) -> AfterValidator:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text, re.ASCII):
            raise ValueError(f"'{text}' is not {what}")
        return text

    return AfterValidator(check)


def _metres(length: float) -> float:
    if abs(length) > ROOM:
        raise ValueError(f"lengths are in metres, and {length:g} is too many")
    return length


def _radians(angle: float) -> float:
    if abs(angle) > math.tau + 1e-3:
        raise ValueError(f"angles are in radians, and {angle:g} is more than a turn")
    return angle


def _repeated(names: Iterable[str]) -> str:
    return next((name for name, count in Counter(names).items() if count > 1), "")


Metres = Annotated[float, AfterValidator(_metres)]
Extent = Annotated[PositiveFloat, AfterValidator(_metres)]
Radians = Annotated[float, AfterValidator(_radians)]
Share = Annotated[float, Field(ge=0.0, le=1.0)]
Point = tuple[Metres, Metres, Metres]
Angles = tuple[Radians, Radians, Radians]
Location = Annotated[Path, AfterValidator(_beside_the_profile)]
Word = Annotated[str, _spelt(r"[a-z]+", "one word in lower case")]
Host = Annotated[str, _spelt(r"[\w.-]+", "a host's name or IPv4 address")]
Topic = Annotated[str, _spelt(r"/?[A-Za-z_]\w*(/[A-Za-z_]\w*)*", "a ROS name such as /arm/command")]
"""Without a leading slash, it is in the robot's namespace."""
Topics = Annotated[
    tuple[Topic, ...],
    BeforeValidator(lambda given: (given,) if given and isinstance(given, str) else given),
    Field(min_length=1, max_length=8),
]
"""One, or a list."""


class Pose(Document):
    position: Point = (0.0, 0.0, 0.0)
    rpy: Angles = (0.0, 0.0, 0.0)
    """About the fixed axes, as in a URDF."""


class Camera(Document):
    """An RGB-D camera whose depth is aligned to its colour."""

    colour: Topic = "camera/color/image_raw"
    depth: Topic = "camera/depth/image_raw"
    info: Topic = "camera/color/camera_info"
    position: Point | None = None
    rpy: Angles | None = None
    """Of the optical frame (z forward, x right, y down). None until it is calibrated."""
    frame: str = ""
    """The optical frame's name in TF, where a real robot looks for a pose that is left out."""
    clearance: PositiveFloat = Field(default=0.01, le=0.1)
    """On hardware, what rises less than this above a surface is taken for the camera's error."""

    @model_validator(mode="after")
    def _whole_pose(self) -> Self:
        if (self.position is None) != (self.rpy is None):
            raise ValueError("give both 'position' and 'rpy', or neither")
        return self

    @property
    def pose(self) -> tuple[Vector, Vector]:
        """Its position and rpy. Raises UncalibratedError."""
        if self.position is None or self.rpy is None:
            raise UncalibratedError(
                "The profile's camera has no 'position' and 'rpy'; `sal calibrate` finds them."
            )
        return self.position, self.rpy


class Lookout(Document):
    """A second depth camera, with a wide view, which sees people before they come near."""

    depth: Topic = "lookout/depth/image_raw"
    info: Topic = "lookout/depth/camera_info"
    position: Point
    rpy: Angles
    """Of its optical frame."""

    @property
    def pose(self) -> tuple[Vector, Vector]:
        return self.position, self.rpy


class Surface(Document):
    """The top of a piece of furniture, or the inside of a bin."""

    name: str
    centre: Point
    """Of the face on which things rest."""
    size: tuple[Extent, Extent]
    """Along the world's x and y."""
    shape: Literal["rectangle", "disc"] = "rectangle"
    rim: Annotated[Metres, Field(ge=0.0)] = 0.0
    """The height of a bin's walls, which stand around `size`; zero for a flat top."""

    def grid(self, count: int) -> np.ndarray:
        """Points (n, 3) spread over it, from a grid of `count` by `count`."""
        steps = (np.arange(count) + 0.5) / count - 0.5
        shares = np.stack(np.meshgrid(steps, steps, [0.0]), axis=-1).reshape(-1, 3)
        if self.shape == "disc":
            shares = shares[np.linalg.norm(shares, axis=1) < 0.5]
        return np.asarray(shares * (*self.size, 0.0) + self.centre)


class Look(Document):
    """What a named thing looks like, to prime the recogniser. It never says where the thing is."""

    name: str
    model: str = ""
    """`jug`, `tire`, `box`, `cylinder`, `can` or `cup`, if it is one of them."""
    rgb: tuple[Share, Share, Share] | None = None
    """Its main colour, from 0 to 1."""
    size: tuple[Extent, Extent, Extent] | None = None
    marker: int | None = Field(default=None, ge=0, le=49)
    """The id of an ArUco marker (DICT_4X4_50) on it."""


class Gripper(Document):
    """Two jaws, of which one or both move, and which close on a thing with a limited force."""

    joints: tuple[str, ...] = Field(min_length=1)
    """The driven joints, which all take the same position. Mimic joints are left out."""
    kind: Literal["trajectory", "forward", "gripper_command", "parallel_gripper_command"] = (
        "trajectory"
    )
    topic: Topic
    """The controller's command topic, or for the last two kinds its action."""
    closed: float
    open: float
    """The joints' positions at either end of their travel."""
    opening: PositiveFloat = Field(le=1.0)
    """The gap between the open fingers."""
    closed_gap: NonNegativeFloat = 0.0
    """The gap between the closed fingers, if they do not meet."""
    depth: PositiveFloat = Field(le=1.0)
    """From the grasp frame to the palm."""
    effort: PositiveFloat | None = None
    """The most that it may squeeze with. If its controller cannot keep to that, it is not moved."""

    def gap(self, position: float) -> float:
        """Between the fingers, with their joints there."""
        share = (position - self.closed) / (self.open - self.closed)
        return float(self.closed_gap + share * (self.opening - self.closed_gap))

    @property
    def is_action(self) -> bool:
        return self.kind.endswith("gripper_command")

    @model_validator(mode="after")
    def _has_travel(self) -> Self:
        if self.open == self.closed:
            raise ValueError("'open' and 'closed' must differ")
        if self.opening <= self.closed_gap:
            raise ValueError("'opening' must be more than 'closed_gap'")
        if self.is_action and len(self.joints) > 1:
            raise ValueError(f"a gripper of the kind '{self.kind}' has one joint")
        return self


class Arm(Document):
    name: Word
    """`left` makes its gripper `(left gripper)`, on a robot that has two."""
    joints: tuple[str, ...] = Field(min_length=1)
    topic: Topic
    grasp_frame: str
    """A link between the ends of the fingers: z points out of the hand, and they close along y."""
    grasp_offset: Pose = Pose()
    """From that link to such a frame, where the URDF has none."""
    parked: tuple[float, ...]
    """Joint positions at which the arm, and what it holds, hide nothing from the camera."""
    stiffness: tuple[PositiveFloat, ...] = ()
    """Of each servo, in newton metres a radian, if a spring alone holds it against gravity."""
    gripper: Gripper

    @model_validator(mode="after")
    def _covers_every_joint(self) -> Self:
        if len(self.parked) != len(self.joints):
            raise ValueError(f"'parked' needs {len(self.joints)} positions, one for each joint")
        if len(self.stiffness) not in (0, len(self.joints)):
            raise ValueError(f"'stiffness' needs {len(self.joints)} gains, one for each joint")
        return self


class Limits(Document):
    speed: float = Field(default=0.25, gt=0.0, le=1.0)
    """The share of full speed that may be used."""
    joint_speed: PositiveFloat = 2.0
    """Full speed, of a joint that the URDF allows more: it often gives the bare motor's."""
    acceleration: PositiveFloat = 2.0
    """Of any arm joint, per second squared."""
    horizon: float = Field(default=0.4, ge=0.2, le=5.0)
    """Seconds of motion that a controller is given at a time, before a ramp to rest."""
    tracking_error: PositiveFloat = 0.15
    """How far an arm joint may be from where it was told to be."""
    resting_error: PositiveFloat = 0.012
    """How far from a motion's end an arm joint may settle, before the arm counts as blocked."""
    latency: NonNegativeFloat = 0.2
    """Allowed from a joint state to the controller's having the answer. A motion starts so late."""
    separation: Annotated[Metres, Field(ge=0.0)] = 0.1
    """An arm waits while something new is this near to the rest of its path. Zero turns it off."""

    @property
    def starting_error(self) -> float:
        """How far from an arm joint a motion may start."""
        return max(0.05, 2 * self.resting_error)

    @model_validator(mode="after")
    def _outlasts_latency(self) -> Self:
        if self.horizon < 2 * self.latency:
            raise ValueError("'horizon' must be at least twice 'latency'")
        return self


class Timeouts(Document):
    """Seconds of silence after which the guard stops and disarms the robot."""

    joint_states: PositiveFloat = 0.5
    camera: PositiveFloat = 3.0
    decision: PositiveFloat = 5.0


class Workspace(Document):
    """The box that the grasp frames stay in."""

    lower: Point
    upper: Point

    @model_validator(mode="after")
    def _has_room(self) -> Self:
        if any(low >= high for low, high in zip(self.lower, self.upper, strict=True)):
            raise ValueError("each of x, y and z must be less in 'lower' than in 'upper'")
        return self

    def holds(self, point: Sequence[float]) -> bool:
        return all(self.lower[axis] <= point[axis] <= self.upper[axis] for axis in range(3))


class Nao(Document):
    host: Host
    port: int = Field(default=9559, ge=1, le=65535)
    microphone: bool = True
    """With `--voice`, listen through the robot rather than through this computer."""


class Network(Document):
    peers: tuple[Host, ...] = Field((), max_length=16)
    """The other computers, by name or IPv4 address. With none, ROS stays on loopback."""
    middleware: Literal["fastdds", "cyclonedds", "environment"] = "fastdds"
    """`environment` leaves ROS as the user's shell has set it up, however far that reaches."""
    keystore: Location | None = None
    """An SROS2 keystore, with an enclave named as the robot's namespace."""

    @model_validator(mode="after")
    def _peers_count(self) -> Self:
        if self.peers and self.middleware == "environment":
            raise ValueError("'peers' has no effect with 'middleware: environment'")
        return self


class Profile(Document):
    name: str = ""
    """The robot's namespace; by default the file's name."""
    urdf: Location | None = None
    """A URDF or xacro file. Without one, it is read from the topic `robot_description`."""
    robot_description: Topic = "/robot_description"
    xacro: dict[str, str] = Field(default_factory=dict)
    """The xacro file's arguments."""
    packages: dict[str, Location] = Field(default_factory=dict)
    """The folders of description packages that ROS has not installed, by name."""
    mount: Pose = Pose()
    """Of the URDF's root link in the world."""
    joint_states: Topics = ("joint_states",)
    camera: Camera = Camera()
    lookout: Lookout | None = None
    arms: tuple[Arm, ...] = Field((), max_length=2)
    limits: Limits = Limits()
    workspace: Workspace | None = None
    handover: Point | None = None
    """Where the fingertips are held out to a person. Without it, nothing is handed over."""
    timeouts: Timeouts = Timeouts()
    surfaces: tuple[Surface, ...] = ()
    looks: tuple[Look, ...] = ()
    facts: Facts = ()
    nao: Nao | None = None
    humanoid: Setting | None = None
    network: Network = Network()

    @property
    def grippers(self) -> dict[str, Expr]:
        """What the mind calls each arm's gripper, by the arm's name."""
        if len(self.arms) == 1:
            return {self.arms[0].name: "gripper"}
        return {arm.name: (arm.name, "gripper") for arm in self.arms}

    @property
    def asked_controllers(self) -> list[str]:
        """The topics of those whose own settings matter: arms, and grippers that are actions."""
        actions = (arm.gripper.topic for arm in self.arms if arm.gripper.is_action)
        return [*(arm.topic for arm in self.arms), *actions]

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        parts: list[Arm | Gripper] = [*self.arms, *(arm.gripper for arm in self.arms)]
        for kind, names in {
            "arm": [arm.name for arm in self.arms],
            "joint": [joint for part in parts for joint in part.joints],
            "topic": [*(part.topic for part in parts), *self.joint_states],
            "surface": [surface.name.lower() for surface in self.surfaces],
        }.items():
            if name := _repeated(names):
                raise ValueError(f"the {kind} '{name}' is named twice")
        return self
