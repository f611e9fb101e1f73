"""The kinds of fault that wordings from outside the grammar once showed."""

import pytest

from sal_ros.messages.decision import Step
from sal_ros.messages.executor import Grip, Outcome
from sal_ros.symbolic_body import SymbolicBody


@pytest.fixture
def lived(robot):
    robot.say("I am Ann", "put the jug on the stool", "see ya", "I am Bob")
    robot.say("put the jug on the shelf", "put the tire on the workbench")
    return robot


def test_nothing_that_is_only_supposed_or_asked_moves_the_robot(lived):
    for line in (
        "hypothetically, put the jug back",
        "without moving, undo that",
        "put the jug on the stool, in theory",
        "would you put the jug on the stool if I asked?",
        "what would it take to get the jug on the stool",
        "once more",
    ):
        assert "I would pick up" in lived.say(line), line
        assert not any(isinstance(message, Step) for message in lived.messages), line
    lived.say("put the tire back", "and the jug?")
    assert lived.place_of("oil jug") == "shelf"


def test_a_follow_up_changes_one_part_of_the_last_question(lived):
    lived.say("where does Ann think the jug is?")
    assert lived.say("and the tire?").startswith("Ann thinks the tire is on the stool")
    assert lived.say("where does she think the jug is?").startswith("Ann thinks the oil jug")
    assert lived.say("what about me?") == "You think the oil jug is on the shelf."
    assert lived.say("what did you do today?", "and yesterday?").endswith("anything yesterday.")


def test_no_person_or_place_in_a_question_is_passed_over(lived):
    assert "once" in lived.say("how many times did Ann ask you to move the jug?")
    assert "twice" not in lived.say("how often did Ann watch you move the jug?")
    assert "stool" not in lived.say("what did you do after Ann left?")
    assert lived.say("was the jug ever on the stool?").startswith("Yes")
    assert lived.say("has the jug ever been on the tire?").startswith("No")
    assert "Ann asked me" in lived.say("what does the stool remind you of?")
    assert "oil jug" in lived.say("does the jug usually go on the shelf?")


def test_yes_is_said_only_to_a_question_that_takes_it(lived):
    lived.say("pick up the tire")
    for line in (
        "which hand is the tire in?",
        "is the jug too far away?",
        "did you put the jug under the stool?",
    ):
        assert lived.say(line).startswith("I "), line


def test_terse_questions_start_no_lesson(lived):
    for line in ("previous location of the tire", "can you tell me how bees fly", "can you walk?"):
        assert "show me" not in lived.say(line), line


def test_a_drop_is_one_mishap_and_can_be_undone(robot, monkeypatch):
    def slip(body, step):
        if step.operator[0] == "pick":
            return perform(body, step)
        monkeypatch.undo()
        grip = Grip(goal=step.goal, gripper=body.world.supports["tire"], thing=tire, held=False)
        robot.loop.post([grip])
        fall = step.model_copy(update={"operator": ("place", ("on", "tire", "workbench"))})
        _, seen = perform(body, fall)
        return Outcome.of(step, "it slipped", True), seen

    perform, tire = SymbolicBody._perform, robot.memory.mind.world["tire"].id
    monkeypatch.setattr(SymbolicBody, "_perform", slip)
    assert "dropped" in robot.say("put the tire on the shelf")
    assert "had 1 mishap" in robot.say("what are you like?")
    robot.say("undo that")
    assert robot.place_of("tire") == "stool"


def test_its_reach_and_its_hands_are_not_looked_for_in_the_scene(robot):
    assert robot.say("is the jug within reach").startswith("Yes, I can reach")
    assert "holding nothing" in robot.say("is there anything in your hands")


def test_put_it_back_undoes_another_hands_move_and_not_the_robots_before_it(robot):
    robot.say("put the jug on the shelf")
    robot.body.world = robot.body.world.after(("on", ("oil", "jug"), "workbench"))
    robot.post(*robot.body.status())
    robot.say("put the jug back")
    assert robot.place_of("oil jug") == "shelf"
