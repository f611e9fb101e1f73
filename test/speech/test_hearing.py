import pytest

from sal_ros.innerese import read
from sal_ros.speech.hearing import Hearing, choose, names_in, only_asks
from sal_ros.speech.whisper import Guess

NAMES = (("oil", "jug"), "tire", "stool", "workbench", ("red", "block"), ("blue", "block"))


def chosen(scores):
    return choose(
        [Guess(text, score, len(text.split()) + 2) for text, score in scores.items()], NAMES
    )


def test_rivals_that_mean_the_same_raise_no_doubt():
    scores = {"Pick up the tire.": -0.7, "Pick up the tyre.": -0.8, "Pick up the chair.": -1.5}
    assert chosen(scores) == Hearing("Pick up the tire.")


@pytest.mark.parametrize(
    ("scores", "text"),
    [
        ({"Lift the red block.": -0.6, "Lift the blue block.": -1.2}, "Lift the red block."),
        ({"Lift the oil chuck.": -0.6, "Lift the oil jug.": -1.5}, "Lift the oil jug."),
        ({"Don't lift the tire.": -0.2, "Now lift the tire.": -1.5}, "Don't lift the tire."),
        ({"Lift the tire.": -0.6, "Don't lift the tire.": -1.0}, "Lift the tire."),
        ({"Hit the tire.": -0.7, "Get the tire.": -1.7}, "Get the tire."),
        ({"Set the tire down.": -1.3, "She set the tire down.": -1.4}, "Set the tire down."),
        ({"I put the tire down.": -0.2, "Put the tire down.": -1.6}, "Put the tire down."),
        ({"Lift the tire.": -5.0}, "Lift the tire."),
    ],
)
def test_a_close_rival_an_overruled_guess_or_a_weak_one_is_doubtful(scores, text):
    assert chosen(scores) == Hearing(text, doubtful=True)


@pytest.mark.parametrize(
    ("first", "second", "doubtful"),
    [
        ("Put the tire on the stool.", "Who put the tire on the stool?", True),
        ("Put the tire on the stool.", "Put the tire on the spool.", True),
        ("Put the tire on the stool.", "Put the tyre on the stool.", False),
        ("Where is the tire?", "Where is the wire?", False),
    ],
)
def test_an_order_is_doubtful_unless_a_plainer_prompt_hears_it_too(first, second, doubtful):
    guesses = [Guess(first, -0.5, 8), Guess(second, -0.3, 8, second_opinion=True)]
    assert choose(guesses, NAMES) == Hearing(first, doubtful)


def test_words_that_make_no_sentence_cast_no_doubt_on_an_order():
    scores = {"Put the tire on the stool.": -1.2, "With the tire on the stool.": -1.3}
    assert chosen(scores) == Hearing("Put the tire on the stool.")


@pytest.mark.parametrize(
    ("line", "asks"),
    [
        ("Where is the tire?", True),
        ("What did you do today?", True),
        ("Can you lift the tire?", False),
        ("Where is the tire? Lift it.", False),
        ("Where is the", False),
        ("Yes.", False),
    ],
)
def test_only_a_whole_question_may_be_answered_early(line, asks):
    assert only_asks(line, NAMES) == asks


def test_a_clear_line_that_is_no_command_is_left_to_dialogue():
    assert chosen({"My name is Ann.": -0.3, "My name is Dan.": -4.0}) == Hearing("My name is Ann.")


def test_a_possible_stop_is_a_stop():
    assert chosen({"Top.": -0.3, "Stop.": -4.0}) == Hearing("Stop.", stop=True)


@pytest.mark.parametrize("scores", [{}, {"...": -0.1}, {"Lift the tire.": -12.0}])
def test_noise_is_no_speech(scores):
    assert chosen(scores) is None


def test_names_come_from_the_state():
    state = read("((on (oil jug) (left gripper)) (in tire bin) (on nothing stool))")
    assert names_in(state) == ("bin", ("oil", "jug"), "stool", "tire")
