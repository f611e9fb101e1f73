import re

import pytest

from sal_ros.messages.dialogue import Said
from sal_ros.resources import share
from sal_ros.speech.confirmation import Confirmation
from sal_ros.speech.hearing import Hearing

COMMAND = "Pick up the tire."


@pytest.fixture
def asked():
    confirmation = Confirmation(patience=20)
    transcript = confirmation.hear(Hearing(COMMAND, doubtful=True), 0)
    assert (transcript.passed, transcript.reply) == ("", 'Did you say "Pick up the tire"?')
    return confirmation


def test_a_yes_passes_the_line_on_once(asked):
    assert asked.hear(Hearing("Yes."), 1).passed == COMMAND
    assert asked.hear(Hearing("Yes."), 2).passed == "Yes."


def test_a_typed_yes_will_do(asked):
    assert asked.read("yes", 1) == COMMAND


def test_a_doubtful_yes_is_asked_again(asked):
    again = asked.hear(Hearing("Yes.", doubtful=True), 1)
    assert (again.passed, again.reply) == ("", 'Did you say "Pick up the tire"?')


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda asked: asked.hear(Hearing("No."), 1),
        lambda asked: asked.hear(Hearing("Stop.", stop=True), 1),
        lambda asked: asked.hear(Hearing("What do you see?"), 1),
        lambda asked: asked.read("stop", 1),
        lambda asked: asked.overhear(Said(text="What should I do?", expects="answer")),
    ],
)
def test_anything_else_drops_the_question(asked, meanwhile):
    meanwhile(asked)
    assert asked.hear(Hearing("Yes."), 2).passed == "Yes."


def test_one_yes_never_answers_both_speech_and_dialogue():
    confirmation, doubtful = Confirmation(), Hearing(COMMAND, doubtful=True)
    confirmation.overhear(Said(text="Shall I pick up the cup?", expects="verdict"))
    assert confirmation.hear(doubtful, 0).reply.endswith("Please say it again.")
    assert confirmation.read("yes", 1) == ""
    confirmation.overhear(Said(text="What should I do?", expects="answer"))
    assert confirmation.hear(doubtful, 2).reply.startswith("Did you say")


def test_a_late_yes_confirms_nothing(asked):
    assert asked.hear(Hearing("Yes."), 21).passed == "Yes."


def test_a_stop_is_never_held_back(asked):
    assert asked.hear(Hearing("Stop.", doubtful=True, stop=True), 1).passed == "Stop."


def test_the_manual_s_conversation():
    page = (share() / "docs/talking.md").read_text().partition("## Voice")[2]
    command, question, answer = re.findall(r"^(?:you \(voice\)|robot)> (.*)", page, re.MULTILINE)
    confirmation = Confirmation()
    assert confirmation.hear(Hearing(command, doubtful=True), 0).reply == question
    assert confirmation.hear(Hearing(answer), 1).passed == command
