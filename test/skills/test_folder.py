import json
from dataclasses import replace

import pytest

from sal_ros.cli import run
from sal_ros.skills import training


def replay(folder, *lines):
    (folder / "talk.jsonl").write_text(json.dumps({"say": lines}))
    options = ["--skills", folder, "--scene", folder / "scene.yaml", folder / "talk.jsonl"]
    return run(["replay", *map(str, options)])


@pytest.mark.parametrize(
    ("file", "old", "new", "complaint"),
    [
        ("domain.pddl", "(in ?x sink)", "(inn ?x sink)", "domain.pddl, line 17: 'inn' is not"),
        ("domain.pddl", "(clean ?x))", "(in ?x drawer))", "line 15: 'rinse' changes 'in'"),
        ("domain.pddl", "action rinse", "action pick", "'pick' is built in"),
        ("scene.yaml", "name: sink", "name: basin", "the constant 'sink', but there is no sink"),
        ("scene.yaml", "(shut drawer)", "(shut lid)", "there is no lid"),
        ("scene.yaml", "(shut drawer)", "(shutt drawer)", "no fact of a known predicate"),
        ("scene.yaml", "(shut drawer)", "shut drawer", "scene.yaml, line 10"),
        ("skills.py", "def rinse", "def wash", "no function rinse()"),
        ("skills.py", "rinse(x: str)", "rinse()", "rinse() must take"),
        ("skills.py", "import time", "import tiem", "skills.py, line 3: ModuleNotFoundError"),
        ("skills.py", "import time", "import", "skills.py, line 3"),
        ("skills.py", "TIME_LIMIT = 60", "TIME_LIMIT = 900", "at most 150"),
    ],
)
def test_a_fault_gets_one_sentence(washing, capsys, file, old, new, complaint):
    (washing / file).write_text((washing / file).read_text().replace(old, new))
    assert replay(washing, "open the drawer") == 2
    assert complaint in capsys.readouterr().err


def test_a_changed_domain_is_learned_first_and_only_once(washing, monkeypatch, capsys):
    monkeypatch.setattr(training, "RECIPE", replace(training.RECIPE, updates=200))
    monkeypatch.setattr(training, "EXAMINED", 5)
    (washing / "domain.pddl").write_text(
        """(define (domain wiping) (:constants cup - thing) (:predicates (wiped ?s - surface) (lit))
        (:action switch-on :effect (lit))
        (:action wipe :parameters (?s - surface) :precondition (and (lit) (clear ?s))
          :effect (wiped ?s)))"""
    )
    (washing / "skills.py").write_text("def switch_on(): print('click')\ndef wipe(s): pass")
    assert replay(washing, "wipe the shelf") == 0
    printed = capsys.readouterr()
    assert "newly drawn problems" in printed.err
    assert json.loads(printed.out)["turns"][0]["operators"] == ["(switch-on)", "(wipe shelf)"]
    assert replay(washing, "put the cup in the drawer") == 0
    printed = capsys.readouterr()
    assert "Learning" not in printed.err
    assert "the drawer is shut, and I have no way to open it" in printed.out
