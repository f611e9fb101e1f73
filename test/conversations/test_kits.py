"""Counted parts, limits and conditions, in the scene kitting.yaml."""

from collections import Counter

import pytest
from pydantic import ValidationError

from sal_ros.resources import share
from sal_ros.simulation.scene import Scene, load_scene

KITTING = load_scene(share() / "worlds/scenes/kitting.yaml")
KIT = "a kit is two bolts and a washer"


@pytest.fixture
def robot(make_robot):
    return make_robot(KITTING)


def contents(robot, tray):
    return Counter(name.split()[0] for name, on in robot.places.items() if on == tray)


@pytest.mark.parametrize(
    "orders",
    ["put a kit in each tray", "fill the left tray with a kit / make a kit in the right tray"],
)
def test_one_kit_never_robs_another(robot, orders):
    robot.hears(f"{KIT} / {orders}")
    assert "short of a bolt" in robot.answers("put a kit in the left tray")
    assert contents(robot, "left tray") == contents(robot, "right tray") == {"bolt": 2, "washer": 1}


def test_a_limit_counts_the_whole_order_and_outlasts_a_restart(make_robot, tmp_path):
    first = make_robot(KITTING, tmp_path)
    first.hears("at most three things in a tray")
    first.close()
    robot = make_robot(KITTING, tmp_path)
    assert (robot.hears("put the bolts in the left tray").status, robot.moved) == ("refused", {})
    assert robot.hears("put three bolts in the left tray").status == "done"
    assert robot.hears("put a washer in the left tray").status == "refused"
    assert robot.hears("put a washer in the right tray").status == "done"
    robot.close()


def test_a_condition_is_tested_on_the_scene(robot):
    line = "if the left tray is empty, put a bolt in it, otherwise put a washer in the right tray"
    robot.hears(f"{line} / {line} / empty the left tray unless there is a washer on the stool")
    assert (contents(robot, "left tray"), contents(robot, "right tray")) == (
        {"bolt": 1},
        {"washer": 1},
    )
    assert robot.hears("if the shelf is empty, empty the left tray").status == "refused"


def test_counted_objects_cannot_share_a_place():
    entry = {"name": "nut", "model": "box", "rests_on": "stool", "count": 2, "at": [0, 0]}
    with pytest.raises(ValidationError, match="cannot share"):
        Scene.model_validate({"objects": [entry]})
