"""From the user's description package to one plain URDF that needs nothing else to be read."""

import math
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement
from xml.parsers.expat import ExpatError

import xacro
from xacro import substitution_args

from sal_ros.errors import SalError
from sal_ros.robot.profile import PACKAGE, Pose, Profile
from sal_ros.robot.shipped import fetched

WORLD = "sal_world"
"""The link that a profile's `mount` puts under the URDF's root."""
PREFIXES = ("AMENT_PREFIX_PATH", "SAL_USERS_PREFIXES", "CONDA_PREFIX")
"""Where packages are installed. `./sal` moves the first to the second."""


class DescriptionError(SalError):
    """The URDF cannot be read, or lacks something that the profile names."""


def lacks(kind: str, name: str, names: Iterable[str]) -> DescriptionError:
    likeliest = ", ".join(get_close_matches(name, list(names), cutoff=0.4))
    hint = f"; the nearest names are {likeliest}" if likeliest else ""
    return DescriptionError(f"The URDF has no {kind} named '{name}'{hint}.")


def urdf_text(profile: Profile) -> str:
    """With meshes as file:// paths, limits on every joint, and the root where it is mounted.

    Raises DescriptionError.
    """
    if profile.urdf is None:
        raise DescriptionError("The profile names no 'urdf'.")
    file = _located(profile.urdf, profile.packages)
    robot = ElementTree.fromstring(expand(file, profile.xacro, profile.packages))
    for part in ("collision", "visual"):
        for mesh in robot.iterfind(f"link/{part}/geometry/mesh"):
            try:
                mesh.set("filename", f"file://{_mesh(mesh, file, profile.packages)}")
            except DescriptionError:
                # A computer that only plans has no need of what the robot looks like.
                if part == "collision":
                    raise
    parked = {j: at for arm in profile.arms for j, at in zip(arm.joints, arm.parked, strict=True)}
    for joint in robot.iterfind("joint"):
        _limit(joint, profile.limits.joint_speed, parked.get(joint.get("name", ""), 0.0))
    if profile.mount != Pose():
        _mount(robot, profile.mount)
    return ElementTree.tostring(robot, encoding="unicode")


def expand(urdf: Path, arguments: Mapping[str, str] = {}, packages: Mapping[str, Path] = {}) -> str:
    """The text of a URDF or xacro file, with its macros expanded. Raises DescriptionError."""
    try:
        with _finding(packages, urdf):
            return str(xacro.process_file(str(urdf), mappings=dict(arguments)).toxml())
    except (xacro.XacroException, ExpatError, OSError, UnicodeError) as error:
        cause = getattr(error, "exc", None)
        if isinstance(cause, DescriptionError):
            raise cause from error
        reason = " ".join(str(error).split()).rstrip(".")
        raise DescriptionError(f"Cannot read the robot description {urdf}: {reason}.") from error


@contextmanager
def _finding(packages: Mapping[str, Path], near: Path) -> Iterator[None]:
    """Let `$(find NAME)` see packages that are only cloned, for which xacro has no option."""
    installed_only = substitution_args._eval_find
    substitution_args._eval_find = lambda name: str(_package(name, packages, near))
    try:
        yield
    finally:
        substitution_args._eval_find = installed_only


def _package(name: str, packages: Mapping[str, Path], near: Path | None = None) -> Path:
    """As the profile gives it, or else above the file `near`, or else installed or fetched."""
    if name in packages:
        if not packages[name].is_dir():
            raise DescriptionError(f"The package {name} is not at {packages[name]}.")
        return packages[name]
    prefixes = ":".join(os.environ.get(variable, "") for variable in PREFIXES).split(":")
    shares = [Path(prefix, "share") for prefix in prefixes if prefix]
    for folder in (*(near.resolve().parents if near else ()), *shares):
        if (folder / name).is_dir():
            return folder / name
    if cached := fetched(name):
        return cached
    raise DescriptionError(
        f"Cannot find the package {name}; source its workspace, or give its folder in the "
        f"profile, as in 'packages: {{{name}: ~/src/{name}}}'."
    )


def _located(path: Path, packages: Mapping[str, Path], near: Path | None = None) -> Path:
    match path.parts:
        case (scheme, name, *within) if scheme == PACKAGE:
            return _package(name, packages, near).joinpath(*within)
    return near.parent / path if near else path


def _mesh(mesh: Element, urdf: Path, packages: Mapping[str, Path]) -> Path:
    file = _located(Path(mesh.get("filename", "").removeprefix("file://")), packages, urdf)
    if not file.is_file():
        raise DescriptionError(f"The URDF's mesh {file} is missing.")
    return file.resolve()


def _limit(joint: Element, speed: float, parked: float) -> None:
    """A continuous joint keeps within half a turn of where it parks, and is marked as such."""
    if joint.get("type") in ("floating", "planar"):
        raise DescriptionError(
            f"The joint '{joint.get('name')}' is {joint.get('type')}; the robot must stand still, "
            "so make it fixed."
        )
    if joint.get("type") == "continuous":
        if (limit := joint.find("limit")) is None:
            limit = SubElement(joint, "limit", effort="0", velocity=str(speed))
        limit.attrib.update(lower=str(parked - math.pi), upper=str(parked + math.pi))
        joint.attrib.update(type="revolute", continuous="true")


def _mount(robot: Element, pose: Pose) -> None:
    children = {child.get("link") for child in robot.iterfind("joint/child")}
    names = (link.get("name", "") for link in robot.iterfind("link"))
    root = next((name for name in names if name not in children), "")
    SubElement(robot, "link", name=WORLD)
    joint = SubElement(robot, "joint", name=f"{WORLD}_joint", type="fixed")
    SubElement(joint, "parent", link=WORLD)
    SubElement(joint, "child", link=root)
    xyz, rpy = (" ".join(map(str, numbers)) for numbers in (pose.position, pose.rpy))
    SubElement(joint, "origin", xyz=xyz, rpy=rpy)
