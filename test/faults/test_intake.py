import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sal_ros.dialogue.faculty import MAX_WAITING
from sal_ros.dialogue.intake import COMPLAINT, RATE, Intake
from sal_ros.messages.dialogue import Goal, Said, Stop, Turn

WORDS = (
    "put pick up the oil jug tire on in stool it and then no why did you i am ann means , . ? ( )"
)


def count(messages, kind):
    return sum(isinstance(message, kind) for message in messages)


@pytest.fixture
def intake(robot):
    return Intake(robot.nodes["dialogue"])


def test_a_stop_overtakes_the_lines_that_wait_and_each_still_has_its_turn(robot, intake):
    for _ in range(3):
        assert intake.hear("pick up the tire", 0.0) == []
    sent = intake.hear("stop", 0.0)
    assert isinstance(sent[0], Stop)
    robot.loop.post([*sent, *intake.serve(1.0)], robot.nodes["dialogue"])
    robot.settle()
    assert (len(robot.sent(Turn)), robot.sent(Goal)) == (4, [])


@pytest.mark.parametrize("lines", [["hm"], ["stop"], ["hm"] * 9 + ["stop"]])
def test_a_flood_is_thinned_to_the_rate(intake, lines):
    sent = []
    for number in range(4000):
        sent += intake.hear(lines[number % len(lines)], number / 1000)
        sent += intake.serve(number / 1000)
    assert len(sent) < 4 * (MAX_WAITING + 4 * RATE)
    assert [m.text for m in sent if isinstance(m, Said)].count(COMPLAINT) == 1


def test_a_stop_passes_at_once_when_the_allowance_is_spent(intake):
    for _ in range(3 * MAX_WAITING):
        intake.hear("hm", 0.0)
        intake.serve(0.0)
    assert isinstance(intake.hear("stop", 0.0)[0], Stop)
    assert not intake.ready


def test_a_person_who_waits_for_each_answer_loses_no_line(intake):
    now, turns = 0.0, 0
    for _ in range(MAX_WAITING + 20):
        intake.hear("", now)
        while not (sent := intake.serve(now)):
            now += 0.01
        turns += count(sent, Turn)
    assert (turns, intake.left_out) == (MAX_WAITING + 20, 0)


def test_goals_cannot_pile_up_behind_a_body_that_is_busy(robot):
    dialogue = robot.nodes["dialogue"]
    sent = [
        message for _ in range(MAX_WAITING + 5) for message in dialogue.hear("pick up the tire")
    ]
    assert count(sent, Goal) <= MAX_WAITING
    assert count(sent, Turn) == 5


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=100)
@given(st.text() | st.lists(st.sampled_from(WORDS.split()), max_size=12).map(" ".join))
def test_any_line_has_exactly_one_turn(robot, text):
    robot.log.clear()
    robot.say(text)
    assert [turn.heard for turn in robot.sent(Turn)] == [text]
