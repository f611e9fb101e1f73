from random import Random

import pytest

from sal_ros.benchmarks.teaching.classroom import show
from sal_ros.benchmarks.teaching.curriculum import TASKS, TAUGHT_WITH, draw
from sal_ros.decision.faculty import Decision
from sal_ros.decision.lessons import Notebook
from sal_ros.loop import Loop
from sal_ros.messages.dialogue import Goal, Shown
from sal_ros.messages.memory import Taught
from sal_ros.symbolic_body import SymbolicBody

SWAP = (
    "transpose the jug and the tire",
    "put the jug on the stool",
    "put the tire on the workbench",
)
SHOP = "red block/workbench, blue block/stool, green block/blue block, cup/stool, bin/workbench"


def test_a_swap_is_shown_once_and_done_with_other_things_after_a_restart(restart):
    robot = restart()
    assert robot.say(SWAP[0]).startswith(
        "I do not know how to transpose the jug and the tire; can you"
    )
    assert robot.hears(*SWAP[1:], "that's it") == (
        'Does "transpose the jug and the tire" mean that '
        "the jug is where the tire was and the tire is where the jug was?"
    )
    robot.say("yes")
    robot = restart()
    robot.see("cup/stool, bolt/cup, nut/bin, bin/workbench")
    robot.say("Could you transpose the nut with the bolt, please?")
    assert robot.places == {"cup": "stool", "nut": "cup", "bolt": "bin"}
    robot.say("transpose the cup and the nut")
    assert robot.places == {"cup": "nut", "nut": "stool", "bolt": "bin"}


@pytest.mark.parametrize("taking_back", [["no"], ["undo that"], ["no", "undo that"]])
def test_a_wrong_step_is_taken_back(robot, taking_back):
    robot.hears(*SWAP[:2], "put the tire on the jug", *taking_back)
    assert robot.places == {"oil jug": "stool", "tire": "stool"}
    assert "is where the tire was" in robot.say("put the tire on the workbench. That's it!")


def test_steps_may_leave_out_what_is_plain(robot):
    robot.see("cup/stool, nut/stool, bolt/stool")
    robot.hears("I want to teach you something", "make a tower", "the cup on the workbench")
    robot.hears("great, do the same with the nut", "now the bolt on top", "and the cup on top")
    assert robot.places == {"nut": "workbench", "bolt": "nut", "cup": "bolt"}
    assert "everything is in one tower" in robot.hears("that's a tower", "no")


def test_a_corrected_step_puts_the_wrong_thing_back(robot):
    robot.see(SHOP)
    robot.hears("tidy up", "put the cup in the bin", "no, the red block")
    assert (robot.places["cup"], robot.places["red block"]) == ("stool", "bin")


@pytest.mark.parametrize("answer", ["no", "what do you see?", "stop"])
def test_nothing_is_kept_without_a_yes(robot, answer):
    robot.hears(*SWAP, "that's it", answer)
    assert robot.say("what tasks do you know?").endswith("I have been taught no tasks yet.")


def test_a_no_brings_the_next_goal(robot):
    robot.see(SHOP)
    steps = ("put the red block in the bin", "put the green block in the bin")
    first = robot.hears("tidy up", *steps, "put the blue block in the bin", "that's it")
    assert "every block is in the bin" in first
    second = robot.say("no")
    assert second.startswith('Does "tidy up" mean')
    assert second not in first


def test_a_further_lesson_narrows_the_goal(robot):
    robot.see("red block/workbench, blue block/stool, bin/workbench")
    assert "everything is in" in robot.hears("tidy up", "put the blocks in the bin", "that's it")
    robot.say("yes")
    robot.see("green block/stool, cup/stool, bin/workbench")
    asked = robot.hears("tidy up", "no", "put the cup on the stool", "that's it")
    assert "every block is in the bin" in asked


@pytest.mark.parametrize(
    "lesson",
    [
        ("shake the jug", "pick up the jug", "put it on the workbench"),
        ("let me show you how to polish the cup", "put the red block in the bin"),
    ],
)
def test_what_nothing_explains_is_not_kept(robot, lesson):
    robot.see(f"{SHOP}, jug/workbench")
    assert robot.hears(*lesson, "that's it").endswith("so I have kept nothing.")


@pytest.mark.parametrize(
    ("definition", "request_", "changes"),
    [
        (
            "tidy up means put all the blocks in the bin",
            "please tidy up",
            {"red block": "bin", "blue block": "bin", "green block": "bin"},
        ),
        (
            "clear the stool means that nothing is on the stool",
            "clear off the workbench",
            {"red block": "stool"},
        ),
        (
            "trade x and y means put x where y was and y where x was",
            "trade the cup and the red block",
            {"cup": "workbench", "red block": "stool"},
        ),
        ("to free something, take everything off it", "free the workbench", {"red block": "stool"}),
        ("when I say lunch, put the cup in the bin", "lunch!", {"cup": "bin"}),
        ("level out means nothing is stacked", "level out", {"green block": "stool"}),
        ("make a tower means stack all the blocks", "make a tower", {"red block": "green block"}),
    ],
)
def test_a_task_by_its_goal_works_at_once(robot, definition, request_, changes):
    robot.say(definition)
    robot.see(SHOP)
    before = robot.places
    robot.say(request_)
    assert robot.places == before | changes


def test_a_task_starts_from_the_scene_that_the_clause_before_it_leaves(robot):
    robot.hears(*SWAP, "that's it", "yes")
    robot.see("cup/stool, nut/stool, bin/workbench")
    robot.say("put the cup in the bin, then transpose the cup and the nut")
    assert robot.places == {"cup": "stool", "nut": "bin"}


@pytest.mark.parametrize("frame", ["don't {}", "{}?", "if it rains, {}", "{} and open the door"])
def test_only_a_request_starts_a_task(robot, frame):
    robot.hears(*SWAP, "that's it", "yes")
    before = robot.places
    robot.say(frame.format(SWAP[0]))
    assert robot.places == before


def test_a_stop_drops_a_task_that_waits(robot):
    robot.hears(*SWAP, "that's it", "yes")
    for line in ("pick up the jug", SWAP[0]):
        robot.loop.post(robot.dialogue.hear(line), robot.dialogue)
    robot.say("stop")
    assert robot.places["tire"] == "workbench"


def test_a_refused_command_can_be_shown(robot):
    robot.see("cup/workbench, nut/cup, bolt/workbench")
    robot.hears("move the tower to the stool", "let me show you")
    robot.hears("put the cup on the stool and the nut on the cup", "that's it", "yes")
    robot.see("jug/stool, bolt/jug, tire/bolt, cup/stool")
    robot.say("move the tower to the workbench")
    assert robot.places == {"jug": "workbench", "bolt": "jug", "tire": "bolt", "cup": "stool"}


def test_no_task_hides_a_plain_command(robot):
    assert "keep the meaning" in robot.say("let me show you how to pick up the tire")


def test_forget_me_erases_all_that_one_person_taught(restart, tmp_path):
    robot = restart()
    robot.hears("I am Bob", "grip means pick up")
    robot.hears("I am Ann", "stash means put", *SWAP, "that's it", "yes", SWAP[0])
    assert "Ann taught me" in robot.hears("I am Bob", "who taught you to transpose?")
    assert len(Notebook(tmp_path, blank=False).read()) == 4
    robot.hears("I am Ann", "never move the tire", "forget me", "yes")
    assert not Notebook(tmp_path, blank=False).read()
    assert restart().say("list your lessons") == 'Bob taught me that "grip" means "pick up".'


def test_a_newer_lesson_is_reported_and_not_overwritten(robot):
    robot.loop.post([Taught(key="task:transpose _", text="swaps are so", body='{"version": 2}')])
    assert "too new" in robot.say("hello")
    assert "cannot read" in robot.say(SWAP[0])


@pytest.mark.parametrize("task", TASKS)
def test_each_task_of_the_benchmark_has_an_explanation(robot, task):
    rng = Random(1)
    room, exercise = draw(TASKS[task], TAUGHT_WITH, rng)
    robot.attempts(room, exercise)
    assert "Now I know" in show(robot, exercise, rng, agreeing=True).last_word
    assert robot.attempts(room, exercise)


def test_an_untrained_policy_learns_from_the_steps_that_it_was_shown(monkeypatch):
    monkeypatch.setattr("sal_ros.decision.faculty.STUDY_BEFORE_A_CHOICE", 60.0)
    body, goal = SymbolicBody(), ("on", "tire", "workbench")
    loop = Loop([Decision(blank=True), body])
    steps = (("pick", "tire"), ("place", goal))
    loop.post([Shown(task="task:park _", want=goal, facts=body.world.facts, operators=steps)])
    loop.post([Goal(goal="g", want=goal)])
    loop.settle()
    assert body.world.satisfies(goal)
