"""The camera's pose from the printed sheet."""

import argparse
import io
import re
from dataclasses import replace
from functools import cache
from pathlib import Path

import cv2
import numpy as np
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import least_squares
from transforms3d.euler import euler2mat

from sal_ros.cli import calibrate
from sal_ros.documents import load
from sal_ros.perception import sheet
from sal_ros.perception.body import Body
from sal_ros.perception.camera_pose import CalibrationError, Place, find_sheet
from sal_ros.perception.frames import Frame, Intrinsics
from sal_ros.perception.view import Pose
from sal_ros.resources import share
from sal_ros.robot.profile import Profile

LENSES = {
    (640, 480): Intrinsics(613, 613, 322, 248),
    (848, 480): Intrinsics(610, 610, 425, 238),
    (1280, 720): Intrinsics(915, 915, 645, 362),
}
CAMERA = Pose(euler2mat(-2.5, 0.03, 1.6), np.array([1.05, 0.1, 1.5]))
MIDDLE = Place((0.48, 0.17, 0.75))


@cache
def page():
    return np.array(sheet.picture().convert("L").reduce(10))


def photograph(place=MIDDLE, size=(640, 480), scale=1.0):
    """Of the sheet on an endless table, with 2 mm of noise in depth."""
    lens = LENSES[size]
    pixels = np.dstack([*np.meshgrid(*map(np.arange, size)), np.ones(size[::-1])])
    rays = pixels @ np.linalg.inv(lens.matrix).T @ CAMERA.rotation.T
    depth = (place.position[2] - CAMERA.position[2]) / rays[..., 2]
    spots = (CAMERA.position + depth[..., None] * rays - place.position) @ euler2mat(
        0, 0, place.yaw
    )
    rows, columns = (1000 * (sheet.PAGE[i] / 2 - spots[..., i] / scale) - 0.5 for i in (0, 1))
    grey = cv2.remap(
        page(), np.float32(columns), np.float32(rows), cv2.INTER_LINEAR, borderValue=150
    )
    depth += np.random.default_rng(0).normal(0, 0.002, depth.shape)
    return Frame(np.dstack([grey] * 3), np.float32(depth), lens)


@settings(max_examples=6, derandomize=True, deadline=None)
@given(st.floats(-0.1, 0.1), st.floats(-np.pi, np.pi), st.sampled_from(list(LENSES)))
def test_the_pose_is_found_wherever_the_sheet_lies(y, yaw, size):
    place = Place((0.48, y, 0.75), yaw)
    pose = find_sheet(photograph(place, size)).pose(place)
    assert np.linalg.norm(pose.position - CAMERA.position) < 0.003
    assert pose.rotation == pytest.approx(CAMERA.rotation, abs=0.004)


def test_a_print_that_was_shrunk_to_fit_gives_the_same_pose():
    seen = find_sheet(photograph(scale=0.94))
    assert seen.scale == pytest.approx(0.94, abs=0.01)
    assert np.linalg.norm(seen.pose(MIDDLE).position - CAMERA.position) < 0.003


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda f: replace(f, rgb=f.rgb * 0), "sees 0 of"),
        (lambda f: replace(f, depth=f.depth * 0), "no depth"),
        (lambda f: replace(f, depth=f.depth * 4), "true size"),
        (lambda f: replace(f, depth=f.depth * 0 + 1), "out of shape"),
        (
            lambda f: Frame(*(np.hstack([a, a]) for a in (f.rgb, f.depth)), f.intrinsics),
            "one sheet",
        ),
    ],
)
def test_a_view_that_cannot_be_trusted_is_refused(spoil, cause):
    with pytest.raises(CalibrationError, match=cause):
        find_sheet(spoil(photograph()))


def test_touches_give_the_sheets_place_unless_one_missed():
    a, b = (euler2mat(0, 0, 0.3) @ (*at, 0) + MIDDLE.position for at in sheet.CROSSES.values())
    place = Place.of_crosses(a, b)
    assert (*place.position, place.yaw) == pytest.approx((*MIDDLE.position, 0.3))
    with pytest.raises(CalibrationError, match="touch them again"):
        Place.of_crosses(a, a)


def run(*arguments):
    calibrate.add_arguments(parser := argparse.ArgumentParser())
    assert calibrate.run(parser.parse_args(map(str, arguments))) == 0


def test_the_sheet_is_an_a4_page(tmp_path):
    run("--sheet", path := tmp_path / "sheet.pdf")
    points = re.search(rb"MediaBox \[ 0 0 (\S+) (\S+)", path.read_bytes()).groups()
    assert [float(side) / 72 * 25.4 for side in points] == pytest.approx([297, 210])


@pytest.fixture
def profile(tmp_path):
    """The simulated robot's, before its camera has a pose."""
    fields = load(share() / "config/profiles/simulated.yaml", Profile).model_dump(
        mode="json", exclude_none=True, exclude={"camera"}
    )
    fields["surfaces"] = [{"name": "bench", "centre": [0.48, 0.17, 0.75], "size": [0.4, 0.6]}]
    (path := tmp_path / "lab.yaml").write_text(yaml.safe_dump(fields))
    return path


def assert_calibrated(path: Path, lines: str):
    fields = yaml.safe_load(path.read_text()) | yaml.safe_load(f"camera:\n{lines}")
    path.write_text(yaml.safe_dump(fields))
    pose = Pose.of_camera(load(path, Profile).camera)
    assert np.linalg.norm(pose.position - CAMERA.position) < 0.003
    assert pose.rotation == pytest.approx(CAMERA.rotation, abs=0.004)


def test_the_printed_lines_complete_the_profile(profile, monkeypatch, capsys):
    monkeypatch.setattr(calibrate, "next_frame", lambda *_: photograph())
    run(profile)
    assert_calibrated(profile, capsys.readouterr().out)


def test_a_height_that_disagrees_with_the_profile_is_remarked_on(profile, monkeypatch, capsys):
    monkeypatch.setattr(calibrate, "next_frame", lambda *_: photograph())
    run(profile, "--at", "0.48", "0.17", "0.762")
    assert re.search(r"surfaces are \[.*\+12\] mm", capsys.readouterr().err)


def test_an_arm_finds_the_sheet_by_touch(profile, monkeypatch, capsys):
    robot = load(profile, Profile)
    arm, body = robot.arms[0], Body(robot)
    place = Place((0.4, 0.1, 0.75), 0.2)

    def touching(cross):
        target, angles = euler2mat(0, 0, 0.2) @ (*cross, 0) + place.position, np.array(arm.parked)

        def miss(angles):
            body.move(dict(zip(arm.joints, angles, strict=True)))
            return body.grasp_point((arm.name, "gripper")) - target

        return dict(zip(arm.joints, least_squares(miss, angles).x, strict=True))

    touches = map(touching, sheet.CROSSES.values())
    monkeypatch.setattr(calibrate, "next_frame", lambda *_: photograph(place))
    monkeypatch.setattr(calibrate, "next_joints", lambda *_: next(touches))
    monkeypatch.setattr("sys.stdin", io.StringIO("\n\n"))
    run(profile, "--touch", arm.name)
    assert_calibrated(profile, capsys.readouterr().out)
