"""Where things really are, for reports and tests. Nothing in the robot reads this."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from transforms3d.quaternions import quat2mat

from sal_ros.humanoid.anatomy import HEIGHT
from sal_ros.simulation.layout import Placed, floor_of, model_names
from sal_ros.simulation.room import HUMANOID

CONTACT = 0.006
FINGER_REACH = 0.12


@dataclass(frozen=True)
class Actual:
    placed: Placed
    """Its present position and yaw."""
    on: str
    """A piece's name, a gripper's, "floor", or "nothing" while it falls."""
    tilt: float = 0.0
    """From the way up that the scene has it, in radians."""
    height: float = 0.0
    """Of the upright box around it."""


@dataclass(frozen=True)
class Truth:
    time: float
    """Simulated seconds."""
    things: dict[str, Actual]
    humanoid: tuple[float, float, float] | None = None
    """Its x, y and heading, if there is one."""

    def report(self) -> dict[str, dict[str, Any]]:
        """The `actual` entry of `sal sim --json`."""
        report: dict[str, dict[str, Any]] = {
            name: {"on": thing.on, "position": [round(v, 4) for v in thing.placed.position]}
            for name, thing in self.things.items()
        }
        if self.humanoid:
            x, y, yaw = (round(v, 4) for v in self.humanoid)
            report[HUMANOID] = {"on": "floor", "position": [x, y, HEIGHT / 2], "yaw": yaw}
        return report


def read_truth(poses: Mapping[str, Any], layout: Mapping[str, Placed]) -> Truth:
    """From a gz.msgs.Pose_V as JSON, in which zeros are left out."""
    by_name = {pose["name"]: pose for pose in poses["pose"]}
    now, half_heights, tilts = dict(layout), {}, {}
    for name, model in model_names(layout).items():
        if getattr(layout[name].piece, "slides", None) and model in by_name:
            x, y, z = _components(by_name[model], "position", "xyz")
            now[name] = replace(layout[name], position=(x, y, z))
        elif not layout[name].fixed:
            turn = quat2mat(_components(by_name[model], "orientation", "wxyz"))
            x, y, z = _components(by_name[model], "position", "xyz")
            yaw = float(np.arctan2(turn[1, 0], turn[0, 0]))
            now[name] = replace(layout[name], position=(x, y, z), yaw=yaw)
            tilts[name] = float(np.arccos(turn[2, 2].clip(-1, 1)))
            half_heights[name] = float(abs(turn[2]) @ layout[name].shape.size) / 2
    fingers = {
        link.partition("_finger_")[0].replace("_", " "): _components(pose, "position", "xyz")
        for link, pose in by_name.items()
        if "gripper_finger_" in link
    }
    stamp = poses["header"].get("stamp", {})
    return Truth(
        time=int(stamp.get("sec", 0)) + int(stamp.get("nsec", 0)) / 1e9,
        things={
            name: Actual(
                now[name], _support(name, now, half_heights, fingers), tilts[name], 2 * half
            )
            for name, half in half_heights.items()
        },
        humanoid=_on_the_floor(by_name[HUMANOID]) if HUMANOID in by_name else None,
    )


def _on_the_floor(pose: Mapping[str, Any]) -> tuple[float, float, float]:
    x, y = _components(pose, "position", "xy")
    turn = quat2mat(_components(pose, "orientation", "wxyz"))
    return x, y, float(np.arctan2(turn[1, 0], turn[0, 0]))


def _support(
    name: str,
    now: Mapping[str, Placed],
    half_heights: Mapping[str, float],
    fingers: Mapping[str, list[float]],
) -> str:
    centre = np.array(now[name].position)
    bottom = centre[2] - half_heights[name]
    faces = {
        other: placed.face[2] if placed.roomy else placed.position[2] + half_heights[other]
        for other, placed in now.items()
        if other != name and placed.bears(centre[:2], margin=-0.005)
    }
    # A mesh may lie askew in its box, whose lowest corner is then inside what bears it.
    sunk = [it for it, face in faces.items() if now[it].roomy and bottom < face < centre[2]]
    if touched := [other for other, height in faces.items() if abs(bottom - height) < CONTACT]:
        # A bin's floor is within reach of the furniture under it.
        return max(touched + sunk, key=faces.__getitem__)
    for gripper, finger in fingers.items():
        if np.linalg.norm(centre - finger) < FINGER_REACH:
            return gripper
    if sunk:
        return max(sunk, key=faces.__getitem__)
    return "floor" if bottom < floor_of(now) + CONTACT else "nothing"


def _components(pose: Mapping[str, Any], key: str, axes: str) -> list[float]:
    return [float(pose.get(key, {}).get(axis, 0.0)) for axis in axes]
