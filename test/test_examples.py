"""The manual's Python runs, and prints the comment lines that end each block."""

import re
import shlex

import pytest

from sal_ros.cli import run
from sal_ros.learner import word_vectors
from sal_ros.resources import share

PAGES = ("api", "art", "domains", "learner", "rules")


@pytest.mark.parametrize("page", PAGES)
def test_a_page(page, tmp_path, monkeypatch, capsys):
    text = (share() / "docs" / f"{page}.md").read_text()
    (tmp_path / "examples").symlink_to(share() / "examples")
    monkeypatch.chdir(tmp_path)
    # A training is cut short, skips its examination and curves, and stays off the model hub.
    monkeypatch.setattr("sal_ros.learner.training.Training.examine", lambda *_: 0)
    monkeypatch.setattr("sal_ros.cli.train.write_curves", lambda *_: ("", ""))
    monkeypatch.setattr(word_vectors, "load", lambda: word_vectors.hashed)
    commands = re.findall(r"^\./sal (train .*)", text, re.MULTILINE)
    for command in commands:
        assert run([*shlex.split(command, comments=True), "--steps", "2"]) == 0

    blocks, names = re.findall(r"```python\n(.*?)```", text, re.DOTALL), {}
    assert blocks or commands
    for block in blocks:
        capsys.readouterr()
        exec(block, names)
        if shown := re.search(r"(^# .*\n)+\Z", block, re.MULTILINE):
            assert capsys.readouterr().out == re.sub(r"(?m)^# ", "", shown[0])
