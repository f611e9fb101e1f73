from itertools import combinations, product
from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial import ConvexHull

from sal_ros.errors import SalError
from sal_ros.resources import share
from sal_ros.simulation.colliders import boxes_around
from sal_ros.simulation.layout import gap, lay_out
from sal_ros.simulation.model_files import read_model
from sal_ros.simulation.scene import load_scene
from sal_ros.simulation.sdf import add_parts

WORKSHOP = load_scene(share() / "worlds/scenes/workshop.yaml")
BOX = "model: box, rests_on"
WEDGE = "v 0 0 0\nv 40 0 0\nv 0 20 0\nv 0 0 10\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"
BRICK = """<sdf version="1.9"><model name="m"><link name="l"><pose>1 0 0 0 0 1.5707963</pose>
<visual name="v"><geometry>{0}</geometry></visual>
<collision name="c"><geometry>{0}</geometry></collision></link></model></sdf>"""


@settings(max_examples=20)
@given(st.integers(0, 2**32 - 1))
def test_seeded_things_stand_on_their_supports_and_apart(seed):
    layout = lay_out(WORKSHOP, seed)
    assert layout == lay_out(WORKSHOP, seed)
    for item in WORKSHOP.objects:
        placed, support = layout[item.name], layout[item.rests_on]
        assert placed.position[2] - placed.shape.size[2] / 2 == pytest.approx(support.face[2])
        assert support.bears(placed.outline(), margin=-1e-9)
    for one, other in combinations(WORKSHOP.objects, 2):
        if one.rests_on == other.rests_on:
            assert gap(layout[one.name], layout[other.name]) >= 0.02


def test_at_is_from_the_supports_centre_and_things_may_touch(scene_of):
    scene = scene_of(f"name: a, at: [0, 0], {BOX}: stool", f"name: b, at: [0.045, 0], {BOX}: stool")
    assert lay_out(scene, 0)["b"].position == pytest.approx((0.495, -0.33, 0.7225))


def test_a_thing_can_start_in_a_bin(scene_of):
    layout = lay_out(scene_of("name: bin, model: bin, rests_on: stool", f"name: a, {BOX}: bin"), 1)
    assert layout["bin"].bears(layout["a"].outline())


@pytest.mark.parametrize(
    ("entries", "trouble"),
    [
        ([f"name: {n}, at: [0, 0.0{n}], {BOX}: stool" for n in "12"], "'2' overlaps '1'"),
        ([f"name: a, at: [0.3, 0], {BOX}: stool"], "'a' is beyond the edge of 'stool'"),
        ([f"name: {n}, size: 0.2, {BOX}: stool" for n in "ab"], "no room for 'b' on 'stool'"),
        (["name: b, model: bin, rests_on: stool", f"name: a, at: [0.07, 0], {BOX}: b"], "the wall"),
        ([f"name: a, size: 2.5, {BOX}: stool"], "'size' in metres"),
        ([f"name: b{n}, {BOX}: workbench" for n in range(13)], "Too many objects"),
        ([b"objects: []\nfurniture: [shelf]"], "'shelf' needs its place"),
        ([b"objects: []\nfurniture: [stool, {name: desk, at: [0.5, -0.3]}]"], "'desk' overlaps"),
    ],
)
def test_what_does_not_fit_is_refused_by_name(scene_of, entries, trouble):
    with pytest.raises(SalError, match=trouble):
        lay_out(scene_of(*entries), 0)


def test_a_users_mesh_is_scaled_to_its_size(scene_of, tmp_path):
    (tmp_path / "wedge.obj").write_text(WEDGE)
    scene = scene_of("name: wedge, model: wedge.obj, size: 0.06, rests_on: stool")
    assert lay_out(scene, 0)["wedge"].shape.size == pytest.approx((0.06, 0.03, 0.015))


@pytest.mark.parametrize("seed", range(5))
def test_a_mesh_collides_as_boxes_that_follow_its_shape(seed):
    rng = np.random.default_rng(seed)
    handle, head = rng.uniform(0.8, 1.2, (2, 3)) * [(0.2, 0.02, 0.02), (0.03, 0.1, 0.03)]
    cube = np.array(list(product((0.0, 1.0), repeat=3)))
    faces = cube[ConvexHull(cube).simplices]
    boxes = boxes_around(np.vstack([faces * handle, faces * head + (handle[0], 0, 0)]))
    assert sum(size.prod() for _, size in boxes) < 1.2 * (handle.prod() + head.prod())
    for inside in (handle / 2, head / 2 + (handle[0], 0, 0)):
        assert any((abs(inside - centre) < size / 2).all() for centre, size in boxes)


def test_meshes_whose_textures_share_a_file_name_each_keep_their_own(tmp_path):
    link = Element("link")
    for name in ("pear", "plum"):
        (folder := tmp_path / name).mkdir()
        (folder / "scan.obj").write_text(f"mtllib scan.mtl\n{WEDGE}")
        (folder / "scan.mtl").write_text("newmtl skin\nmap_Kd texture.png\n")
        (folder / "texture.png").write_text(name)
        add_parts(link, read_model(folder / "scan.obj", None).parts, folder)
    pictures = [Path(element.text) for element in link.iter("albedo_map")]
    assert [picture.read_text() for picture in pictures] == ["pear", "plum"]
    assert pictures[0].name != pictures[1].name


def test_a_users_sdf_keeps_its_poses_and_fetches_nothing(scene_of, tmp_path):
    entry = "name: brick, model: brick.sdf, rests_on: stool"
    (tmp_path / "brick.sdf").write_text(BRICK.format("<box><size>0.06 0.03 0.02</size></box>"))
    assert lay_out(scene_of(entry), 0)["brick"].shape.size == pytest.approx((0.03, 0.06, 0.02))
    (tmp_path / "brick.sdf").write_text(
        BRICK.format("<mesh><uri>https://localhost/b.obj</uri></mesh>")
    )
    with pytest.raises(SalError, match="not a file on this machine"):
        lay_out(scene_of(entry), 0)
