"""What the console sends to dialogue besides lines."""

import pytest

from sal_ros.messages.console import Pointing, Retraction
from sal_ros.messages.dialogue import Said
from sal_ros.messages.guard import Halted


def send(robot, message):
    robot.loop.post([message])
    return [it.text for it in robot.loop.settle() if isinstance(it, Said)]


def click(robot, name):
    world = robot.dialogue.talk.world
    send(robot, Pointing(thing=world[tuple(name.split()) if " " in name else name].id))


@pytest.mark.parametrize(
    ("before", "clicked", "line", "moved"),
    [
        ("where is the tire?", "cup", "put this one in the bin", {"cup": "bin"}),
        ("where is the tire?", "cup", "put this on the stool", {"cup": "stool"}),
        ("where is the tire?", "stool", "put the cup on this one", {"cup": "stool"}),
        ("where is the tire?", "bin", "put the cup there", {"cup": "bin"}),
        ("pick up the cup", "stool", "put it there", {"cup": "stool"}),
        ("hello", "blue block", "put this block in the bin", {"blue block": "bin"}),
        ("put the block in the bin", "blue block", "this one", {"blue block": "bin"}),
        ("put the block in the bin", "cup", "this one", {}),
        ("hello", "blue block", "put the block in the bin", {}),
    ],
)
def test_a_thing_that_was_clicked_is_this_one(robot, before, clicked, line, moved):
    robot.hears(before)
    click(robot, clicked)
    robot.hears(line)
    assert robot.moved == moved


def test_a_click_names_a_thing_and_lasts_for_one_line(robot):
    click(robot, "green thing")
    robot.hears("call this one the grease can")
    assert robot.answers("where is the grease can?") == "The grease can is on the stool."
    click(robot, "cup")
    robot.hears("where is the tire? / put it in the bin")
    assert robot.moved == {"tire": "bin"}


@pytest.mark.parametrize(
    "lesson",
    [
        "stash means put",
        "never move the tire",
        "the green thing is the grease can",
        "to tidy up, put the cup in the bin",
        "to air the cup, put it on the stool, wait for me, then put it back",
        "whenever the cup is on the stool, put it in the bin / yes",
    ],
)
def test_any_lesson_is_forgotten_by_its_key_and_no_other_with_it(restart, lesson):
    robot = restart()
    robot.hears("stow means put / never move the jug")
    listed = robot.answers("what have I taught you?")
    robot.hears(lesson)
    *_, key = robot.dialogue.talk.knowledge.standing.lessons
    assert robot.answers("what have I taught you?") != listed
    assert send(robot, Retraction(key=key)) and not send(robot, Retraction(key=key))
    assert ("green", "thing") in robot.dialogue.talk.world
    assert restart().answers("what have I taught you?") == listed


def test_a_stop_is_remarked_on_only_if_it_cut_something_short(robot):
    assert not send(robot, Halted(voided=()))
    robot.hears("put the block in the bin")
    assert send(robot, Halted(voided=())) == ["I have been stopped."]
