import numpy as np
import pytest

from sal_ros.bringup.options import SimOptions
from sal_ros.bringup.simulated import prepare
from sal_ros.documents import load
from sal_ros.manipulation.checkup import can_point_down
from sal_ros.perception.faculty import Perception
from sal_ros.perception.view import Pose
from sal_ros.robot.profile import Profile
from sal_ros.simulation.calibration import profile_for
from sal_ros.simulation.layout import lay_out, pinned
from sal_ros.simulation.model_files import ModelError
from sal_ros.simulation.robot_model import drives
from sal_ros.simulation.scene import load_scene
from sal_ros.simulation.staging import Stage
from sal_ros.simulation.stand_in.rendering import render

BRICK = [((0, 0, 0), (0.06, 0.04, 0.03))]
TURNED_BALL = """<sdf><model><link><pose>0 0 0 0.3 0 0</pose>
  <visual><geometry><sphere><radius>0.02</radius></sphere></geometry></visual>
  <collision><geometry><sphere><radius>0.02</radius></sphere></geometry></collision>
</link></model></sdf>"""


def scene_with(folder, model):
    path = folder / "scene.yaml"
    path.write_text(f"objects: [{{name: brick, model: {model}, rests_on: workbench}}]")
    return load_scene(path)


def first_look(layout, profile):
    perception, frame = Perception(profile), render(layout, Pose.of_camera(profile.camera))
    perception.feel(0.0, {})
    perception.see(frame)
    return perception.see(frame)[0]


@pytest.mark.parametrize("unit", [1, 0.001, 0.0254])
def test_a_collada_mesh_is_in_its_own_unit(tmp_path, write_collada, unit):
    write_collada(tmp_path / "brick.dae", BRICK, unit)
    layout = lay_out(scene_with(tmp_path, "brick.dae"), 0)
    assert layout["brick"].shape.size == pytest.approx(BRICK[0][1])


def test_a_unit_that_is_no_length_is_refused(tmp_path, write_collada):
    write_collada(tmp_path / "brick.dae", BRICK, -1)
    with pytest.raises(ModelError, match="which is no length"):
        lay_out(scene_with(tmp_path, "brick.dae"), 0)


@pytest.mark.parametrize("model", ["brick.dae", "ball.sdf"])
def test_the_stand_in_shows_a_users_model_where_it_is(tmp_path, write_collada, model):
    write_collada(tmp_path / "brick.dae", BRICK, 0.01)
    (tmp_path / "ball.sdf").write_text(TURNED_BALL)
    layout = lay_out(scene_with(tmp_path, model), 0)
    (seen,) = (thing for thing in first_look(layout, profile_for(layout)).things if not thing.fixed)
    assert seen.position == pytest.approx(layout["brick"].position, abs=0.008)


def test_a_profiles_surfaces_are_built_and_its_blocks_stand_in_reach_and_in_view(drafted):
    path = drafted("linkage")
    surfaces = """surfaces:
      - {name: bench, centre: [0.2, 0, -0.02], size: [0.7, 0.5]}
      - {name: tub, centre: [0.4, 0.15, -0.01], size: [0.12, 0.12], rim: 0.04, shape: disc}"""
    path.write_text(path.read_text().partition("surfaces:")[0] + surfaces)
    stage = Stage.of(str(path))
    scene = stage.scene(None)
    layout = stage.lay_out(scene, 0)
    for built, given in zip(stage.told(layout).surfaces, load(path, Profile).surfaces, strict=True):
        assert (built.name, built.shape) == (given.name, given.shape)
        assert (*built.centre, *built.size, built.rim) == pytest.approx(
            (*given.centre, *given.size, given.rim)
        )
    blocks = [placed for placed in layout.values() if not placed.fixed]
    assert all(can_point_down(stage.robot, block.face) for block in blocks)
    assert ("on", ("red", "block"), "bench") in first_look(layout, stage.told(layout)).facts
    again = lay_out(pinned(scene, layout), 7)
    assert np.allclose(
        [again[name].position for name in layout], [p.position for p in layout.values()]
    )


def test_a_simulation_shares_no_topic_or_host_with_the_real_arm(drafted):
    path = drafted("linkage")
    path.write_text(path.read_text() + "network: {peers: [robot.invalid]}\n")
    with prepare(SimOptions(robot=str(path), no_console=True)) as simulation:
        profile = load(simulation.gazebo.world.with_name("profile.yaml"), Profile)
    (arm,), camera = profile.arms, profile.camera
    topics = (arm.topic, arm.gripper.topic, *profile.joint_states, camera.colour, camera.depth)
    assert all(topic.startswith("simulation/") for topic in topics) and not profile.network.peers


def test_each_jaws_first_joint_is_driven_and_its_pad_follows_where_they_stop(drafted):
    *_, gripper = drives(Stage.of(str(drafted("linkage"))).robot)
    assert {gear.joint for gear in gripper.pushed} == {"lever", "other_lever"}
    assert {gear.joint for gear in gripper.towed} == {"pad", "other_pad"}
    assert gripper.position({"lever": 0.2, "other_lever": 0.4}) == pytest.approx(0.3)


@pytest.mark.parametrize(
    ("options", "scene", "clue"),
    [
        (["--robot", "ur50"], "", "is none of ur5, panda, gen3, so101"),
        (["--robot", "panda", "--humanoid"], "", "not --robot"),
        (["--robot", "panda"], "furniture: [stool]\nobjects: []", "the profile's surfaces"),
        (["--robot", "panda"], "objects: [{name: a, model: box, rests_on: stool}]", "'stool'"),
    ],
)
def test_a_robot_that_cannot_be_simulated_gets_one_sentence(sal, tmp_path, options, scene, clue):
    (tmp_path / "scene.yaml").write_text(scene)
    status, said = sal("sim", *options, "--scene", tmp_path / "scene.yaml", "--say", "hello")
    assert status == 2 and clue in said
