import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from sal_ros.resources import share

JUG = "put the oil jug on the stool"
PIP = (sys.executable, "-m", "pip", "--quiet")
OFFLINE = ("--no-deps", "--no-build-isolation", "--no-index")


def install(package, prefix):
    subprocess.check_call([*PIP, "install", *OFFLINE, "-I", "--prefix", prefix, package])
    return Path(sysconfig.get_path("purelib", vars={"base": prefix}))


def shipped(folder):
    return {path.relative_to(folder) for path in folder.rglob("*.*") if path.suffix != ".pyc"}


@pytest.fixture
def source(tmp_path):
    leftovers = (".*", "build", "install", "log", "bench-results", "*.egg-info", "__pycache__")
    return shutil.copytree(share(), tmp_path / "source", ignore=shutil.ignore_patterns(*leftovers))


@pytest.mark.gazebo
@pytest.mark.graph
def test_an_installed_wheel_does_the_task_in_gazebo(source, tmp_path):
    subprocess.check_call([*PIP, "wheel", *OFFLINE, "--wheel-dir", tmp_path, source])
    shutil.rmtree(source)
    packages = install(*tmp_path.glob("*.whl"), tmp_path / "prefix")
    said = subprocess.check_output(
        [tmp_path / "prefix/bin/sal", "sim", "--say", JUG],
        env={**os.environ, "PYTHONPATH": str(packages)},
        cwd=tmp_path,
        text=True,
    )
    assert "The oil jug is on the stool." in said


def test_every_file_travels_with_an_installation_from_git(source, tmp_path):
    git = ("git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.org")
    for command in (("init", "-q"), ("add", "."), ("commit", "-qm", "Everything")):
        subprocess.check_call([*git, *command])
    packages = install(f"git+{source.as_uri()}", tmp_path / "prefix")
    assert shipped(packages / "sal_ros") == shipped(source / "sal_ros")
    for folder in ("config", "launch", "worlds"):
        assert shipped(tmp_path / "prefix/share/sal_ros" / folder) == shipped(source / folder)


def test_the_three_papers_systems_import_without_ros_or_gazebo():
    program = """
import sys
sys.modules.update(dict.fromkeys(["rclpy", "std_msgs", "gz", "pinocchio"]))
import sal_ros.art, sal_ros.learner.learner, sal_ros.rules
print(sal_ros.art.FusionART.__name__)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "FusionART\n"
