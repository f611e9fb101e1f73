import pytest

from sal_ros.resources import share

pytestmark = [pytest.mark.gazebo, pytest.mark.graph]

LESSON = [
    "transpose the jug and the tire",
    "put the jug on the stool",
    "put the tire on the workbench",
    "that's it",
    "yes",
]
SCENE = """
objects:
  - {name: red block, model: box, colour: red, rests_on: workbench}
  - {name: blue can, model: cylinder, colour: blue, rests_on: stool}
"""


def test_a_task_shown_to_the_symbolic_body_is_done_in_gazebo_with_other_things(talk, tmp_path):
    home, scene = tmp_path / "home", tmp_path / "scene.yaml"
    scene.write_text(SCENE)
    taught = talk(LESSON, "--body", "symbolic", "--home", home)
    assert "Now I know how" in taught["turns"][-1]["said"][0]

    report = talk(
        ["transpose the can and the block"], "--home", home, "--scene", scene, "--seed", 1
    )
    assert report["actual"]["red block"]["on"] == "stool"
    assert report["actual"]["blue can"]["on"] == "workbench"


def test_a_kit_is_packed_in_gazebo(talk):
    lines = ["a kit is two bolts and a washer", "put a kit in the left tray"]
    report = talk(lines, "--scene", share() / "worlds/scenes/kitting.yaml")
    packed = [name.split()[0] for name, it in report["actual"].items() if it["on"] == "left tray"]
    assert sorted(packed) == ["bolt", "bolt", "washer"]
