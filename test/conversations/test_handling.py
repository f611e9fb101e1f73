import pytest

from sal_ros.simulation.scene import Scene


@pytest.mark.parametrize(
    "line",
    ["give me the red block", "could you hand me the red block?", "pass the red block to me"],
)
def test_a_thing_is_uncovered_held_out_and_let_go_only_on_a_word(robot, line):
    turn = robot.hears(line)
    assert (turn.status, turn.said) == (
        "asked",
        ('Here is the red block. Take it, or say "let go".',),
    )
    assert robot.answers("where is the tire? / ok") and "gripper" in robot.places["red block"]
    turn = robot.hears("I've got it")
    assert (turn.status, turn.said) == ("done", ("I gave you the red block.",))
    assert "red block" not in robot.places and robot.places["blue block"] in ("workbench", "stool")
    assert "gave you the red block" in robot.answers("what did you do?")


@pytest.mark.parametrize(
    ("line", "place"),
    [("stop", "left gripper"), ("never mind", "left gripper"), ("put it in the bin", "bin")],
)
def test_a_thing_that_is_not_wanted_after_all_is_not_let_go(robot, line, place):
    robot.hears(f"give me the cup / {line}")
    assert robot.places["cup"] == place


def test_several_things_are_given_one_after_another(robot):
    robot.hears("give me the cup, the tire and the jug / let go / let go / let go")
    assert {"cup", "tire", "oil jug"}.isdisjoint(robot.places)


def test_a_thing_is_taken_from_a_person_with_a_hand_that_is_freed_for_it(robot):
    assert robot.hears("pick up the cup and the tire / take this").status == "asked"
    assert robot.answers("close") == "I took the new thing from you."
    robot.hears("put it in the bin")
    assert robot.places["new thing"] == "bin"


@pytest.mark.parametrize(
    "lines",
    [
        "pick up the cup with your right hand",
        "use your right hand to pick up the cup",
        "pick up the cup, use your right hand",
        "use your right hand / pick up the red block / pick up the cup",
    ],
)
def test_the_hand_that_is_named_is_used(robot, lines):
    robot.hears(lines)
    assert {it for it, on in robot.places.items() if "gripper" in on} == {"cup"}
    assert robot.places["cup"] == "right gripper"


def test_a_push_goes_the_way_that_is_said_and_can_be_undone(make_robot):
    cup = {"name": "cup", "model": "cup", "rests_on": "workbench", "at": (0.0, 0.0)}
    tire = {"name": "tire", "model": "tire", "rests_on": "workbench", "at": (0.0, -0.2)}
    robot = make_robot(Scene.model_validate({"objects": [cup, tire]}))
    start = robot.spot("cup")
    assert robot.answers("push the cup to the left") == "I pushed the cup to the left."
    assert robot.spot("cup") - start == pytest.approx(0.06j)
    assert robot.hears("undo that").status == "done"
    assert robot.spot("cup") == pytest.approx(start)
    assert robot.hears("slide the cup next to the tire").operators == (
        ("push", "cup", "beside", "tire"),
    )
    assert "too near the edge" in robot.answers("push the tire to the right")
    robot.hears("slide the cup onto the stool")
    assert robot.places["cup"] == "stool"


def test_a_fallen_thing_is_stood_up(make_robot):
    can = {"name": "can", "model": "can", "rests_on": "workbench", "lying": True}
    robot = make_robot(Scene.model_validate({"objects": [can]}))
    assert robot.answers("stand the can up") == "I stood the can up."
    assert "is not lying on its side" in robot.answers("stand it up")


@pytest.mark.parametrize(
    ("lines", "why"),
    [
        ("give me the stool", "fixed"),
        ("give me the banana", "do not see"),
        ("never move the cup / give me the cup", "never"),
        ("never move the cup / push the cup aside", "never"),
        ("never give me the cup / give me the cup", "?"),
        ("push the blue block to the left", "flat surface"),
        ("push the cup next to the tire", "same surface"),
        ("push the cup into the bin", "along its surface"),
        ("pick up the cup and the tire with your left hand", "only one thing"),
    ],
)
def test_what_cannot_or_must_not_be_done_moves_nothing(robot, lines, why):
    assert why in robot.answers(lines)
    assert not robot.moved


def test_a_polite_question_asks_for_a_thing_even_where_a_lesson_was_on_offer(robot):
    assert robot.answers("juggle the cup / can I have the tire?").startswith("Here is the tire.")
