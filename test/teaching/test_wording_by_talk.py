import pytest


def test_a_word_is_refused_until_it_is_defined(robot):
    before = robot.places
    assert "do not know how to park the tire" in robot.say("Park the tire")
    assert robot.places == before
    robot.hears("park means pick up", "Park the tire")
    assert robot.world.held == ("tire",)


def test_definitions_hold_for_other_things_and_after_a_restart(restart):
    restart().hears("stash means put", "Stow the jug means put the jug on the workbench")
    robot = restart()
    robot.hears("stow the tire", "stash the jug on the stool")
    assert robot.places == {"tire": "workbench", "oil jug": "stool"}
    assert '"stow X" means "put X on the workbench"' in robot.say("What have I taught you?")
    robot.say("forget stow")
    robot = restart()
    assert "stow" not in robot.say("What have I taught you?")
    assert "do not know how" in robot.say("stow the tire")


def test_a_rephrasing_is_proposed_and_kept_on_a_yes(robot):
    asked = robot.hears("park the jug", "put the jug on the stool")
    assert asked.endswith('Shall I remember that "park X" means "put X on the stool"?')
    robot.hears("yes", "put the tire on the workbench", "park the tire")
    assert robot.places["tire"] == "stool"


def test_it_is_proposed_only_once(robot):
    robot.hears("snag the jug", "pick up the jug", "no", "never mind")
    assert "Shall I remember" not in robot.hears("snag the tire", "pick up the tire")


def test_the_first_step_of_a_task_is_no_rephrasing(robot):
    assert "Shall I" not in robot.hears(
        "transpose the jug and the tire", "put the jug on the stool"
    )


def test_wordings_that_led_to_the_same_result_become_a_rule(robot):
    robot.see("cup/workbench, bolt/workbench, nut/workbench")
    robot.hears("park the cup", "put the cup on the stool", "thanks")
    assert "I take it" in robot.hears("park the bolt", "put the bolt on the stool", "good")
    robot.say("park the nut")
    assert robot.places["nut"] == "stool"


@pytest.mark.parametrize(
    ("definition", "reason"),
    [("not means do", "negation"), ("put means stash", "loop"), ("jug means tire", "confirmed")],
)
def test_an_unsafe_wording_is_refused(robot, definition, reason):
    assert reason in robot.hears("stash means put", "put the jug on the stool", definition)


def test_no_wording_changes_stop(robot):
    robot.say("stop means pick up the tire")
    assert robot.say("stop") == "Stopped."


def test_a_corrected_sentence_is_not_confirmed(robot):
    robot.hears("stow means put it on the stool", "stow the jug", "no")
    assert robot.say("stow means put it on the workbench").startswith("All right")


def test_it_answers_to_its_given_name_even_after_a_restart(restart):
    restart().say("Your name is Rex")
    robot = restart()
    assert robot.say("Rex, pick up the tire") == "I am holding the tire."
    assert robot.say("put it down, Rex") == "The tire is on the stool."
    assert robot.say("hey Rex wait") == "Stopped."


def test_its_name_may_also_be_a_word_for_a_thing(robot):
    robot.see("red block/workbench")
    robot.hears("Your name is Red", "Red, pick up the red block")
    assert robot.world.held == (("red", "block"),)
