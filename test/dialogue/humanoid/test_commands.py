import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sal_ros.innerese import write
from sal_ros.language.reader import read
from sal_ros.messages.dialogue import Command, Gesture, Goal, Stop, Turn
from sal_ros.messages.guard import Arming


@pytest.mark.parametrize(
    ("line", "meaning"),
    [
        ("Could you come over here, please?", "((go me))"),
        ("come closer", "((go me))"),
        ("cmoe here right now", "((go me))"),
        ("head over to the sofa", "((go (spot sofa)))"),
        ("go back to where you started", "((go start))"),
        ("have a look around", "(explore)"),
        ("wander around the room for two minutes", "((explore 2 minute))"),
        ("turn right now", "((turn right))"),
        ("show me the cup", "((point (spot cup)))"),
        ("pick up the jug and the tire, then nod", "(nod)"),
        ("don't come here", "()"),
        ("come here?", "()"),
        ("go to the stool if it is empty", "()"),
        ("go to the stool or the sofa", "()"),
        ("Bob said go to the stool", "()"),
        ("move the jug to the stool", "()"),
        ("go ahead", "()"),
    ],
)
def test_wordings(line, meaning):
    assert write(commands_in(line)) == meaning


def commands_in(line):
    parts = read(line)
    if any(part.kind == "unread" for part in parts):
        return ()
    return tuple(it.parts[0] for part in parts for it in part.of_kind("behave")[:1])


WORDS = "go come to the stool here and , . ? turn left 1.5 0 99999 m degrees a half back point it"


@given(
    st.lists(st.sampled_from(WORDS.split()), max_size=8), st.sampled_from(["not", "if", "never"])
)
def test_a_negation_or_a_condition_is_never_part_of_a_command(words, weighty):
    for at in range(len(words) + 1):
        for part in read(" ".join([*words[:at], weighty, *words[at:]])):
            assert not (part.kind == "behave" and weighty in part.words)


def test_what_is_sent(robot):
    for line, expected in {
        "come here": {"verb": "go", "person": ""},
        "go to the table": {"verb": "go", "place": "workbench"},
        "go to the sofa": {"verb": "go", "place": "sofa"},
        "no, the stool": {"verb": "go", "place": "stool"},
        "look at the jug": {"verb": "look", "thing": "thing-3"},
        "point at it": {"verb": "point", "thing": "thing-3"},
        "turn 45° to the right": {"verb": "turn", "amount": pytest.approx(-math.pi / 4)},
        "walk forward 1.5m": {"verb": "step", "amount": 1.5},
        "go back half a metre": {"verb": "step", "amount": -0.5},
        "do that again": {"verb": "step", "amount": -0.5},
    }.items():
        robot.say(line)
        [command], [_] = robot.sent(Command), robot.sent(Turn)
        assert command.model_dump(include=set(expected)) == expected, line


def test_what_moves_nothing(robot):
    robot.say("put the cup on the stool", "turn left")
    for line, answer in {
        "undo that": "I cannot undo that",
        "go to the kitchen": "I do not know where the kitchen is",
        "go to the stool and sing": 'I do not understand "sing"',
        "if you hear me, come here": "I cannot act on a condition",
        "walk forward 900 metres": "up to 5 metres",
        "put the tire in the bin? come here": "Shall I put the tire in the bin?",
        "follow me": "I cannot do that",
        "can you walk?": "Yes, with my humanoid body",
    }.items():
        assert answer in robot.say(line)
        assert not robot.sent(Command | Goal)


def test_a_turn_lasts_as_long_as_the_roaming_and_the_arms_work_meanwhile(robot):
    robot.legs.slow = True
    robot.say("explore")
    assert robot.say("what are you doing?") == "I am exploring."
    assert robot.say("pick up the cup") == "I am holding the cup."
    assert not robot.sent(Turn)
    robot.legs.slow = False
    assert robot.post() == "I explored, and walked 4 metres."
    assert len(robot.sent(Turn)) == 3


@pytest.mark.parametrize("line", ["stop", "never mind", "no", "don't go to the sofa", "stay here"])
def test_a_stop_ends_the_walk_its_turn_and_the_later_clauses(robot, line):
    robot.legs.slow = True
    robot.say("go to the sofa, then pick up the cup")
    assert robot.say(line) == "Stopped."
    assert len(robot.sent(Stop)) == 1
    assert len(robot.sent(Turn)) == 2
    assert not robot.sent(Goal)
    robot.legs.slow = False
    assert robot.say("carry on") == "Shall I go to the sofa, then pick up the cup?"
    assert robot.say("yes") == "I am by the sofa. I am holding the cup."


def test_a_procedure_may_walk_and_is_stopped_as_a_walk_is(robot):
    robot.legs.slow = True
    robot.say("if the bin is empty, go to the sofa")
    assert robot.say("never mind") == "Stopped."
    robot.legs.slow = False
    robot.say("carry on")
    assert robot.say("yes") == "I am by the sofa."


def test_clauses_for_both_bodies_are_done_in_order_and_not_after_a_failure(robot):
    robot.say("pick up the cup, go to the stool and then put it on the stool")
    assert [type(it) for it in robot.sent(Command | Goal)] == [Goal, Command, Goal]
    robot.legs.hindrance = "something is in my way"
    assert "something is in my way" in robot.say("go to the sofa and pick up the tire")
    assert not robot.sent(Goal)
    assert "something is in my way" in robot.say("why not?")


def test_gestures_go_with_what_it_says(robot):
    for line, expected in {
        "is the tire on the stool?": [("look", "thing-7"), ("nod", "")],
        "is it on the workbench?": [("look", "thing-7"), ("shake", "")],
        "where is the jug?": [("point", "thing-3")],
        "pick up the block": [("point", "thing-4")],
        "no": [("point", "thing-5")],
    }.items():
        robot.say(line)
        assert [(it.verb, it.thing) for it in robot.sent(Gesture)] == expected, line
    assert robot.say("that one") == "I am holding the blue block."


def test_a_wording_can_be_taught_for_it(robot):
    robot.say("patrol means go to the sofa and back", "patrol")
    assert [command.place for command in robot.sent(Command)] == ["sofa", "start"]


def test_without_a_humanoid(make_robot):
    robot = make_robot(humanoid=False)
    for line in ("come here", "explore", "point at the tire", "where are you?"):
        assert "no humanoid body" in robot.say(line) or "no body that walks" in robot.say(line)
        assert not robot.sent(Command | Gesture)
    assert robot.say("can you walk?").startswith("No.")


def test_without_arms(make_robot):
    robot = make_robot(arms=False)
    assert robot.say("put the jug on the stool") == "I have no arms that can pick things up."
    assert "no grippers" in robot.say("what are you holding?")
    assert robot.say("go to the sofa") == "I am by the sofa."


def test_words_never_enable_the_motors(robot):
    for line in ("enable", "please enable your motors", "arm the robot", "turn on the motors"):
        assert '"enable" service' in robot.say(line)
        assert not robot.sent(Arming)


def test_it_asks_which_twin_has_a_name_and_goes_on_with_the_command(robot):
    [percept] = robot.arms.status()
    things = [
        it.model_copy(update={"maybe": ("grease",)})
        if it.name in ("cup", ("green", "thing"))
        else it
        for it in percept.things
    ]
    robot.post([percept.model_copy(update={"things": tuple(things)})], robot.arms)
    asked = robot.say("put the grease in the bin")
    assert asked.startswith("I cannot tell which is the grease: the cup or the green thing?")
    assert robot.say("the green one") == "The grease is in the bin."
