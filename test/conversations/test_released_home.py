"""homes/3affad1 was written by that release, in workshop.yaml. It must mean the same now."""

import shutil
from pathlib import Path

import pytest

from sal_ros.decision.lessons import Notebook
from sal_ros.memory.journal import events_in
from sal_ros.perception.lessons import load_lessons

HOME = Path(__file__).parents[1] / "homes/3affad1"


@pytest.fixture
def robot(tmp_path, restart):
    shutil.copytree(HOME, tmp_path, dirs_exist_ok=True)
    return restart()


@pytest.mark.parametrize(
    ("lines", "moved"),
    [
        ("stash the blue block in the bin", {"blue block": "bin"}),
        ("stow the lube", {"oil jug": "stool"}),
        ("clear the red block", {"blue block": "workbench"}),
        ("trade the jug and the tire", {"oil jug": "stool", "tire": "workbench"}),
        ("switch the jug and the tire", {"oil jug": "stool", "tire": "workbench"}),
        ("tidy up", {"red block": "bin", "blue block": "bin"}),
    ],
)
def test_its_wordings_and_tasks_work(robot, lines, moved):
    assert robot.hears(lines).status == "done"
    assert robot.moved == moved


@pytest.mark.parametrize(
    ("line", "teacher"),
    [
        ("put the tire on the oil jug", "Ann"),
        ("put the cup next to the tire", "Ann"),
        ("put the green thing on the workbench", "Ann"),
        ("pick up the grease can", "Ann"),
        ("put the cup in the bin", "Bob"),
    ],
)
def test_its_rules_bind(robot, line, teacher):
    assert f"{teacher}'s rule" in robot.answers(line)
    assert not robot.moved


def test_its_names_people_and_help_are_kept_and_listed_once(robot, restart, tmp_path):
    assert "Rex" in robot.answers("what is your name?")
    assert "Bob and Ann" in robot.answers("who do you know?")
    assert restart().answers("what have I taught you?").count("green thing is the grease can") == 1
    assert load_lessons(tmp_path / "names.json")
    assert Notebook(tmp_path, blank=False).path.exists()


def test_no_event_of_its_journal_is_changed(robot, tmp_path, tmp_path_factory):
    copy = shutil.copytree(HOME, tmp_path_factory.mktemp("released") / "home")
    released = list(events_in(copy))
    assert list(events_in(tmp_path))[: len(released)] == released
