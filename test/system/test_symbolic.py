import time

import psutil
import pytest

from sal_ros.resources import share

pytestmark = pytest.mark.graph

SYMBOLIC = ("--body", "symbolic")
JUG = "put the oil jug on the stool"
TWO_MOVES = ["(pick (oil jug))", "(place (on (oil jug) stool))"]


def test_bad_lines_move_nothing_and_the_past_survives_a_restart(talk, tmp_path):
    bad = ["pick up the anvil", "flarp the wug", "", "pick up the tire " * 200]
    report = talk([*bad, JUG], *SYMBOLIC, "--home", tmp_path)
    *refused, done = report["turns"]
    assert [(len(turn["said"]), turn["operators"]) for turn in refused] == [(1, [])] * 4
    assert "anvil" in refused[0]["said"][0]
    assert "2,000" in refused[3]["said"][0]
    assert done["operators"] == TWO_MOVES
    assert [thing["on"] for thing in report["actual"].values()] == ["stool", "stool"]

    again = talk(["what did you do?", "where was the oil jug?"], *SYMBOLIC, "--home", tmp_path)
    did, was = (" ".join(turn["said"]) for turn in again["turns"])
    assert "oil jug on the stool" in did
    assert "stool" in was or "workbench" in was
    assert again["actual"]["oil jug"]["on"] == "workbench"


def test_it_clears_what_is_in_the_way(talk):
    scene = share() / "worlds/scenes/three_blocks.yaml"
    report = talk(["put the red block on the stool"], *SYMBOLIC, "--scene", scene)
    assert report["actual"]["red block"]["on"] == "stool"


def test_a_blank_robot_asks_and_does_what_it_is_told(talk):
    report = talk([JUG, "pick up the oil jug", "put it on the stool"], *SYMBOLIC, "--blank")
    asked, *helped = report["turns"]
    assert asked["operators"] == []
    assert "I want the oil jug on the stool" in asked["said"][-1]
    assert "Can you help?" in asked["said"][-1]
    assert [operator for turn in helped for operator in turn["operators"]] == TWO_MOVES


def test_nodes_are_forks_of_the_command_and_one_that_is_killed_comes_back(serve, talk):
    server = psutil.Process(serve("--body", "symbolic", "--no-console").pid)
    nodes = {node.name(): node for node in server.children()}
    assert nodes.keys() == {"decision", "dialogue", "guard", "memory", "symbolic_body"}
    addresses = {it.laddr.ip for node in nodes.values() for it in node.net_connections("inet")}
    assert addresses == {"127.0.0.1"}
    nodes["memory"].kill()
    while not set(server.children()).difference(nodes.values()):
        time.sleep(0.01)
    assert talk(["pick up the tire"], command="chat")["turns"][0]["status"] == "done"


def test_two_robots_keep_apart(serve, sal, talk, tmp_path):
    serve(*SYMBOLIC, "--namespace", "first", "--home", tmp_path)
    serve(*SYMBOLIC, "--namespace", "second")
    for clash in (("--namespace", "first"), ("--home", tmp_path)):
        refused = sal("sim", *SYMBOLIC, *clash)
        assert (refused.returncode, refused.stderr.count("\n")) == (2, 1)
        assert "running" in refused.stderr
    assert talk([JUG], "--namespace", "first", command="chat")["turns"][0]["operators"] == TWO_MOVES

    untouched = talk([], "--namespace", "second", command="chat")
    assert "(on (oil jug) workbench)" in untouched["believed"]


@pytest.mark.parametrize(
    ("arguments", "trouble"),
    [
        (("--scene", "nowhere.yaml"), "nowhere.yaml"),
        (("--seed", "many"), "seed 'many'"),
        (("--namespace", "my robot"), "not a namespace"),
        (("--bodyy",), "--bodyy"),
    ],
)
def test_a_mistake_is_named_in_one_sentence(sal, arguments, trouble):
    ended = sal("sim", *arguments)
    assert (ended.returncode, ended.stdout, ended.stderr.count("\n")) == (2, "", 1)
    assert trouble in ended.stderr


def test_a_profile_with_one_arm_frees_its_only_gripper_first(talk):
    orders = ["pick up the red block", "pick up the blue block"]
    report = talk(orders, "--body", "symbolic", "--robot", "panda")
    supports = {name: thing["on"] for name, thing in report["actual"].items()}
    assert supports["blue block"] == "gripper" != supports["red block"]
