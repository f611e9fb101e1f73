"""`sal calibrate PROFILE`: find the camera's pose from a printed sheet. It moves nothing."""

import argparse
import math
import sys
from pathlib import Path

import numpy as np
from transforms3d.euler import mat2euler

from sal_ros.bringup.hardware import attached
from sal_ros.errors import SalError
from sal_ros.nodes.camera_feed import next_frame, next_joints
from sal_ros.perception import sheet
from sal_ros.perception.alignment import align
from sal_ros.perception.body import Body
from sal_ros.perception.boxes import Box
from sal_ros.perception.camera_pose import CalibrationError, Place, find_sheet
from sal_ros.perception.view import View
from sal_ros.robot.profile import Arm, Profile

# How far the surfaces, in metres, and the sheet's size, as a share, may be off without a remark.
DISAGREEMENT, STRETCH = 0.005, 0.02


def add_arguments(parser: argparse.ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument(
        "profile", nargs="?", type=Path, metavar="PROFILE", help="the robot's profile"
    )
    what.add_argument("--sheet", type=Path, metavar="PDF", help="write the sheet to print, and end")
    where = parser.add_mutually_exclusive_group()
    where.add_argument(
        "--at",
        type=float,
        nargs=3,
        metavar=("X", "Y", "Z"),
        help="the sheet's middle, in metres (default: the middle of the profile's first surface)",
    )
    where.add_argument(
        "--touch", metavar="ARM", help="find the sheet by bringing this arm to its crosses by hand"
    )
    parser.add_argument("--namespace", default="", help="default: the profile's name")
    parser.add_argument(
        "--timeout", type=float, default=15.0, help="seconds to wait for the camera"
    )


def run(options: argparse.Namespace) -> int:
    if options.sheet:
        _write_sheet(options.sheet)
        return 0
    with attached(options.profile, options.namespace) as profile:
        how = _arm(profile, options.touch) if options.touch else _stated(profile, options.at)
        frame = next_frame(profile.camera, profile.name, options.timeout)
        seen = find_sheet(frame)
        _remark(f"Found {seen.markers} markers, which fit to {1000 * seen.misfit:.1f} mm.")
        place = _touched(profile, how, options.timeout) if isinstance(how, Arm) else how
    pose = seen.pose(place)
    if abs(seen.scale - 1) > STRETCH:
        _remark(f"The sheet measures {seen.scale:.0%} of its size: its print or the depth is off.")
    _compare(View.of(frame, pose), profile, place)
    _remark("Put these lines under `camera:` in the profile.")
    for key, values in (("position", pose.position), ("rpy", mat2euler(pose.rotation))):
        print(f"  {key}: [{', '.join(f'{value:.4f}' for value in values)}]")
    return 0


def _write_sheet(path: Path) -> None:
    if path.suffix.lower() != ".pdf":
        raise SalError(f"The sheet is a PDF file, and {path} does not end in .pdf.")
    try:
        path.write_bytes(sheet.pdf())
    except OSError as error:
        raise SalError(f"Cannot write {path}: {error.strerror}.") from error
    _remark(f"Print {path} at 100%, on A4 or Letter.")


def _stated(profile: Profile, at: list[float] | None) -> Place:
    if at:
        if not all(map(math.isfinite, at)):
            raise SalError("--at needs three finite numbers.")
        return Place((at[0], at[1], at[2]))
    top = next((surface for surface in profile.surfaces if not surface.rim), None)
    if top is None:
        raise SalError(
            "The profile has no flat surface; say where the sheet is, by --at or --touch."
        )
    _remark(f"Taking the sheet to lie in the middle of the {top.name}, with its top edge to +x.")
    return Place(top.centre)


def _arm(profile: Profile, name: str) -> Arm:
    arms = {arm.name: arm for arm in profile.arms}
    if name not in arms:
        raise SalError(f"The profile has no arm '{name}'; it has {', '.join(arms) or 'none'}.")
    return arms[name]


def _touched(profile: Profile, arm: Arm, timeout: float) -> Place:
    body, touches = Body(profile), []
    for cross in sheet.CROSSES:
        _remark(
            f"Bring the {arm.name} arm's closed fingertips onto cross {cross}, and press Enter."
        )
        if not sys.stdin.readline():
            raise CalibrationError(f"The input ended before cross {cross} was touched.")
        body.move(next_joints(profile.joint_states, profile.name, arm.joints, timeout))
        touches.append(body.grasp_point(profile.grippers[arm.name]))
    place = Place.of_crosses(*touches)
    where = ", ".join(f"{value:.3f}" for value in place.position)
    _remark(f"The sheet's middle is at [{where}], turned by {math.degrees(place.yaw):.1f} degrees.")
    return place


def _compare(view: View, profile: Profile, place: Place) -> None:
    """Perception will trust the surfaces over this pose, so a disagreement must be known."""
    tops = [Box.of_surface(surface) for surface in profile.surfaces if not surface.rim]
    aligned = align(view, tops)
    in_view = (place.position - view.pose.position) @ view.pose.rotation
    shift = aligned.rotation @ in_view + aligned.position - place.position
    if np.linalg.norm(shift) > DISAGREEMENT:
        millimetres = ", ".join(f"{-1000 * value:+.0f}" for value in shift)
        _remark(
            f"Seen from this pose, the surfaces are [{millimetres}] mm from their `centre` in the "
            "profile. Correct whichever was measured less well."
        )


def _remark(text: str) -> None:
    print(text, file=sys.stderr)
