"""All that a real robot needs before its processes start, and the list of them."""

import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

import yaml
from pydantic import Field

from sal_ros.bringup.mind import mind, perception, study_parameters
from sal_ros.bringup.namespace import HALVES, OccupiedError, checked_namespace, claim
from sal_ros.bringup.options import RobotOptions
from sal_ros.bringup.processes import Nodes, Process, absolute
from sal_ros.bringup.skills import learn_for_profile
from sal_ros.documents import load
from sal_ros.errors import SalError
from sal_ros.home import hardware_home, open_home
from sal_ros.memory.lock import claim as claim_home
from sal_ros.network import joined, loopback_variables
from sal_ros.nodes.gripper_action import action_type
from sal_ros.nodes.survey import Survey, surveying
from sal_ros.robot.profile import Profile

STATE_PUBLISHER = "robot_state_publisher"
LEADERS = {"body": "guard", "mind": "decision"}
"""A node by which each half is known."""


class HardwareOptions(RobotOptions):
    profile: Path = Field(description="the robot's profile, a YAML file")
    namespace: str = Field("", description="the robot's namespace (default: the profile's name)")
    dry_run: bool = Field(False, description="say what it would do, and move nothing")
    half: Literal["body", "mind"] | None = Field(
        None, description="start only the `body` or the `mind`; the other runs on a peer"
    )


@dataclass(frozen=True)
class Deployment:
    profile: Profile
    """Its name is the robot's namespace."""
    home: Path
    processes: tuple[Process, ...]


def load_profile(path: Path, namespace: str = "") -> Profile:
    """With a `name` that is a namespace: the one given, its own, or its file's. Raises SalError."""
    profile = load(path.expanduser(), Profile)
    name = checked_namespace(namespace or profile.name)
    if not name:
        name = re.sub(r"\W", "_", path.stem, flags=re.ASCII)
        if not re.fullmatch(r"[A-Za-z]\w{0,40}", name):
            raise SalError(f"'{path.stem}' makes no namespace; give {path} a 'name'.")
    if not (profile.arms or profile.nao):
        raise SalError(f"{path} has neither 'arms' nor 'nao', so there is no robot to run.")
    return profile.model_copy(update={"name": name})


@contextmanager
def attached(path: Path, namespace: str = "") -> Iterator[Profile]:
    """A profile whose URDF is a file, with this process on its network. Raises SalError."""
    profile = load_profile(path, namespace)
    with (
        joined(profile.network, profile.name),
        tempfile.TemporaryDirectory(prefix="sal_ros-") as folder,
    ):
        if profile.arms and not profile.urdf:
            with surveying(profile.name) as survey:
                profile = with_urdf(profile, survey, Path(folder))
        yield profile


def with_urdf(profile: Profile, survey: Survey, folder: Path, patience: float = 15.0) -> Profile:
    """If it names no file, one in the folder with the URDF from its topic. Raises SalError."""
    if profile.urdf:
        return profile
    file = folder / "robot_description.urdf"
    file.write_text(survey.urdf(profile.robot_description, patience), encoding="utf-8")
    return profile.model_copy(update={"urdf": file})


def with_camera_pose(profile: Profile, survey: Survey, patience: float = 15.0) -> Profile:
    """If it names the camera's TF frame and no pose, with the pose from TF. Raises SalError."""
    camera = profile.camera
    if not camera.frame or camera.position is not None:
        return profile
    position, rpy = survey.pose(profile, camera.frame, patience)
    camera = camera.model_copy(update={"position": position, "rpy": rpy})
    return profile.model_copy(update={"camera": camera})


@contextmanager
def prepare(options: HardwareOptions) -> Iterator[Deployment]:
    """Check the profile, join its network, hold its namespace and write the run's files.

    Raises SalError before anything has started.
    """
    profile = load_profile(options.profile, options.namespace)
    if options.dry_run and options.half == "mind":
        raise SalError("Only the body can keep a run dry: give --dry-run to that half.")
    halves = [options.half] if options.half else HALVES
    if options.skills:
        learn_for_profile(options.skills, profile, options.profile, "mind" in halves)
    with (
        claim(profile.name, halves),
        joined(profile.network, profile.name) as network,
        tempfile.TemporaryDirectory(prefix="sal_ros-") as temporary,
    ):
        folder = Path(temporary)
        home = open_home(options.home or hardware_home(profile.name))
        if "mind" in halves:
            claim_home(home).close()  # The memory node takes it for good.
        nodes = Nodes(profile.name, folder, _shared(profile, options, home, folder))
        processes: list[Process] = []
        with surveying(profile.name) as survey:
            if "body" in halves and profile.arms:
                profile = with_camera_pose(with_urdf(profile, survey, folder), survey)
                _check_arms(profile)
                processes += _state_publisher(nodes, profile, survey)
            _check_alone(profile, halves, survey)
        fields = profile.model_dump(mode="json", exclude_none=True)
        (folder / "profile.yaml").write_text(yaml.safe_dump(fields))
        if "body" in halves:
            processes += _body(nodes, profile, options)
        if "mind" in halves:
            processes += (each for each in mind(nodes, options) if each.name != "guard")
        yield Deployment(profile, home, tuple(_on(network, each) for each in processes))


def _shared(
    profile: Profile, options: HardwareOptions, home: Path, folder: Path
) -> dict[str, object]:
    shared: dict[str, object] = {
        "home": str(home),
        "profile": str(folder / "profile.yaml"),
        "body": "arms" if profile.arms else "none",
        **options.shared(profile.nao is not None),
        "dry_run": options.dry_run,
        "skills": absolute(options.skills),
    }
    if profile.nao and profile.nao.microphone and (options.voice or options.voice_models):
        shared |= {"listening": True, "microphone": "topic", "loudspeaker": "none"}
    return shared


def _check_arms(profile: Profile) -> None:
    # A NAO alone, or the mind's half, does without Pinocchio.
    from sal_ros.manipulation.robot import Robot

    Robot(profile)
    if not profile.surfaces:
        raise SalError("The profile has no 'surfaces', so the arms would not know of the table.")
    _ = profile.camera.pose
    for arm in profile.arms:
        if arm.gripper.is_action:
            action_type(arm.gripper)  # Here, where the progress of its build can be seen.


def _check_alone(profile: Profile, halves: Sequence[str], survey: Survey) -> None:
    """`claim` knows only of this computer, and of no copy of the profile under another name."""
    if any(survey.publishers(f"innerese/{LEADERS[half]}") for half in halves):
        raise OccupiedError(profile.name)
    for arm in profile.arms if "body" in halves else ():
        for topic in (arm.topic, arm.gripper.topic):
            if "guard" in survey.publishers(topic):
                raise SalError(f"Another robot, or `sal sim`, already commands {topic}; end it.")


def _body(nodes: Nodes, profile: Profile, options: HardwareOptions) -> Iterator[Process]:
    """What stays beside the controllers: no image, trajectory or hold depends on the link."""
    yield nodes.ours("guard")
    if profile.arms:
        yield perception(nodes, options, clearance=profile.camera.clearance)
        yield nodes.ours("executor")
    if options.skills:
        yield nodes.ours("skills")
    if profile.nao:
        yield nodes.ours("nao")
        yield nodes.ours("humanoid", seed=options.seed, **study_parameters(options))


def _state_publisher(nodes: Nodes, profile: Profile, survey: Survey) -> list[Process]:
    """For RViz, unless the driver has one."""
    listeners = {name for topic in profile.joint_states for name in survey.subscribers(topic)}
    if survey.publishers(profile.robot_description) or any(STATE_PUBLISHER in n for n in listeners):
        return []
    return [replace(nodes.ours("state_publisher", tf="/tf"), essential=False)]


def _on(network: dict[str, str], process: Process) -> Process:
    """The same process on that network, in place of loopback."""
    others = process.variables.keys() - loopback_variables().keys()
    return replace(process, variables={name: process.variables[name] for name in others} | network)
