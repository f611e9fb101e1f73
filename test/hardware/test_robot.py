import json
import re
from pathlib import Path

import pytest
import rclpy
import yaml
from trajectory_msgs.msg import JointTrajectory

from sal_ros.bringup import simulated
from sal_ros.bringup.hardware import HardwareOptions, load_profile, prepare
from sal_ros.bringup.options import SimOptions
from sal_ros.bringup.supervisor import Supervisor
from sal_ros.cli import run
from sal_ros.errors import SalError
from sal_ros.home import default_home
from sal_ros.nodes.client import connect
from sal_ros.resources import share
from sal_ros.robot.urdf import urdf_text
from sal_ros.simulation.truth import read_truth

pytestmark = pytest.mark.graph

ONE_BLOCK = """
furniture: [{name: table, at: [0.48, 0.17]}]
objects: [{name: red block, model: box, rests_on: table, at: [0, 0]}]
"""
STATE_PUBLISHER = """
import sys, rclpy
from sensor_msgs.msg import JointState
from std_msgs.msg import String
from sal_ros.nodes.qos import LATCHED
rclpy.init()
node = rclpy.create_node("robot_state_publisher")
node.create_subscription(JointState, "/lab/joint_states", print, 1)
node.create_publisher(String, "robot_description", LATCHED).publish(String(data=sys.argv[1]))
print(flush=True)
sys.stdin.read()
"""


def prepared(profile, **options):
    return prepare(HardwareOptions(profile=profile, no_console=True, **options))


def parameters(process):
    """Those that the launcher sets."""
    file = process.argv[len(process.argv) - process.argv[::-1].index("--params-file")]
    return yaml.safe_load(Path(file).read_text())[f"/**/{process.name}"]["ros__parameters"]


def names(robot):
    return {process.name for process in robot.processes if process.essential}


def test_hardware_has_its_profiles_name_and_a_home_that_no_simulation_has(new_profile):
    with prepared(new_profile("my-lab"), dry_run=True) as robot:
        assert names(robot) == {"guard", "perception", "executor", "decision", "dialogue", "memory"}
        assert robot.home not in (default_home(), default_home("my_lab"))
        for process in robot.processes:
            assert "__ns:=/my_lab" in process.argv
            assert parameters(process)["dry_run"] and "simulated" not in parameters(process)
        with pytest.raises(SalError, match="already running in the namespace /my_lab"):
            simulated.prepare(SimOptions(namespace="my_lab")).__enter__()


def test_each_half_is_started_once_and_only_the_body_needs_the_urdf(new_profile):
    with prepared(new_profile("lab"), half="body") as body:
        assert names(body) == {"guard", "perception", "executor"}
        with pytest.raises(SalError, match="already running"):
            prepared(new_profile("lab")).__enter__()
        with prepared(new_profile("lab", urdf="absent.urdf"), half="mind") as mind:
            assert names(mind) == {"decision", "dialogue", "memory"}


def test_no_controller_gets_two_guards(new_profile):
    profile = new_profile("copy", arms=lambda arms: [arms[0] | {"topic": "/arm"}])
    with connect("lab") as client:
        guard = rclpy.create_node("guard", context=client.node.context)
        guard.create_publisher(JointTrajectory, "/arm", 1)
        with pytest.raises(SalError, match="already commands /arm"):
            prepared(profile).__enter__()
        guard.destroy_node()


def test_a_nao_needs_no_arms(tmp_path):
    (tmp_path / "nao.yaml").write_text("nao: {host: 127.0.0.1}")
    with prepared(tmp_path / "nao.yaml") as robot:
        assert names(robot) == {"guard", "nao", "humanoid", "decision", "dialogue", "memory"}
        assert parameters(robot.processes[0])["body"] == "none"


@pytest.mark.parametrize(
    ("changes", "options", "clue"),
    [
        ({"camera": {}}, (), "`sal calibrate` finds them"),
        ({"surfaces": None}, (), "no 'surfaces'"),
        ({"arms": None}, (), "neither 'arms' nor 'nao'"),
        ({"urdf": "package://nowhere/robot.urdf"}, (), "Cannot find the package nowhere"),
        ({"network": {"keystore": "keys"}}, (), "ros2 security create_enclave"),
        ({"network": {"middleware": "cyclonedds"}}, (), "rmw_cyclonedds_cpp"),
        ({}, ("--half", "mind", "--dry-run"), "Only the body can keep a run dry"),
    ],
)
def test_it_does_not_start_on_a_profile_that_cannot_work(
    new_profile, capsys, monkeypatch, changes, options, clue
):
    monkeypatch.setattr("sal_ros.cli.conversation.end_on_signals", lambda: None)
    assert run(["robot", str(new_profile("lab", **changes)), "--serve", *options]) == 2
    assert clue in capsys.readouterr().err


def test_a_state_publisher_is_started_unless_one_runs_whose_urdf_will_do(new_profile, computer):
    urdf = urdf_text(load_profile(new_profile("lab")))
    with prepared(new_profile("lab")) as robot:
        assert (robot.processes[0].name, parameters(robot.processes[0])["tf"]) == (
            "state_publisher",
            "/tf",
        )

    computer.start("-c", STATE_PUBLISHER, urdf).stdout.readline()
    with prepared(new_profile("lab", urdf=None)) as robot:
        assert "state_publisher" not in {process.name for process in robot.processes}
        assert robot.profile.urdf.read_text() == urdf


def test_two_robots_are_armed_moved_and_stopped_apart_as_the_guide_shows(
    new_profile, computer, tmp_path
):
    guide = (share() / "docs/hardware.md").read_text()
    dry_run, first_pick = re.findall(r"\$ \./sal robot .*\n([^`]*)", guide)
    scene = tmp_path / "scene.yaml"
    scene.write_text(ONE_BLOCK)
    one = new_profile("one", scene, arms=lambda arms: arms[:1])
    two = new_profile("two", scene, looks=None, limits=None)
    for profile in (one, two):
        computer.stand_in(profile, scene=scene)
    report_one, report_two = map(computer.watch, (one, two))
    robots = [computer.serve(one), computer.serve(two, "--dry-run", "--no-nouns")]
    assert [robot.stdout.readline() for robot in robots] == ["ready\n"] * 2

    def retell(profile, shown):
        lines = re.findall(r"you> (.*)", shown)
        return computer.sal("chat", profile, *(f"--say={line}" for line in lines))

    assert retell(two, dry_run).communicate()[0] == dry_run
    with connect("one") as client:
        client.wait_until_ready(60)
        for line in ("/enable", "enable", "arm yourself", "pick up the red block"):
            refusal = client.say(line, 60)
        assert "motors are disabled" in " ".join(refusal.said)
    with connect("two") as client:
        client.wait_until_ready(60)
        order = retell(one, first_pick)
        report_one(lambda now: now["moving"])
        client.call("stop", 60)
    assert order.communicate()[0] == first_pick.replace("guard>", "robot>")
    assert report_one()["unsafe"] == [] and report_two()["commands"] == 0


@pytest.mark.gazebo
def test_the_doctor_passes_and_the_hardware_launch_picks_in_gazebo(computer, tmp_path):
    """Gazebo stands for a lab's drivers, in a namespace that is not the robot's."""
    with simulated.prepare(SimOptions(namespace="drivers", no_console=True)) as simulation:
        drivers = [p for p in simulation.processes if p.name in ("gazebo", "relay", "bridge")]
        fields = yaml.safe_load(Path(parameters(drivers[1])["profile"]).read_text())
        fields["joint_states"] = "/drivers/joint_states"
        parts = [part for arm in fields["arms"] for part in (arm, arm["gripper"])]
        for section, key in [
            *((fields["camera"], key) for key in ("colour", "depth", "info")),
            *((fields["lookout"], key) for key in ("depth", "info")),
            *((part, "topic") for part in parts),
        ]:
            section[key] = f"/drivers/{section[key]}"
        profile = tmp_path / "lab.yaml"
        profile.write_text(yaml.safe_dump(fields))
        with Supervisor(tmp_path / "logs").running(drivers):
            lines = ("pick up the oil jug", "/enable", "pick up the oil jug")
            robot = computer.sal("robot", profile, "--json", *(f"--say={line}" for line in lines))
            turns = json.loads(robot.communicate()[0])["turns"]
            assert [turn["operators"] for turn in turns] == [[], [], ["(pick (oil jug))"]]
            truth = read_truth(simulation.gazebo.poses(), simulation.layout).report()
            assert truth["oil jug"]["on"].endswith("gripper")
            report, _ = computer.sal("doctor", profile).communicate()
    # A busy computer slows the rates, and nothing else.
    assert [line for line in report.splitlines() if "FAIL" in line and "Hz" not in line] == []
    assert "The camera sees the workbench" in report
