from xml.etree import ElementTree

import numpy as np
import pytest
from transforms3d.euler import euler2mat

from sal_ros.simulation.calibration import profile_for
from sal_ros.simulation.layout import lay_out, model_names
from sal_ros.simulation.scene import Noise, load_scene
from sal_ros.simulation.staging import Stage
from sal_ros.simulation.truth import read_truth
from sal_ros.simulation.world import write_world

BOX = "model: box, rests_on"


def world_of(scene, folder, noise=None):
    layout = lay_out(scene, 0)
    return ElementTree.parse(
        write_world(folder, layout, Stage.of("").robot, noise or Noise(), 0, 1.0)
    )


def test_a_name_cannot_add_to_the_world(scene_of, tmp_path):
    plain = world_of(scene_of(f"name: a, {BOX}: stool"), tmp_path)
    odd = world_of(scene_of(f"name: '\"/><plugin a::b &amp;', {BOX}: stool"), tmp_path)
    assert ElementTree.tostring(odd.getroot()) == ElementTree.tostring(plain.getroot())


def test_an_sdf_colour_that_is_too_bright_still_gives_a_look(scene_of, tmp_path):
    box = "<geometry><box><size>0.04 0.04 0.04</size></box></geometry>"
    paint = "<material><diffuse>1.2 0.5 0 1</diffuse></material>"
    link = f"<link><visual>{box}{paint}</visual><collision>{box}</collision></link>"
    (tmp_path / "brick.sdf").write_text(f"<sdf><model>{link}</model></sdf>")
    layout = lay_out(scene_of("name: brick, model: brick.sdf, rests_on: stool"), 0)
    assert profile_for(layout).looks[0].rgb == (1.0, 0.5, 0.0)


def test_the_camera_is_where_the_profile_says_but_for_its_noise(tmp_path):
    camera = profile_for({}).camera
    for noise, shift in ((Noise(), 0.0), (Noise(camera_shift=0.005), 0.005)):
        world = world_of(load_scene(), tmp_path, noise)
        pose = np.array(world.findtext(".//model[@name='camera']/pose").split(), float)
        assert np.linalg.norm(pose[:3] - camera.position) == pytest.approx(shift, abs=1e-4)
        assert euler2mat(*pose[3:])[:, 0] == pytest.approx(euler2mat(*camera.rpy)[:, 2], abs=1e-4)


def test_the_robot_is_told_neither_places_nor_supports_nor_unknown_names(scene_of):
    one = scene_of(f"name: a, {BOX}: stool", f"name: b, {BOX}: a")
    other = scene_of(
        f"name: b, {BOX}: workbench", f"name: a, {BOX}: b", f"name: c, known: false, {BOX}: stool"
    )
    assert profile_for(lay_out(one, 1)) == profile_for(lay_out(other, 2))


@pytest.mark.parametrize(
    ("position", "support"),
    [
        ((0.45, -0.33, 0.7675), "a"),
        ((0.45, 0.1, 0.7725), "workbench"),
        ((0.1, 0.5, 1.0), "left gripper"),
        ((0.45, 0.1, 0.9), "nothing"),
        ((1.0, 0.0, 0.0225), "floor"),
    ],
)
def test_the_truth_finds_what_a_thing_rests_on(scene_of, position, support):
    layout = lay_out(scene_of(f"name: a, at: [0, 0], {BOX}: stool", f"name: b, {BOX}: a"), 0)
    names = model_names(layout)
    places = {
        names["a"]: layout["a"].position,
        names["b"]: position,
        "left_gripper_finger_7": (0.1, 0.5, 1.05),
    }
    poses = [
        {"name": name, "position": dict(zip("xyz", place, strict=True)), "orientation": {"w": 1}}
        for name, place in places.items()
    ]
    report = read_truth({"header": {}, "pose": poses}, layout).report()
    assert {name: entry["on"] for name, entry in report.items()} == {"a": "stool", "b": support}


def test_a_thing_that_lies_askew_in_a_bowl_is_not_on_the_furniture_under_it(scene_of):
    scene = scene_of("name: bowl, model: bowl, rests_on: stool", f"name: b, {BOX}: bowl")
    layout = lay_out(scene, 0)
    poses = [
        {
            "name": model_names(layout)[name],
            "position": dict(zip("xyz", layout[name].position, strict=True)),
            "orientation": {"w": np.cos(tilt / 2), "x": np.sin(tilt / 2)},
        }
        for name, tilt in (("bowl", 0.0), ("b", 0.3))
    ]
    assert read_truth({"header": {}, "pose": poses}, layout).things["b"].on == "bowl"
