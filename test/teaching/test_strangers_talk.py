"""Wordings from a newcomer who had read only the manual, a test for each kind that went wrong."""

import pytest

from sal_ros.dialogue import Dialogue
from sal_ros.language.clauses import noun_phrase
from sal_ros.language.lexicon import Lexicon
from sal_ros.language.stopping import stop_request
from sal_ros.language.words import words_of
from sal_ros.messages.decision import Problem
from sal_ros.messages.dialogue import Goal, Help, Question, Stop
from sal_ros.messages.memory import Answer
from sal_ros.messages.perception import Percept
from sal_ros.world.selectors import Scope
from sal_ros.world.state import World
from sal_ros.world.things import Thing

SHOP = "bin/workbench, red block/workbench, blue block/red block, cup/workbench, tire/stool"
ROW = tuple(
    Thing(id=name, name=name, position=(0.4, -at / 10, 0.8), size=(side,) * 3)
    for at, (name, side) in enumerate({"cup": 0.06, "jug": 0.03, "can": 0.045}.items())
)


@pytest.fixture
def shop(robot):
    robot.see(SHOP)
    return robot


def moved_by(robot, *lines):
    before = robot.places
    robot.hears(*lines)
    return {name: place for name, place in robot.places.items() if place != before[name]}


@pytest.mark.parametrize(
    ("lines", "moved"),
    [
        (["chuck the cup in the bin"], {"cup": "bin"}),
        (["put all but one of the blocks in the bin"], {"blue block": "bin"}),
        (["put the second block from the bottom in the bin"], {"blue block": "bin"}),
        (["put the cup in the bin, then the tire"], {"cup": "bin", "tire": "bin"}),
        (["put the cup in the bin and the tire too"], {"cup": "bin", "tire": "bin"}),
        (["put the cup in the bin", "and the tire as well"], {"cup": "bin", "tire": "bin"}),
        (["put the cup on the stool", "now the tire on top"], {"cup": "stool", "tire": "cup"}),
        (["put the cup in the bin. The tire."], {}),
        (["put the cup, no wait, the tire in the bin"], {"tire": "bin"}),
        (["stack the blocks on the stool"], {"red block": "stool"}),
        (["put the cup where the tire is"], {"cup": "stool"}),
        (["to hide something, put the tire on it", "hide the cup"], {"tire": "cup"}),
        (["lunch time means the cup is on the stool and the tire is on it", "lunch time"],
         {"cup": "stool", "tire": "cup"}),
        (["get rid of the cup", "cup in bin", "that's it", "yes", "get rid of the tire"],
         {"cup": "bin", "tire": "bin"}),
        (["put everything on the workbench except the blocks into the bin"], {"cup": "bin"}),
        (["stash means put", "stahs the cup in the bin"], {"cup": "bin"}),
        (["put away the cup means put the cup in the bin", "put the tire away"], {"tire": "bin"}),
        (["park the cup", "I mean put the cup in the bin", "yes", "park the tire"],
         {"cup": "bin", "tire": "bin"}),
    ],
)  # fmt: skip
def test_everyday_wording_moves_just_what_was_meant(shop, lines, moved):
    assert moved_by(shop, *lines) == moved


@pytest.mark.parametrize(
    ("description", "names"),
    [
        ("the second thing from the left", ["jug"]),
        ("the second biggest one", ["can"]),
        ("the two biggest things", ["cup", "can"]),
        ("the medium one", ["can"]),
        ("the fourth thing from the right", []),
        ("the second thing", []),
    ],
)
def test_an_ordinal_counts_along_an_order(description, names):
    world = World().seeing(ROW, ())
    found = map(
        world.__getitem__, Scope(world).select(noun_phrase(words_of(description), Lexicon())[0])
    )
    assert [thing.name for thing in found] == names


@pytest.mark.parametrize(
    "line",
    [
        "put the cup on the stool after you put the tire in the bin",
        "before putting the cup on the stool, put the tire in the bin",
        "put the cup on the stool, but first put the tire in the bin",
    ],
)
def test_after_and_before_are_put_in_order_and_only_offered(shop, line):
    assert shop.say(line) == "Shall I put the tire in the bin, then put the cup on the stool?"
    assert moved_by(shop, "yes") == {"tire": "bin", "cup": "stool"}


def test_a_command_with_two_destinations_moves_nothing_when_said_again(shop):
    line = "put all the blocks in the bin and the cup on the stool"
    shop.say(line)
    assert moved_by(shop, line) == {}


def test_each_thing_goes_to_the_bin_of_its_colour(robot):
    robot.see("red bin/workbench, blue bin/workbench, red cup/stool, blue block/stool")
    moved = moved_by(robot, "sort means put each thing in the bin of the same colour", "sort")
    assert moved == {"red cup": "red bin", "blue block": "blue bin"}


@pytest.mark.parametrize(
    "rule",
    [
        "the red block must never go in the bin",
        "don't touch anything red",
        "never put the red block or the cup in the bin",
        "don't put anything but cups in the bin",
        "always keep the red block on the workbench",
        "under no circumstances move the red block",
        "I don't want the red block in the bin",
        "moving the red block is forbidden",
        "whatever you do, don't drop the red block in the bin",
        "the blocks are not to be moved, ok?",
    ],
)
def test_a_rule_in_other_words_is_kept(shop, rule):
    assert "do not see" not in shop.say(rule)
    assert moved_by(shop, "put the red block in the bin") == {}


@pytest.mark.parametrize(
    "line",
    ["wait what are you doing", "hold on hold on", "one moment please", "ouch", "s t o p", "nooo"],
)
def test_a_stop_in_another_dress(line):
    assert stop_request(line) is not None


@pytest.mark.parametrize("line", ["wrong one!", "cancel the order", "not on the cup", "undo that"])
def test_an_objection_stops_a_robot_at_work(line):
    dialogue = Dialogue()
    dialogue.receive(Percept(things=ROW, facts=()))
    dialogue.hear("put the jug on the cup")
    assert isinstance(dialogue.hear(line)[0], Stop)


@pytest.mark.parametrize("line", ["Bob said put the cup in the bin", "moving the cup is hard"])
def test_a_remark_opens_no_lesson_and_is_not_learnt_as_a_command(shop, line):
    assert "show me" not in shop.say(line)
    assert shop.say("put the cup in the bin") == "The cup is in the bin."


def test_a_stray_word_does_not_take_over_a_lesson(shop):
    assert "showing me how to transpose" in shop.hears(
        "transpose the cup and the tire", "put the cup on the stool", "hmph"
    )
    assert shop.hears("tire on workbench", "that's it").startswith('Does "transpose')


def test_clearing_tells_of_all_that_was_moved(robot):
    robot.see("cup/stool, tire/stool, can/stool")
    said = robot.hears("clear the stool means nothing is on the stool", "clear the stool")
    assert len({name in said for name in ("cup", "tire", "can")}) == 1


def test_a_rule_with_no_name_to_it_is_cited_plainly(shop):
    said = shop.hears("never move the tire", "pick up the tire")
    assert said == "I cannot pick up the tire: I was told never to move the tire."


def test_put_it_back_is_a_step_when_the_robot_has_asked_for_help():
    dialogue = Dialogue()
    dialogue.receive(Percept(things=ROW, facts=("(on jug (left gripper))",)))
    [goal] = (m for m in dialogue.hear("pick up the can") if isinstance(m, Goal))
    dialogue.receive(Problem(goal=goal.goal, want=goal.want, facts=()))
    [question] = (m for m in dialogue.hear("put the jug back") if isinstance(m, Question))
    sent = dialogue.receive(Answer(id=question.id, text="", content="(on jug cup)"))
    assert [m.step for m in sent if isinstance(m, Help)] == [("place", ("on", "jug", "cup"))]
