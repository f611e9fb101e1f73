"""Trays and bowls that move, in the scene trays.yaml."""

import pytest

from sal_ros.resources import share
from sal_ros.simulation.scene import load_scene

TRAYS = load_scene(share() / "worlds/scenes/trays.yaml")


@pytest.fixture
def robot(make_robot):
    return make_robot(TRAYS)


def test_what_is_in_a_tray_goes_along(robot):
    turn = robot.hears("put the blue block in the tray / put the tray on the stool")
    assert len(turn.operators) == 2
    assert robot.moved == {"blue block": "tray", "tray": "stool"}
    assert abs(robot.spot("red block") - robot.spot("tray")) < 0.08
    assert robot.answers("where is the red block?") == "The red block is in the tray."


def test_a_container_is_filled_as_it_stands_and_carried_last(robot):
    robot.hears("pick up the bowl")
    turn = robot.hears("put the blocks in the bowl and put the bowl on the stool")
    assert turn.status == "done" and turn.operators[-1] == ("place", ("on", "bowl", "stool"))
    assert robot.moved == {"red block": "bowl", "blue block": "bowl", "bowl": "stool"}


@pytest.mark.parametrize("first", ["the candle in the tray", "the blue block on the red block"])
def test_what_would_topple_is_taken_out_first(robot, first):
    assert robot.hears(f"put {first} / put the tray on the stool").status == "done"
    assert robot.moved == {"tray": "stool"}


@pytest.mark.parametrize(
    ("rule", "order"),
    [
        ("never touch the red block", "put the tray on the stool"),
        ("never touch the red block", "push the tray left"),
        ("never touch the red block", "give me the tray"),
        ("never put the red block on the stool", "put the tray on the stool"),
        ("never put the red block beside the candle", "put the tray beside the candle"),
    ],
)
def test_a_rule_for_a_thing_binds_its_container(robot, rule, order):
    before = robot.spot("tray")
    assert "I was told never" in robot.answers(f"{rule} / {order}")
    assert robot.spot("tray") == before


def test_a_thing_that_is_too_big_is_not_fetched(robot):
    turn = robot.hears("put the tray in the bowl")
    assert "too big for the bowl" in turn.said[0] and not turn.operators


def test_a_tray_is_given_away_with_what_is_in_it(robot):
    robot.hears("give me the tray / let go")
    assert set(robot.places) == {"bowl", "blue block", "candle"}


@pytest.mark.parametrize("things", ["everything", "the tray and everything in it"])
def test_a_tray_is_not_emptied_to_move_all_that_is_named(robot, things):
    robot.hears(f"put {things} on the stool")
    assert (robot.places["tray"], robot.places["red block"]) == ("stool", "tray")


def test_to_a_bowl_is_into_it(robot):
    robot.hears("move the blue block to the bowl")
    assert robot.moved == {"blue block": "bowl"}


def test_a_lesson_with_a_tray_is_not_about_what_went_along(robot):
    said = robot.answers("let me show you how to deliver the tray / tray on stool / that's it")
    assert said.endswith("mean that the tray is on the stool?")
