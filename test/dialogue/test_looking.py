import pytest


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Where's the tire?", "The tire is on the stool."),
        ("what is on the workbench", "The oil jug and the red block are on the workbench."),
        ("what is in the bin?", "I do not see anything in the bin."),
        ("what is on the shelf?", "I do not see any shelf."),
        ("is the jug on the stool?", "No, the oil jug is on the workbench."),
        ("can you see a tire?", "Yes, the tire is on the stool."),
        ("how many blocks are there?", "I see two: the red block and the blue block."),
        ("what colour is the block on the stool?", "The blue block is blue."),
    ],
)
def test_questions_about_the_scene(robot, question, answer):
    assert robot.say(question) == answer
    assert not robot.wants


def test_it_says_all_that_it_sees(robot):
    said = robot.say("What do you see?")
    assert all(name in said for name in ("oil jug", "tire", "green thing", "bin is empty"))


def test_the_example_in_its_help_works(robot):
    robot.say(robot.say("help").split('"')[1])
    assert robot.wants == ["(on (oil jug) stool)"]


@pytest.mark.parametrize(
    "line",
    ["the green thing is the grease can", "call the green one a grease can", "that's a grease can"],
)
def test_an_unknown_thing_is_named_in_one_sentence(robot, line):
    assert robot.say(line) == "I will call it the grease can."
    assert robot.say("pick up the grease can") == "I am holding the grease can."


def test_a_known_thing_is_renamed_only_after_a_yes(robot):
    assert robot.say("the tire is a mess").endswith("?")
    robot.say("no")
    assert robot.say("where is the tire") == "The tire is on the stool."


def test_a_refused_name_comes_with_its_reason(robot):
    assert "something else is called tire" in robot.say("the green thing is the tire")
