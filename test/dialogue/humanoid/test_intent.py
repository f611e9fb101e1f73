"""Words that hold an order without giving it, and questions that invite a false yes or no."""

import pytest

from sal_ros.messages.decision import Result
from sal_ros.messages.dialogue import Command, Goal, Said, Stop, Turn
from sal_ros.messages.humanoid import Finished
from sal_ros.messages.memory import Taught


def test_what_does_not_mean_its_order_moves_nothing(robot):
    robot.say("put the cup on the stool")
    for line in (
        "put the cup in the bin, not now",
        "pick up the tire, not again",
        "put the cup in the bin... not!",
        "put the cup back, if you must",
        "put the cup back, but not now",
        "undo that, just kidding",
        "pick up the cup, sorry, wrong robot",
        "pick up the cup. Oops, wrong one",
        "undo that. Actually, no.",
        "picking up the tire",
        "puts the cup in the bin",
        "would you be able to pick up the tire?",
        "why did you go to the stool and come here",
        "did you go to the stool and turn left",
        "oh come on",
        "pick up the tire means nothing to me",
        "where is the tire?",
        "again",
        "can you tell me how to go to the sofa and come back",
    ):
        assert robot.say(line)
        assert not robot.sent(Goal | Command | Taught), line
        assert len(robot.sent(Turn)) == 1


def test_what_does_mean_it_still_moves(robot):
    for line, answer in {
        "come on, bring the cup to the stool": "The cup is on the stool.",
        "put it back and come on over": "Here I am.",
        "how about picking up the tire?": "I am holding the tire.",
        "where is the cup? go to the sofa": "I am by the sofa.",
    }.items():
        assert robot.say(line).endswith(answer)


@pytest.mark.parametrize(
    ("order", "done"), [("pick up the tire", "I am holding the tire."), ("come here", "Here I am.")]
)
def test_a_question_of_ability_becomes_an_order_on_a_yes(robot, order, done):
    question = f"Would you be able to {order}?"
    assert robot.say(question) == f"Shall I {order.replace('here', 'to you')}?"
    assert robot.say("no") == "All right."
    assert robot.say(question, "yes") == done


def test_again_after_an_answer_only_offers_the_last_walk(robot):
    assert robot.say("turn left", "again") == "I turned left."
    assert robot.say("where are you?", "again") == "Shall I turn left?"


def test_a_stop_does_not_overtake_the_goal_that_it_is_meant_for(robot):
    for line in ("who are you?", "put the red block on the stool", "cancel"):
        robot.loop.post(robot.dialogue.hear(line), robot.dialogue)
    robot.post()
    assert [type(message) for message in robot.sent(Goal | Stop)] == [Goal, Stop]
    assert [result.status for result in robot.sent(Result)] == ["stopped"]


def test_a_yes_or_a_no_covers_the_whole_question(make_robot):
    robot = make_robot(humanoid=False)
    robot.say("I am Ann", "put the cup in the bin", "put the jug beside the tire", "goodbye")
    for question, answer in {
        "did you put the cup in the bin?": "Yes, I put the cup in the bin",
        "did you put the cup beside the bin?": "No, I do not remember moving the cup beside",
        "did you put the jug next to the tire?": "Yes, I put the oil jug beside the tire",
        "did you put the jug on the tire?": "I put the oil jug beside the tire",
        "did you put the cup back?": "I put the cup in the bin",
        "did you move the jug first?": "I put the oil jug beside the tire",
        "did you do that yesterday?": "No, I do not remember doing that yesterday",
        "was the jug next to the tire?": "I remember what things were on or in, but not",
        "is a block on the red block?": "Yes",
        "how many things are you holding?": "I am holding nothing",
        "why didn't you move the cup?": "Nobody asked for that this time",
        "when did Ann leave?": "I first met Ann just now. Ann said goodbye",
    }.items():
        assert robot.say(question).startswith(answer), question


def test_rules_keep_the_numbers_that_were_read_out(robot):
    robot.say("never move the tire", "never move the cup", "never move the jug", "list the rules")
    assert "the cup" in robot.say("lift rule 1", "lift rule 2")
    assert robot.say("lift rule 1").startswith(
        "Which rule do you mean? 1: I must never move the oil"
    )


def test_it_knows_who_taught_what_it_has_just_listed(robot):
    robot.say("stash means put", "pick up the cup", "what have I taught you?")
    assert 'someone taught me that "stash"' in robot.say("who taught you that?")


def test_it_has_been_where_it_was_sent_though_another_place_was_nearer(robot):
    robot.legs.slow = True
    robot.say("go to the stool")
    [command] = robot.sent(Command)
    robot.legs.command = None
    arrival = Finished(id=command.id, goal=command.goal, status="done", distance=2)
    robot.post([robot.legs.at("workbench"), arrival, robot.legs.at("workbench")], robot.legs)
    assert robot.sent(Said)[0].text == robot.say("where are you?") == "I am by the stool."
    robot.legs.slow = False
    assert robot.say("come here", "where have you been?") == (
        "I went by the workbench, then the stool."
    )


def test_the_humanoid_s_doings_count_as_its_own(robot):
    robot.legs.hindrance = "something is in my way"
    robot.say("go to the sofa")
    robot.legs.hindrance = ""
    robot.say("come here", "turn left", "point at the cup")
    for question, answer in {
        "who told you to do that?": "I was asked to point at the cup",
        "when did you do that?": "I pointed at the cup just now",
        "did you succeed?": "Yes, I pointed at the cup",
        "why did you turn left?": "Because I was asked to turn left",
        "why did you come here?": "Because I was asked to come to you",
        "why did you explore?": "Nobody has asked me to explore",
        "have you ever failed?": "Yes, I could not go to the sofa",
        "what were you asked to do?": "I was asked to go to the sofa, then I was asked to come",
    }.items():
        assert robot.say(question).startswith(answer), question
