import json
import subprocess
import sys
from pathlib import Path

import pytest

from sal_ros import cli

HOME = Path(__file__).parents[1] / "homes/3affad1"


@pytest.fixture
def replay(tmp_path, capsys):
    def run(text, *options):
        (tmp_path / "talk.jsonl").write_text(text)
        status = cli.run(["replay", str(tmp_path / "talk.jsonl"), *map(str, options)])
        printed = capsys.readouterr()
        return printed.err if status else list(map(json.loads, printed.out.splitlines()))

    return run


def test_each_line_has_a_new_robot_and_each_turn_a_status(replay):
    statuses = {
        "put the jug on the stool": "done",
        "put the jug on the stool please": "done",
        "where is the jug?": "answered",
        "move the tire": "asked",
        "the tire is a wheel": "proposed",
        "put the banana on the stool": "refused",
    }
    first, second = replay(f'{json.dumps({"say": [*statuses]})}\r\n\n{{"say": []}}')
    assert {turn["heard"]: turn["status"] for turn in first["turns"]} == statuses
    assert first["actual"]["oil jug"]["on"] == "stool"
    assert second["actual"]["oil jug"]["on"] == "workbench"
    assert "(on (oil jug) workbench)" in second["believed"]


def test_the_home_is_left_as_it_was(replay):
    before = {path: path.read_bytes() for path in HOME.rglob("*") if path.is_file()}
    reports = replay('{"say": ["what does stash mean?", "forget stash"]}\n' * 2, "--home", HOME)
    assert all('"stash" means "put"' in report["turns"][0]["said"][0] for report in reports)
    assert before == {path: path.read_bytes() for path in HOME.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("text", "cause"),
    [('{"say": "hello"}', "line 1: 'say'"), ('{"say": []}\n{', "line 2"), ("{}", "'say'")],
)
def test_a_bad_line_is_named_before_anything_runs(replay, text, cause):
    assert cause in replay(text)


def test_it_needs_no_ros():
    code = "import sys, sal_ros.cli.replay; print('rclpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
