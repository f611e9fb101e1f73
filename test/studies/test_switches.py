import pytest

from sal_ros.bringup.options import SimOptions
from sal_ros.language.writer import say
from sal_ros.memory.answers import QUESTIONS
from sal_ros.memory.journal import events_in
from sal_ros.reply import Reply
from sal_ros.study import EXPLANATIONS, UNEXPLAINED, fingerprint

TASK = "put the oil jug on the stool"
UNMOVED = {"oil jug": "workbench", "tire": "stool"}


def lessons_in(home):
    return [e for e in events_in(home) if e.kind in ("taught", "noted", "untaught", "naming")]


@pytest.mark.parametrize(
    "line",
    [
        "stow means put",
        "clear the stool means nothing is on the stool",
        "let me show you how to clear the stool",
        "forget stash",
        "lift the rule",
        "call the tire the wheel",
    ],
)
def test_a_frozen_robot_says_that_it_takes_no_lesson(start, home, line):
    start().say("stash means put", "never put the tire on the oil jug")
    prepared = lessons_in(home)
    assert start(learning=False).say(line) == say(Reply("frozen"))
    assert lessons_in(home) == prepared


def test_a_frozen_robot_uses_what_it_knew_and_learns_nothing_by_the_way(start, home):
    start().say("stash means put")
    prepared, robot = lessons_in(home), start(learning=False)
    assert robot.say("zorb the tire") == "I do not know how to zorb the tire."
    assert robot.say("stash the tire on the workbench") == "The tire is on the workbench."
    assert lessons_in(home) == prepared


def test_a_frozen_robot_follows_help_and_keeps_none(start, home):
    robot = start(blank=True, learning=False)
    assert "Can you help?" in robot.say(TASK)
    robot.say(TASK)
    start.end()
    assert robot.places["oil jug"] == "stool"
    assert not list(home.glob("help-*"))


def test_a_frozen_robot_still_forgets_a_person_who_asks(start, home):
    start(learning=False).say("I am Ann", "forget me", "yes")
    assert not any(event.person for event in events_in(home))


@pytest.mark.parametrize(
    "question",
    ["why did you do that?", "why didn't you move the tire?", "are you sure?", "why?"],
)
def test_without_explanations_it_gives_no_reasons(start, question):
    assert start(explaining=False).say(TASK, question) == f"{UNEXPLAINED}."


def test_the_questions_that_are_turned_off_exist():
    assert set(EXPLANATIONS) <= set(QUESTIONS)


def test_without_explanations_it_asks_and_refuses_in_few_words(start):
    assert start(blank=True, explaining=False).say(TASK) == "Can you help? Tell me what to do next."
    assert start(explaining=False).say("never move the oil jug", TASK) == f"I cannot {TASK}."


@pytest.mark.parametrize("question", ["what did you do?", "what happened?", "how do you feel?"])
def test_without_explanations_no_reason_slips_into_a_story(start, question):
    robot = start(blank=True, explaining=False, asking=False)
    assert "not sure" not in robot.say(TASK, question)


def test_without_asking_it_gives_up(start):
    robot = start(blank=True, asking=False)
    assert robot.say(TASK).startswith(f"I cannot {TASK}")
    assert robot.say("juggle the tire") == "I do not know how to juggle the tire."
    assert robot.places == UNMOVED


def test_nothing_moves_until_each_step_is_approved(start, table):
    robot = start(approval=True)
    robot.say(TASK)
    assert (robot.places, robot.proposal.operator) == (UNMOVED, ("pick", ("oil", "jug")))
    robot.rule()
    assert robot.places["oil jug"].endswith("gripper")
    robot.rule(("pick", "tire"))
    assert robot.places["tire"].endswith("gripper")
    robot.rule()
    assert robot.rule() == "The oil jug is on the stool."
    [row] = table()
    assert (row["approved"], row["replaced"], row["outcome"]) == ("3", "1", "done")
    assert 0 <= float(row["approval_s"]) <= float(row["duration_s"])


def test_an_approval_after_a_stop_moves_nothing(start):
    robot = start(approval=True)
    robot.say(TASK, "stop")
    robot.rule()
    assert robot.places == UNMOVED


def test_the_configuration_is_told_by_what_a_participant_meets(tmp_path):
    def of(**options):
        return fingerprint(dict(SimOptions(**options)))

    scene, twin = tmp_path / "scene.yaml", tmp_path / "twin.yaml"
    for file in (scene, twin):
        file.write_text("objects: []")
    assert of(scene=scene) == of(scene=twin, participant="P2", home=tmp_path, console=8000)
    twin.write_text("objects: [] # changed")
    assert len({of(), of(seed=1), of(freeze=True), of(scene=scene), of(scene=twin)}) == 5


def test_a_rule_is_no_learning_and_binds_a_frozen_robot_too(start):
    robot = start(learning=False)
    robot.say("never move the oil jug")
    assert "never to move the oil jug" in robot.say(TASK)
    assert robot.places == UNMOVED
