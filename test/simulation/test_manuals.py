"""The files that the docs show can be used as they stand."""

import re

import pytest

from sal_ros.documents import load
from sal_ros.resources import share
from sal_ros.robot.profile import Profile
from sal_ros.simulation.floor_plan import fit_room
from sal_ros.simulation.layout import lay_out


def examples(*pages):
    texts = ((share() / "docs" / f"{page}.md").read_text() for page in pages)
    return [block for text in texts for block in re.findall(r"```yaml\n(.*?)```", text, re.DOTALL)]


@pytest.mark.parametrize("text", examples("scenes"), ids=lambda text: text.partition(":")[0])
def test_a_scene_is_laid_out_in_its_room(scene_of, text):
    scene = scene_of(text.encode())
    assert fit_room(scene.room, lay_out(scene, 0)) == scene.room


def test_the_sections_make_one_profile(tmp_path):
    (tmp_path / "lab.yaml").write_text("".join(examples("humanoid", "perception")))
    profile = load(tmp_path / "lab.yaml", Profile)
    assert (profile.nao.port, len(profile.humanoid.places), len(profile.looks)) == (9559, 2, 2)
