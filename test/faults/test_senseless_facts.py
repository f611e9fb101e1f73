"""What makes no sense in a message costs neither the rest of it nor a turn."""

import pytest

from sal_ros.dialogue.handlers import HANDLERS
from sal_ros.innerese import read
from sal_ros.memory.journal import events_in
from sal_ros.messages.decision import Problem
from sal_ros.messages.dialogue import Goal, Heard, Said, Turn
from sal_ros.messages.people import Resemblance
from sal_ros.messages.perception import Picture
from sal_ros.world.things import Thing

SENSELESS = read("(() on (on) (on tire) (on tire ()) (in tire a b) (likes tire stool))")


def test_the_rest_of_a_percept_is_journalled_and_believed(make_robot, tmp_path):
    robot = make_robot(home=tmp_path)
    [seen] = robot.nodes["symbolic_body"].status()
    news = {
        "id": "new",
        "facts": (*SENSELESS, ("on", "tire", "workbench")),
        "things": (*seen.things, Thing(id="nameless", name=())),
    }
    dialogue, memory = robot.nodes["dialogue"], robot.nodes["memory"]
    robot.loop.faculties = (dialogue, memory)
    robot.loop.post([seen.model_copy(update=news)])
    robot.settle()
    percept = [event for event in events_in(tmp_path) if event.kind == "percept"][-1]
    assert "(on tire)" in percept.detail["facts"]
    assert robot.say("where is the tire?") == "The tire is on the workbench."
    assert robot.say("where was the tire?").startswith("The tire was on the stool.")


def test_a_request_for_help_is_passed_on_and_ends_the_turn(robot):
    robot.loop.faculties = (robot.nodes["dialogue"], robot.nodes["memory"])
    robot.say("pick up the tire")
    [goal] = robot.sent(Goal)
    robot.loop.post([Problem(goal=goal.goal, want=goal.want, facts=SENSELESS)])
    assert robot.settle().endswith("Tell me what to do next.")
    assert len(robot.sent(Turn)) == 1


def test_text_that_is_no_name_or_picture_does_not_block_the_journal(make_robot, tmp_path):
    robot = make_robot(home=tmp_path)
    robot.loop.post([Said(text="x", speaker="\ud800"), Picture(jpeg="é"), Resemblance(person="{")])
    assert robot.settle() == "x"
    kinds = [event.kind for event in events_in(tmp_path)]
    assert kinds[-2:] == ["said", "pictured"]


def test_a_line_that_raises_is_still_journalled_and_has_its_turn(robot, monkeypatch):
    monkeypatch.setitem(HANDLERS, "social", lambda part, talk: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        robot.begin("hello")
    assert robot.settle().startswith("Something went wrong")
    assert [line.text for line in robot.sent(Heard)] == [turn.heard for turn in robot.sent(Turn)]
    assert len(robot.sent(Turn)) == 1
