"""`sal doctor`: check a real robot's set-up without moving it, and say how to mend each fault."""

import argparse
import multiprocessing
import os
import shutil
import sys
import tempfile
import textwrap
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from sal_ros.bringup.hardware import load_profile, with_camera_pose, with_urdf
from sal_ros.cli.drafting import write_draft
from sal_ros.errors import SalError
from sal_ros.manipulation.checkup import check_model, check_posture
from sal_ros.manipulation.robot import Robot
from sal_ros.network import domain_id, joined
from sal_ros.nodes.examination import examine
from sal_ros.nodes.survey import surveying
from sal_ros.perception.checkup import check_camera
from sal_ros.robot.doctor import hosts
from sal_ros.robot.doctor.controllers import check_controllers
from sal_ros.robot.doctor.findings import Finding, fail, ok
from sal_ros.robot.doctor.joints import check_joints
from sal_ros.robot.profile import Nao, Profile

INDENT = " " * 21


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("profile", type=Path, nargs="?", help="the robot's profile, a YAML file")
    parser.add_argument(
        "--init", type=Path, metavar="URDF", help="draft that profile, or print one, from a URDF"
    )
    parser.add_argument(
        "--xacro", action="append", default=[], metavar="NAME:=VALUE", help="for --init; repeatable"
    )
    parser.add_argument("--namespace", default="", help="in place of the profile's name")
    parser.add_argument(
        "--search", action="store_true", help="also listen for ROS on this computer's networks"
    )


def run(options: argparse.Namespace) -> int:
    """The status is 1 if any check fails."""
    if options.init:
        write_draft(options.init, options.xacro, options.profile)
        return 0
    if options.profile is None or options.xacro:
        raise SalError("Give a profile to check, or --init and a URDF to draft one from.")
    profile = load_profile(options.profile, options.namespace)
    print("Listening to the robot; nothing will move ...", file=sys.stderr)
    levels: Counter[str] = Counter()
    for finding in _findings(profile, options.search):
        levels[finding.level] += 1
        _show(finding)
    print(f"\n{levels['FAIL']} to mend, {levels['warn']} to consider, {levels['ok']} in order.")
    return 1 if levels["FAIL"] else 0


def _findings(profile: Profile, search: bool) -> Iterator[Finding]:
    if profile.arms:
        yield from _check_arms(profile)
    if profile.nao:
        yield _check_nao(profile.nao)
    if search:
        yield from hosts.check_sightings(hosts.search(), profile.network, domain_id())


def _check_arms(profile: Profile) -> Iterator[Finding]:
    shell = os.environ.get("RMW_IMPLEMENTATION", "")
    with (
        joined(profile.network, profile.name),
        surveying(profile.name) as survey,
        tempfile.TemporaryDirectory(prefix="sal_ros-") as folder,
    ):
        evidence = examine(survey.client, profile)
        yield from hosts.check_network(profile, evidence, domain_id(), shell)
        try:
            # It has had time enough to come.
            robot = Robot(with_urdf(profile, survey, Path(folder), patience=2.0))
        except SalError as error:
            yield fail("description", str(error), "The arms' own checks need it first.")
        else:
            yield from check_model(robot)
            yield from check_posture(robot, evidence)
            try:
                profile = with_camera_pose(robot.profile, survey, patience=5.0)
            except SalError as error:
                yield fail("calibration", str(error), "No moving joint may lie between the two.")
    yield from check_joints(profile, evidence)
    yield from check_controllers(profile, evidence)
    yield from check_camera(profile, evidence)


def _check_nao(nao: Nao) -> Finding:
    from sal_ros.humanoid.nao.link import probe

    try:
        # Loaded after Pinocchio, whose Boost is another, qi aborts on a failed connection.
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as apart:
            version = apart.submit(probe, nao.host, nao.port).result()
        return ok("nao", f"NAOqi {version} answers at {nao.host}.")
    except SalError as error:
        return fail("nao", str(error), "Its chest button makes it say its address, for 'host'.")


def _show(finding: Finding) -> None:
    # A file or a pipe gets whole lines, to search.
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    lines = [f"{finding.level:<5} {finding.subject:<14} {finding.text}"]
    if finding.remedy:
        lines.append(f"{INDENT}-> {finding.remedy}")
    for line in lines:
        print(textwrap.fill(line, width, subsequent_indent=INDENT, break_long_words=False))
