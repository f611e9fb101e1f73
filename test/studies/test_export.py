import csv
import re
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sal_ros import cli
from sal_ros.cli import run
from sal_ros.client import SymbolicRobot
from sal_ros.memory.event import Event
from sal_ros.studies.pseudonyms import Pseudonyms
from sal_ros.studies.spreadsheet import as_text
from sal_ros.studies.turns import COLUMNS, rows

TASK = "put the oil jug on the stool"


def column(table, name):
    return [row[name] for row in table]


def test_a_row_for_each_turn_with_its_labels_and_versions(start, table):
    start().say("stash means put")
    robot = start(participant="P07", condition="frozen", learning=False, configuration="abc")
    robot.say(f"I am Ann. {TASK}", "what did you do?")
    prepared, task, question = table()
    assert (prepared["participant"], prepared["run"], prepared["learning"]) == ("", "1", "1")
    assert task.items() >= {
        *{"participant": "P07", "condition": "frozen", "run": "2", "turn": "1"}.items(),
        *{"speaker": "Ann", "heard": f"I am Ann. {TASK}", "outcome": "done", "steps": "2"}.items(),
        *{"learning": "0", "configuration": "abc", "policy_lessons": "0"}.items(),
        ("operators", "(pick (oil jug)) (place (on (oil jug) stool))"),
    }
    assert re.fullmatch(r"'?[0-9a-f]{12}", task["policy"])
    assert (question["turn"], question["outcome"], question["steps"]) == ("2", "answered", "0")


def test_misreadings_are_told_apart(start, table):
    lines = {
        "juggle the tire": ("unknown", "not understood"),
        "never mind": ("", "answered"),
        "that means put": ("refused", "refused"),
        "move the oil jug": ("unclear", "asked back"),
        "on the stool": ("", "done"),
        "no, on the workbench": ("correction", "done"),
    }
    start().say(*lines)
    turns = table()
    assert {row["heard"]: (row["misreading"], row["outcome"]) for row in turns} == lines
    assert column(turns, "corrected") == ["0", "0", "0", "0", "1", "0"]


def test_steps_belong_to_the_turn_that_gave_the_help(start, table):
    start(blank=True).say(TASK, "what do you see?", TASK)
    turns = table()
    assert column(turns, "outcome") == ["stuck", "answered", "done"]
    assert column(turns, "help_requests") == ["1", "0", "0"]
    assert column(turns, "help_given") == ["0", "0", "1"]
    assert column(turns, "steps") == ["0", "0", "2"]


def test_timings_follow_a_goal_past_later_lines_and_crossed_messages():
    def heard(stamp, text, waited=0.0):
        return Event(stamp, "heard", detail={"text": text, "waited": waited})

    first, second, third = rows(
        [
            Event(0, "woke"),
            Event(10.5, "chose", goal="g"),  # It has overtaken its goal.
            heard(10.25, "pick up the tire", waited=0.25),
            Event(10.25, "asked", goal="g"),
            heard(12, "what are you doing?"),
            Event(12.5, "said", detail={"text": "Picking."}),
            Event(16, "stopped", goal="g", detail={"reason": "my camera is silent"}),
            Event(16.5, "said", goal="g", detail={"text": "I have stopped."}),
            heard(20, "come here"),
            Event(20, "bidden", goal="b"),
        ]
    )
    assert set(first) == set(COLUMNS)
    assert (first["first_step_s"], first["reply_s"], first["duration_s"]) == (0.5, 6.5, 6.5)
    assert (first["outcome"], first["reason"]) == ("stopped", "my camera is silent")
    assert (second["said"], second["reply_s"], second["first_step_s"]) == ("Picking.", 0.5, None)
    assert (third["pause_s"], third["outcome"]) == (3.5, "unfinished")


def test_pseudonyms_reach_into_the_text(start, table):
    robot = start(participant="Zoë Quill", condition="control")
    robot.say("My name is Zoë Quill", "ZOE's turn", "never mind", "goodbye", "I am Bob")
    robot.say("who do you know?", "what did Carmen say?")
    turns = table("--pseudonyms")
    assert not re.search(r"(?i)zo[eë]|quill|bob|carmen", str(turns))
    assert (turns[0]["heard"], turns[0]["participant"]) == ("My name is person1", "person1")
    assert (turns[-1]["speaker"], turns[-1]["condition"]) == ("person2", "control")
    assert "Zoë Quill" in str(table())


def test_no_column_keeps_a_name_that_was_said_in_passing(start, table):
    robot = start(participant="Maria Lopez 2", condition="annemarie01")
    robot.say("I am Anne-Marie, your name is Rex", "where is Dmitri?", "Priya, it is maries turn")
    robot.say("thanks Yolanda", "Pick Up The Tire")
    turns = table("--pseudonyms")
    assert not re.search(r"(?i)mari|lopez|anne|dmitri|priya|yolanda", str(turns))
    assert turns[0]["participant"] == "person1 2"
    assert turns[0]["heard"] == "I am person2, your name is Rex"
    assert turns[-1]["heard"] == "Pick Up The Tire"


def test_a_drop_is_one_mishap_and_a_held_command_waits_for_approval():
    def turn(*kinds):
        events = (Event(at, kind, goal="g") for at, kind in enumerate(kinds, 1))
        return next(rows([Event(0, "woke"), Event(0, "heard"), *events]))

    assert turn("asked", "chose", "dropped", "failed", "chose", "failed")["mishaps"] == 2
    walk = turn("bidden", "held", "approved", "walked")
    assert (walk["approved"], walk["approval_s"], walk["first_step_s"]) == (1, 1, 3)


def test_pseudonyms_take_whole_words_and_leave_codes():
    people = [Event(0, "arrived", person=name) for name in ("Ann Lee", "Bob Lee")]
    pseudonyms = Pseudonyms([Event(0, "woke", detail={"participant": "P07"}), *people])
    text = "P07: Ann's plan annoys bob lee, Mr Lee"
    assert pseudonyms.text(text) == "P07: person1's plan annoys person2, Mr person"


def test_pseudonyms_are_refused_for_the_full_journal(start, home, capsys):
    start().say("I am Ann")
    assert run(["memory", "export", "--pseudonyms", "--home", str(home)]) == 2
    assert not capsys.readouterr().out


def test_a_formula_stays_text(start, table):
    start(participant="007", condition="+help").say('=SUM(1,2) "a"')
    [row] = table()
    assert (row["heard"], row["participant"]) == ('\'=SUM(1,2) "a"', "'007")
    assert row["condition"] == "'+help"


@pytest.mark.parametrize(
    "text",
    ["1/2", "12e345678901", "1.50", "TRUE", "\t=1", "@a", "-x", "Mar 3", "10 am", "£5", "#N/A"],
)
def test_what_a_spreadsheet_would_convert_is_marked(text):
    assert as_text(text).startswith("'")


@pytest.mark.parametrize("text", ["", "2", "P07", "3 blocks", "a = b", "2026-01-02T03:04+00:00"])
def test_other_text_is_left_alone(text):
    assert as_text(text) == text


@given(st.text(alphabet='=+-@;" \t\r\na1'))
def test_no_cell_begins_a_formula_whatever_the_separator(text):
    cells = as_text(text).split(";")
    assert not any(cell.lstrip('" ').startswith(tuple("=+-@\t\r\n")) for cell in cells)


def test_several_homes_make_one_table_without_the_names_said_in_passing(tmp_path, capsys):
    talk = {
        "one": ["thanks dmitri", "Oksana wants the jug", "polish the banana"],
        "two": ["put everything on the stool", "no, I said except the jug"],
    }
    for home, lines in talk.items():
        (tmp_path / home).mkdir()
        with closing(SymbolicRobot(home=tmp_path / home)) as robot:
            robot.converse(lines)
    homes = [str(tmp_path / home) for home in talk]
    assert cli.run(["memory", "export", "--csv", "--pseudonyms", *homes]) == 0
    table = list(csv.DictReader(capsys.readouterr().out.splitlines()))
    assert [row["heard"] for row in table[:3]] == [
        "thanks person",
        "person wants the jug",
        "polish the banana",
    ]
    assert [row["corrected"] for row in table] == ["0", "0", "0", "1", "0"]
