from random import Random

import pytest

from sal_ros.benchmarks.teaching.curriculum import TAUGHT_WITH, draw, tower
from sal_ros.decision.faculty import Decision
from sal_ros.language import english
from sal_ros.messages.decision import Result, Step
from sal_ros.messages.dialogue import Goal, Help
from sal_ros.messages.memory import Lessons, Taught
from sal_ros.resources import share
from sal_ros.symbolic_body import SymbolicBody
from sal_ros.teaching.standing import StoredRule

NO_TIRE = StoredRule(never=("holding", "tire"))


def test_it_declines_before_any_motion_and_says_which_rule_and_whose(restart):
    restart().hears("I am Ann", "never put anything on the oil jug")
    robot = restart()
    assert robot.say("put the tire on the jug") == (
        "I cannot put the tire on the oil jug: "
        "Ann's rule is that I must never put anything on the oil jug."
    )
    assert not robot.world.held


@pytest.mark.parametrize(
    ("wording", "rule"),
    [
        ("Don't move the tire.", "move the tire"),
        ("you must not touch the tyre", "move the tire"),
        ("From now on, leave the tire alone", "move the tire"),
        ("the tire has to stay where it is", "move the tire"),
        ("nothing goes on the jug", "put anything on the oil jug"),
        ("keep the stool clear", "put anything on the stool"),
        ("keep the jug away from the tire", "put the oil jug beside the tire"),
        ("never touch the jug, it's fragile!", "move the oil jug"),
        ("no stacking", "put anything on another thing"),
    ],
)
def test_rules_in_other_words(robot, wording, rule):
    assert robot.say(wording) == f"All right: I will never {rule}."
    assert robot.say("what are your rules?") == f"1: I must never {rule}."


def test_it_says_when_it_has_made_no_rule(robot):
    assert "could not make a rule" in robot.say("never move things faster than a snail")


@pytest.mark.parametrize(
    "lifting", ["you may move the tire again", "lift rule 2", "forget the rule about the tire"]
)
def test_a_rule_is_lifted_and_nothing_moves(robot, lifting):
    robot.hears("never move the jug", "don't move the tire", lifting)
    assert not robot.world.held
    assert robot.say("pick up the tire") == "I am holding the tire."
    assert "never to move the oil jug" in robot.say("pick up the jug")


def test_it_works_around_a_rule(robot):
    robot.see("a/workbench, b/a, c/b, d/c, cup/stool")
    robot.hears("never put anything on the workbench", "put a on the cup")
    assert robot.places["a"] == "cup"
    assert "workbench" not in robot.places.values()


def test_a_thing_is_put_down_where_the_rules_allow(robot):
    robot.hears("pick up the jug", "keep the workbench clear", "put it down")
    assert robot.places["oil jug"] == "stool"


def test_a_step_given_as_help_is_checked_too():
    decision = Decision(blank=True)
    rule = Taught(key="rule:1", text="", body=NO_TIRE.model_dump_json())
    early = [*SymbolicBody().status(), rule, Goal(goal="g", want=("holding", "i", ("oil", "jug")))]
    [problem] = [sent for message in early for sent in decision.receive(message)]
    [again] = decision.receive(Help(id=problem.id, goal="g", step=("pick", "tire")))
    assert again.reason.endswith("never to move the tire")


def test_a_tower_goes_on_what_must_stay_and_under_what_must_be_bare(robot):
    robot.see("jug/workbench, cup/workbench, tire/stool")
    robot.hears("make a tower means stack everything", "don't move the tire")
    robot.hears("never put anything on the jug", "make a tower")
    assert robot.places == {"tire": "stool", "cup": "tire", "jug": "cup"}


def test_a_rule_follows_a_thing_to_its_new_name(restart):
    restart().hears("I am Ann", "don't move the tire", "I am Bob", "the tire is the wheel", "yes")
    assert "never move the wheel (Ann's rule)" in restart().say("list the rules")


def test_a_rule_stops_the_task_that_would_break_it(robot):
    robot.loop.post(robot.dialogue.hear("put the tire on the workbench"), robot.dialogue)
    assert robot.say("don't move the tire").startswith("Stopped")
    assert robot.places["tire"] != "workbench"


def test_a_rule_that_cannot_be_read_forbids_all_motion_until_it_is_lifted(robot):
    robot.loop.post([Taught(key="rule:new", text="I must never hurry", body='{"version": 2}')])
    assert "cannot read" in robot.say("pick up the tire")
    assert robot.hears("lift that rule", "pick up the tire") == "I am holding the tire."


def test_no_step_comes_before_the_journal_has_been_heard():
    decision = Decision(remembers=True)
    early = [*SymbolicBody().status(), Goal(goal="g", want=("holding", "i", "tire"))]
    assert not [sent for message in early for sent in decision.receive(message)]
    rule = {"key": "rule:1", "text": "", "body": NO_TIRE.model_dump_json(), "stamp": 0}
    [result] = decision.receive(Lessons(lessons=[rule]))
    assert isinstance(result, Result)
    assert result.status == "declined"


def test_the_body_is_told_where_it_must_not_change_hands(robot):
    robot.hears("never put anything on the workbench", "pick up the jug")
    robot.loop.post(robot.dialogue.hear("put it on the stool"), robot.dialogue)
    [step] = [message for message in robot.loop.settle() if isinstance(message, Step)]
    assert step.barred == ("workbench",)


@pytest.mark.parametrize("seed", range(12))
def test_no_goal_makes_it_break_a_rule(robot, seed):
    rng = Random(seed)
    room, _ = draw(tower, TAUGHT_WITH, rng)
    still, bare = rng.choice(room.things), rng.choice([*room.things, *room.world.surfaces])
    robot.enter(room.scene)
    robot.hears(f"never move {english.noun(still)}", f"keep {english.noun(bare)} clear")
    for _ in range(4):
        robot.loop.post([Goal(goal=str(rng.random()), want=("on", *rng.sample(room.things, 2)))])
        for step in (it.operator for it in robot.loop.settle() if isinstance(it, Step)):
            assert step != ("pick", still)
            assert step[0] == "pick" or step[1][2] != bare


def test_each_rule_in_the_manual_is_taken(robot):
    page = (share() / "docs/teaching.md").read_text()
    rows = page.partition("| To forbid |")[2].partition("\n\n")[0].splitlines()[2:]
    lines = [line.strip() for row in rows for line in row.split("|")[2].split(";")]
    robot.see("oil jug/workbench, tire/stool, cup/stool, red block/stool, bin/workbench")
    assert lines
    assert [line for line in lines if "All right: I will never" not in robot.say(line)] == []
