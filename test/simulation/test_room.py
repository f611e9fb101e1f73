from xml.etree import ElementTree

import numpy as np
import pytest

from sal_ros.documents import DocumentError
from sal_ros.resources import share
from sal_ros.simulation.figures import face_height, figure_parts
from sal_ros.simulation.floor_plan import fit_room, setting_for
from sal_ros.simulation.furnishing import furnish
from sal_ros.simulation.layout import LayoutError, lay_out
from sal_ros.simulation.room import Figure
from sal_ros.simulation.scene import load_scene
from sal_ros.simulation.world import write_armless_world


@pytest.fixture
def staged(tmp_path):
    def read(room):
        (tmp_path / "scene.yaml").write_text(f"objects: []\nroom: {room}")
        scene = load_scene(tmp_path / "scene.yaml")
        layout = lay_out(scene, 0)
        return fit_room(scene.room, layout), layout

    return read


@pytest.mark.parametrize("path", sorted((share() / "worlds" / "scenes").glob("*.yaml")), ids=str)
def test_every_shipped_scene_fits_its_room(path):
    scene = load_scene(path)
    assert fit_room(scene.room, layout := lay_out(scene, 0)) == scene.room
    assert len(setting_for(scene.room, layout).markers) == 5


def test_the_usual_furnishing_makes_way_for_the_scenes_own(staged):
    room, _ = staged("{size: [6, 3], people: [{at: [2.6, 0.7]}]}")
    assert (room.obstacles, len(room.people)) == ((), 1)


def test_the_robot_is_told_of_named_obstacles_only(staged):
    room, layout = staged("{obstacles: [{at: [3, 1], name: Toy Box}, {at: [3, 2]}]}")
    assert [place.name for place in setting_for(room, layout).places] == ["arms", "toy box"]


@pytest.mark.parametrize(
    ("room", "error", "words"),
    [
        ("{obstacles: [{at: [0.6, 0.2]}]}", LayoutError, "obstacle 1 .* overlaps 'workbench'"),
        ("{people: [{at: [1.8, 0.2]}]}", LayoutError, "start overlaps person 1"),
        ("{people: [{at: [3.95, 0]}]}", LayoutError, "person 1 is not inside"),
        ("{obstacles: [{at: [3, 1], name: stool}]}", LayoutError, "'stool' is taken"),
        ("{obstacles: [{at: [3, 1], model: piano}]}", DocumentError, "line 2: 'model'"),
        ("{peoples: []}", DocumentError, "'peoples' is not a known key"),
    ],
)
def test_a_room_that_cannot_be_built_is_refused_by_name(staged, room, error, words):
    with pytest.raises(error, match=words):
        staged(room)


def test_the_world_holds_the_room_and_none_of_its_names(staged, tmp_path):
    room, layout = staged("{obstacles: [{at: [3, 1], name: toybox}], people: [{at: [3, -1]}]}")
    furnish(world := write_armless_world(tmp_path, layout, 1.0), room, layout)
    models = {model.get("name") for model in ElementTree.parse(world).iter("model")}
    assert {"room", "obstacle_0", "figure_0"} <= models
    assert "toybox" not in world.read_text()


def test_new_clothes_leave_the_body_as_it_was(tmp_path):
    for name, looks, clothes in (("a", 1, 1), ("b", 1, 2), ("c", 2, 1)):
        figure_parts(Figure(at=(0, 0), looks=looks, clothes=clothes), tmp_path / f"{name}.obj")
    a, b, c = ((tmp_path / f"{name}.obj").read_text() for name in "abc")
    assert a == b != c
    assert (tmp_path / "a.png").read_bytes() != (tmp_path / "b.png").read_bytes()
    heights = np.array([line.split()[3] for line in a.splitlines() if line[:2] == "v "], float)
    assert heights.min() == 0
    assert 0.1 < heights.max() - face_height(Figure(at=(0, 0), looks=1)) < 0.2
