"""The learned reader's guesses, and what a yes to one teaches."""

import subprocess
import sys

import pytest

from sal_ros.dialogue import restating
from sal_ros.language.learned.labels import Clause
from sal_ros.language.learned.reader import Guess


@pytest.mark.parametrize(
    "line",
    [
        "Cup's shot, get rid of it.",
        "Sorry for my English. Put the cup in the bin.",
        "My hands aren't what they were. Would you pop the cup in the bin?",
        "into the bin with that cup",
        "cup bin",
        "why don't you put the cup in the bin",
    ],
)
def test_a_guess_is_said_back_and_waits_for_a_yes(robot, line):
    turn = robot.hears(line)
    assert (turn.status, robot.moved) == ("proposed", {})
    assert turn.said[-1].endswith("Shall I put the cup in the bin?")
    robot.hears("yes")
    assert robot.moved == {"cup": "bin"}
    assert robot.answers("what are your rules?") == "I have no standing rules."


@pytest.mark.parametrize("answer", ["no", "what do you see?", "stop / yes"])
def test_a_guess_without_its_yes_moves_nothing_and_teaches_nothing(robot, answer):
    robot.hears(f"into the bin with that cup / {answer}")
    assert not robot.moved
    assert not robot.dialogue.talk.knowledge.phrasebook.lessons


@pytest.mark.parametrize(
    ("line", "omitted"),
    [
        ("put the cup on the stool upside down", "upside down"),
        ("stash the cup upside down on the stool", "upside down"),
        ("put the cup on the stool with your eyes closed", "with your eyes closed"),
        ("put the cup on the stool without touching the tire", "without touching the tire"),
        ("put the cup on the stool so that it is upside down", "so that it is upside down"),
    ],
)
def test_a_guess_says_what_it_leaves_out_and_a_yes_teaches_nothing(robot, line, omitted):
    assert f'I would leave out "{omitted}". Shall I' in robot.answers(line)
    assert robot.hears("yes").status == "done"
    assert not robot.dialogue.talk.knowledge.phrasebook.lessons


def test_no_rephrasing_teaches_it_to_ignore_words(robot):
    turn = robot.hears("put the cup in the bin half way / no / put the cup in the bin")
    assert turn.said == ("The cup is in the bin.",)


def test_a_guess_of_what_is_so_already_is_dropped(robot):
    assert robot.hears("onto the stool with that tire").status == "refused"


def test_a_guessed_question_is_said_back_with_its_answer(robot):
    assert robot.answers("jug location?") == (
        'I take that as "where is jug?". The oil jug is on the workbench.'
    )


def test_a_guessed_rule_takes_a_yes_and_holds_the_robot_back_meanwhile(make_robot):
    rule = "On no account is the cup to go on the stool."
    agreed, ignored = make_robot(), make_robot()
    assert agreed.answers(rule).endswith("must never put the cup on the stool?")
    assert agreed.hears("yes / put the cup on the stool").status == "refused"
    assert agreed.answers(rule) == "I have that rule already."
    assert agreed.hears("put the cup in the bin").status == "done"
    assert ignored.hears(f"{rule} / put the cup on the stool").status == "proposed"


def test_a_yes_teaches_the_way_of_speaking_for_other_things_until_it_is_forgotten(restart):
    reply = restart().answers("I am Ann / into the bin with that cup / yes")
    assert reply.startswith("The cup is in the bin. From now on")
    robot = restart()
    assert robot.hears("into the bin with the tire").status == "done"
    assert robot.moved == {"tire": "bin"}
    assert "Ann taught me" in robot.answers("what have you been taught?")
    robot.hears("I am Ann / forget me / yes")
    assert robot.hears("into the bin with the jug").status == "proposed"


def test_a_no_straight_after_takes_the_lesson_back(robot):
    robot.hears("into the bin with that cup / yes / undo that")
    assert robot.hears("into the bin with the tire").status == "proposed"


def test_a_name_that_nearly_fits_is_asked_about_once(robot):
    assert robot.hears("put the green can in the bin").status == "proposed"
    assert robot.hears("yes / put the green can on the stool").status == "done"


def test_a_task_can_still_be_shown_where_there_was_a_guess(robot):
    assert robot.hears("stash the cup in the bin").status == "proposed"
    assert "can you show me" in robot.answers("no")


def test_it_asks_where_the_two_readers_disagree_on_what_is_to_move(robot, monkeypatch):
    spared = Clause("put", "in")
    spared.phrases |= {"thing": [("the", "blocks")], "except": [("the", "red", "one")]}
    monkeypatch.setattr(restating, "guess", lambda _: Guess((spared,), 1.0))
    assert robot.hears("put both of the blocks in the bin").status == "proposed"
    assert robot.hears("put the blue block in the bin for me").status == "done"


def test_the_reader_is_loaded_only_when_needed_and_without_torch():
    program = """
import sys
from sal_ros.dialogue import Dialogue
from sal_ros.language.learned.reader import guess, network
Dialogue().hear("pick up the cup")
assert not network.cache_info().currsize
assert guess(("cup", "bin")) and "torch" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_rule_whose_name_nearly_fits_is_offered_for_that_thing(robot):
    assert robot.hears("never move the green can").status == "proposed"
    assert robot.hears("yes / pick up the green thing").status == "refused"


def test_a_yes_to_a_mistaken_description_changes_no_wording(robot):
    robot.hears("take the jug on the stool / yes")
    assert robot.answers("take the tire on the stool") == "I am holding the tire."


def test_strange_words_beside_a_name_stay_in_the_lesson(robot):
    assert robot.hears("cud u move tire to bench / yes / cud u move cup to bin").status == "done"
    assert robot.moved == {"tire": "workbench", "cup": "bin"}
