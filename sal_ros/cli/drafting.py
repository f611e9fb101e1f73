"""`sal doctor --init URDF`: draft a profile, asking only for what a URDF cannot tell."""

import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import yaml
from pydantic import ValidationError

from sal_ros.errors import SalError
from sal_ros.manipulation.handover import usual_place
from sal_ros.manipulation.parking import parked_pose, reachable_table
from sal_ros.manipulation.plans import ImpossibleError
from sal_ros.manipulation.robot import Robot
from sal_ros.robot.description import describe
from sal_ros.robot.draft import find_arms
from sal_ros.robot.profile import PACKAGE, Arm, Gripper, Profile, Surface, Workspace

T = TypeVar("T")
HEADING = """\
# Drafted by `sal doctor --init`. docs/profiles.md has every key.
# Try it with `sal sim --robot FILE`, and check it against the robot with `sal doctor FILE`.
# `sal calibrate` adds the camera's pose. Shrink `workspace` to keep the hands from people.
"""
COMMANDS = {"trajectory": "joint_trajectory", "forward": "commands"}
"""What a kind of controller calls its topic. The others have the action `gripper_cmd`."""
CAMERA = {
    "colour": "/camera/camera/color/image_raw",
    "depth": "/camera/camera/aligned_depth_to_color/image_raw",
    "info": "/camera/camera/color/camera_info",
}
"""A RealSense's."""
ELBOW_ROOM = 0.15


def write_draft(urdf: Path, arguments: Sequence[str], out: Path | None) -> None:
    """To the file, or else to stdout. `arguments` are xacro's, as NAME:=VALUE. Raises SalError."""
    if out and out.exists():
        raise SalError(f"{out} exists already; name a new file.")
    if odd := [text for text in arguments if ":=" not in text]:
        raise SalError(f"'{odd[0]}' is not a xacro argument, such as gripper:=true.")
    packaged = urdf.parts[:1] == (PACKAGE,)
    profile = _drafted(
        Profile(
            urdf=urdf if packaged else urdf.expanduser().resolve(),
            xacro=dict(text.split(":=", 1) for text in arguments),
            joint_states="/joint_states",
            camera=CAMERA,
        )
    )
    fields = profile.model_dump(mode="json", exclude_defaults=True)
    (fields["joint_states"],) = profile.joint_states
    if packaged:
        fields["urdf"] = f"{PACKAGE}//{Path(*urdf.parts[1:])}"
    elif out:
        fields["urdf"] = os.path.relpath(fields["urdf"], out.resolve().parent)
    text = HEADING + yaml.safe_dump(
        fields, sort_keys=False, default_flow_style=None, width=100, allow_unicode=True
    )
    if out is None:
        print(text, end="")
        return
    try:
        out.write_text(text, encoding="utf-8")
    except OSError as error:
        raise SalError(f"Cannot write {out}: {error.strerror}.") from error
    print(f"Wrote {out}.", file=sys.stderr)


def _drafted(profile: Profile) -> Profile:
    profile = profile.model_copy(update={"arms": find_arms(describe(profile))})
    robot = Robot(profile)
    for arm in profile.arms:
        opening = 1000 * arm.gripper.opening
        text = f"Found an arm of {len(arm.joints)} joints, whose gripper opens to {opening:.0f} mm."
        print(text, file=sys.stderr)
    try:
        table = _table(robot)
        arms = [_wired(arm) for arm in profile.arms]
        for index, arm in enumerate(arms):
            robot = Robot(profile.model_copy(update={"surfaces": (table,), "arms": tuple(arms)}))
            parked = parked_pose(robot, robot.limbs[index]).round(3) + 0.0
            arms[index] = arm.model_copy(update={"parked": tuple(parked.tolist())})
    except ImpossibleError as error:
        raise SalError(f"By the URDF, {error}; measure from its root link.") from error
    hands = [
        limb.hand(np.array(arm.parked)).translation.copy()
        for limb, arm in zip(robot.limbs, arms, strict=True)
    ]
    places = np.vstack([table.grid(20), hands])
    room = Workspace(
        lower=(places.min(axis=0) - ELBOW_ROOM).round(2).tolist(),
        upper=(places.max(axis=0) + ELBOW_ROOM).round(2).tolist(),
    )
    profile = _changed(profile, surfaces=(table,), arms=arms, workspace=room)
    return profile.model_copy(update={"handover": usual_place(Robot(profile))})


def _table(robot: Robot) -> Surface:
    question = "How many metres is the table's top above the URDF's root link?"
    table = _ask(question, "0", lambda text: reachable_table(robot, _numbers(text, 1)[0]))
    (x, y, z), size = table.centre, table.size
    centre = _ask(
        "Where is the middle of the work area, as x y?",
        f"{x:g} {y:g}",
        lambda text: _changed(table, centre=(*_numbers(text, 2), z)),
    )
    return _ask(
        "How large is it, along x and y?",
        f"{size[0]:g} {size[1]:g}",
        lambda text: _changed(centre, size=_numbers(text, 2)),
    )


def _wired(arm: Arm) -> Arm:
    """With its controllers' topics."""
    side = "" if arm.name == "main" else f"{arm.name} "
    arm = _ask(f"The {side}arm controller's topic?", arm.topic, lambda t: _changed(arm, topic=t))
    gripper: Gripper = _ask(
        f"The {side}gripper's kind: trajectory, forward, gripper_command or "
        "parallel_gripper_command?",
        "trajectory",
        lambda kind: _changed(arm.gripper, kind=kind),
    )
    usual = f"{gripper.topic.rpartition('/')[0]}/{COMMANDS.get(gripper.kind, 'gripper_cmd')}"
    wired = _ask("Its topic or action?", usual, lambda topic: _changed(gripper, topic=topic))
    return arm.model_copy(update={"gripper": wired})


def _changed(document: Any, **fields: object) -> Any:
    """A checked copy. Raises SalError."""
    try:
        return type(document)(**dict(document) | fields)
    except ValidationError as error:
        raise SalError(error.errors()[0]["msg"].removeprefix("Value error, ")) from error


def _numbers(text: str, count: int) -> list[float]:
    try:
        numbers = [float(word) for word in text.replace(", ", " ").split()]
    except ValueError:
        numbers = []
    if len(numbers) != count or not np.isfinite(numbers).all():
        raise SalError("a number is needed" if count == 1 else f"{count} numbers are needed")
    return numbers


def _ask(question: str, usual: str, take: Callable[[str], T]) -> T:
    """An empty answer, or the end of the input, means the usual one. A person may try again."""
    while True:
        print(f"{question} [{usual}] ", end="", file=sys.stderr, flush=True)
        answer = sys.stdin.readline().strip() or usual
        if not sys.stdin.isatty():
            print(answer, file=sys.stderr)
        try:
            return take(answer)
        except SalError as error:
            refusal = f"'{answer}' will not do: {str(error).rstrip('.')}."
            if not sys.stdin.isatty():
                raise SalError(refusal) from error
            print(refusal, file=sys.stderr)
