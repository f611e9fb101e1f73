"""transcripts/ has what release 3affad1 did, and said but where it now guesses.

NAME.yaml is the scene of NAME.jsonl.
"""

import json
from pathlib import Path

import pytest

from sal_ros import cli
from sal_ros.resources import share

FOLDER = Path(__file__).with_name("transcripts")


@pytest.mark.parametrize("file", sorted(FOLDER.glob("*.jsonl")), ids=lambda file: file.stem)
def test_it_says_and_does_the_same(file, capsys):
    scenes = (file.with_suffix(".yaml"), share() / "worlds/scenes" / f"{file.stem}.yaml")
    options = [f"--scene={scene}" for scene in scenes if scene.exists()]
    assert cli.run(["replay", str(file), *options]) == 0
    reports = map(json.loads, capsys.readouterr().out.splitlines())
    for recorded, report in zip(
        map(json.loads, file.read_text().splitlines()), reports, strict=True
    ):
        said = [" ".join(turn["said"]) for turn in report["turns"]]
        on = {name: thing["on"] for name, thing in report["actual"].items()}
        assert {"say": recorded["say"], "said": said, "on": on} == recorded
